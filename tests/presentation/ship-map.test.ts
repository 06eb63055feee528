import { describe, expect, test } from "vitest";
import { shareHidden } from "../../src/presentation/core/placement.ts";
import { placeHandle, placeOdds, placeSteps } from "../../src/presentation/ship/control-places.ts";
import { courseOfDrag, courseOfManoeuvre, ghostOf } from "../../src/presentation/ship/course.ts";
import { handlesView } from "../../src/presentation/ship/handles.ts";
import { shadowsOf } from "../../src/presentation/ship/shadows.ts";
import { isTargetedByClick, nextTarget, oddsView, stepsView, volleyAt } from "../../src/presentation/ship/targets.ts";
import { area, duel, fire, gun, lineUp, play, pool } from "../rules/fixture.ts";
import { GM, viewer, written } from "./viewers.ts";

const officers = [
  { id: "ilka", station: "helm", skill: 30, resources: 2 },
  { id: "osei", station: "gun", skill: 30, resources: 2 },
];
const [PILOT, GUNNER] = ["ilka", "osei"].map((id) => viewer({ owns: [id], crews: ["a"] }));
const OWNER = viewer({ owns: ["a"] });

const seats = officers.map(({ id, station }) => ({ character: id, station }));
const crewed = ({ a = {}, ...rest } = {}) => duel({ a: { player: true, officers, seats, ...a }, ...rest });

function viewOf(battle, who = OWNER, { target = battle.ships.b, boosted = [] } = {}) {
  const host = { nameOf: (id) => id.toUpperCase(), checkHost: () => undefined };
  return { viewer: who, battle, ship: battle.ships.a, target, boosted: new Set(boosted), ...host };
}

const oddsOf = (view, from?) => written(oddsView(view, from)).map(({ odds }) => odds);
const nextOf = (view) => written(stepsView(view)).find(({ isNext }) => isNext)?.label;

describe("the handles", () => {
  test("turn to each other facing, climb and dive, and tell the cost and the chance", () => {
    const { turns, climbs } = written(handlesView(viewOf(crewed(), PILOT)));
    expect(turns.map(({ facing }) => facing).sort()).toEqual([1, 2, 3, 4, 5, 6, 7]);
    expect(turns.find(({ facing }) => facing === 6)).toMatchObject({
      command: { type: "manoeuvre", manoeuvre: { kind: "turn", steps: -2 }, by: "ilka" },
      name: "Turn 90° to port · 1 action · propulsion 0 · retro 2 · 100% chance of success",
    });
    expect(climbs.map(({ label }) => label)).toEqual(["Climb 1 level", "Dive 1 level"]);
  });

  test("are greyed with the rules' reason", () => {
    const { turns, climbs } = handlesView(viewOf(crewed({ a: { turn: { retro: 3 } }, space: { ground: 0 } })));
    expect(turns.filter(({ refusal }) => !refusal).map(({ facing }) => facing)).toEqual([7, 1]);
    expect(climbs.map(({ refusal }) => refusal?.code)).toEqual([undefined, "tooLow"]);
  });

  test("are the helm's alone", () => {
    for (const who of [GUNNER, viewer({ observes: ["a"] })]) {
      expect(handlesView(viewOf(crewed(), who))).toEqual({ turns: [], climbs: [] });
    }
  });

  test("move the ship freely outside a fight", () => {
    const [climb] = handlesView(viewOf(crewed({ fight: null }), PILOT)).climbs;
    expect([climb.command, climb.refusal]).toEqual([
      { type: "place", ship: "a", to: { facing: 0, altitude: 1 }, by: "ilka" },
      undefined,
    ]);
  });
});

