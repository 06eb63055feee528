import { expect, test } from "vitest";
import { packs } from "./archive.ts";

test("the ready deck is a scene of 48 by 24, walled all round, with 15 to 25 points of light", () => {
  const [{ width, height, grid, walls, lights, flags }] = packs["decks-en"];
  expect([width / grid.size, height / grid.size]).toEqual([48, 24]);
  // Foundry's padding of 15% is 8 squares across and 4 down.
  expect(walls.map(({ c }) => c)).toContainEqual([400, 200, 2800, 200]);
  const points = lights.reduce((sum, { config }) => sum + config.dim / 2, 0);
  expect(points >= 15 && points <= 25).toBe(true);
  expect(flags.deimos.deck.marks.filter(({ kind }) => kind === "room").length).toBeGreaterThanOrEqual(4);
});
