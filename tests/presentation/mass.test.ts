import { describe, expect, test } from "vitest";
import { linesOf } from "../../src/presentation/core/cards.ts";
import { boardView } from "../../src/presentation/mass/board.ts";
import { massNarrator } from "../../src/presentation/mass/narrator.ts";
import { viewOf } from "../../src/presentation/mass/orders.ts";
import { bonusTicks } from "../../src/presentation/crew/ticks.ts";
import { combinedRules } from "../../src/rules/campaign/combined-rules.ts";
import { playAll } from "../../src/rules/core/protocol.ts";
import { mass, seededDice, ship } from "../../src/rules/index.ts";
import { storyWith } from "../rules/crew/fixture.ts";
import { cardOf, GM, viewer, written } from "./viewers.ts";

const IDS = ["ours", "foe", "lurker"];
const PLAYER = viewer({ owns: ["ours"], blindTo: ["lurker"] });
const WORLD = { story: storyWith({}), nameOf: (id) => id.toUpperCase(), isCompanion: () => true, ticked: new Set() };
const TURN = [{ type: "lock" }, { type: "resolve", all: true }];

function start(foe = {}) {
  const units = [
    { id: "ours", side: "blue", maneuverability: 40 },
    { id: "foe", side: "red", ...foe },
    { id: "lurker", side: "red", ...foe },
  ];
  const fleet = ship.createBattle({ space: { width: 1, height: 1 }, ships: [] });
  return { battle: mass.createBattle({ units }), fleet, story: storyWith({}) };
}

const order = (unit, manoeuvre, target = "", more = {}) => ({
  type: "declare",
  unit,
  order: { manoeuvre, target, ...more },
});

function play(state, commands) {
  const played = playAll(combinedRules, state, commands, seededDice(1));
  expect(played.refusals).toEqual([]);
  return played;
}

const boardOf = (state, who, code = "en") => written(boardView(viewOf(state, who, WORLD)), code);
const forceOn = (board, id) => board.sides.flatMap(({ forces }) => forces).find((force) => force.id === id);
const narrate = massNarrator(() => [], WORLD);

test("a finished battle keeps its winner when the loser's rout is cleared", () => {
  const routed = start({ routed: true });
  const { state } = play(routed, [{ type: "end" }]);
  const rallied = { ...state, battle: { ...state.battle, units: start().battle.units } };
  expect([rallied.battle.winner, boardOf(rallied, PLAYER).hint]).toEqual(["blue", "Blue side holds the field."]);
});

test("a battle that ended with no winner gains none when a side is routed afterwards", () => {
  const { state } = play(start(), [{ type: "end" }]);
  const later = { ...state, battle: { ...state.battle, units: start({ routed: true }).battle.units } };
  expect(boardOf(later, GM).hint).toBe("No side holds the field alone.");
});

test("the report of split fire names every target", () => {
  const { state } = play(start(), [
    order("ours", "ranged", "foe", { split: [{ target: "lurker", steps: 3 }] }),
    ...TURN,
  ]);
  expect(forceOn(boardOf(state, GM), "ours").report.text).toMatch(/^Ranged attack on FOE and LURKER: /);
});

describe.each(["en", "fr"])("in %s", (code) => {
  test("neither the board nor a card names a unit that the viewer cannot see", () => {
    const { state, events } = play(start(), [order("lurker", "ranged", "ours"), order("ours", "retreat"), ...TURN]);
    const shownTo = (who) =>
      JSON.stringify([
        boardOf(start(), who, code),
        boardOf(state, who, code),
        written(linesOf(cardOf(events, IDS), who, narrate), code),
      ]);
    expect(shownTo(GM)).toContain("LURKER");
    expect(shownTo(PLAYER)).not.toMatch(/lurker/i);
  });
});

test("an order's odds count the risk that its target acts first, but not the charge of a unit that is unseen", () => {
  // Both are on a d12 for initiative. Each shoots with a d10 against 7, or with a d12 once the other has missed.
  const even = start();
  even.battle.units.ours.maneuverability = 7;
  const duel = play(even, [order("foe", "ranged", "ours"), order("ours", "ranged", "foe")]).state;
  const ambush = play(duel, [order("lurker", "offensive", "ours")]).state;
  const planIn = (state, who) => forceOn(boardOf(state, who), "ours").plan;
  expect(planIn(duel, PLAYER)).toBe("Ranged attack on FOE · 35% · 20% risk of cancellation");
  expect(forceOn(boardOf(duel, PLAYER), "ours").orders.targets[0].choices[1].label).toBe("Shoot 35%");
  expect(boardOf(ambush, PLAYER)).toEqual(boardOf(duel, PLAYER));
  expect(planIn(ambush, GM)).not.toBe(planIn(duel, GM));
});