// Gunnery 30 against Defence 60: faces 31 to 80 win 1 to 50 ways, and 81 to 100 always, so 32.75%.
describe("each enemy's odds", () => {
  test.each([
    ["33%", {}],
    ["Too far", { b: { placement: { y: 3 } } }],
    ["Out of arc", { b: { placement: { y: 25 } } }],
    ["Re-aim", { b: { placement: { x: 25, y: 20 } } }],
    ["Line up first", { b: { placement: { altitude: 1 } } }],
    ["Out of arc", { b: { placement: { y: 25, altitude: 1 } } }],
    ["No weapon ready", { a: { turn: { fired: ["gun", "turret"] } } }],
    ["No weapon ready", { a: { weapons: [] } }],
    ["33%", { a: { turn: { fired: ["gun", "turret"] } }, fight: { acting: "b" } }],
  ])("%s, with %j", (odds, changes) => {
    for (const who of [PILOT, GUNNER, GM]) expect(oddsOf(viewOf(crewed(changes), who))).toEqual([odds]);
  });

  test("are the best weapon's", () => {
    expect(oddsOf(viewOf(crewed({ a: { weapons: [gun({ id: "short", range: 3 }), gun()] } })))).toEqual(["33%"]);
  });

  test("follow a drag, the GM's free one too, and a ghost", () => {
    const far = { b: { placement: { y: 10 } } };
    for (const view of [viewOf(crewed(far), PILOT), viewOf(duel(far), GM)]) {
      // At long range, only 81 to 100 hit.
      expect(oddsOf(view)).toEqual(["20%"]);
      expect(oddsOf(view, ghostOf(view.ship, courseOfDrag(view, { x: 20, y: 17 })))).toEqual(["33%"]);
    }
    const view = viewOf(crewed());
    const after = (manoeuvre) => oddsOf(view, ghostOf(view.ship, courseOfManoeuvre(view, manoeuvre)));
    expect(after({ kind: "turn", steps: 4 })).toEqual(["Out of arc"]);
    expect(after({ kind: "climb", levels: 1 })).toEqual(["Line up first"]);
    // With −20, faces 51 to 80 win 1 to 30 ways: 24.65%.
    expect(after({ kind: "spin" })).toEqual(["25%"]);
  });

  test("tell nothing of an unseen ship or a wreck, to a stranger, or before a fight", () => {
    const blind = viewOf(crewed(), viewer({ owns: ["a"], blindTo: ["b"] }));
    expect([oddsView(blind), stepsView(blind), nextTarget(blind)]).toEqual([[], [], undefined]);
    expect(oddsView(viewOf(crewed({ b: { hull: pool(0, 60) } })))).toEqual([]);
    expect(oddsView(viewOf(crewed(), viewer()))).toEqual([]);
    expect(oddsView(viewOf(crewed({ fight: null })))).toEqual([]);
  });

  test("carry none of the enemy's figures", () => {
    const view = viewOf(crewed({ b: { defence: { slow: 0, medium: 77, fast: 0 }, hull: pool(4321) } }), GUNNER);
    expect(JSON.stringify([oddsView(view), stepsView(view)])).not.toMatch(/\b77\b|4321|defence/);
  });
});

describe("targeting", () => {
  test("goes round the enemies, the nearest first", () => {
    const battle = crewed();
    const c = { ...battle.ships.b, id: "c", placement: { ...battle.ships.b.placement, y: 18 } };
    const three = { ...battle, ships: { ...battle.ships, c } };
    const after = (target) => nextTarget(viewOf(three, OWNER, { target })).id;
    expect([{ code: "pickTarget" }, c, battle.ships.b].map(after)).toEqual(["c", "b", "c"]);
  });

  test("takes a player's click always, and the GM's only in the selected ship's turn", () => {
    const clicks = (battle) => [GUNNER, GM].map((who) => isTargetedByClick(viewOf(battle, who), "b"));
    expect(clicks(crewed())).toEqual([true, true]);
    expect(clicks(crewed({ fight: { acting: "b" } }))).toEqual([true, false]);
    expect(isTargetedByClick(viewOf(crewed()), "a")).toBe(false);
  });
});

describe("the steps beside the target", () => {
  test.each([
    [PILOT, ["Line up", "End turn"]],
    [GUNNER, ["GUN", "TURRET", "Fire all", "End turn"]],
    [OWNER, ["Line up", "GUN", "TURRET", "Fire all", "End turn"]],
    [viewer({ observes: ["a"] }), []],
  ])("are the viewer's own (%#)", (who, labels) => {
    expect(written(stepsView(viewOf(crewed(), who))).map(({ label }) => label)).toEqual(labels);
    expect(written(stepsView(viewOf(crewed(), who)), "fr")).toHaveLength(labels.length);
    expect(stepsView(viewOf(crewed({ fight: { acting: "b" } }), who))).toEqual([]);
  });

  test("suggest lining up, then firing, then the end of the turn, but never that to one station", () => {
    const linedUp = play(crewed(), lineUp, "d100:75").battle;
    const spent = ["gun", "turret"].reduce((battle, id) => play(battle, fire(id), "d100:1,100").battle, linedUp);
    expect([crewed(), linedUp, spent].map((battle) => nextOf(viewOf(battle)))).toEqual([
      "Line up",
      "Fire all",
      "End turn",
    ]);
    expect(nextOf(viewOf(spent, GUNNER))).toBeUndefined();
  });

  test("offer to re-aim a turret that points elsewhere", () => {
    const [fixed, turret] = written(stepsView(viewOf(crewed({ b: { placement: { x: 25, y: 20 } } }), GUNNER)));
    expect(fixed).toMatchObject({ odds: "Out of arc", refusal: { code: "outOfArc" } });
    expect(turret).toMatchObject({ isNext: true, commands: [{ type: "reaim", bearing: 2, by: "osei" }] });
  });

  test("fire only what bears and what the energy pays for, and spend one resource", () => {
    const weapons = [gun({ id: "aft", mount: "aft" }), ...["x", "y", "z"].map((id) => gun({ id, energy: 1 }))];
    const view = viewOf(crewed({ a: { weapons, energy: pool(2) } }), GUNNER, { boosted: ["osei"] });
    expect(volleyAt(view, view.target).map(({ weapon, boost }) => [weapon, boost])).toEqual([
      ["x", true],
      ["y", false],
    ]);
  });
});

