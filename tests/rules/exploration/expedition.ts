/** A deck of three rooms in a row, and a made one, with a party aboard. */
import { deckSchema } from "../../../src/rules/boarding/deck.ts";
import { seededDice } from "../../../src/rules/core/dice.ts";
import { playAll } from "../../../src/rules/core/protocol.ts";
import { createStory } from "../../../src/rules/crew/story.ts";
import { explorationRules } from "../../../src/rules/exploration/rules.ts";
import { explorationSchema } from "../../../src/rules/exploration/schema.ts";

const square = (x, width = 9) => [
  { x, y: 3 },
  { x: x + width, y: 3 },
  { x: x + width, y: 12 },
  { x, y: 12 },
];
const upright = (id, x, from, to, door = "none") => ({ id, a: { x, y: from }, b: { x, y: to }, door });
const bulkhead = (id, x, door) => [upright(`${id}N`, x, 3, 6), upright(id, x, 6, 9, door), upright(`${id}S`, x, 9, 12)];
const nowhere = { x: 0, y: 0, width: 0, height: 0 };

/** The airlock is from 3 to 12, the lab to 21 behind a shut door, and the brig to 30 behind a locked one. */
export const ROW = deckSchema.parse({
  width: 33,
  height: 15,
  walls: [...bulkhead("shut", 12, "shut"), ...bulkhead("locked", 21, "locked")],
  plan: {
    ...{ seed: "row", size: "small", style: "dart", hull: square(3, 27), corridors: [], furniture: [], growth: [] },
    rooms: ["airlock", "lab", "brig"].map((id, index) => ({ id, purpose: id, outline: square(3 + 9 * index) })),
    corners: [],
    ends: { attacker: nowhere, defender: nowhere },
  },
});

export const entry = (name, more = {}) => ({ name, text: `About ${name}`, weight: 1, ...more });

export const TABLES = {
  description: [entry("any room")],
  find: [entry("Flares", { count: 4 })],
  hazard: [entry("Leak", { harm: 2, segments: 6 })],
  sign: [entry("Tracks")],
};

export const ADA = { id: "adaToken", character: "ada", at: { x: 7.5, y: 7.5 }, stirs: false };
export const beast = (id, x, y = 7.5) => ({ id, at: { x, y }, stirs: true });

export function expedition({ resources = 3, ...given } = {}) {
  return {
    deck: ROW,
    figures: [ADA],
    story: createStory({ characters: [{ id: "ada", dealt: true, resources }] }),
    ships: ["deimos"],
    tables: TABLES,
    isFighting: false,
    ...given,
    ...explorationSchema.parse(given),
  };
}

export const play = (state, ...commands) => playAll(explorationRules, state, commands, seededDice(1));
export const walk = (...path) => ({ type: "walk", token: ADA.id, path: path.map(([x, y]) => ({ x, y })) });
