import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { inLanguage } from "../../../scripts/packs/sources.ts";
import { generatorsIn, isOnDeck, onDeck } from "../../../src/rules/boarding/battle.ts";
import { REPORTS, STEPS } from "../../../src/rules/boarding/events.ts";
import { gapBetween } from "../../../src/rules/boarding/formation.ts";
import { deckProblems, listProblems, pointsOfSide, PROBLEMS, problemsIn } from "../../../src/rules/boarding/muster.ts";
import { CAUSES } from "../../../src/rules/boarding/refusals.ts";
import { routeTo } from "../../../src/rules/boarding/routes.ts";
import { artefactAt } from "../../../src/rules/boarding/verdict.ts";
import { MISSIONS, OBJECTIVES } from "../../../src/rules/boarding/vocabulary.ts";
import { battleOf, mark, squad, start, table } from "./fixture.ts";

const read = (path: string) => JSON.parse(readFileSync(new URL(`../../../${path}.json`, import.meta.url), "utf8"));
const { deck } = read("packs/decks/cruiser");
const squads = read("preview/worlds/boarding").actors.map(({ key }) => ({
  ...inLanguage(read(`packs/squads/${key}`).system, "en"),
  id: key,
  at: { x: 0, y: 0 },
}));
const stratagems = { attacker: ["elite", "giant"], defender: ["overwatch", "ambush"] };
const ready = (type, objective, seed = 1) =>
  table(battleOf(squads, { stage: "setup", type, objective, stratagems }, deck), seed);
const causes = (problems) => problems.map(({ code }) => code.split(".").at(-1));

/** Everyone heads for the objective, and shoots and charges whatever they can. */
function playPhase(game) {
  const { side, phase, objective } = game.battle.mission;
  const attempt = (command) => game.refusal(command) === undefined && game.play(command);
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
    if (objective === "assassination") expect(verdict === "defender").toBe(score < 0);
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

it.each(["en", "fr"])("every report and refusal has words in %s", (language) => {
  const { languages } = read("system");
  const files = languages
    .filter(({ lang }) => lang === language)
    .map(({ path }) => read(path.replace(".json", "")).DEIMOS);
  const { boarding: words, refusal } = files.find((file) => file.boarding);
  expect(Object.keys(words.event).sort()).toEqual([...REPORTS, "overridden"].sort());
  expect(Object.keys(words.step).sort()).toEqual(STEPS.toSorted());
  expect(Object.keys(refusal.boarding).sort()).toEqual([...Object.keys(CAUSES), "problem"].sort());
  expect(Object.keys(refusal.boarding.problem).sort()).toEqual(PROBLEMS.toSorted());
});
