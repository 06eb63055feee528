import { expect, test } from "vitest";
import { matchupOf } from "../../src/rules/autopilot/scenario-matchup.ts";
import { simulate } from "../../src/rules/autopilot/simulation.ts";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import exported from "../fixtures/format-1/boarding.json" with { type: "json" };

const squad = (id, system = {}, actor = {}) => ({
  id,
  type: "squad",
  system: { side: id, models: [{ id: "model", count: 5 }], ...system },
  ...actor,
});
const token = (actor, rest = {}) => ({ id: actor, actor, width: 2, height: 2, ...rest });
const FORCES = [squad("attacker"), squad("defender")];
const TOKENS = [token("attacker"), token("defender", { x: 10, y: 4 })];

function fightIn({ actors = FORCES, tokens = TOKENS, mission = {}, flags = {}, ...scene } = {}) {
  const stored = { mission: { type: "boarding", objective: "recovery", ...mission }, ...flags };
  return matchupOf(parseScenario({ format: 2, actors, scenes: [{ id: "deck", tokens, flags: stored, ...scene }] }));
}

test("an exported mission is played to a verdict between the attacker and the defender", async () => {
  const report = simulate(matchupOf(parseScenario(exported)), 2, 1);
  expect(Object.keys(report.wins)).toEqual(["attacker", "defender"]);
  expect(report.wins.attacker + report.wins.defender + report.draws).toBe(2);
});

test("a squad stands at its token's centre, in inches", () => {
  // A square is 3 units and an inch 2, so the centre (11, 5) is at (16.5, 7.5) on a deck 45 inches long.
  const { start } = fightIn({ grid: { distance: 3 }, flags: { unitsPerInch: 2 } });
  expect([start.squads[1].at, start.deck.width]).toEqual([{ x: 16.5, y: 7.5 }, 45]);
});

test("it takes the characters who were sent in, each copy, and no creature that was kept out or is overcome", () => {
  const beast = (id, system = {}) => squad(id, { side: "defender", npc: true, ...system }, { linked: false });
  const crew = ["sent", "idle"].map((id) => ({ id, type: "crew" }));
  const joining = (joins) => ({ flags: { fighter: { joins } } });
  const { start } = fightIn({
    actors: [...FORCES, ...crew, beast("beast"), beast("dead", { clock: { value: 4, max: 4 } })],
    tokens: [
      ...[...TOKENS, token("attacker", { id: "twin" }), token("sent", joining(true)), token("idle")],
      ...[token("beast"), token("beast", { id: "copy" }), token("beast", { id: "out", ...joining(false) })],
      token("dead"),
    ],
  });
  expect(start.squads.map(({ id }) => id)).toEqual(["attacker", "defender", "sent", "beast", "copy"]);
});

test.each([
  [{ tokens: TOKENS.slice(1) }, "noAttacker", "scenes[0].tokens"],
  [{ tokens: TOKENS.slice(0, 1) }, "noDefender", "scenes[0].tokens"],
  [{ mission: { objective: "assassination" } }, "noTarget", "scenes[0].tokens"],
  [{ mission: { objective: "sabotage" } }, "noGenerator", "scenes[0].flags.deck.marks"],
  [{ mission: { type: "siege" } }, "badValue", "scenes[0].flags.mission.type"],
  [{ flags: { deck: { marks: [{ id: "m", kind: "room", y: 0 }] } } }, "badValue", "scenes[0].flags.deck.marks[0].x"],
  [{ mission: { stage: "play", round: 1 }, width: 8 }, "offMap", "scenes[0].tokens[1]"],
  [
    { actors: [FORCES[0], squad("defender", { models: [{ id: "model", save: 1 }] })] },
    "badValue",
    "actors[1].system.models[0].save",
  ],
])("a mission that cannot be played names the field at fault (%#)", (scene, code, field) => {
  expect(fightIn(scene)).toEqual({ code, field });
});
