import { describe, expect, test } from "vitest";
import { layOut, OPEN_SPACE } from "../../src/canvas/marker-layout.ts";
import { linesOf } from "../../src/presentation/core/cards.ts";
import { cuesOf } from "../../src/presentation/core/cues.ts";
import { folded } from "../../src/presentation/core/folding.ts";
import { soundOf } from "../../src/presentation/core/sounds.ts";
import { isInsider, knows } from "../../src/presentation/core/viewer.ts";
import { shipCuer } from "../../src/presentation/ship/cues.ts";
import { shipMarkers } from "../../src/presentation/ship/markers.ts";
import { shipNarrator } from "../../src/presentation/ship/narrator.ts";
import { createShip } from "../../src/rules/ship/battle.ts";
import { layersOf } from "../../src/sheets/autopilot/replay-scenery.ts";
import { cardOf, GM, viewer, written } from "./viewers.ts";

// Ship `a` acts and ship `b` suffers. Their secrets are the word SECRET and the number 77.

const d = (sides, ...faces) => ({ sides, faces });
const score = { roll: d(100, 60), modifiers: [{ source: "gm", value: 77, of: "SECRET flare" }], total: 137 };
const passed = { ...score, difficulty: 60, success: true };
const defence = { roll: d(100, 5), modifiers: [], total: 5 };
const mine = { x: 4, y: 6, altitude: 0, damage: { dice: 3, sides: 10 } };
const modifier = { name: "SECRET flare", value: 77, on: "gun", once: true };
const of = (ship, type, details = {}) => ({ ship, type, ...details });
const fired = (details) =>
  of("a", "fired", { weapon: "part", target: "b", attack: score, defence, chance: 0.77, hit: true, ...details });
const damaged = (details) =>
  of("b", "damaged", { cause: "shot", roll: d(10, 9, 6), shield: 0, armour: 0, hull: 0, ...details });

const [SHOOTER, TARGET, STRANGER] = [viewer({ crews: ["a"] }), viewer({ crews: ["b"] }), viewer()];
const BLIND = viewer({ blindTo: ["a"] });
const POSE = { x: 2.5, y: 2.5, heading: 90, radius: 0.5 };
const narrator = shipNarrator(() => false);
const cuer = shipCuer(
  () => undefined,
  () => POSE,
);

function card(events, hidden = []) {
  const { subjects } = cardOf(events, ["a", "b"], hidden);
  return { events, subjects: subjects.map((each) => ({ ...each, labels: [{ id: "part", name: "SECRET" }] })) };
}
const told = (events, who, hidden?) => linesOf(card(events, hidden), who, narrator);
const shown = (events, who, hidden?) => written(cuesOf(card(events, hidden), who, cuer));
const rows = (events, who, hidden?) =>
  written(folded(told(events, who, hidden))).map(({ text, tags = [] }) =>
    [text, ...tags.map((tag) => `[${tag.text}]`)].join(" "),
  );

const OPEN = [
  fired({ trait: "ion", compartment: "part", overcharged: true }),
  of("a", "interceptionTried", { weapon: "part", from: "b", roll: d(6, 4), stopped: true }),
  of("a", "damaged", { cause: "debris", roll: d(10, 9), points: 5, shield: 77, armour: 0, hull: 0 }),
  of("a", "hindered", { hindrance: "jammed" }),
  of("a", "hindered", { hindrance: "held" }),
  of("a", "mineLaid", { weapon: "part", energy: 77, mine }),
  of("a", "debrisMet", { look: "wreckage", test: passed }),
  of("a", "debrisMet", { look: "minefield", test: passed, mine }),
  ...["scan", "jam"].map((action) => of("a", "commandTried", { action, target: "b", test: passed })),
  of("a", "scanned", { scan: { side: "hostile", round: 1, initiative: 77 } }),
  ...["fighting", "withdrawing", "withdrawn", "surrendered", "escaped"].map((standing) =>
    of("a", "standingChanged", { standing }),
  ),
];
const ABOARD = [
  of("a", "shortTested", { roll: d(6, 3), shorts: true }),
  of("a", "reloaded", { weapon: "part" }),
  ...["propulsion", "retro", "shield"].map((use) => of("a", "powerDiverted", { use, energy: 1, shield: 77 })),
  of("a", "powerDiverted", { use: "weapon", weapon: "part", energy: 1, shield: 0 }),
  of("a", "commandTried", { action: "encourage", station: "gun", test: passed }),
  of("a", "encouraged", { station: "gun" }),
  of("a", "modifierAdded", { modifier }),
  of("a", "modifierRemoved", { modifier }),
  of("a", "crewHurt", { hazard: "radiation", compartment: "part", roll: null, lost: 77 }),
  of("a", "standingChanged", { standing: "waiting" }),
];

