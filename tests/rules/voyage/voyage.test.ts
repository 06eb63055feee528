import { describe, expect, it } from "vitest";
import { profileSchema } from "../../../src/rules/boarding/schema.ts";
import { entriesIn, fightDeed, withEntry } from "../../../src/rules/voyage/logbook.ts";
import { afterMission, atFullStrength, countMissing } from "../../../src/rules/voyage/losses.ts";
import { voyageRules } from "../../../src/rules/voyage/rules.ts";
import { onHull } from "../../../src/rules/shipyard/refit.ts";
import * as ships from "../fixture.ts";
import { codeOf, good, piece, play, voyage } from "./fixture.ts";

const { duel, pool } = ships;

describe("the hold", () => {
  it("counts goods of one name together, and forgets those that run out", () => {
    const added = play(voyage({ goods: [good("Ore", 2, "Heavy")] }), { type: "addGoods", name: " ore ", count: 3 });
    expect(added.ship.goods).toEqual([good("Ore", 5, "Heavy")]);
    expect(play(added.after, { type: "useGoods", name: "Ore", count: 5 }).ship.goods).toEqual([]);
  });

  it("hands over some goods with their description", () => {
    const { ship, bo } = play(voyage({ goods: [good("Ore", 3, "Heavy")] }), {
      type: "handGoods",
      name: "Ore",
      to: "bo",
    });
    expect([ship.goods, bo.goods]).toEqual([[good("Ore", 2, "Heavy")], [good("Ore", 1, "Heavy")]]);
  });

  it("takes a character's gear as a spare, which must be fitted to count", () => {
    const state = voyage({ ada: { gear: [piece("radio", { condition: "weakened" })] } });
    const { ada, ship, after } = play(state, { type: "handGear", holder: "ada", to: "ship", gear: "radio" });
    expect([ada.gear, ship.gear]).toMatchObject([[], [{ stowed: true, condition: "weakened" }]]);
    expect(play(after, { type: "stow", gear: "radio", stowed: false }).ship.gear[0].stowed).toBe(false);
  });

  it("lets a wrecked generator be stowed only once another is fitted", () => {
    const gear = [
      piece("old", { serves: "energy", condition: "destroyed" }),
      piece("new", { serves: "energy", stowed: true }),
    ];
    const stowOld = { type: "stow", gear: "old", stowed: true };
    expect(codeOf(voyage({ gear }), stowOld)).toBe("voyage.lastOfItsKind");
    expect(codeOf(play(voyage({ gear }), { type: "stow", gear: "new", stowed: false }).after, stowOld)).toBeUndefined();
  });

  const full = Array.from({ length: 60 }, (_, index) => good(`kind ${index}`, 9999));
  it.each([
    ["noName", {}, { type: "addGoods", name: "  " }],
    ["tooLong", {}, { type: "note", text: "x".repeat(501) }],
    ["badCount", {}, { type: "useSupplies", count: -1 }],
    ["tooFew", {}, { type: "useSupplies", count: 6 }],
    ["tooFew", {}, { type: "handGoods", name: "Ore", to: "ada" }],
    ["tooManyKinds", { goods: full }, { type: "addGoods", name: "Ore" }],
    ["tooMany", { goods: full }, { type: "addGoods", name: "kind 0" }],
    ["noHolder", { goods: full }, { type: "handGoods", name: "kind 0", to: "constructor" }],
    ["noGear", {}, { type: "discardGear", gear: "radio" }],
    ["stillFitted", { gear: [piece("radio")] }, { type: "handGear", gear: "radio", to: "ada" }],
    ["refitInFight", { gear: [piece("radio")], isFighting: true }, { type: "stow", gear: "radio", stowed: true }],
  ])("refuses with %s", (code, setting, command) => {
    expect(codeOf(voyage(setting), command)).toBe(`voyage.${code}`);
  });

  it("is for those aboard, but only the GM adds supplies", () => {
    const rights = (owned, type) =>
      voyageRules.checkRights(voyage(), { type, holder: "ship" }, { isGm: false, owns: (id) => id === owned })?.code;
    expect([rights("ada", "useSupplies"), rights("bo", "useSupplies"), rights("ship", "addSupplies")]).toEqual([
      undefined,
      "notYours",
      "gmOnly",
    ]);
  });

  it("stays with a ship that changes hull", () => {
    const { a, b } = duel({ a: { supplies: 7, goods: [good("Ore", 2)] } }).ships;
    expect(onHull(a, b)).toMatchObject({ supplies: 7, goods: [good("Ore", 2)] });
  });
});

