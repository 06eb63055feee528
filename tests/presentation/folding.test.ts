import { describe, expect, test } from "vitest";
import { narrateBoarding } from "../../src/presentation/boarding/narrator.ts";
import { linesOf, readerOf } from "../../src/presentation/core/cards.ts";
import { blocksOf, folded, hasDetails, isOwnTo, onlooker, outlineOf } from "../../src/presentation/core/folding.ts";
import { crewNarrator } from "../../src/presentation/crew/narrator.ts";
import { massNarrator } from "../../src/presentation/mass/narrator.ts";
import { shipNarrator } from "../../src/presentation/ship/narrator.ts";
import { shotSeenBy } from "../../src/presentation/ship/shot-seen.ts";
import { mark, RIFLE, SHOOT, squad, start } from "../rules/boarding/fixture.ts";
import * as crew from "../rules/crew/fixture.ts";
import { duel, fire, hit, move, play, row } from "../rules/fixture.ts";
import { cardOf, GM, viewer, written } from "./viewers.ts";

/** A folded card's rows, with each tag in brackets. */
const rowsOf = (lines) =>
  written(folded(lines)).map(({ text, tags = [] }) => [text, ...tags.map((tag) => `[${tag.text}]`)].join(" ").trim());

const harmsTo = (who, lines, isPlayed = () => true) =>
  written(blocksOf(folded(lines), isOwnTo(who, isPlayed)))
    .filter(({ harm }) => harm === "own")
    .flatMap((block) => block.lines.map(({ text }) => text));

const worldOf = (story) => ({ story, ticked: new Set(), nameOf: (id) => id, isCompanion: () => true });

