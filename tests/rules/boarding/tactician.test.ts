import { describe, expect, it } from "vitest";
import { boardingFight, boardingMatchup } from "../../../src/rules/autopilot/boarding/matchup.ts";
import { playPhaseFor } from "../../../src/rules/autopilot/boarding/orders.ts";
import { proposePhase, tacticianRules } from "../../../src/rules/autopilot/boarding/phase.ts";
import { isOnDeck, isSecret } from "../../../src/rules/boarding/battle.ts";
import { isAboard } from "../../../src/rules/boarding/deck.ts";
import { problemsIn } from "../../../src/rules/boarding/problems.ts";
import { MISSIONS, OBJECTIVES } from "../../../src/rules/boarding/vocabulary.ts";
import { readyBattle } from "../../../src/rules/campaign/ready-forces.ts";
import { makeDeck } from "../../../src/rules/decks/make.ts";
import { seededDice } from "../../../src/rules/index.ts";
import { battleOf, mark, RIFLE, squad, table, wall } from "./fixture.ts";
import { ready } from "./ready-deck.ts";

/** Has the computer play the present phase, with every die on one face if one is given. */
function played(battle, face?: number, side = battle.mission.side) {
  const dice = face ? (sides) => Math.min(face, sides) : seededDice(1);
  const decision = tacticianRules.decide(battle, playPhaseFor(battle, side), dice);
  return { events: decision.events, battle: tacticianRules.apply(battle, decision.events) };
}

const phasesOf = (battle, seed = 1) => [...boardingFight(battle, seededDice(seed))];
const toldIn = (phases) => phases.flatMap(({ events }) => events.map(({ type }) => type));
const ordersOf = (battle) => proposePhase(battle, battle.mission.side).map(({ command }) => command);
const moved = (battle, id, at) => ({
  ...battle,
  squads: battle.squads.map((each) => (each.id === id ? { ...each, at } : each)),
});

describe.each(MISSIONS)("%s", (type) => {
  it.each(OBJECTIVES)("with %s is played to a verdict on a made deck, with every squad aboard", (objective) => {
    const deck = makeDeck({ seed: `${type} ${objective}`, size: objective === "recovery" ? "small" : "medium" });
    const phases = phasesOf(readyBattle({ type, objective }, deck));
    const places = phases.flatMap(({ battle }) => battle.squads.filter(isOnDeck).map(({ at }) => at));
    expect(places.filter((at) => !isAboard(deck, at))).toEqual([]);
    expect(phases.at(-1).battle.mission.stage).toBe("over");
    expect(toldIn(phases)).not.toContain("overridden");
  });
});

it("the ready forces are those of the preview table's world", () => {
  const { squads, mission } = readyBattle({ type: "raid", objective: "sabotage" });
  const world = ready("raid", "sabotage").battle;
  expect(squads.map(({ id, models }) => [id, models])).toEqual(world.squads.map(({ id, models }) => [id, models]));
  expect(mission.stratagems).toEqual(world.mission.stratagems);
});

describe("it decides from what its side has found", () => {
  it("gives the same orders wherever an unfound squad is, all through a mission", () => {
    let compared = 0;
    for (const { battle } of phasesOf(readyBattle({ type: "infiltration", objective: "sabotage" }))) {
      const { side, stage } = battle.mission;
      const unfound = battle.squads.find((each) => each.side !== side && isOnDeck(each) && isSecret(each));
      const orders = unfound && stage === "play" ? ordersOf(battle) : [];
      if (orders.length === 0) continue;
      expect(ordersOf(moved(battle, unfound.id, { x: 40, y: 17 }))).toEqual(orders);
      compared++;
    }
    expect(compared).toBeGreaterThan(3);
  });

  it.each([
    [true, true],
    [false, false],
  ])("with the raider hidden: %s, its phase is the same when the raider is moved: %s", (hidden, isSame) => {
    const squads = [squad("a", 20, 2, { status: { hidden } }), squad("d", 30, 12, { gun: RIFLE })];
    const mission = { type: "raid", objective: "sabotage", side: "defender" };
    const battle = battleOf(squads, mission, { marks: [mark("generator", 30, 12)] });
    const endOf = (start) => played(start, 1).battle.squads[1].at;
    const [one, other] = [endOf(battle), endOf(moved(battle, "a", { x: 20, y: 22 }))];
    expect(one.x === other.x && one.y === other.y).toBe(isSame);
  });
});

describe("on a deck sealed in two", () => {
  const deck = { walls: [wall("bulkhead", 24, 0, 24, 24)], marks: [mark("artefact", 30, 12)] };
  const mission = { type: "boarding", objective: "recovery", artefact: { x: 30, y: 12 } };
  const sealed = (attacker) => battleOf([squad("a", 10, 12, attacker)], mission, deck);

  it.each([
    ["cut", { model: { melee: "fist", count: 5 } }],
    ["smashed", { kind: "monster", model: { base: 60, wounds: 6 } }],
  ])("a squad that can has %s its way to the artefact", (report, attacker) => {
    const phases = phasesOf(sealed(attacker));
    expect(toldIn(phases)).toContain(report);
    expect(phases.at(-1).battle.mission.verdict).toBe("attacker");
  });

  it("the target of an assassination deploys on the far side of the wall", () => {
    const marks = [mark("room", 10, 0, { width: 10, height: 10 }), mark("room", 30, 0, { width: 10, height: 10 })];
    const battle = battleOf([squad("d", 15, 5, { role: "hq" })], { stage: "deployment" }, { ...deck, marks });
    expect(played(battle, 1, "defender").battle.squads[0].at.x).toBeGreaterThan(24);
  });

  it("one that cannot still ends every phase, and the mission is drawn", () => {
    expect(phasesOf(sealed({})).at(-1).battle.mission.verdict).toBe("draw");
  });
});

