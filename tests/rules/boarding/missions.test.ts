import { describe, expect, it } from "vitest";
import { generatorsIn, isOnDeck, onDeck, pointsOf } from "../../../src/rules/boarding/battle.ts";
import { isReport } from "../../../src/rules/boarding/events.ts";
import { artefactAt, gapBetween } from "../../../src/rules/boarding/terrain.ts";
import { deckProblems, listProblems, pointsOfSide, problemsIn } from "../../../src/rules/boarding/problems.ts";
import { squadProblems } from "../../../src/rules/boarding/squad-problems.ts";
import { routeTo } from "../../../src/rules/boarding/course.ts";
import { squadSchema } from "../../../src/rules/boarding/schema.ts";
import { isToldTo } from "../../../src/rules/boarding/secrecy.ts";
import { MISSIONS, OBJECTIVES, SIDES } from "../../../src/rules/boarding/vocabulary.ts";
import { battleOf, mark, squad, start, wall } from "./fixture.ts";
import { ready } from "./ready-deck.ts";

const causes = (problems) => problems.map(({ code }) => code.split(".").at(-1));

/** No side is told of a squad that it has not found. */
function expectSecretsKept({ battle, events }) {
  for (const side of SIDES) {
    const unfound = battle.squads.filter((each) => each.side !== side && each.status.hidden).map(({ id }) => id);
    const told = events.filter((event) => isReport(event) && isToldTo(event, [side]));
    expect(told.filter((event) => unfound.includes(event.squad) || unfound.includes(event.other))).toEqual([]);
  }
}

/** Everyone heads for the objective, and shoots and charges whatever they can. */
function playPhase(game) {
  const { side, phase, objective } = game.battle.mission;
  const attempt = (command) => game.refusal(command) === undefined && expectSecretsKept(game.play(command));
  for (const { id } of onDeck(game.battle, side)) {
    const generators = generatorsIn(game.battle).filter(isOnDeck);
    const goal = objective === "recovery" ? artefactAt(game.battle) : (generators[0] ?? game.squad("commander")).at;
    const path = phase === "movement" && routeTo(game.battle.deck, game.squad(id), goal);
    if (path) attempt({ type: "move", squad: id, path });
    for (const target of [...generators, ...game.battle.squads]) {
      attempt({ type: phase === "shooting" ? "shoot" : "charge", squad: id, target: target.id });
    }
  }
  attempt({ type: "endPhase", side, phase });
}

describe.each(MISSIONS)("%s", (type) => {
  it.each(OBJECTIVES)("with %s is played to a verdict on the ready deck", (objective) => {
    const game = ready(type, objective);
    expect(problemsIn(game.battle)).toEqual([]);
    game.play({ type: "deploy" }).play({ type: "start" });
    while (game.battle.mission.stage === "play" && game.battle.mission.round < 30) playPhase(game);
    const { stage, verdict, wrecked, score, firstBlood } = game.battle.mission;
    expect([stage, firstBlood > 0]).toEqual(["over", true]);
    if (objective === "sabotage") expect(verdict === "defender").toBe(wrecked.length < 2);
    if (objective === "assassination")
      expect(verdict === "defender").toBe(score < 0 || game.squad("commander").models[0].lost === 0);
    expect(["attacker", "defender", "draw"]).toContain(verdict);
  });
});

it("B32 both ready forces cost 1,000 points", () => {
  expect(["attacker", "defender"].map((side) => pointsOfSide(ready("raid", "sabotage").battle, side))).toEqual([
    1000, 1000,
  ]);
});

it("B22 the scout starts alone in the far corner, and its army comes on turn 3", () => {
  const game = ready("infiltration", "sabotage").play({ type: "deploy" });
  expect(onDeck(game.battle).map(({ id }) => id)).toEqual(["scouts", "patrol"]);
  expect(game.refusal({ type: "move", squad: "scouts", path: [{ x: 24, y: 12 }] })).toBe("outsideZone");
  game.play({ type: "start" });
  expect([6, 6].map((phases) => onDeck(game.end(phases).battle, "attacker").length)).toEqual([1, 6]);
  expect(onDeck(game.battle, "attacker").filter(({ at }) => at.x > 8 || at.y > 12)).toEqual([]);
});

it("B24 a raid's defenders come one a turn, 18 away, and the lost come back", () => {
  const game = ready("raid", "sabotage").play({ type: "deploy" });
  const [first, second] = onDeck(game.battle, "defender");
  expect(second).toBeUndefined();
  expect(
    Math.min(...onDeck(game.battle, "attacker").map((raider) => gapBetween(raider, first))),
  ).toBeGreaterThanOrEqual(18);
  expect(onDeck(game.play({ type: "start" }).end(3).battle, "defender")).toHaveLength(2);
  const lost = squad("d", 0, 0, { model: { lost: 1 }, status: { place: "gone" } });
  expect(onDeck(start([squad("a", 1, 9), lost], { type: "raid" }).end(3).battle, "defender")).toHaveLength(1);
});

