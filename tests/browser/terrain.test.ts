import { expect, test } from "vitest";
import { click, lastWarning, openTool, tableFor } from "./play.ts";

const terrainOf = (seat) => seat.page.evaluate(() => canvas.scene.flags.deimos?.terrain ?? []);

/** The opacity of each label on the map. Labels are the sprites that are centred. */
const labelsOn = (seat) =>
  seat.page.evaluate(() => {
    const sprites = canvas.primary.getChildByName("deimos-terrain")?.children ?? [];
    return sprites.filter(({ anchor }) => anchor.x > 0).map(({ alpha }) => alpha);
  });

test("the GM paints, erases and undoes terrain, which a player sees, and is asked before damaged data goes", async () => {
  const table = await tableFor();
  const [gm, player] = [await table.join("gm"), await table.join("player1")];
  const window = await openTool(gm, "Ground");
  const rock = { kind: "solid", look: "asteroid", x: 6, y: 3, width: 3, height: 3, bottom: 2, top: 2 };

  await click(gm, window, "Asteroid");
  await window.getByRole("combobox", { name: "From altitude", exact: true }).selectOption("2");
  await gm.drag({ column: 6, row: 3 }, { column: 8, row: 5 });
  expect(await terrainOf(player)).toEqual([rock]);
  await expect.poll(() => labelsOn(player)).toHaveLength(1);
  await player.select("SC Déimos");
  expect((await labelsOn(player))[0]).toBeLessThan(1);

  await click(gm, window, "Eraser");
  await gm.drag({ column: 7, row: 2 }, { column: 7, row: 6 });
  expect(await labelsOn(gm)).toEqual([1, 1]);
  await click(gm, window, "Undo");
  expect(await terrainOf(gm)).toEqual([rock]);

  const damaged = [rock, { ...rock, bottom: 5 }];
  await gm.page.evaluate((terrain) => canvas.scene.update({ "flags.deimos.terrain": terrain }), damaged);
  await gm.settle();
  expect(await lastWarning(gm)).toMatch(/^Unreadable .*: 1\./);
  expect(await labelsOn(gm)).toEqual([1]);
  await window.getByRole("button", { name: "Clear terrain" }).click();
  await gm.page.locator(".application.dialog").getByRole("button", { name: "Yes" }).click();
  await expect.poll(() => labelsOn(player)).toEqual([]);
  await click(gm, window, "Undo");
  expect(await terrainOf(gm)).toEqual(damaged);
});
