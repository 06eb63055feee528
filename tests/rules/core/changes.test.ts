import { describe, expect, it } from "vitest";
import { changesBetween, isSame, reversed } from "../../../src/rules/core/changes.ts";

describe("changesBetween", () => {
  it("lists only the values that differ, by path", () => {
    const before = { hull: { value: 5, max: 9 }, speed: "slow" };
    expect(changesBetween("ship", before, { hull: { value: 2, max: 9 }, speed: "slow" })).toEqual([
      { document: "ship", path: "hull.value", before: 5, after: 2 },
    ]);
  });

  it("counts a list as one value", () => {
    expect(changesBetween("ship", { list: [{ id: 1 }] }, { list: [{ id: 1 }] })).toEqual([]);
    expect(changesBetween("ship", { list: [1] }, { list: [1, 2] })).toEqual([
      { document: "ship", path: "list", before: [1], after: [1, 2] },
    ]);
  });

  it("sees keys that come and go, and null against an object", () => {
    expect(changesBetween("ship", { old: 1, slot: null }, { slot: { id: 1 }, young: 2 })).toEqual([
      { document: "ship", path: "old", before: 1, after: undefined },
      { document: "ship", path: "slot", before: null, after: { id: 1 } },
      { document: "ship", path: "young", before: undefined, after: 2 },
    ]);
  });

  it("is turned about by reversed", () => {
    expect(reversed(changesBetween("ship", { x: 1 }, { x: 2 }))).toEqual([
      { document: "ship", path: "x", before: 2, after: 1 },
    ]);
  });
});

it.each([
  [{ x: 1, y: 2 }, { y: 2, x: 1 }, true],
  [{ x: 1 }, { x: 1, y: 2 }, false],
  [[1, 2], [2, 1], false],
  [[], {}, false],
  [null, {}, false],
  [1, "1", false],
])("isSame(%j, %j) is %s", (left, right, same) => {
  expect([isSame(left, right), isSame(right, left)]).toEqual([same, same]);
});
