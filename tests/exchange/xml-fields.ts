// Every field of a MapTool file, read by another parser and with none of the converter's code.
import { XMLParser } from "fast-xml-parser";
import { contentOf } from "../maptool/samples.ts";

function nodeOf(parsed, parent) {
  const name = Object.keys(parsed).find((key) => key !== ":@");
  const text = parsed[name].map((one) => one["#text"] ?? "").join("");
  const node = { name, parent, attributes: parsed[":@"] ?? {}, text, children: [] };
  node.children = parsed[name].filter((one) => !("#text" in one)).map((one) => nodeOf(one, node));
  return node;
}

function rootOf(file) {
  const options = { preserveOrder: true, ignoreAttributes: false, attributeNamePrefix: "", ignoreDeclaration: true };
  const parser = new XMLParser({ ...options, parseTagValue: false, htmlEntities: true, trimValues: false });
  const parsed = parser.parse(contentOf(file).replaceAll("\r\n", "\n"));
  return nodeOf(parsed.find((one) => !("#text" in one)));
}

function resolved(node) {
  const steps = node?.attributes.reference?.replaceAll("$", "_-").split("/") ?? [];
  return steps.reduce((at, step) => {
    const [, name, rank = 1] = /^(.*?)(?:\[(\d+)\])?$/.exec(step);
    return step === ".." ? at.parent : at.children.filter((one) => one.name === name)[rank - 1];
  }, node);
}

const child = (node, name) => resolved(node?.children.find((one) => one.name === name));
const isCycle = ({ attributes }) => /^[./]+$/.test(attributes.reference ?? "");

/** Each value below a node, with its path. Java reads a field that is absent as 0, false or null. */
function valuesOf(given, path = "") {
  if (isCycle(given)) return [];
  const { attributes, children, text } = resolved(given);
  const own = attributes.class?.startsWith("net.") ? [`${path}@${attributes.class}`] : [];
  if (children.length > 0) return [...own, ...children.flatMap((one) => valuesOf(one, `${path}/${one.name}`))];
  const value = /^-?\d+\.\d+$/.test(text) ? String(Math.fround(Number(text))) : text;
  return ["", "0", "false"].includes(value.trim()) ? own : [`${path}=${value}`];
}

function entriesOf(map) {
  const holder = child(child(map?.children[0], "default"), "m") ?? map;
  return (holder?.children ?? []).filter(({ name }) => name === "entry").map((entry) => entry.children.map(resolved));
}

const KEYED = [
  "state",
  "tokenTypeMap",
  "tokenStates",
  "tokenBars",
  "lightSourcesMap",
  "sightTypeMap",
  "lookupTableMap",
];
const OPENED = ["grid", "initiativeList"];

/** A field, or each of its parts if they have names: [field, part, value]. */
function partsOf(field) {
  const [{ name }, node] = [field, resolved(field)];
  if (name.startsWith("propertyMap")) {
    const store = child(node, "store");
    return entriesOf(store ?? node).map(([key, value]) => {
      const [named, held] = store ? [child(value, "key"), child(value, "value")] : [key, value];
      return ["property", named.text, held?.children.length ? valuesOf(held).join() : (held?.text ?? "")];
    });
  }
  if (KEYED.includes(name))
    return entriesOf(node).map(([key, value]) => [name, key.text, valuesOf(value).sort().join()]);
  if (name.endsWith("acroButtonProperties")) {
    return node.children.map((macro) => [name, child(macro, "label")?.text, valuesOf(macro).sort().join()]);
  }
  // Old files name a kind of grid by its class, and new ones by a string.
  if (name === "sizeMap") return entriesOf(node).map(([key, value]) => [name, key.text, valuesOf(value).join()]);
  // Each token has an entry, even if it has seen nothing.
  if (name === "exposedAreaMeta")
    return [
      [
        name,
        "",
        entriesOf(node)
          .flatMap(([, seen]) => valuesOf(seen))
          .join(),
      ],
    ];
  if (!OPENED.includes(name)) return [[name, "", valuesOf(field).sort().join()]];
  const members = node.children.map((one) => [name, one.name, valuesOf(one).sort().join()]);
  return [[name, "class", node.attributes.class ?? ""], ...members];
}

/** The tokens, maps, campaign and campaign properties of a file, each with its fields, under a key that lasts. */
function objectsOf(file) {
  const root = rootOf(file);
  const campaign = child(root, "campaign");
  const maps = campaign
    ? entriesOf(child(campaign, "zones")).map(([, map]) => map)
    : [child(root, "zone") ?? []].flat();
  const tokens = maps.flatMap((map) => entriesOf(child(map, "tokenMap")).map(([, token]) => token));
  const kinds = {
    token: root.name.endsWith(".Token") ? [root] : tokens,
    map: maps,
    campaign: [campaign, child(campaign, "campaignProperties")].filter(Boolean),
    properties: root.name.endsWith(".CampaignProperties") ? [root] : [],
    root: maps.length > 0 ? [root] : [],
  };
  const nested = ["zone", "campaign", "zones", "campaignProperties", "tokenMap", "tokenOrderedList"];
  return new Map(
    Object.entries(kinds).flatMap(([kind, nodes]) =>
      nodes.map((node, index) => {
        const id = kind === "token" || kind === "map" ? child(child(node, "id"), "baGUID")?.text : index;
        const parts = node.children.filter(({ name }) => !nested.includes(name)).flatMap(partsOf);
        const fields = new Map(parts.map(([field, part, value]) => [JSON.stringify([field, part]), value]));
        return [
          `${kind} ${id}`,
          { kind, name: child(kind === "campaign" ? campaign : node, "name")?.text ?? "", fields },
        ];
      }),
    ),
  );
}

/** Each field of an object of `before` that is not the same in `after`. */
export function differencesBetween(before: Uint8Array, after: Uint8Array) {
  const returned = objectsOf(after);
  return [...objectsOf(before)].flatMap(([key, { kind, name, fields }]) => {
    const others = returned.get(key)?.fields ?? new Map();
    return [...new Set([...fields.keys(), ...others.keys()])].flatMap((place) => {
      const [[field, part], was, is] = [JSON.parse(place), fields.get(place) ?? "", others.get(place) ?? ""];
      return was === is ? [] : { kind, name, field, part, was, is };
    });
  });
}