it("B21 a boarding's reserves count their turns from first blood", () => {
  const arrives = (mission, face) =>
    start([squad("a", 1, 9), squad("d", 0, 0, { status: { place: "reserve" } })], {
      type: "boarding",
      round: 4,
      ...mission,
    })
      .end(3, [], face)
      .status("d").place;
  expect(
    [
      arrives({}, 6),
      arrives({ firstBlood: 4 }, 6),
      arrives({ firstBlood: 3 }, 3),
      arrives({ firstBlood: 3 }, 4),
    ].join(),
  ).toBe("reserve,reserve,reserve,deck");
});

it.each([
  [3, 6],
  [4, 7],
  [6, 8],
])("B20 B26 with the count started on turn 1 and dice of %i, the last turn is %i", (face, last) => {
  const game = start([squad("a", 1, 9)]).play({ type: "startClock" });
  while (game.battle.mission.stage === "play") game.end(1, [], face);
  expect(game.battle.mission).toMatchObject({ round: last, verdict: "draw" });
});

it("B18 B25 a raid is won by carrying the artefact out, at a walk, and drawn if it is still inside", () => {
  const raid = () =>
    start(
      [squad("a", 13, 9)],
      { type: "raid", objective: "recovery", artefact: { x: 13.5, y: 9 } },
      { marks: [mark("extraction", 0, 6, { width: 8, height: 12 })] },
    ).play({ type: "pickUp", squad: "a" });
  expect(raid().end().refusal({ type: "run", squad: "a" })).toBe("carrying");
  expect(raid().play({ type: "conclude" }).battle.mission.verdict).toBe("draw");
  expect(raid().move("a", 8, 9).play({ type: "extract", side: "attacker" }).battle.mission.verdict).toBe("attacker");
});

it.each([
  [0, 0, "defender"],
  [1, 0, "draw"],
  [1, 1, "attacker"],
  [1, -1, "defender"],
])("B17 with %i target lost and a score of %i, the verdict is %s", (lost, score, verdict) => {
  const game = start([squad("a", 1, 9), squad("d", 30, 9, { role: "hq", model: { lost } })], {
    type: "boarding",
    score,
  });
  expect(game.play({ type: "conclude" }).battle.mission.verdict).toBe(verdict);
});

it("B18 the artefact is the defender's once no attacker is left", () => {
  const squads = [squad("a", 1, 9, { status: { place: "gone" } }), squad("d", 30, 9)];
  expect(start(squads, { objective: "recovery" }).end().battle.mission.verdict).toBe("defender");
});

it.each([
  [{ immobilised: true }, "", undefined],
  [{ immobilised: true }, "a2", "notExtracted"],
  [{}, "", "notExtracted"],
])("B25 a raider far from the zone with %o, when the carrier is '%s', gives %s", (status, carrier, refusal) => {
  const game = start([squad("a", 2, 9), squad("a2", 30, 9, { status })], { type: "raid", carrier });
  expect(game.refusal({ type: "extract", side: "attacker" })).toBe(refusal);
});

it.each([
  ["elite", { role: "elite" }],
  ["heavy", { role: "heavy" }],
  ["fast", { role: "fast" }],
  ["giant", { role: "heavy", kind: "walker" }],
  ["secondHq", { role: "hq" }],
  ["marksmen", { duties: { marksmen: true } }],
  ["recruits", { traits: { recruit: true } }],
])("B27 B31 the stratagem %s makes a list legal", (stratagem, more) => {
  const problems = (attacker) =>
    causes(
      listProblems(
        battleOf([squad("a", 0, 0, { role: "hq" }), squad("a2", 0, 0, more)], { stratagems: { attacker } }),
        "attacker",
      ),
    );
  expect([problems([]), problems([stratagem])]).toEqual([[stratagem], []]);
});

it("B31 a bad list or deck is named, and the GM can play on", () => {
  const mission = {
    stage: "setup",
    objective: "sabotage",
    points: 999,
    stratagems: { attacker: ["overwatch", "ambush"] },
  };
  const game = start([squad("a", 0, 0, { models: [] }), squad("a2", 0, 0, { kind: "vehicle" })], mission, {
    marks: [mark("generator", 1, 1), mark("generator", 5, 1)],
  });
  expect(causes(listProblems(game.battle, "attacker"))).toEqual([
    "emptySquad",
    "noHq",
    "vehicle",
    "stratagems",
    "overwatch",
    "tooWeak",
  ]);
  expect(causes(deckProblems(game.battle))).toEqual(
    expect.arrayContaining(["noWalls", "noLights", "rooms", "generators"]),
  );
  expect(game.refusal({ type: "deploy" })).toBe("problem.noWalls");
  expect(
    game
      .play({ type: "deploy", override: ["creation"] })
      .play({ type: "start" })
      .end(6).battle.mission.round,
  ).toBe(2);
});

