import { expect, test } from "vitest";
import { openTool, tableFor } from "./play.ts";

declare const previewTable: { queueUniforms(...values: number[]): void };

/** A die's uniform draw: its lowest face, or a high one that does not explode. */
const [LOW, HIGH] = [0, 0.8];

test("a GM and a French player fight through a revised order, a cancelled manoeuvre, a failed retreat and a pursuit", async () => {
  const table = await tableFor({ world: "mass" });
  const gm = await table.join("gm");
  const player = await table.join("player1", { lang: "fr", theme: "light" });
  const board = (seat) => seat.page.locator("#deimos-battle");
  const unit = (seat, name) => board(seat).getByRole("article", { name });
  const press = async (place, name) => {
    await place.getByRole("button", { name }).click();
    await table.settle();
  };
  const roll = async (name, ...draws) => {
    await gm.page.evaluate((values) => previewTable.queueUniforms(...values), draws);
    await press(board(gm), name);
  };

  await openTool(gm, "Battle");
  await press(board(gm), "New battle");
  await openTool(player, "Battle");
  await press(unit(player, "Colony Guard"), /^Attaque à distance sur Dust/);
  await press(unit(player, "Colony Guard"), /^Offensive contre Rebel/);
  expect(await unit(player, "Dust Cavalry").getByRole("button").count()).toBe(0);
  await press(unit(gm, "Rebel Militia"), /^Ranged attack on Colony/);
  await press(unit(gm, "Ridge Company"), /^Retreat/);
  // A d12 against 6 passes 7 times in 12, unless the militia's shot comes first.
  expect(await unit(gm, "Colony Guard").locator(".plan").innerText()).toMatch(
    /^Offensive against Rebel Militia · \d+% · \d+% risk of cancellation$/,
  );
  expect(
    await unit(gm, "Colony Guard")
      .getByRole("button", { name: /^Offensive against Rebel.* · 58% · / })
      .count(),
  ).toBe(1);

  await roll("Lock the orders", HIGH, 0.5, LOW, LOW, 0.3);
  await gm.page.evaluate((value) => previewTable.queueUniforms(value), HIGH);
  await press(board(player), "Lancer pour Colony Guard");
  await roll("Resolve the whole turn", LOW);
  expect(await unit(gm, "Rebel Militia").innerText()).toMatch(
    /Engaged with Colony Guard[^]*cancelled\. The target’s own/,
  );
  expect(await unit(player, "Ridge Company").innerText()).toMatch(/\+1 pour Dust Cavalry[^]*Retraite coupée/);

  await press(unit(gm, "Dust Cavalry"), /^Retreat/);
  await roll("Lock the orders", HIGH, 0.5, LOW, LOW, 0.3);
  await roll("Resolve the whole turn", HIGH, HIGH, LOW, LOW, LOW);
  await press(unit(gm, "Ridge Company"), "Pursue");
  expect(await unit(gm, "Dust Cavalry").innerText()).toContain("Gap 2 of 4");
  await roll("Roll the whole pursuit", LOW, HIGH, HIGH, LOW, HIGH, HIGH);
  expect(await unit(player, "Dust Cavalry").innerText()).toContain("Échappée");

  await player.page.locator('#deimos-battle [data-action="close"]').click();
  await player.openSheet("Colony Guard");
  expect(await player.page.locator(".deimos.sheet").getByLabel("Habileté de la troupe").inputValue()).toBe("8");
  expect([await gm.notifications(), await player.notifications()]).toEqual([[], []]);
});

test("on version 14 and with no map, a hero inspires a unit that then shoots a ship", async () => {
  const table = await tableFor({ world: "empty", version: 14 });
  const gm = await table.join("gm");
  await gm.page.evaluate(`(async () => {
      const hero = await Actor.create({ type: "crew", name: "Ada", system: { dealt: true, approaches: { quick: 3 } } });
      await Actor.create({ type: "mass", name: "Rifles <b>", system: { heroes: [hero.uuid] } });
      await Actor.create({ type: "ship", name: "Barge" });
    })()`);
  const board = gm.page.locator("#deimos-battle");
  const press = async (name, ...draws) => {
    await gm.page.evaluate((values) => previewTable.queueUniforms(...values), draws);
    await gm.page.getByRole("button", { name }).first().click();
    await table.settle();
  };
  await openTool(gm, "Battle");
  await press("New battle");
  for (const [label, side] of [
    ["Rifles <b>", "blue"],
    ["Barge", "red"],
  ]) {
    await board.getByLabel("Unit or ship").selectOption({ label });
    await board.locator('[data-part="side"]').selectOption(side);
    await press("Add to the battle");
  }
  await board.getByText("Hero’s move: Ada").click();
  await press(/^Quick/, 0.4, 0.4);
  await press(/^Ranged attack on Barge/);
  await press("Lock the orders", HIGH, LOW);
  // Damage of 5 + 5, less Armour 6, is 20 to the ship.
  await press("Resolve the whole turn", HIGH, HIGH, HIGH);
  const stored = `["Barge", "Ada"].map((name) => game.actors.find((actor) => actor.name === name).system)`;
  expect(await gm.page.evaluate(`${stored}.map(({ shield, wounds }) => shield?.value ?? wounds)`)).toEqual([10, 1]);
  expect(await gm.notifications()).toEqual([]);
});

test("the GM sets a last turn, which a player sees, and the side that lasts wins until that is undone", async () => {
  const table = await tableFor({ world: "mass" });
  const gm = await table.join("gm");
  const player = await table.join("player1", { lang: "fr", theme: "light" });
  const board = gm.page.locator("#deimos-battle");
  const press = async (name) => {
    await board.getByRole("button", { name }).click();
    await table.settle();
  };
  const typeLastTurn = async (typed) => {
    await board.getByLabel("Last turn").fill(typed);
    await gm.page.keyboard.press("Tab");
    await table.settle();
  };
  const shown = () => player.page.locator("#deimos-battle .phase").innerText();

  await openTool(gm, "Battle");
  await press("New battle");
  await typeLastTurn("-1");
  expect(await gm.notifications()).toEqual([expect.stringContaining("Last turn")]);
  await typeLastTurn("1");
  await board.getByLabel("Wins by lasting").selectOption("red");
  await table.settle();
  await openTool(player, "Battle");
  expect(await shown()).toMatch(/Tour 1 sur 1[^]*Camp rouge.*victoire/i);
  await press("Lock the orders");
  await press("Resolve the whole turn");
  expect(await shown()).toContain("Camp rouge a tenu");

  await gm.page.locator(".undo").last().click();
  await table.settle();
  expect(await shown()).toMatch(/Camp rouge.*victoire/);
});