describe.each(["en", "fr"])("in %s", (code) => {
  test.each(OPEN)("a stranger is told of $type without the ship's secrets, unless it is hidden", (event) => {
    const lines = written(told([event], STRANGER), code);
    expect(lines).not.toEqual([]);
    expect(JSON.stringify([lines, shown([event], STRANGER)])).not.toMatch(/77|SECRET/);
    expect([told([event], STRANGER, ["a", "b"]), shown([event], STRANGER, ["a", "b"])]).toEqual([[], []]);
  });

  test.each(ABOARD)("only those who know the ship are told of $type", (event) => {
    expect([told([event], STRANGER), shown([event], STRANGER)]).toEqual([[], []]);
    expect(written(told([event], SHOOTER), code)).not.toEqual([]);
  });
});

describe("a shot", () => {
  test("that is called names its compartment, and tells the halved damage", () => {
    const events = [fired({ compartment: "part" }), damaged({ points: 8, armour: 8 })];
    expect(rows(events, TARGET)).toEqual(["A fires at B", "Hit · Called shot: SECRET [8 damage]", "Armour −8"]);
    expect(shown(events, STRANGER).at(-1)).toMatchObject({ kind: "label", text: "−8" });
  });

  test("that is shot down is no miss, and no natural roll", () => {
    const stop = of("b", "interceptionTried", { weapon: "part", from: "a", roll: d(6, 4), stopped: true });
    const events = [fired({ trait: "missile", hit: false, stopped: true }), stop];
    expect(rows(events, SHOOTER)).toEqual(["A fires at B", "SECRET [Shot down]"]);
    expect(JSON.stringify(written(told(events, GM)))).not.toContain("natural");
    expect(shown(events, GM)).toMatchObject([{ isStopped: true }, { kind: "interception" }, { text: "Shot down" }]);
    expect(shown(events, TARGET, ["a"])[0]).toEqual({ kind: "interception", at: "b", stopped: true });
  });

  test("that point defence lets through still ends at the shield", () => {
    const tried = of("b", "interceptionTried", { weapon: "part", from: "a", roll: d(6, 1), stopped: false });
    expect(shown([fired({ trait: "missile" }), tried, damaged({ shield: 15 })], GM)[0].isShielded).toBe(true);
  });

  test("that costs no layer leaves no empty row", () => {
    expect(rows([fired({ trait: "ion" }), damaged({ trait: "ion" })], TARGET)).toEqual([
      "A fires at B",
      "Hit [15 damage] [Ion]",
    ]);
  });

  test("has its trait's own look and sound", () => {
    const traits = ["ion", "piercing", "incendiary", "radiation", "missile", "pointDefence", "tractor", undefined];
    const shots = traits.map((trait) => shown([fired({ trait })], STRANGER)[0]);
    expect([new Set(shots.map(({ look }) => look)).size, new Set(shots.map(soundOf)).size]).toEqual([8, 8]);
  });

  test("lists the GM's modifier in the GM's words, and a dropped die once, with its own roll", () => {
    const events = [of("a", "rolledTwice", { station: "gun", dropped: d(100, 13) }), fired({}), fired({})];
    const rolls = written(told(events, SHOOTER)).flatMap(({ rolls = [] }) => rolls);
    expect(rolls.map(({ faces }) => faces[0])).toEqual([60, 5, 13, 60, 5]);
    expect(rolls[0].modifiers).toEqual([{ label: "SECRET flare", value: "+77" }]);
  });
});

test("a crew is told that it is jammed, but not by which hidden ship", () => {
  const events = [
    of("a", "commandTried", { action: "jam", target: "b", test: passed }),
    of("b", "hindered", { hindrance: "jammed" }),
  ];
  expect(rows(events, TARGET, ["a"])).toEqual(["B is jammed: −20 to hit on its next turn."]);
  expect(shown(events, TARGET, ["a"]).map(({ at }) => at)).toEqual(["b", "b"]);
});

test("a scan gives a ship's figures, but neither its sight nor its posts", () => {
  const scanner = { ...SHOOTER, hasScanned: (id) => id === "b" };
  expect([knows(scanner, "b"), isInsider(scanner, "b")]).toEqual([true, false]);
  expect(rows([fired({}), damaged({ hull: 15 })], scanner).at(-1)).toBe("Hull −15");
  expect(told([damaged({ hull: 15 })], scanner, ["b"])).toEqual([]);
});

