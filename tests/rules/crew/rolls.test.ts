import { describe, expect, test } from "vitest";
import { oddsOf } from "../../../src/rules/crew/outcomes.ts";
import { crew } from "../../../src/rules/index.ts";
import { play, refusalOf, storyWith } from "./fixture.ts";

const roll = (more = {}) => ({ type: "roll", character: "ana", approach: "clever", ...more });

describe("C1, C2: outcomes", () => {
  test("a cost starts at 7, a success at 10 and style at 12", () => {
    expect([-4, 6, 7, 9, 10, 11, 12, 20].map(crew.outcome)).toEqual([
      "miss",
      "miss",
      "cost",
      "cost",
      "success",
      "success",
      "style",
      "style",
    ]);
    expect(() => crew.outcome(NaN)).toThrow(/number/);
  });

  test("the setting moves style to 13", () => {
    const story = storyWith({ rules: { strictStyle: true } });
    expect(play(story, roll(), 4, 5).events[0]).toMatchObject({ score: { total: 12 }, outcome: "success" });
    expect(play(story, roll(), 5, 5).events[0].outcome).toBe("style");
  });

  test.each([
    [0, 42, 42, 14, 3, 0],
    [1, 28, 44, 19, 8, 3],
    [2, 17, 42, 25, 17, 8],
    [3, 8, 33, 31, 28, 17],
    [4, 3, 25, 31, 42, 28],
    [5, 0, 17, 25, 58, 42],
  ])("the odds at +%i equal the reference table", (bonus, ...row) => {
    const { miss, cost, success, style } = oddsOf({ strictStyle: false }, bonus);
    const strict = oddsOf({ strictStyle: true }, bonus).style;
    expect([miss, cost, success, style, strict].map((chance) => Math.round(100 * chance))).toEqual(row);
  });
});

describe("C3: style", () => {
  const stylish = () => play(storyWith(), roll(), 6, 6).story;
  const take = (choice, ally) => ({ type: "takeStyle", character: "ana", choice, ally });

  test("it gives an ally +1 on their next roll only", () => {
    const helped = play(stylish(), take("help", "bo")).story;
    const first = play(helped, roll({ character: "bo" }), 3, 3);
    expect(first.events[0].score.total).toBe(7);
    expect(play(first.story, roll({ character: "bo" }), 3, 3).events[0].score.total).toBe(6);
  });

  test.each(["answer", "effect"])("it can buy %s, once", (choice) => {
    expect(refusalOf(play(stylish(), take(choice)).story, take(choice))).toBe("noStyle");
  });

  test("it needs style, and an ally who is someone else", () => {
    expect(refusalOf(play(storyWith(), roll(), 4, 4).story, take("answer"))).toBe("noStyle");
    expect([take("help", "ana"), take("help")].map((command) => refusalOf(stylish(), command))).toEqual([
      "sameCharacter",
      "noCharacter",
    ]);
  });
});

test("C5: a resource adds 2, and is spent even on a miss", () => {
  const { events, ana } = play(storyWith(), roll({ approach: "sneaky", resource: true }), 1, 1);
  expect([events[0].score.total, events[0].outcome, ana.resources]).toEqual([4, "miss", 2]);
  expect(refusalOf(storyWith({ ana: { resources: 0 } }), roll({ resource: true }))).toBe("noResource");
});

test("C13: each ticked aspect or stunt adds its bonus once", () => {
  const story = storyWith({
    ana: {
      traits: [
        { id: "a", bonus: 1 },
        { id: "b", kind: "stunt", bonus: 2 },
        { id: "c", bonus: 3 },
      ],
    },
  });
  expect(play(story, roll({ traits: ["a", "b", "b"] }), 1, 1).events[0].score.total).toBe(8);
  expect(refusalOf(story, roll({ traits: ["gone"] }))).toBe("noTrait");
});

test("C14: a success fills one segment and style two, until the threat is overcome", () => {
  let story = storyWith();
  const filled = [
    [1, 2],
    [2, 2],
    [4, 3],
    [6, 6],
  ].map((faces) => {
    ({ story } = play(story, roll({ threat: "swarm" }), ...faces));
    return story.threats.swarm.clock.value;
  });
  expect(filled).toEqual([0, 1, 2, 4]);
  expect(["swarm", "gone"].map((threat) => refusalOf(story, roll({ threat })))).toEqual(["threatOvercome", "noThreat"]);
});

test("C15: the GM changes the approach under the same dice, and the clock and style follow", () => {
  const { story, events } = play(storyWith(), roll({ threat: "swarm", resource: true }), 3, 4);
  const change = (approach) => ({
    type: "changeApproach",
    character: "ana",
    score: events[0].score,
    approach,
    threat: "swarm",
  });
  const changed = play(story, change("sneaky"));
  expect(changed.events[0]).toMatchObject({ score: { total: 9 }, outcome: "cost" });
  expect([changed.story.threats.swarm.clock.value, changed.ana.style, changed.ana.resources]).toEqual([1, false, 2]);
  expect(refusalOf(story, change("clever"))).toBe("nothingToDo");
});

test("only a living, finished character rolls, and a malformed command names its field", () => {
  const refusals = [{ fate: "dead" }, { fate: "dying" }, { dealt: false }].map((ana) =>
    refusalOf(storyWith({ ana }), roll()),
  );
  expect(refusals).toEqual(["dead", "dying", "notDealt"]);
  expect(refusalOf(storyWith(), roll({ character: "constructor" }))).toBe("noCharacter");
  expect(crew.check(storyWith(), roll({ approach: "lucky" }))).toEqual({
    code: "malformed",
    params: { field: "approach" },
  });
});
