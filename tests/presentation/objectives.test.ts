import { describe, expect, test } from "vitest";
import { editorOf } from "../../src/presentation/objectives/editor.ts";
import * as edits from "../../src/presentation/objectives/edits.ts";
import { namedShipsOf, zonesOf } from "../../src/presentation/objectives/map.ts";
import { scoreboardOf } from "../../src/presentation/objectives/scoreboard.ts";
import { NO_OBJECTIVES } from "../../src/presentation/objectives/view.ts";
import { createBattle } from "../../src/rules/ship/battle.ts";
import { pool } from "../rules/fixture.ts";
import { GM, viewer, written } from "./viewers.ts";

const MAP = { width: 30, height: 20 };
const ZONE = { x: 0, y: 0, width: 3, height: 3 };
const PLAYER = viewer({ crews: ["hero"], blindTo: ["ghost", "late"] });

/** Round 2. The hero is in the zone; of the enemy, one is wrecked, one is hidden and one is yet to arrive. */
function viewOf(who, objective, { score = {}, ...rest } = {}) {
  const ship = (id, side, x, { turn = {}, hull = pool(60) } = {}) => ({
    id,
    side,
    hull,
    placement: { x, y: 1 },
    turn: { fight: "fight", ...turn },
  });
  const battle = createBattle({
    ships: [
      ship("hero", "friendly", 1, { turn: { round: 2 } }),
      ship("raider", "hostile", 10),
      ship("wreck", "hostile", 11, { hull: pool(0, 60) }),
      ship("ghost", "hostile", 12),
      ship("late", "hostile", 13, { turn: { standing: "waiting" } }),
    ],
    space: MAP,
    fight: { id: "fight", round: 2, acting: "hero" },
    objectives: {
      sides: [{ side: "friendly", name: "Navy", objective }],
      reinforcements: [{ ships: ["late"], round: 4, zone: { x: 20, y: 0 } }],
      ...rest,
    },
    score: { fight: "fight", round: 1, held: [], result: null, ...score },
  });
  return { battle, viewer: who, nameOf: (id) => id.toUpperCase() };
}

describe("the scoreboard", () => {
  test.each([
    [{ kind: "destroy" }, "Destroy every enemy", "1/4"],
    [{ kind: "disable", ships: ["raider", "wreck"] }, "Disable RAIDER and WRECK", "1/2"],
    [{ kind: "destroy", ships: ["wreck"] }, "Destroy WRECK", "Met"],
    [{ kind: "hold", zone: ZONE, rounds: 3 }, "Hold the zone for 3 rounds", "0/3 · holding"],
    [{ kind: "reach", zone: ZONE, count: 2 }, "Get 2 ships to the zone", "Failed"],
    [{ kind: "reach", zone: ZONE, ships: ["hero"] }, "Get HERO to the zone", "0/1"],
    [{ kind: "survive", rounds: 5 }, "Survive round 5", "1/5"],
    [{ kind: "protect", ships: ["deleted"], rounds: 4 }, "Protect a missing ship through round 4", "Void"],
  ])("tells the GM of %j", (objective, goal, progress) => {
    const board = scoreboardOf(viewOf(GM, objective));
    expect(written(board).sides[0]).toMatchObject({ name: "Navy", goal, progress });
    expect(written(board, "fr").sides[0].goal).not.toBe(goal);
  });

  test("counts the present round among those left, and gives way to the winner", () => {
    const boardAt = (changes) => written(scoreboardOf(viewOf(PLAYER, null, changes)));
    expect(boardAt({ lastRound: 5 }).notes).toEqual(["4 rounds left"]);
    expect(boardAt({ lastRound: 2 }).notes).toEqual(["Last round"]);
    const result = { winner: "friendly", reason: "lastSide", round: 2 };
    expect(boardAt({ lastRound: 5, score: { result } })).toMatchObject({
      notes: [],
      verdict: expect.stringContaining("Navy"),
    });
    expect(boardAt({ score: { fight: "earlier", result } }).verdict).toBeUndefined();
  });

  test("neither names, counts nor marks what a player has not seen", () => {
    const named = { kind: "destroy", ships: ["raider", "ghost", "late"] };
    const shownTo = (who) => written([scoreboardOf, zonesOf, namedShipsOf].map((show) => show(viewOf(who, named))));
    expect(shownTo(PLAYER)[0].sides[0].goal).toBe("Destroy RAIDER and 2 unseen ships");
    for (const secret of [/ghost/i, /late/i, /Reinforcements in round 4/]) {
      expect(JSON.stringify(shownTo(GM))).toMatch(secret);
      expect(JSON.stringify(shownTo(PLAYER))).not.toMatch(secret);
    }
    expect(written(scoreboardOf(viewOf(PLAYER, { kind: "destroy" }))).sides[0].progress).toBe("1/2");
  });
});

describe("the GM's window", () => {
  const set = (before, ...change) => edits.checked(edits.withField(before, ...change, MAP), before, MAP);
  const holding = set(NO_OBJECTIVES, "friendly", "kind", "hold").objectives;

  test("warns of an objective that has lost some or all of its ships", () => {
    const problemsOf = (ships) => written(editorOf(viewOf(GM, { kind: "destroy", ships }))).sides[0].problems;
    expect(problemsOf(["raider"])).toEqual([]);
    expect(problemsOf(["raider", "deleted"])).toEqual([expect.stringContaining("1 named ship is deleted")]);
    expect(problemsOf(["deleted"])).toEqual([expect.stringContaining("void")]);
  });

  test("warns of a reinforcement that has already played", () => {
    const reinforcements = [{ ships: ["hero", "late"], round: 4, zone: ZONE }];
    const { waves } = written(editorOf(viewOf(GM, null, { reinforcements })));
    expect(waves[0].problems).toEqual([expect.stringMatching(/^Already played.*: HERO\.$/)]);
  });

  test("starts a zone in the middle, keeps it for another kind, and leaves nothing once all is unset", () => {
    expect(holding.sides[0].objective.zone).toMatchObject({ x: 13, y: 8, width: 4, height: 4 });
    const moved = set(holding, "friendly", "x", 2).objectives;
    expect(set(moved, "friendly", "kind", "reach").objectives.sides[0].objective.zone.x).toBe(2);
    expect(set(moved, "friendly", "kind", "none").objectives).toEqual(NO_OBJECTIVES);
  });

  test("refuses a zone that is off the map or upside down, and no rounds", () => {
    expect(written(set(holding, "friendly", "x", 30).problem)).toBe("The zone is off the map.");
    const raised = set(holding, "friendly", "bottom", 2).objectives;
    expect(written(set(raised, "friendly", "top", 1).problem)).toContain("above its highest");
    expect(set(holding, "friendly", "rounds", 0).issue).toMatchObject({ code: "too_small", minimum: 1 });
  });

  test("moves a ship from one wave to another", () => {
    const { objectives, ships } = viewOf(GM, null).battle;
    const draft = edits.withNewWave(objectives, [ships.late, ships.ghost], 6, MAP);
    expect(edits.checked(draft, objectives, MAP).objectives.reinforcements).toMatchObject([
      { ships: [] },
      { ships: ["late", "ghost"], round: 7, zone: { x: 12, y: 1, width: 2, height: 1 } },
    ]);
  });
});
