import { describe, expect, test } from "vitest";
import { placeAgain, placeWindow, reframing } from "../../src/presentation/core/placement.ts";
import { boardsFor, toolsFor } from "../../src/presentation/core/tools.ts";

const box = (x, y, width, height) => ({ x, y, width, height });
const overlaps = (one, other) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;
const covered = (place, things) => things.filter((thing) => overlaps(place, thing));

const HOTBAR = box(406, 702, 554, 50);
const CONTROLS = [box(16, 16, 72, 752), box(104, 16, 200, 32), box(16, 680, 200, 72), HOTBAR, box(1018, 0, 348, 768)];
const EMPTY = { selected: [], targets: [], windows: [], handles: [], tokens: [], surroundings: [] };
const screenWith = (things = {}) => ({
  width: 1366,
  height: 768,
  hotbar: HOTBAR,
  controls: CONTROLS,
  ...EMPTY,
  ...things,
});
const HELM = { width: 600, height: 210, home: "hotbar" };
const BOARD = { width: 320, height: 400, home: "corner" };
const HOME = box(383, 484, 600, 210);

describe("where a window opens", () => {
  test("the helm is centred just above the hotbar, even over a ship that is not in play", () => {
    expect(placeWindow(screenWith({ tokens: [box(600, 550, 40, 40)] }), HELM)).toEqual(HOME);
  });

  test("wherever the ship and its target are, the helm and then a board hide nothing", () => {
    for (let x = 120; x < 980; x += 95) {
      for (let y = 60; y < 660; y += 85) {
        const [ship, target] = [box(x, y, 50, 50), box(1060 - x, 340, 50, 50)];
        const things = { selected: [ship], targets: [target] };
        const helm = placeWindow(screenWith(things), HELM);
        const board = placeWindow(screenWith({ ...things, windows: [helm] }), { ...BOARD, width: 200, height: 200 });
        expect(covered(helm, [ship, target, ...CONTROLS])).toEqual([]);
        expect(covered(board, [ship, target, helm, ...CONTROLS])).toEqual([]);
      }
    }
  });

  test("a window that is too tall is made shorter, but no more than it takes", () => {
    const wish = { width: 640, height: 760, home: "centre", smallest: { width: 512, height: 380 } };
    expect(placeWindow(screenWith(), wish)).toMatchObject({ y: 0, width: 640, height: 694 });
  });

  test("when nothing fits, it gives up the handles, the other windows, the controls, the target, and the token last", () => {
    const kinds = ["handles", "windows", "controls", "targets", "selected"];
    for (const [index, expected] of kinds.entries()) {
      const left = kinds.slice(index).reverse();
      const things = Object.fromEntries(left.map((kind, column) => [kind, [box(100 * column, 0, 100, 100)]]));
      const screen = { ...EMPTY, controls: [], width: 100 * left.length, height: 100, ...things };
      const place = placeWindow(screen, { width: 100, height: 100, home: "corner" });
      expect(left.filter((kind) => overlaps(place, things[kind][0]))).toEqual([expected]);
    }
  });

  test("a board leaves the other tokens in view if it can", () => {
    const token = box(850, 200, 40, 40);
    expect(covered(placeWindow(screenWith({ tokens: [token] }), BOARD), [token, ...CONTROLS])).toEqual([]);
  });
});

describe("an open window", () => {
  const AWAY = box(383, 100, 600, 210);

  test("stays while it hides nothing that matters, and moves off a ship that flies under it", () => {
    const [here, ship] = [box(500, 100, 320, 400), box(700, 300, 50, 50)];
    expect(placeAgain(screenWith({ tokens: [ship] }), here, BOARD, false)).toEqual(here);
    expect(covered(placeAgain(screenWith({ selected: [ship] }), here, BOARD, true), [ship, ...CONTROLS])).toEqual([]);
  });

  test("goes home once it can, but not from under the pointer", () => {
    const placed = (things, isUnderPointer) => placeAgain(screenWith(things), AWAY, HELM, isUnderPointer);
    const blocked = { targets: [box(600, 550, 40, 40)] };
    expect([placed(blocked, false), placed({}, true), placed({}, false)]).toEqual([AWAY, AWAY, HOME]);
  });
});

test("the map is zoomed out and panned just enough to show every token beside a board, and only if one is hidden", () => {
  const board = box(608, 8, 400, 686);
  const tokens = [box(100, 300, 50, 50), box(1058, 300, 50, 50)];
  expect(reframing(screenWith({ tokens }), board)).toBeUndefined();
  // The tokens span 1,008 pixels, and 504 are free between the controls and the board.
  const shift = reframing(screenWith({ tokens: [...tokens, box(700, 300, 50, 50)] }), board);
  expect(shift).toEqual({ from: { x: 604, y: 325 }, to: { x: 348, y: 325 }, zoom: 0.5 });
});

describe("the Déimos controls", () => {
  const BLANK = { hasShips: false, hasSquads: false, hasMission: false, hasUnits: false, hasBattle: false };
  const short = (names) => names.map((name) => name.replace("deimos", "")).join(" ");

  test.each([
    [{}, "Mission DeckMaker Battle Ground Crew", ""],
    [{ hasShips: true }, "Ground Objectives Encounter Campaign Crew Autopilot Simulator Replay", ""],
    [
      { hasSquads: true, hasMission: true },
      "Mission Deck Explore DeckMaker Campaign Crew Autopilot Simulator Replay",
      "Mission Campaign",
    ],
    [{ hasUnits: true }, "Battle Crew Autopilot Simulator Replay", "Battle"],
  ])("offer what fits a scene with %o", (contents, forGm, forPlayer) => {
    const scene = { ...BLANK, ...contents };
    expect([short(toolsFor(scene, true)), short(toolsFor(scene, false))]).toEqual([forGm, forPlayer]);
  });

  test("a battle under way follows a player to any scene, and the boards need none", () => {
    expect(short(toolsFor({ ...BLANK, hasShips: true, hasBattle: true }, false))).toBe("Battle");
    expect(short(boardsFor(false))).toBe("Mission Battle Campaign");
    expect(short(boardsFor(true))).toBe("Mission DeckMaker Battle Campaign Crew Autopilot Simulator Replay");
  });
});
