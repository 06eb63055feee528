import { expect, test } from "vitest";
import { click, close, tableFor } from "./play.ts";

const placesOf = (seat, names) =>
  seat.page.evaluate(
    (names) => names.map((name) => canvas.scene.tokens.find((token) => token.name === name)._source.x),
    names,
  );
const isSeen = (seat, name) =>
  seat.page.evaluate((name) => canvas.tokens.placeables.find(({ document }) => document.name === name).visible, name);

test("a GM who plays the defender is not shown the raiders, and can still move a squad freely", async () => {
  const table = await tableFor({ world: "boarding" });
  const gm = await table.join("gm");
  await click(gm, gm.page, "Mission board");
  const board = gm.page.locator("#deimos-mission");
  for (const [label, value] of [
    ["Mission", "raid"],
    ["The GM’s side", "defender"],
  ]) {
    await board.getByLabel(label, { exact: true }).selectOption(value);
    await gm.settle();
  }
  await click(gm, board, "Deploy");
  await click(gm, board, "Start the mission");
  expect([await isSeen(gm, "Pathfinders"), await isSeen(gm, "Watch patrol")]).toEqual([false, true]);
  expect(await gm.page.locator(".combatant:visible").allInnerTexts()).not.toContainEqual(
    expect.stringContaining("Pathfinders"),
  );

  await click(gm, board, "Move squads freely");
  await close(gm, board);
  const [before] = await placesOf(gm, ["Watch patrol"]);
  await gm.drag("Watch patrol", { column: 20, row: 12 });
  await expect.poll(() => placesOf(gm, ["Watch patrol"])).not.toEqual([before]);
  expect(await gm.notifications()).toEqual([]);
});
