import { expect, test } from "vitest";
import { listProblems, pointsOfSide } from "../../../src/rules/boarding/problems.ts";
import { characterSquad, fighterSchema, healthAfter } from "../../../src/rules/campaign/character-squad.ts";
import { crewSchema } from "../../../src/rules/crew/schema.ts";
import { battleOf, RIFLE, squad, start } from "../boarding/fixture.ts";

const APPROACHES = { clever: 0, flashy: 2, forceful: 3, quick: 2, careful: 1, sneaky: 1 };
const characterOf = (more = {}) => crewSchema.parse({ dealt: true, approaches: APPROACHES, ...more });
const squadOf = (character) => ({
  ...characterSquad(character, fighterSchema.parse({ joins: true }), { model: "Bram", gun: "Carbine" }),
  ...{ id: "a", name: "Bram", person: "character", at: { x: 5, y: 5 } },
});

/** One shot that hits, wounds and is not saved. */
function shot(character, strength = 4) {
  const gun = { ...RIFLE, type: "assault", strength, piercing: 2 };
  const game = start([squadOf(character), squad("d", 15, 5, { gun })], { type: "boarding", side: "defender" });
  game.end().play({ type: "shoot", squad: "d", target: "a" }, [6, 6]);
  return healthAfter(character, game.squad("a"));
}

test("a profile is 2 plus an approach, with Clever for a save and Sneaky for stealth", () => {
  const marine = squadOf(characterOf());
  expect(marine.models).toMatchObject([
    { count: 1, weaponSkill: 4, ballisticSkill: 3, strength: 5, initiative: 4, invulnerable: 0 },
  ]);
  expect(marine.traits).toMatchObject({ moveThroughCover: true, stealth: false, infiltrate: false });
  const spy = squadOf(characterOf({ approaches: { clever: 4, sneaky: 3 } }));
  expect(spy.models).toMatchObject([{ weaponSkill: 2, invulnerable: 3 }]);
  expect(spy.traits).toMatchObject({ stealth: true, infiltrate: true });
});

test.each([
  [0, 2, "alive"],
  [1, 3, "alive"],
  [4, 6, "alive"],
  [5, 6, "dying"],
  [6, 6, "dying"],
])("an unsaved wound takes level %i to %i, %s", (before, wounds, fate) => {
  expect(shot(characterOf({ wounds: before }))).toEqual({ wounds, fate });
});

test("what would kill outright leaves the character dying", () => {
  expect(shot(characterOf(), 8)).toEqual({ wounds: 6, fate: "dying" });
});

test.each([
  { wounds: 3, fate: "alive" },
  { wounds: 6, fate: "dying" },
  { wounds: 2, fate: "dead" },
])("starting over leaves %o as it is", (health) => {
  const character = characterOf(health);
  const game = start([squadOf(character), squad("d", 15, 5)]).play({ type: "reset" });
  expect(healthAfter(character, game.squad("a"))).toEqual(health);
  expect(game.squad("a").models).toEqual(squadOf(character).models);
});

test("a side of characters needs no HQ, and costs no points", () => {
  const battle = battleOf([squadOf(characterOf()), squad("d", 15, 5)], { stage: "setup", points: 10 });
  expect(listProblems(battle, "attacker")).toEqual([]);
  expect(pointsOfSide(battle, "attacker")).toBe(0);
});