it("ends the phase of a side with no squad, though such a mission cannot be simulated", () => {
  const battle = battleOf([squad("a", 5, 5)], { side: "defender" });
  expect(played(battle).battle.mission.phase).toBe("shooting");
  expect(boardingMatchup(battle)).toMatchObject({ side: "defender", refusal: { code: "boarding.problem.noSquads" } });
});

it("proposes an order for every defender, though they know of no attacker", () => {
  const squads = [squad("a", 2, 2, { status: { hidden: true } }), squad("d", 10, 4), squad("d2", 10, 20)];
  const battle = battleOf(squads, { objective: "recovery", artefact: { x: 40, y: 12 }, side: "defender" });
  expect(ordersOf(battle).map((order) => order.squad)).toEqual(["d", "d2"]);
});

it("refuses a phase that has already been played", () => {
  const battle = battleOf([squad("a", 5, 5)]);
  const again = tacticianRules.check(played(battle).battle, playPhaseFor(battle, "attacker"));
  expect(again.code).toBe("boarding.phaseGone");
});

it("chooses the stratagems that make its list lawful, and deploys once and for all", () => {
  const start = readyBattle({ type: "boarding", objective: "sabotage" });
  const bare = { ...start, mission: { ...start.mission, stratagems: { attacker: ["ambush"], defender: [] } } };
  expect(problemsIn(bare)).not.toEqual([]);
  const chosen = played(bare).battle;
  expect(problemsIn(chosen)).toEqual([]);
  const deployed = played(table(chosen).play({ type: "deploy" }).battle);
  expect(deployed.events).not.toEqual([]);
  expect(played(deployed.battle).events).toEqual([]);
});

it("walks round dangerous ground", () => {
  const marks = [mark("dangerous", 12, 9, { width: 2, height: 6 })];
  const mission = { type: "boarding", objective: "recovery", artefact: { x: 20, y: 12 } };
  const phases = phasesOf(battleOf([squad("a", 8, 12)], mission, { marks }));
  expect(toldIn(phases)).not.toContain("hazard");
  expect(phases.at(-1).battle.mission.verdict).toBe("attacker");
});

it("keeps a hidden scout out of the light that a guard watches", () => {
  const squads = [squad("a", 10, 12, { status: { hidden: true } }), squad("d", 16, 2, { gun: RIFLE })];
  const mission = { objective: "recovery", artefact: { x: 40, y: 12 } };
  const endWith = (lamps) => played(battleOf(squads, mission, { lamps }), 1).battle.squads[0].at;
  const dark = endWith([]);
  const lit = endWith([{ id: "lamp", ...dark, grade: 2 }]);
  expect(Math.hypot(lit.x - dark.x, lit.y - dark.y)).toBeGreaterThan(4);
});

describe("at a door", () => {
  const walls = (door) => [wall("n", 24, 0, 24, 10), wall("door", 24, 10, 24, 13, { door }), wall("s", 24, 13, 24, 24)];
  const guarding = (guard, phase, door, stratagems = []) =>
    battleOf(
      [squad("a", 10, 11.5), squad("d", 24.8, 11.5, guard)],
      { type: "boarding", objective: "sabotage", side: "defender", phase, stratagems: { defender: stratagems } },
      { walls: walls(door), marks: [mark("generator", 28, 11.5)] },
    );
  const typesOf = (battle) => ordersOf(battle).map(({ type }) => type);

  it("opens it to fire, and shuts it afterwards", () => {
    expect(typesOf(guarding({ gun: RIFLE, model: { count: 10 } }, "shooting", "shut"))).toEqual(["door", "shoot"]);
    expect(typesOf(guarding({ gun: RIFLE }, "assault", "open"))).toEqual(["door"]);
  });

  it("stands watch with a gun that does not reach yet, and lies in ambush with blades", () => {
    const gun = { ...RIFLE, range: 6 };
    const far = (battle) => moved(battle, "a", { x: 2, y: 11.5 });
    const post = moved(far(guarding({ gun }, "shooting", "open", ["overwatch"])), "d", { x: 16, y: 11.5 });
    expect(typesOf(post)).toEqual(["watch"]);
    const blades = { model: { melee: "blade", count: 5 } };
    expect(typesOf(guarding(blades, "assault", "shut", ["ambush"]))).toEqual(["ambush"]);
  });
});

it("fetches the artefact in a raid, carries it out and extracts", () => {
  const mission = { type: "raid", objective: "recovery", artefact: { x: 25, y: 12 } };
  const { mission: end } = phasesOf(battleOf([squad("a", 4, 12), squad("a2", 4, 8)], mission)).at(-1).battle;
  expect(end.verdict).toBe("attacker");
  expect(end.round).toBeLessThan(16);
});

it("answers a signal with its strongest reserve", () => {
  const squads = [
    squad("a", 2, 2, { status: { hidden: true } }),
    squad("d", 40, 12, { status: { hidden: true } }),
    squad("d2", 0, 0, { model: { count: 5 }, status: { place: "reserve" } }),
  ];
  const [first] = ordersOf(battleOf(squads, { side: "defender", called: "d" }));
  expect(first).toEqual({ type: "answerSignal", squad: "d2" });
});