describe("a dock that costs supplies", () => {
  // 21 hull and 10 armour make 4, the breach 1, and the radio's two steps down to its wear 2. Wear is free.
  const damaged = {
    player: true,
    hull: pool(39, 60),
    armour: pool(30, 40),
    effects: [
      { id: 1, kind: "breach" },
      { id: 2, kind: "retro", wear: true },
    ],
    equipment: [{ id: "radio", condition: "destroyed", wear: "weakened" }],
  };
  const docked = (a, dockCostsSupplies = true) =>
    duel({ a: { ...damaged, ...a }, fight: null, house: { dockCostsSupplies } });
  const dock = { type: "dock" };

  it("charges in proportion, the players only, and only under the house rule", () => {
    const battles = [
      docked({ supplies: 10 }),
      docked({ supplies: 10, player: false }),
      docked({ supplies: 10 }, false),
    ];
    expect(battles.map((battle) => ships.play(battle, dock).a.supplies)).toEqual([3, 10, 10]);
  });

  it("takes what there is when the GM overrides", () => {
    expect(ships.refusal(docked({ supplies: 6 }), dock).params).toEqual({ cost: 7, supplies: 6 });
    const { a } = ships.play(docked({ supplies: 6 }), { ...dock, override: ["points"] });
    expect([a.supplies, a.hull.value]).toEqual([0, 60]);
  });
});

describe("a jump", () => {
  const drive = (changes = {}) => [piece("drive", { serves: "jump", ...changes })];
  const jump = { type: "jump", ship: "ship", character: "ada", approach: "clever" };

  it.each([
    ["d6:4,4", "success", undefined],
    ["d6:3,2,6", "cost", "door"],
    ["d6:2,2,1", "miss", "lost"],
  ])("on %s is a %s", (script, outcome, trouble) => {
    const { events } = play(voyage({ gear: drive() }), jump, script);
    expect([events[0].outcome, events.find(({ type }) => type === "troubleDrawn")?.trouble]).toEqual([
      outcome,
      trouble,
    ]);
  });

  it("may spend a resource", () => {
    const { events, after } = play(voyage({ gear: drive() }), { ...jump, resource: true }, "d6:3,3");
    expect([events[0].outcome, after.story.characters.ada.resources]).toEqual(["success", 2]);
  });

  it.each([
    ["voyage.noDrive", { gear: drive({ stowed: true }) }],
    ["voyage.driveDamaged", { gear: drive({ condition: "weakened" }) }],
    ["voyage.jumpInFight", { gear: drive(), isFighting: true }],
    ["voyage.notAboard", { gear: drive(), crew: ["bo"] }],
    ["wreck", { gear: drive(), isWreck: true }],
  ])("is refused with %s", (code, setting) => expect(codeOf(voyage(setting), jump)).toBe(code));
});

describe("the log", () => {
  const entry = (id) => ({ id: String(id), time: 0, audience: [], deed: { kind: "milestone", size: "minor" } });

  it("keeps its latest 200 lines, each once, and skips one that it cannot read", () => {
    const entries = [...Array(205).keys(), 204].map(entry).reduce(withEntry, []);
    expect([entries.length, entries[0].id, entries.at(-2).id]).toEqual([200, "5", "203"]);
    expect(entriesIn([entry(1), { id: "2" }, null])).toEqual([entry(1)]);
  });

  it.each([
    ["won", { b: { hull: pool(0, 60) } }, undefined],
    ["won", { b: { turn: { standing: "withdrawn" } } }, undefined],
    ["lost", { a: { hull: pool(0, 60) } }, undefined],
    ["ended", {}, undefined],
    ["lost", { b: { hull: pool(0, 60) } }, { winner: "b" }],
    ["draw", {}, { winner: null }],
  ])("tells a fight that was %s", (result, setting, decided) => {
    const { a, b } = duel(setting).ships;
    const fighters = [a, b].map((ship) => ({ ship, name: ship.id, hidden: false }));
    expect(fightDeed(a, { place: "", rounds: 2, fighters, decided })).toMatchObject({ result, foes: [{ name: "b" }] });
  });
});

describe("lasting losses", () => {
  const models = (count, lost = 0) => [profileSchema.parse({ id: "troopers", count, lost })];
  const first = afterMission({ models: models(10), missing: [] }, models(10, 3));

  it("add up from one mission to the next, until the squad is brought back to strength", () => {
    const second = afterMission(first, models(7, 2));
    expect([first.models, second.models, countMissing(second)]).toEqual([models(7), models(5), 5]);
    expect(atFullStrength(second)).toEqual({ models: models(10), missing: [] });
  });

  it("are replaced when a mission is played again", () => {
    expect(countMissing(afterMission(first, models(10, 1)))).toBe(1);
    expect(afterMission(first, models(10)).missing).toEqual([]);
  });
});
