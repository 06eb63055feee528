/** The sidebar's lists of world documents and compendiums. */
import { askFor, askToConfirm } from "../applications/dialog.ts";
import { dataOf, textOf, type Data } from "../core/data.ts";
import { i18n } from "../core/i18n.ts";
import { subtypesOf } from "../core/manifest.ts";
import { currentUser, world, worldCollection } from "../core/world.ts";
import { DELETE } from "../data/changes.ts";
import type { ClientDocument } from "../documents/document.ts";
import { packs } from "../documents/packs.ts";
import { classOf } from "../documents/registry.ts";
import { Scene } from "../documents/scene.ts";
import { fromUuid } from "../documents/uuid.ts";
import { collectionName } from "../server/stored-world.ts";
import { button, element, select, type Child } from "./dom.ts";
import { makeDraggable } from "./drag-data.ts";
import { words } from "./words.ts";

async function open(uuid: string): Promise<void> {
  const document = await fromUuid(uuid);
  await (document instanceof Scene ? document.view() : document?.sheet?.render({ force: true }));
}

function row(documentName: string, uuid: string, { _id, name, img }: Data, gmTools: Child[]): HTMLElement {
  const picture = typeof img === "string" && element("img", { loading: "lazy", src: img, alt: "", draggable: "false" });
  const onkeydown = ({ key }: KeyboardEvent): unknown => key === "Enter" && open(uuid);
  const link = element(
    "a.entry-name",
    { role: "button", tabindex: 0, onclick: () => open(uuid), onkeydown },
    textOf(name),
  );
  const node = element(
    "li.directory-item",
    { "data-entry-id": _id },
    picture,
    link,
    ...(currentUser().isGM ? gmTools : []),
  );
  return makeDraggable(node, documentName, uuid);
}

async function create(documentName: string): Promise<void> {
  const types = subtypesOf(documentName).map((type) => [type, i18n.localize(`TYPES.${documentName}.${type}`)]);
  const fields: [string, HTMLElement][] = [
    [words.name, element("input", { name: "name", type: "text", required: true })],
  ];
  if (types.length > 0) fields.push([words.type, select("type", Object.fromEntries(types), "")]);
  const answer = await askFor(words.create, fields);
  const created = answer && (await classOf(documentName).create(answer));
  if (created) await open(created.uuid);
}

async function editOwnership(document: ClientDocument): Promise<void> {
  const current = dataOf(document._source.ownership);
  const levels = Object.fromEntries(words.levels.entries());
  const perPlayer = world.users
    .filter((user) => !user.isGM)
    .map(({ id, name }): [string, HTMLElement] => {
      return [name, select(id ?? "", { ...levels, "": words.inherit }, current[id ?? ""] ?? "")];
    });
  const answer = await askFor(words.ownership, [
    [words.everyone, select("default", levels, current.default)],
    ...perPlayer,
  ]);
  const entries = Object.entries(answer ?? {}).map(([id, level]) => [id, level === "" ? DELETE : Number(level)]);
  await document.update({ ownership: Object.fromEntries(entries) });
}

function visionSwitch(scene: Scene): HTMLElement {
  const { tokenVision } = scene;
  const toggle = () => scene.update({ tokenVision: !tokenVision });
  return Object.assign(button("tokenVision", words.tokenVision, toggle, tokenVision ? "◐" : "☼"), {
    ariaPressed: String(tokenVision),
  });
}

function tools(document: ClientDocument): Child[] {
  const remove = async () => (await askToConfirm(words.delete, textOf(document._source.name))) && document.delete();
  return [
    document instanceof Scene && visionSwitch(document),
    document instanceof Scene
      ? button("activate", words.activate, () => document.activate(), document.active ? "●" : "○")
      : button("ownership", words.ownership, () => editOwnership(document), "⚇"),
    button("delete", words.delete, remove, "×"),
  ];
}

export function directory(documentName: string): Child[] {
  const rows = worldCollection(collectionName(documentName))
    .filter((document) => document.visible || (document instanceof Scene && document.active))
    .map((document) => row(documentName, document.uuid, document._source, tools(document)));
  const canCreate = currentUser().isGM && documentName !== "JournalEntry";
  return [
    rows.length > 0 ? element("ol.directory-list", {}, ...rows) : element("p.hint", {}, words.empty),
    canCreate && button("create", words.create, () => create(documentName)),
  ];
}

export function compendiums(): Child[] {
  return packs.map((pack) => {
    const rows = pack.index.map((entry) => {
      const copy = async () =>
        classOf(pack.documentName).create((await pack.getDocument(textOf(entry._id)))?.toObject() ?? {});
      return row(pack.documentName, textOf(entry.uuid), entry, [button("import", words.import, copy, "↓")]);
    });
    const list = element("ol.directory-list", {}, ...rows);
    return element("details", { "data-pack": pack.collection }, element("summary", {}, pack.title), list);
  });
}