describe("a ship's card", () => {
  const [SHOOTER, TARGET] = [viewer({ owns: ["a"] }), viewer({ crews: ["b"] })];
  const labels = ["gun", "turret", "bow"].map((id) => ({ id, name: id }));
  function card(events, hidden = []) {
    const { subjects } = cardOf(events, ["a", "b"], hidden);
    return { events, subjects: subjects.map((subject) => ({ ...subject, labels })) };
  }
  const told = (events, who, hidden?) =>
    linesOf(
      card(events, hidden),
      who,
      shipNarrator(() => false),
    );
  const shot = hit(duel(), 36, "d6:1").events;
  const worn = (piece, condition) => ({ type: "pieceChanged", ship: "b", piece, condition, wear: "working" });
  const fault = { type: "faulted", ship: "b", score: null, result: "wrecked", aftermath: { compartment: "bow" } };

  test("folds a hit to its result, with no dice, and shows the losses to those aboard", () => {
    expect(rowsOf(told(shot, SHOOTER))).toEqual(["A fires at B", "gun [36 damage]"]);
    expect(rowsOf(told(shot, TARGET))).toEqual(["A fires at B", "Hit [36 damage]", "Shield −30 · Armour −6"]);
    expect(folded(told(shot, GM)).flatMap(({ rolls }) => rolls)).toEqual([]);
    expect(hasDetails(told(shot, GM))).toBe(true);
  });

  test("gives a whole turn one headline, and leaves its flying out", () => {
    const flown = play(duel(), move(1), "d100:50").events;
    const missed = play(duel(), fire("turret"), "d100:1,100").events;
    expect(rowsOf(told([...flown, ...shot, ...missed], SHOOTER))).toEqual([
      "A fires at B",
      "gun [36 damage]",
      "turret [Miss]",
    ]);
    expect(rowsOf(told(flown, SHOOTER))).toEqual(["A: Advance 1"]);
  });

  test("says that the GM overrode a rule, under the order's own headline", () => {
    const overridden = { type: "overridden", ship: "a", refusal: { code: "nothingToDo" } };
    expect(rowsOf(told([overridden, ...shot], SHOOTER))[0]).toBe("A fires at B [GM override]");
  });

  test("never folds a lost gun away, and marks it for its own side alone", () => {
    const events = [...shot, fault, worn("gun", "weakened"), worn("gun", "destroyed")];
    const harms = ["Shield −30 · Armour −6", "gun: destroyed."];
    expect(harmsTo(TARGET, told(events, TARGET))).toEqual(harms);
    const observer = viewer({ observes: ["b"] });
    expect([harmsTo(observer, told(events, observer)), rowsOf(told(events, observer)).at(-1)]).toEqual([[], harms[1]]);
    // A GM's own ships are those that no player plays.
    expect([harmsTo(GM, told(events, GM)), harmsTo(GM, told(events, GM), () => false)]).toEqual([[], harms]);
  });

  test("lists the pieces that are in one state together", () => {
    const events = [...shot, fault, worn("gun", "weakened"), fault, worn("turret", "weakened")];
    expect(rowsOf(told(events, TARGET)).at(-1)).toBe("gun, turret: weakened.");
  });

  test("says what armour a breach cost, and what a repair was for, even when it fails", () => {
    const breach = play(duel({ a: { weapons: [], compartments: row() } }), {
      type: "addFault",
      compartment: "bow",
      result: "breach",
    });
    expect(harmsTo(SHOOTER, told(breach.events, SHOOTER))).toEqual(["bow: Breach. Armour −5"]);
    const { events } = play(breach.battle, { type: "repair", job: { kind: "effect", effect: 1 } }, "d100:1");
    expect(rowsOf(told(events, SHOOTER))).toEqual(["A, repair: Breach (bow) [Failure]"]);
    const ofFormat1 = events.map((event) => ({ ...event, effect: undefined }));
    expect(rowsOf(told(ofFormat1, SHOOTER))).toEqual(["A, repair: a fault [Failure]"]);
  });

  test("has an outline with neither side's secrets, and no shot to animate if either end is hidden", () => {
    const anyone = onlooker(() => true);
    expect(written(outlineOf(told(shot, anyone)))).toBe("A fires at B · Hit · 36 damage");
    expect(written(outlineOf(told(shot, anyone, ["a"])))).toBe("Something unseen fires at B · Hit · 36 damage");
    const weapons = [[], ["a"], ["b"]].map((hidden) => shotSeenBy(readerOf(card(shot, hidden), anyone))?.weapon);
    expect(weapons).toEqual(["gun", undefined, undefined]);
  });
});

describe("a boarding card", () => {
  const SHOOTING = { type: "boarding", phase: "shooting" };
  const told = (events) => narrateBoarding(cardOf(events, ["a", "d"]), { isGm: true, sides: ["attacker", "defender"] });
  const testsOf = (events) =>
    written(told(events)).flatMap(({ rolls = [] }) => rolls.map(({ label, test }) => [label, test]));
  // Two shots that hit on 3+, wound on 4+ and are saved on 3+.
  const volley = (model, faces) =>
    start([squad("a", 10, 10, { gun: RIFLE }), squad("d", 15, 10, { model })], SHOOTING).play(SHOOT, faces, 1).events;

  test("shows the number that each die needed, and which passed", () => {
    expect(testsOf(volley({}, [3, 2, 4, 3]))).toEqual([
      ["To hit", { need: "3+", passed: [true, false] }],
      ["To wound", { need: "4+", passed: [true] }],
      ["Saves", { need: "3+", passed: [true] }],
    ]);
  });

  test("reads the dice of format 1, which only a report's own number judges", () => {
    const thrown = (step, ...faces) => ({ squad: "a", throws: [{ step, roll: { sides: 6, faces } }] });
    const events = [
      { type: "shots", part: "gun", count: 2, need: 4, ...thrown("hit", 3, 4) },
      { type: "hits", count: 1, ...thrown("wound", 5) },
      { type: "broke", need: 8, ...thrown("morale", 3, 6) },
    ];
    expect(testsOf(events).map(([, test]) => test)).toEqual([
      { need: "4+", passed: [false, true] },
      undefined,
      { need: "≤8", passed: [false, false] },
    ]);
    expect(rowsOf(told([{ type: "generatorWrecked" }]))).toEqual(["Generator is destroyed."]);
  });

  test("tells a miss, a save and a wound that did not kill apart", () => {
    expect(rowsOf(told(volley({}, [1, 1])))[0]).toBe("A: fire at D [Miss]");
    expect(rowsOf(told(volley({}, [3, 2, 4, 3]))).slice(0, 2)).toEqual(["A: fire at D [1 hit]", "D: no loss."]);
    const wounded = told(volley({ wounds: 2 }, [3, 2, 4, 1]));
    expect(harmsTo(viewer({ owns: ["d"] }), wounded)).toEqual(["D: a survivor carries a wound."]);
  });

  test("names a generator by its number on the map", () => {
    const marks = [mark("generator", 30, 20), mark("generator", 15, 10), mark("generator", 35, 20)];
    const squads = [squad("a", 10, 10, { gun: { ...RIFLE, strength: 10 } }), squad("d", 40, 5)];
    const game = start(squads, { ...SHOOTING, objective: "sabotage" }, { marks });
    const rows = rowsOf(told(game.play({ ...SHOOT, target: marks[1].id }, [], 6).events));
    expect(rows.slice(0, 2)).toEqual(["A: fire at Generator 2 [2 hits]", "Generator 2 is destroyed."]);
  });
});

