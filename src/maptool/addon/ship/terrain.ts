// The battlefield's page: its edges, ground, zones, terrain and modifiers, and the GM's edits of them.
import { optionsOf } from "../../../presentation/core/forms.ts";
import { isPhrase } from "../../../presentation/core/language.ts";
import { altitudeText, joined, say, signed, type Phrase } from "../../../presentation/core/text.ts";
import { zonesOf } from "../../../presentation/objectives/map.ts";
import { addModifier, erase, paint, randomise, removePatch, withEnd } from "../../../presentation/terrain/edits.ts";
import type { Edit } from "../../../presentation/terrain/edits.ts";
import { keyedPatches, listingOf } from "../../../presentation/terrain/listing.ts";
import { patchesOf } from "../../../presentation/terrain/patches.ts";
import { boundsOf, grown } from "../../../rules/battlefields/boxes.ts";
import { FIELD_KINDS } from "../../../rules/battlefields/random.ts";
import type { Box } from "../../../rules/core/geometry.ts";
import { range } from "../../../rules/core/numbers.ts";
import type { Space } from "../../../rules/ship/battle.ts";
import { TERRAIN_LOOKS } from "../../../rules/ship/battlefield.ts";
import { HIGHEST_ALTITUDE, LOWEST_ALTITUDE, MODIFIED_ROLLS } from "../../../rules/ship/vocabulary.ts";
import { form, type Part } from "../forms.ts";
import { heading, note, paragraph, row, warn, type Button } from "../html.ts";
import { MARGIN, requireSquareGrid } from "../map.ts";
import { sayInKit } from "../text.ts";
import { pixelOf, saveField } from "./field.ts";
import { objectivesViewOf } from "./objectives.ts";
import { battlePicks, ordering, type OrderOf } from "./orders.ts";
import { folded, listed, picking } from "./rows.ts";
import { battleOf, objectivesOf, shipRefsOf, type Ships } from "./ships.ts";
import { MOST_NEW_STAMPS, stampTerrain } from "./stamps.ts";

type FieldOrder = OrderOf<
  "setGround" | "paint" | "removePatch" | "randomField" | "clear" | "addModifier" | "removeModifier"
>;

/** The squares left around the ships in the edges that are first offered. */
const ROOM = 10;

const placementsOf = (ships: Ships) => shipRefsOf(ships).map(({ ship }) => ship.placement);

/** Gives an endless map its edges, in MapTool's own squares. Its mines stay where they lie. */
export function setEdges(ships: Ships, { x, y, width, height }: OrderOf<"setEdges">): void {
  const { map, field } = ships;
  requireSquareGrid(map);
  if (field.hasEdges) return;
  const mines = field.stored.mines?.map((mine) => ({ ...mine, x: mine.x - MARGIN - x, y: mine.y - MARGIN - y }));
  saveField(map, field, { ...field.stored, origin: pixelOf(map, { x, y }), width, height, mines }, true);
}

function editOf(ships: Ships, order: FieldOrder): Edit | Phrase {
  const { space } = battleOf(ships, []);
  switch (order.type) {
    case "setGround":
      return { ground: order.ground };
    case "paint": {
      const { look, x, y, width, height } = order;
      const boxes = [{ x, y, width, height }];
      return look === "erase"
        ? erase(space, boxes)
        : paint(space, space, { look, ...withEnd(order, "top", order.top) }, boxes);
    }
    case "removePatch": {
      const patch = keyedPatches(patchesOf(space, space)).get(order.key);
      return patch ? removePatch(space, patch) : say("battlefield.nothingThere");
    }
    case "randomField": {
      const { width, height } = space;
      const setting = { map: { width, height }, ships: placementsOf(ships), objectives: objectivesOf(ships) };
      return randomise(setting, order.kind, order.seed);
    }
    case "clear":
      return { [order.what]: [] };
    case "addModifier":
      return addModifier(space, order.modifier);
    case "removeModifier":
      return { modifiers: space.modifiers?.filter((_, index) => index !== order.index) };
  }
}

export function editField(ships: Ships, order: FieldOrder): void {
  const { map, field } = ships;
  requireSquareGrid(map);
  const edit = field.hasEdges ? editOf(ships, order) : sayInKit("endless");
  if (isPhrase(edit)) return warn(edit);
  const { terrain, ...others } = edit;
  if (terrain && !stampTerrain(map, field.stored.origin, terrain)) {
    return warn(sayInKit("tooManyStamps", { most: MOST_NEW_STAMPS }));
  }
  saveField(map, field, { ...field.stored, ...others });
}

function boxParts(box: Box): Part[] {
  return (["x", "y", "width", "height"] as const).map((part) => ({
    path: `order.${part}`,
    label: say(`objectives.field.${part}`),
    value: box[part],
  }));
}