describe("starting over", () => {
  it("puts the doors, the walls and the floor back as they were, and keeps a hole in the hull", () => {
    const walls = [
      wall("shut", 6, 2, 6, 5, { door: "shut" }),
      wall("open", 6, 5, 6, 8, { door: "open" }),
      wall("w", 6, 8, 6, 20),
      wall("short", 6, 20.5, 6, 21.5),
    ];
    const breach = { a: { x: 20, y: 0 }, b: { x: 23, y: 0 }, dangerous: false, by: "attacker", found: true };
    const cutter = { model: { melee: "fist" } };
    const squads = [squad("a", 0, 0), squad("a2", 0, 0), squad("a3", 0, 0, cutter), squad("a4", 0, 0, cutter)];
    const deck = { walls, openings: [breach], rubble: [{ x: 30, y: 5, radius: 2 }] };
    const game = start(squads, { stage: "setup", type: "boarding" }, deck);
    const before = game.battle.deck;
    game.play({ type: "deploy", override: ["creation"] }).play({ type: "start" });
    for (const [id, y] of Object.entries({ a: 3, a2: 6, a3: 12, a4: 21 })) {
      game.play({ type: "place", squad: id, to: { x: 5.5, y } });
    }
    game.move("a", 9, 3).play({ type: "door", squad: "a2", wall: "open" }).end(2);
    game.play({ type: "cut", squad: "a3", wall: "w" }, [6]).play({ type: "cut", squad: "a4", wall: "short" }, [6]);
    expect(game.battle.deck.walls.map(({ door }) => door)).toEqual(["open", "shut", "none", "none"]);

    const { deck: after } = game.play({ type: "reset" }).battle;
    const shapes = (list) => list.map(({ a, b, door }) => [a, b, door]);
    expect(shapes(after.walls)).toEqual(shapes(before.walls));
    expect([after.openings, after.rubble]).toEqual([before.openings, []]);
  });
});

it("neither a reserve nor a wiped-out squad takes a move, and the GM can place only the first", () => {
  const dead = squad("d2", 9, 9, { model: { lost: 1 }, status: { place: "gone" } });
  const game = start([squad("a", 1, 1), squad("d", 5, 5, { status: { place: "reserve" } }), dead], {
    side: "defender",
  });
  const to = { x: 7, y: 7 };
  const refusals = (id) =>
    [
      { type: "move", path: [to] },
      { type: "place", to },
    ].map((each) => game.refusal({ ...each, squad: id }));
  expect([refusals("d"), refusals("d2")]).toEqual([
    ["notOnDeck", undefined],
    ["emptySquad", "emptySquad"],
  ]);
});

it("a phase that was ended in an earlier round is not ended again", () => {
  const game = start([squad("a", 1, 1)], { round: 2 });
  const refusal = (round) => game.refusal({ type: "endPhase", side: "attacker", phase: "movement", round });
  expect([1, 2, undefined].map(refusal)).toEqual(["phaseGone", undefined, undefined]);
});

describe("a squad that makes no sense", () => {
  it.each([
    [{ save: 1 }, "saveOfOne", "save"],
    [{ invulnerable: 1 }, "saveOfOne", "invulnerable"],
    [{ count: 5, lost: 6 }, "tooManyLost", "lost"],
    [{ wounds: 2, hurt: 2 }, "tooHurt", "hurt"],
  ])("%j is read from an old world, named on its sheet and refused in a draft", (model, problem, field) => {
    const draft = squad("a", 1, 1, { model });
    expect(causes(squadProblems(squadSchema.parse(draft)))).toEqual([problem]);
    expect(() => battleOf([draft])).toThrow(RangeError);
    expect(() => battleOf([draft])).toThrow(`Squad "a", models[0].${field}`);
  });

  it.each([
    [{}, [], 0],
    [{ kind: "walker" }, ["recruitKind"], 16],
    [{ role: "hq" }, ["recruitKind"], 16],
    [{ model: { wounds: 3 } }, ["recruitKind"], 16],
    [{ model: { melee: "fist" } }, ["recruitKind"], 16],
    [{ model: { count: 2 } }, ["recruitSize"], 32],
  ])("B27 a recruit with %j has the problems %j, and costs %i", (more, problems, points) => {
    const recruit = squadSchema.parse(squad("d", 1, 1, { traits: { recruit: true }, ...more }));
    expect([causes(squadProblems(recruit)), pointsOf(recruit)]).toEqual([problems, points]);
  });

  it.each([
    [{ model: { toughness: 99 } }, /"a".*toughness/s],
    [{ side: "pirates" }, /"a".*side/s],
    [{ at: { x: -500, y: 1 } }, /"a", at/],
    [{ gun: { carrier: "nobody" } }, /"a", guns\[0\].carrier/],
    [{ models: [{ id: "twin" }, { id: "twin" }] }, /"a", models\[1\].id/],
  ])("a draft with %j names the squad and the field", (more, message) => {
    const create = () => battleOf([squad("d", 5, 5), squad("a", 1, 1, more)]);
    expect(create).toThrow(RangeError);
    expect(create).toThrow(message);
  });
});
