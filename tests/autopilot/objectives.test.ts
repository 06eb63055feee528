import { describe, expect, test } from "vitest";
import { sampleShip } from "../../bench/autopilot/duels.ts";
import { canSee } from "../../src/rules/autopilot/lookout.ts";
import { DEFAULT_ORDER } from "../../src/rules/autopilot/orders.ts";
import { propose } from "../../src/rules/autopilot/pilot.ts";
import { recordingOf, replayOf, shipTrack } from "../../src/rules/autopilot/replay.ts";
import { matchupOf } from "../../src/rules/autopilot/scenario-matchup.ts";
import { shipFight } from "../../src/rules/autopilot/ship-matchup.ts";
import { commandFor, reasonToStop } from "../../src/rules/autopilot/sides.ts";
import { wallSchema } from "../../src/rules/boarding/deck.ts";
import { parseScenario, SCENARIO_FORMAT } from "../../src/rules/campaign/scenario.ts";
import { seededDice, ship as rules } from "../../src/rules/index.ts";
import { area, duel, gun, pool, row } from "../rules/fixture.ts";

const still = { slow: 0, medium: 0, fast: 0 };
const pinned = { propulsion: still, retro: still };
const zone = { x: 25, y: 20, width: 2, height: 2 };
const isInZone = ({ x, y }) => x >= 25 && x <= 26 && y >= 20 && y <= 21;

/** `a` is friendly, `b` is hostile, and `c` is a second hostile ship, further off. */
function fightFor({ own = null, enemy = null, a = {}, b = {}, ...rest }) {
  const sides = [
    { side: "friendly", objective: own },
    { side: "hostile", objective: enemy },
  ];
  const battle = duel({ a: { side: "friendly", ...a }, b: { side: "hostile", ...b }, objectives: { sides }, ...rest });
  const c = { ...battle.ships.b, id: "c", placement: { ...battle.ships.b.placement, x: 21, y: 13 } };
  return { ...battle, ships: { ...battle.ships, c } };
}

const stepsIn = (battle, order = {}) =>
  propose(battle, { type: "autopilot", ship: "a", order: { ...DEFAULT_ORDER, ...order }, enemies: ["b", "c"] });
const commandsIn = (battle) => stepsIn(battle).map(({ command }) => command);
const endIn = (battle, order?) => stepsIn(battle, order).at(-1).end;
const shotsIn = (battle) => commandsIn(battle).filter(({ type }) => type === "fire");

describe("the pilot", () => {
  test.each([
    ["to hold it", { own: { kind: "hold", zone } }],
    ["to leave by it", { own: { kind: "reach", zone } }],
    ["to deny it", { enemy: { kind: "hold", zone } }],
  ])("ends its turn in a zone %s, unless the GM has given another order", (_why, terms) => {
    expect(isInZone(endIn(fightFor(terms)))).toBe(true);
    expect(isInZone(endIn(fightFor(terms), { kind: "keepRange", distance: 1 }))).toBe(false);
  });

  test("climbs to a zone's band", () => {
    const overhead = { x: 19, y: 19, width: 3, height: 3, bottom: 2, top: 3 };
    expect(endIn(fightFor({ own: { kind: "reach", zone: overhead } })).altitude).toBe(2);
  });

  test.each([
    [{}, "b"],
    [{ own: { kind: "destroy", ships: ["c"] } }, "c"],
    [{ enemy: { kind: "protect", ships: ["c"] } }, "c"],
    [{ enemy: { kind: "reach", zone, ships: ["c"] } }, "c"],
  ])("with %j, fires at %s", (terms, target) => {
    expect(shotsIn(fightFor(terms)).map((shot) => shot.target)).toEqual([target, target]);
  });

  test("keeps its speed up when it has only to last", () => {
    const speeds = commandsIn(fightFor({ own: { kind: "survive" } })).flatMap(({ speed }) => speed ?? []);
    expect(speeds).not.toContain("slow");
    expect(endIn(fightFor({ own: { kind: "survive" } })).y).not.toBe(20);
  });

  test("to disable a ship, scans it, and calls its shots on the guns once the shield is down", () => {
    const own = { kind: "disable", ships: ["b"] };
    const a = { skills: { gunnery: 30, piloting: 30, command: 40 } };
    expect(commandsIn(fightFor({ own, a })).find(({ type }) => type !== "setSpeed" && type !== "divert").type).toBe(
      "scan",
    );
    const turn = { scans: [{ side: "friendly", round: 1, initiative: 0 }] };
    const b = { turn, compartments: row(), weapons: [gun({ compartment: "stern" })] };
    const calledWith = (shield) => shotsIn(fightFor({ own, b: { ...b, shield } }))[0].compartment;
    expect([calledWith(pool(0, 30)), calledWith(pool(90))]).toEqual(["stern", undefined]);
  });

  test("withdraws once disarmed, unless it still has a zone to hold", () => {
    const a = { weapons: [gun({ condition: "destroyed" })] };
    const standingsWith = (own) => commandsIn(fightFor({ a, own })).flatMap(({ standing }) => standing ?? []);
    expect([standingsWith({ kind: "destroy" }), standingsWith({ kind: "hold", zone })]).toEqual([["withdrawing"], []]);
  });
});