describe.each([20, 35, 100, 250])("at %i pixels a square, controls", (side) => {
  const square = (column, row) => ({ x: 1000 + column * side, y: 1000 + row * side, width: side, height: side });
  const around = [-1, 0, 1].flatMap((column) => [-1, 0, 1].map((row) => square(column, row)));
  const hides = (place, things) => things.some((thing) => shareHidden(thing, place) > 0);

  test("keep off the ship, its eight neighbours and each other", () => {
    const taken = [...around];
    for (let facing = 0; facing < 8; facing++) {
      const place = placeHandle(square(0, 0), { width: 24, height: 24 }, facing, taken);
      expect(hides(place, taken)).toBe(false);
      taken.push(place);
    }
  });

  test("show odds beside their own ship or not at all", () => {
    const size = { width: 40, height: 20 };
    expect(placeOdds(square(0, 0), size, [square(0, -1)]).y).toBeGreaterThan(1000 + side);
    expect(placeOdds(square(0, 0), size, around)).toBeUndefined();
  });

  test("put the steps beyond the target, but on the screen, and leave them while they hide nothing", () => {
    const [target, size] = [square(0, 0), { width: 180, height: 150 }];
    const open = { own: square(-3, 0), screen: { x: 0, y: 0, width: 3000, height: 3000 }, taken: [] };
    expect(placeSteps(target, size, open).place.x).toBeGreaterThan(target.x + side);
    const screen = { ...open.screen, width: target.x + side + 50 };
    const { place, stance } = placeSteps(target, size, { ...open, screen });
    expect([shareHidden(place, screen), hides(place, [target])]).toEqual([1, false]);
    expect(placeSteps(target, size, { ...open, last: stance }).place).toEqual(place);
  });
});

describe("terrain on the map", () => {
  const among = (terrain, changes = {}) => duel({ space: { terrain }, ...changes });

  test("says that a target is behind cover, and which way clears it", () => {
    const oddsBehind = (band) => oddsOf(viewOf(among([area("solid", 20, 18, band)])));
    expect([{}, { top: 5 }, { bottom: -5, top: 5 }].flatMap(oddsBehind)).toEqual([
      "Cover: climb",
      "Cover: dive",
      "Behind cover",
    ]);
  });

  test("shades the squares behind a rock and a cloud, within the arcs", () => {
    const battle = among([area("solid", 20, 18), area("cloud", 22, 18), area("solid", 20, 23)]);
    const shadows = shadowsOf(viewOf(battle), battle.ships.a);
    const at = (x, y) => shadows.find((square) => square.x === x && square.y === y)?.isBlocked;
    // Both weapons point ahead, and reach 16 squares.
    expect([at(20, 19), at(20, 17), at(20, 4), at(20, 3)]).toEqual([undefined, true, true, undefined]);
    expect([at(24, 16), at(20, 24)]).toEqual([false, undefined]);
  });

  test("shades at the target's altitude, and nothing on an open map", () => {
    const battle = among([area("solid", 20, 18)], { b: { placement: { altitude: 3 } } });
    expect(shadowsOf(viewOf(battle), battle.ships.a)).not.toContainEqual(expect.objectContaining({ x: 20, y: 15 }));
    expect(shadowsOf(viewOf(duel()), duel().ships.a)).toEqual([]);
  });

  test("warns of debris on a course", () => {
    const course = courseOfManoeuvre(viewOf(among([area("debris", 20, 18)])), { kind: "move", ahead: 3, sideways: 0 });
    expect(written(course.caption).at(-1)).toBe("⚠ Through the wreckage: 2d10 damage, 71% to halve it");
  });
});

describe("the steps beside a target, with the optional gear", () => {
  test("offer a commander scan and jam, and nothing of the other stations", () => {
    const seat = { station: "command", character: "sol" };
    const battle = duel({ a: { seats: [seat], officers: [{ ...seat, id: "sol", skill: 40, resources: 0 }] } });
    const steps = written(stepsView(viewOf(battle, viewer({ owns: ["sol"], crews: ["a"] }))));
    expect(steps.map(({ label, odds }) => [label, odds])).toEqual([
      ["Scan", "81%"],
      ["Jam", "81%"],
      ["End turn", undefined],
    ]);
  });

  test("keep point defence and mines out of a volley", () => {
    const weapons = [gun(), gun({ id: "flak", trait: "pointDefence" }), gun({ id: "mines", trait: "mine" })];
    const battle = duel({ a: { weapons } });
    expect(volleyAt(viewOf(battle), battle.ships.b).map(({ weapon }) => weapon)).toEqual(["gun"]);
  });
});