describe("a fight", () => {
  const sides = [
    { side: "hostile", name: "The Wreckers" },
    { side: "friendly", name: "" },
  ];
  const decided = (winner) => of("a", "fightDecided", { result: { winner, reason: "objective", round: 4 }, sides });

  test.each([
    ["hostile", "Victory: The Wreckers"],
    ["friendly", "Victory: Allies"],
    ["Xeno", "Victory: Xeno"],
    [null, "The fight is a draw"],
  ])("won by %s is announced to all, though a hidden ship ended it", (winner, text) => {
    expect(rows([decided(winner)], BLIND, ["a"])[0]).toBe(text);
    expect(shown([decided(winner)], BLIND, ["a"])).toEqual([{ kind: "ending", text, isWon: winner !== null }]);
  });

  test("that ends on another map shows nothing on this one", () => {
    expect(
      cuesOf(
        card([decided("hostile")]),
        GM,
        shipCuer(() => undefined),
      ),
    ).toEqual([]);
  });

  test("tells who held a zone, and nothing of a round that nobody scored", () => {
    const scored = (holders) => rows([of("a", "roundScored", { round: 2, holders, sides })], BLIND, ["a"]);
    expect([scored(["hostile"]), scored([])]).toEqual([["Zone held in round 2: The Wreckers."], []]);
  });

  test("names a ship that leaves and shows it going, though its token is hidden by then", () => {
    const left = [of("a", "standingChanged", { standing: "withdrawn" })];
    expect(rows(left, BLIND)).toEqual(["A leaves the fight."]);
    expect(shown(left, BLIND)[0]).toEqual({ kind: "jump", way: "out", at: POSE });
    expect(rows([fired({ hit: false })], { ...BLIND, sawLeave: () => true })[0]).toBe("A fires at B");
  });
});

describe("a token", () => {
  const battle = { fight: { id: "now", round: 2, acting: null } };
  function statesOf(turn) {
    const ship = createShip({ id: "a", turn: { fight: "now", round: 2, ...turn } });
    const kinds = written(shipMarkers(STRANGER, ship, undefined, battle)).map(({ kind }) => kind);
    return kinds.filter((kind) => kind !== "altitude" && kind !== "speed");
  }

  test("shows a hindrance until the end of the turn that it spoils", () => {
    expect(statesOf({ ended: true, hinderedNext: ["jammed", "held"] })).toEqual(["jammed", "held"]);
    expect(statesOf({ ended: false, hindered: ["held"] })).toEqual(["held"]);
    expect(statesOf({ ended: true, hindered: ["held"] })).toEqual([]);
  });

  test("shows a scan and giving up, in their own fight only", () => {
    const turn = { standing: "surrendered", scans: [{ side: "friendly", round: 1, initiative: 3 }] };
    expect([statesOf(turn), statesOf({ ...turn, fight: "past" })]).toEqual([["surrendered", "scanned"], []]);
  });

  test.each([0, 45, 90, 135, 180, 225, 270, 315])("keeps its states clear of its other markers at %i°", (rotation) => {
    const [states, others] = [
      ["standing", "jammed", "held", "scanned"],
      ["topLeft", "topRight", "bottomLeft", "bottomRight", "nose"],
    ];
    const frame = { width: 100, height: 100, square: 100, rotation, zoom: 0.4, room: OPEN_SPACE };
    const places = layOut(frame, [...states, ...others]);
    const meet = (one, other) =>
      Math.max(Math.abs(one.x - other.x), Math.abs(one.y - other.y)) < (one.side + other.side) / 2 - 1e-6;
    const meetsAny = (state) =>
      [...states, ...others].some((spot) => spot !== state && meet(places[state], places[spot]));
    expect(states.filter(meetsAny)).toEqual([]);
  });
});

test("a replay shows a mine from the step that lays it to the step that sets it off", () => {
  const steps = [[], [of("a", "mineLaid", { mine })], [], [of("b", "debrisMet", { mine: { ...mine } })]];
  const layers = layersOf(
    {},
    steps.map((events) => ({ events })),
  );
  expect(layers).toEqual([[], [{ mines: [mine] }], [{ mines: [mine] }], []]);
  expect(layers[2][0]).toBe(layers[1][0]);
});

test("the card that decides a fight does not end with the next ship's turn", () => {
  const started = of("b", "turnStarted", { round: 5 });
  const decided = of("a", "fightDecided", { result: { winner: null, reason: "objective", round: 4 }, sides: [] });
  expect(told([started], GM)).toHaveLength(1);
  expect(written(told([decided, started], GM))).toEqual(written(told([decided], GM)));
});
