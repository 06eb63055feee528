// Scenarios of our own making, by hand and at random.
import fc from "fast-check";
import { imageOf } from "../../src/maptool/exchange/images.ts";
import { ACTOR_TYPES, GRID_TYPES, parseScenario } from "../../src/rules/campaign/scenario.ts";
import { SPEEDS } from "../../src/rules/ship/vocabulary.ts";
import { AWKWARD_NAME, PIXEL } from "../maptool/samples.ts";

export const SKIRMISH = {
  format: 1,
  name: "Embuscade à Phobos",
  actors: [
    {
      id: "corvette",
      type: "ship",
      name: "Étoile",
      image: "systems/deimos/assets/ships/corvette.svg",
      system: { armour: { value: 0, max: 40 }, hull: { value: 45, max: 60 }, seats: [{ character: "pilot" }] },
      items: [{ id: "laser", type: "weapon", name: "Laser", system: { range: 9 } }],
    },
    { id: "pilot", type: "crew", name: "Inès", system: { wounds: 2 } },
    { id: "marines", type: "squad", name: "Marines", system: { models: [{ id: "marine", count: 5, lost: 1 }] } },
    { id: "militia", type: "mass", name: "Milice", system: { damage: 12 } },
  ],
  scenes: [
    {
      id: "orbit",
      name: "Orbite",
      tokens: [{ id: "one", actor: "corvette", side: "blue", x: 4, y: 6, facing: 2, altitude: -3 }],
    },
  ],
};

const int = (min, max) => fc.integer({ min, max });
const quarters = (min, max) => int(min * 4, max * 4).map((count) => count / 4);
const text = fc.oneof(
  fc.string({ unit: "binary", maxLength: 12 }),
  fc.string({ maxLength: 12 }),
  fc.constantFrom(AWKWARD_NAME, "a\r\nb", "&#91;", " "),
);
const pool = fc.tuple(int(0, 99), int(1, 99)).map(([value, max]) => ({ value: Math.min(value, max), max }));
const image = fc.constantFrom("", "pixel", "worlds/art/elsewhere.webp");
const owners = fc.subarray(["Zoé", "Al"]);
const colour = fc.constantFrom("#000000", "#ff8800");
const glow = { bright: int(0, 9), dim: int(0, 20), colour: fc.option(colour) };
const point = { x: quarters(-5, 40), y: quarters(-5, 40) };
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const all = (fields) => fc.record(fields, { noNullPrototype: true });
const numbered = (prefix, item, limits) =>
  fc.array(item, limits).map((list) => list.map((one, index) => ({ id: `${prefix}${index}`, ...one })));

const SYSTEMS = {
  ship: some({ speed: fc.constantFrom(...SPEEDS), hull: pool, shield: pool, squadron: fc.boolean(), notes: text }),
  crew: some({ wounds: int(0, 6), approaches: some({ quick: int(0, 4) }), notes: text }),
  squad: some({ models: numbered("model", some({ name: text, count: int(1, 9) }), { maxLength: 2 }) }),
  mass: some({ damage: int(0, 40), size: int(1, 9_999_999), commander: some({ name: text }) }),
};
const item = all({ type: fc.constantFrom("weapon", "equipment", "threat", "battle"), name: text, image });
const items = numbered("item", item, { maxLength: 2 });
const actor = fc
  .constantFrom(...ACTOR_TYPES)
  .chain((type) =>
    all({ type: fc.constant(type), name: text, image, player: fc.boolean(), owners, system: SYSTEMS[type], items }),
  );

const token = some({
  ...point,
  ...{ name: text, side: text, notes: text, gmNotes: text, image, upright: fc.boolean(), hidden: fc.boolean() },
  actor: fc.constantFrom("", "actor0", "actor1"),
  width: quarters(0.25, 6),
  height: quarters(0.25, 6),
  facing: fc.option(quarters(0, 7.75)),
  altitude: int(-5, 5),
  layer: fc.constantFrom("token", "gm", "object", "background"),
  shape: fc.constantFrom("square", "circle", "figure"),
  ...{ label: text, gmName: text, portrait: image, handout: image, flippedX: fc.boolean(), opacity: quarters(0, 1) },
  ...{ player: fc.option(fc.boolean()), sight: fc.option(fc.boolean()), sightType: text, sightRange: int(0, 9) },
  ...{ owners, ownedByAll: fc.boolean(), ownersOnly: fc.boolean() },
  light: all(glow),
  foreign: some({ properties: fc.constant([{ name: "HP", value: "12" }]), states: fc.constant(["Prone"]) }),
});
const wall = all({
  from: all(point),
  to: all(point),
  stopsSight: fc.boolean(),
  door: fc.constantFrom("none", "open", "locked"),
  secret: fc.boolean(),
});
const texture = fc.option(all({ image, scale: quarters(0.25, 4) }));
const ink = { colour, texture, opacity: quarters(0, 1) };
const ring = fc.array(all(point), { minLength: 3, maxLength: 5 });
const drawing = all({
  shape: fc.constantFrom("polygon", "line", "ellipse"),
  ...{ points: ring, holes: fc.array(ring, { maxLength: 1 }) },
  ...{ stroke: fc.option(all({ ...ink, width: quarters(0, 1) })), fill: fc.option(all(ink)) },
  ...{ erases: fc.boolean(), hidden: fc.boolean(), layer: fc.constantFrom("background", "object", "token") },
});
const label = all({ ...point, text, colour, background: fc.option(colour), hidden: fc.boolean() });
const area = all({
  kind: fc.constantFrom("solid", "cloud", "debris"),
  ...{ x: int(0, 20), y: int(0, 20), width: int(1, 2), height: int(1, 2), bottom: int(-5, 0), top: int(0, 5) },
});
const entries = fc.array(all({ min: int(-3, 3), max: int(3, 9), text, image, drawn: fc.boolean() }), { maxLength: 2 });
const table = all({ name: text, image, formula: text, hidden: fc.boolean(), entries });
const scene = some({
  ...{ name: text, image, colour, width: quarters(1, 60), vision: fc.boolean(), ground: int(-5, 5) },
  grid: some({ type: fc.constantFrom(...GRID_TYPES), size: int(5, 400), distance: quarters(0.25, 10), units: text }),
  origin: all({ x: int(-5000, 5000), y: int(-5000, 5000) }),
  tokens: numbered("token", token, { maxLength: 5 }),
  walls: fc.array(wall, { maxLength: 3 }),
  lights: fc.array(all({ ...point, ...glow, hidden: fc.boolean() }), { maxLength: 2 }),
  ...{ texture, night: fc.boolean(), fog: fc.option(fc.boolean()) },
  drawings: fc.array(drawing, { maxLength: 2 }),
  labels: fc.array(label, { maxLength: 2 }),
  terrain: fc.array(area, { maxLength: 2 }),
  flags: some({ mission: all({ title: text }) }),
});

export const scenarios = (mostScenes) =>
  all({
    name: text,
    notes: text,
    items,
    tables: numbered("table", table, { maxLength: 2 }),
    actors: numbered("actor", actor, { minLength: 2, maxLength: 4 }),
    scenes: numbered("scene", scene, { minLength: 1, maxLength: mostScenes }),
  }).map((parts) => parseScenario({ format: 1, ...parts, images: [{ ...imageOf(PIXEL), id: "pixel" }] }));