export function edgesForm(ships: Ships): string[] {
  const around = grown(boundsOf([...placementsOf(ships), { x: MARGIN, y: MARGIN, width: 1, height: 1 }]), ROOM);
  const box = { ...around, x: around.x - MARGIN, y: around.y - MARGIN };
  return [
    paragraph(sayInKit("endless")),
    form(ordering({ type: "setEdges", ...box }), boxParts(box), sayInKit("setEdges")),
  ];
}

function listRows(space: Space, isGm: boolean): string[] {
  const patches = patchesOf(space, space);
  const { page, pages, rows } = listingOf(patches, battlePicks.listPage);
  const numbers = range(1, pages).map((number): Button => ({
    label: number,
    action: picking({ listPage: number - 1 }),
    pressed: number - 1 === page,
  }));
  return [
    heading(say("battlefield.list", { total: patches.length })),
    ...rows.map(({ key, patch, name, band }) => {
      const label = joined([name, band, say(`battlefield.rule.${patch.kind}`)], " · ");
      return listed(label, name, isGm ? ordering({ type: "removePatch", key }) : undefined);
    }),
    row(undefined, pages > 1 ? numbers : []),
  ];
}

function modifierRows({ modifiers = [] }: Space, isGm: boolean): string[] {
  const list = modifiers.map(({ name, value, on }, index) => {
    const label = joined([name, signed(value), say(`battlefield.rolls.${on}`)], " · ");
    return listed(label, name, isGm ? ordering({ type: "removeModifier", index }) : undefined);
  });
  const rolls = optionsOf(MODIFIED_ROLLS, "battlefield.rolls");
  const parts = [
    { path: "order.modifier.name", label: say("sheet.name"), value: "" },
    { path: "order.modifier.value", label: say("battlefield.value"), value: -10 },
    { path: "order.modifier.on", label: say("battlefield.on"), value: "all", options: rolls },
  ];
  const adding = isGm ? form(ordering({ type: "addModifier", modifier: {} }), parts, say("battlefield.add")) : "";
  return [heading(say("battlefield.modifiers", { total: modifiers.length })), ...list, adding];
}

function editingRows({ field }: Ships): string[] {
  const levels = range(LOWEST_ALTITUDE, HIGHEST_ALTITUDE).map((level) => ({
    value: String(level),
    label: altitudeText(level),
  }));
  const stroke = { type: "paint", look: "asteroid", x: 0, y: 0, width: 2, height: 2, bottom: -1, top: 1 } as const;
  const looks = optionsOf(Object.values(TERRAIN_LOOKS).flat(), "battlefield.look");
  const brush = [
    {
      path: "order.look",
      label: sayInKit("look"),
      value: stroke.look,
      options: [...looks, { value: "erase", label: say("battlefield.erase") }],
    },
    ...boxParts(stroke),
    ...(["bottom", "top"] as const).map((end) => ({
      path: `order.${end}`,
      label: say(`battlefield.${end}`),
      value: stroke[end],
      options: levels,
    })),
  ];
  const random = { type: "randomField", kind: "asteroids", seed: 1 } as const;
  const seeding = [
    {
      path: "order.kind",
      label: sayInKit("look"),
      value: random.kind,
      options: optionsOf(FIELD_KINDS, "battlefield.fields"),
    },
    { path: "order.seed", label: say("battlefield.seed"), value: random.seed },
  ];
  const grounds = [null, ...range(LOWEST_ALTITUDE, HIGHEST_ALTITUDE)].map((ground): Button => ({
    label: ground === null ? "—" : altitudeText(ground),
    name: ground === null ? say("ground.none") : joined([say("ground.altitude"), altitudeText(ground)]),
    action: ordering({ type: "setGround", ground }),
    pressed: ground === field.stored.ground,
  }));
  const clearing: Button[] = [
    { label: say("battlefield.clear"), action: ordering({ type: "clear", what: "terrain" }) },
    { label: say("battlefield.clearMines"), action: ordering({ type: "clear", what: "mines" }) },
  ];
  return [
    heading(say("battlefield.paint")),
    form(ordering(stroke), brush, say("battlefield.paint")),
    note(sayInKit("stampsHint")),
    ...field.unreadable.map((name) => paragraph(sayInKit("unreadableStamp", { name }))),
    folded(say("helm.morePage"), [
      form(ordering(random), seeding, say("battlefield.random")),
      row(undefined, clearing),
    ]),
    row(say("ground.altitude"), grounds),
  ];
}

export function battlefieldPage(ships: Ships): string[] {
  const view = objectivesViewOf(ships);
  const [{ space }, { isGm }] = [view.battle, view.viewer];
  const { width, height, ground } = space;
  const zones = zonesOf(view).map(({ label, zone }) =>
    paragraph(joined([label, `(${zone.x}, ${zone.y})`, `${zone.width} × ${zone.height}`], " · ")),
  );
  return [
    paragraph(sayInKit("edges", { width, height })),
    paragraph(ground === null ? say("ground.none") : joined([say("ground.altitude"), altitudeText(ground)], " · ")),
    ...zones,
    ...listRows(space, isGm),
    ...(isGm ? editingRows(ships) : []),
    ...modifierRows(space, isGm),
  ];
}