test("a player is offered the orders of their own unit, and none of the GM's steps", () => {
  const board = boardOf(start(), PLAYER);
  expect([board.steps, board.end, forceOn(board, "foe").orders, forceOn(board, "foe").figures]).toEqual([
    [],
    [],
    false,
    false,
  ]);
  expect(forceOn(board, "ours").orders.targets.map(({ name }) => name)).toEqual(["FOE"]);
});

test.each([
  ["another's order", order("foe", "retreat"), "notYours"],
  ["an order against a hidden unit", order("ours", "ranged", "lurker"), "massNoTarget"],
  ["the GM's lock", { type: "lock" }, "notYours"],
  ["an override", { ...order("ours", "retreat"), override: ["turn"] }, "gmOnly"],
  ["their own order", order("ours", "retreat"), undefined],
])("a player's right to give %s", (_, command, code) => {
  expect(combinedRules.checkRights(start(), command, PLAYER)?.code).toBe(code);
});

test("those who flee cannot roll their escape while nobody follows, but the GM can", () => {
  const halt = (unit) => ({ type: "follow", unit, pursuing: false });
  const followed = play(start(), [{ type: "decline", side: "blue" }]).state;
  const alone = play(followed, [halt("foe"), halt("lurker")]).state;
  const mayRoll = (state, who) => !combinedRules.checkRights(state, { type: "pursue" }, who);
  expect([mayRoll(followed, PLAYER), mayRoll(alone, PLAYER), mayRoll(alone, GM)]).toEqual([true, false, true]);
});

test("a hero's move shows, and rolls, the bonuses that are ticked beside it", () => {
  const { battle, fleet } = start();
  const traits = [{ id: "vet", name: "Veteran", bonus: 1 }];
  const story = storyWith({ ana: { traits } });
  const state = {
    fleet,
    story,
    battle: { ...battle, units: { ...battle.units, ours: { ...battle.units.ours, heroes: ["ana"] } } },
  };
  const ticked = new Set(bonusTicks(new Set(), story.characters.ana).map(({ key }) => key));
  const [{ choices, ticks }] = forceOn(written(boardView(viewOf(state, GM, { ...WORLD, ticked }))), "ours").heroes;
  const unrated = choices.find(({ command }) => story.characters.ana.approaches[command.approach] === 0);
  // 2d6 + 2 for the resource + 1 misses on 2 or 3: three times in 36.
  expect([ticks.map(({ pressed }) => pressed), unrated.label]).toEqual([[true, true], expect.stringMatching(/ 92%$/)]);
  const { events } = playAll(combinedRules, state, [unrated.command], () => 4);
  expect(events.find(({ type }) => type === "rolled").score.total).toBe(11);
});

test("M21 a player is shown the last turn and who must last, and told how it came out", () => {
  const limited = (lastingSide) => ({ ...start(), battle: { ...start().battle, lastTurn: 2, lastingSide } });
  const lastLine = ({ events }) => written(linesOf(cardOf(events, IDS), PLAYER, narrate), "en").at(-1).text;
  const first = play(limited("red"), TURN);
  const { heading, goal } = boardOf(first.state, PLAYER);
  expect([lastLine(first), heading.split(" · ")[0]]).toEqual(["Turn 2 of 2", "Turn 2 of 2"]);
  expect(goal).toBe("Red side wins by lasting to the end of turn 2.");

  const second = play(first.state, TURN);
  const lasted = "Red side has lasted to the end of turn 2, and wins.";
  expect(lastLine(second)).toBe(lasted);
  const over = boardOf(second.state, PLAYER);
  expect([over.hint, over.goal]).toEqual([lasted, undefined]);
  expect(lastLine(play(limited("none"), [...TURN, ...TURN]))).toMatch(/^Turn 2 was the last/);
  expect(boardOf(start(), PLAYER).goal).toBeUndefined();
});