describe("a crew's card", () => {
  const ANA = viewer({ owns: ["ana"] });
  const told = (events, story, who) =>
    linesOf(cardOf(events, ["ana", "bo", "cy"]), who, crewNarrator(worldOf(story), { openMilestone: () => {} }));
  const buttonsOf = (lines) => written(folded(lines)).flatMap(({ buttons }) => buttons.map(({ label }) => label));
  const roll = (...faces) =>
    crew.play(crew.storyWith(), { type: "roll", character: "ana", approach: "clever" }, ...faces);

  test("keeps the total and the GM's moves in view", () => {
    const { events, story } = roll(1, 2);
    expect(rowsOf(told(events, story, ANA))).toEqual(["ANA: Clever [6]", "A miss: trouble is coming."]);
    expect(buttonsOf(told(events, story, GM))).toContain("Harm 1");
  });

  test.each([
    ["style", () => roll(6, 6), { type: "takeStyle", choice: "answer" }],
    [
      "a milestone",
      () => crew.play(crew.storyWith(), { type: "declareMilestone", milestone: "m", size: "minor" }),
      { type: "pickMilestone", milestone: "m", choice: "nothing" },
    ],
  ])("drops its buttons once %s is used, wherever that was done", (_, earn, use) => {
    const { events, story } = earn();
    expect(buttonsOf(told(events, story, ANA))).not.toEqual([]);
    expect(buttonsOf(told(events, crew.play(story, { ...use, character: "ana" }).story, ANA))).toEqual([]);
  });
});

test("a mass battle's card folds its initiative away, and marks a unit's losses for its owner", () => {
  const roll = { step: 4, rolls: [{ sides: 6, faces: [5] }], total: 5, modifiers: [] };
  const events = [
    { type: "locked", unit: "", turn: 1 },
    { type: "initiativeRolled", unit: "ours", roll },
    { type: "hit", unit: "ours", by: "foe", roll, parry: null, damage: 3, wound: false },
  ];
  const owner = viewer({ owns: ["ours"] });
  const lines = linesOf(
    cardOf(events, ["ours", "foe"]),
    owner,
    massNarrator(() => [], worldOf(crew.storyWith())),
  );
  expect(rowsOf(lines)).toEqual(["Turn 1: the orders are locked.", "OURS took 3 damage."]);
  expect(harmsTo(owner, lines)).toEqual(["OURS took 3 damage."]);
});