describe("at the table", () => {
  const sides = new Map(Object.entries({ a: "friendly", b: "hostile" }));
  const stopFor = (battle) => reasonToStop({ battle, sides })?.code;

  test("a fight plays on for reinforcements, and stops at a surrender or a result", () => {
    const standing = (value) => duel({ b: { turn: { standing: value } } });
    expect([stopFor(standing("waiting")), stopFor(standing("surrendered"))]).toEqual([undefined, "over"]);
    const result = { winner: "hostile", reason: "objective", round: 1 };
    const scoredIn = (fight) => ({ ...fightFor({}), score: { fight, round: 0, held: [], result } });
    expect([stopFor(scoredIn("fight")), stopFor(scoredIn("an earlier one"))]).toEqual(["decided", undefined]);
  });

  test("a ship out of sight is looked for, wherever it is, and not fired at", () => {
    const plans = [15, 25].map((y) => {
      const battle = duel({ b: { placement: { y } } });
      return propose(battle, commandFor({ battle, sides, sees: () => false }, "a", DEFAULT_ORDER));
    });
    expect(plans[0]).toEqual(plans[1]);
    expect(plans[0].map(({ command }) => command.type)).toContain("manoeuvre");
    expect(plans[0].map(({ command }) => command.type)).not.toContain("fire");
  });

  test("sight is stopped by a wall or by the dark, and not by an open door or under a light", () => {
    const wall = (door) => wallSchema.parse({ id: "wall", a: { x: 5, y: -5 }, b: { x: 5, y: 5 }, door });
    const sees = ({ walls = [], isDaylight = false, lights = [], range = 9 }) =>
      canSee({ deck: { walls }, isDaylight, lights }, { x: 0, y: 0, range }, { x: 10, y: 0 });
    const lamp = (radius) => [{ x: 10, y: 3, radius }];
    const seen = [{ range: 10 }, { isDaylight: true }, { lights: lamp(3) }, { range: 10, walls: [wall("open")] }];
    const unseen = [{}, { lights: lamp(2) }, { isDaylight: true, walls: [wall("shut")] }];
    expect([seen.map(sees), unseen.map(sees)]).toEqual([seen.map(() => true), unseen.map(() => false)]);
  });
});

describe("a simulation", () => {
  const entries = ["a", "b"].map((ship) => ({ ship, side: ship }));
  const unarmed = (id, placement) => ({ ...sampleShip("Corvette", id, placement), ...pinned, side: id, weapons: [] });
  const startWith = (objectives) =>
    rules.createBattle({
      ships: [unarmed("a", { x: 25, y: 20 }), unarmed("b", { x: 0, y: 0 })],
      space: { width: 40, height: 30, terrain: [area("solid", 9, 9)] },
      objectives,
    });
  const holding = { sides: [{ side: "a", objective: { kind: "hold", zone, rounds: 3 } }] };

  function playOut(fight) {
    const turns = [];
    for (let turn = fight.next(); ; turn = fight.next()) {
      if (turn.done) return { ...turn.value, turns };
      turns.push(turn.value);
    }
  }
  const outcomeOf = (start) => playOut(shipFight(start, entries, seededDice(1)));

  test("ends when an objective is met, or drawn at the last round", () => {
    expect(outcomeOf(startWith(holding))).toMatchObject({ winner: "a", rounds: 3 });
    expect(outcomeOf(startWith({ ...holding, lastRound: 2 }))).toMatchObject({ winner: undefined, rounds: 2 });
  });

  test("waits for reinforcements, which arrive in their zone on their round", () => {
    const { winner, turns } = outcomeOf(
      startWith({ ...holding, reinforcements: [{ ships: ["b"], round: 3, zone }], lastRound: 5 }),
    );
    const roundsOf = (wanted) =>
      turns.flatMap(({ round, events }) =>
        events.some(({ type, ship }) => type === wanted && ship === "b") ? round : [],
      );
    expect([roundsOf("arrived"), roundsOf("turnStarted"), winner]).toEqual([[3], [3, 4, 5], undefined]);
  });

  test("goes on from the round and the score of a fight under way", () => {
    const midway = outcomeOf(startWith(holding)).turns.findLast(({ round }) => round === 3).battle;
    const { winner, rounds, turns } = outcomeOf({ ...midway });
    expect([winner, rounds]).toEqual(["a", 3]);
    expect(turns.flatMap(({ events }) => events).filter(({ type }) => type === "turnStarted")).toEqual([]);
  });

  test("is recorded with its terrain and objectives", () => {
    const start = startWith(holding);
    const file = JSON.parse(JSON.stringify(recordingOf({ name: "", cast: [] }, start, outcomeOf(start).turns)));
    const { battlefield, objectives } = replayOf(shipTrack, file).recording;
    expect([battlefield.terrain, objectives]).toEqual([[area("solid", 9, 9)], start.objectives]);
  });

  describe("of a scenario", () => {
    const matchupWith = (objectives) =>
      matchupOf(
        parseScenario({
          format: SCENARIO_FORMAT,
          actors: [{ type: "ship", id: "hulk", system: pinned }],
          scenes: [
            {
              id: "scene",
              width: 40,
              height: 30,
              objectives,
              tokens: [
                { id: "one", actor: "hulk", side: "Blue", x: 25, y: 20 },
                { id: "two", actor: "hulk", side: "red" },
              ],
            },
          ],
        }),
      );

    test("matches an objective's side however it is typed", () => {
      const matchup = matchupWith({ sides: [{ ...holding.sides[0], side: "BLUE" }] });
      expect(playOut(matchup.play(seededDice(1)))).toMatchObject({ winner: "Blue", rounds: 3 });
    });

    test.each([
      [{ sides: [{ side: "green" }] }, "unknownSide", "sides[0].side"],
      [
        { sides: [{ side: "red", objective: { kind: "destroy", ships: ["one", "six"] } }] },
        "unknownShip",
        "sides[0].objective.ships[1]",
      ],
      [{ reinforcements: [{ ships: ["hulk"], zone }] }, "unknownShip", "reinforcements[0].ships[0]"],
    ])("refuses %j", (objectives, code, field) => {
      expect(matchupWith(objectives)).toEqual({ code, field: `scenes[0].objectives.${field}` });
    });
  });
});
