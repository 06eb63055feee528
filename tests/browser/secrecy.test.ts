import { expect, test } from "vitest";
import { arrange, cardsOf, click, dice, endTurn, helmOf, lastCard, markersOn, openActor, tableFor } from "./play.ts";

const DEIMOS = "SC Déimos";

test("a hidden ship shows in no marker, tracker row or card, even when it fires", async () => {
  const table = await tableFor();
  const gm = await table.join("gm");
  const player = await table.join("player1");
  await arrange(gm, "Raider", { hidden: true });
  await endTurn(player);
  await gm.target(DEIMOS);
  await gm.select("Raider");
  await click(gm, helmOf(gm), "Advance 4");
  await dice(gm, [100, 90, 1], [10, 1, 1, 1, 1]);
  await click(gm, helmOf(gm), "Fire Pulse turret");

  expect(await markersOn(player, "Raider")).toEqual({});
  expect(await lastCard(player).innerText()).toContain(`Something unseen fires at ${DEIMOS}`);
  expect(await player.page.innerText("body")).not.toMatch(/Raider|Advance 4/);
});

test("a ship beyond a player's sight is left out of their cards until they see it", async () => {
  const table = await tableFor();
  const gm = await table.join("gm");
  const player = await table.join("player1");
  await arrange(gm, DEIMOS, { sight: { enabled: true, range: 5 } });
  await gm.page.evaluate(() => canvas.scene.update({ tokenVision: true }));
  await endTurn(player);
  await expect.poll(() => player.page.innerText("body")).not.toContain("Raider");
  await gm.drag("Raider", { column: 15, row: 9 });
  await expect.poll(() => lastCard(player).innerText()).toContain("The GM moves Raider");
  await expect.poll(() => player.page.locator(".combatant:visible").count()).toBe(2);
});

test("an enemy's sheet shows its markers and none of its numbers", async () => {
  const table = await tableFor();
  const gm = await table.join("gm");
  await gm.page.evaluate(() => game.actors.find(({ name }) => name === "Raider").update({ "ownership.default": 1 }));
  const player = await table.join("player1");
  const sheet = await openActor(player, "Raider");
  expect(await sheet.getByRole("img", { name: "Damage 0" }).count()).toBe(1);
  expect(await sheet.innerHTML()).not.toMatch(/Hull|Pulse turret|Defence/);
});

test.each([
  [13, "rollMode", ["publicroll", "gmroll", "blindroll", "selfroll"]],
  [14, "messageMode", ["public", "gm", "blind", "self"]],
])("each roll mode of Foundry %i reaches only its readers, with its dice attached", async (version, setting, modes) => {
  const table = await tableFor({ version });
  const [gm, player, other] = [await table.join("gm"), await table.join("player1"), await table.join("player2")];
  await player.select(DEIMOS);
  await arrange(gm, DEIMOS, { system: { retro: { medium: 15 } } });
  const readers = [];
  for (const [index, mode] of modes.entries()) {
    await arrange(gm, DEIMOS, { system: { turn: { helm: 0 } } });
    await player.page.evaluate(([setting, mode]) => game.settings.set("core", setting, mode), [setting, mode]);
    await click(player, helmOf(player), `Reverse ${index + 1}`);
    await arrange(gm, DEIMOS, { column: 12, row: 9 });
    const reads = (seat) =>
      cardsOf(seat)
        .filter({ hasText: `Reverse ${index + 1}` })
        .count();
    readers.push([await reads(gm), await reads(player), await reads(other)]);
    expect(await gm.page.evaluate(() => game.messages.contents.at(-1).rolls.map(({ formula }) => formula))).toEqual([
      "1d100",
    ]);
  }
  expect(readers).toEqual([
    [1, 1, 1],
    [1, 1, 0],
    [1, 0, 0],
    [0, 1, 0],
  ]);
});
