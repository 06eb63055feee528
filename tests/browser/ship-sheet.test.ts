import { expect, test } from "vitest";
import {
  arrange,
  click,
  close,
  dice,
  fullText,
  helmOf,
  lastCard,
  lastWarning,
  openActor,
  systemOf,
  tableFor,
  type,
} from "./play.ts";

const DEIMOS = "SC Déimos";

test("the GM makes a ship from nothing, arms it, lays it out and starts a fight", async () => {
  const table = await tableFor({ world: "empty", version: 14 });
  const gm = await table.join("gm");
  await gm.page.evaluate(() => Actor.create({ name: "Tug", type: "ship" }));
  const sheet = await openActor(gm, "Tug");
  await type(gm, sheet, "Hull (maximum)", "1 200");
  await type(gm, sheet, "Propulsion at fast speed", "+11");
  await click(gm, sheet, "Notes", "tab");
  await click(gm, sheet, "Edit");
  await gm.page.keyboard.type("Old. <i>Slow.</i>");
  await click(gm, sheet, "Layout", "tab");
  await click(gm, sheet, "Notes", "tab");
  expect(await sheet.locator(".rich-notes p").innerText()).toBe("Old. <i>Slow.</i>");
  await click(gm, sheet, "Layout", "tab");
  await click(gm, sheet, "Add a compartment");
  await click(gm, sheet, "Gear", "tab");
  await gm.dragRow("deimos.gear-en", "Rail cannon", sheet);
  await sheet.getByLabel("Compartment").selectOption({ label: "Compartment 2" });
  await click(gm, sheet, "Add equipment");
  const piece = gm.page.locator(".deimos.sheet", { has: gm.page.getByLabel("Serves") });
  await piece.getByLabel("Serves").selectOption("repairs");
  await close(gm, piece);
  await click(gm, sheet, "Damage control", "tab");
  expect(await sheet.getByRole("region", { name: "Compartment 2" }).innerText()).toMatch(
    /Rail cannon[^]*↔ Compartment 1/,
  );
  await click(gm, sheet, "Layout", "tab");
  await click(gm, sheet, "Add a compartment");
  await click(gm, sheet, "Remove Compartment 1");
  expect(await gm.page.innerText(".dialog")).toContain(
    "moves to Compartment 2: the helm, the guns, engineering, and New",
  );
  await click(gm, gm.page.locator(".dialog"), "No");
  await click(gm, sheet, "Remove Compartment 2");
  await click(gm, gm.page.locator(".dialog"), "Yes");
  await click(gm, sheet, "Damage control", "tab");
  expect(await sheet.getByRole("region", { name: "Compartment 1" }).innerText()).toMatch(
    /Rail cannon[^]*↔ Compartment 2/,
  );
  expect(await systemOf(gm, "Tug")).toMatchObject({
    hull: { value: 1200, max: 1200 },
    propulsion: { fast: 11 },
  });
  await close(gm, sheet);

  await gm.dragRow("actors", "Tug", { column: 14, row: 5 });
  await gm.dragRow("deimos.ships-en", "Cruiser", { column: 18, row: 5 });
  await gm.page.evaluate(async () => {
    const combat = await Combat.implementation.create({ scene: canvas.scene.id, active: true });
    const entries = canvas.scene.tokens.map(({ id, actorId }) => ({ tokenId: id, sceneId: canvas.scene.id, actorId }));
    await combat.createEmbeddedDocuments("Combatant", entries);
  });
  await dice(gm, [100, 10, 50]);
  await click(gm, await gm.openTab("combat"), /Begin/);
  // d100 + Piloting, which is 40 for the cruiser and 30 for a new ship.
  expect(await gm.page.evaluate(() => game.combat.turns.map(({ initiative }) => initiative))).toEqual([90, 40]);
  expect(await fullText(lastCard(gm))).toContain("Round 1");
});

test("a blank, mistyped, negative or fractional field is refused by name, and blocks nothing else", async () => {
  const table = await tableFor();
  const player = await table.join("player1");
  const sheet = await openActor(player, DEIMOS);
  const before = await systemOf(player, DEIMOS);
  for (const field of await sheet.locator('[data-type="number"]').all()) {
    const [label, value] = [await field.getAttribute("aria-label"), await field.inputValue()];
    await type(player, sheet, label, "");
    expect(await lastWarning(player)).toBe(`${label}: type a whole number. The last value is kept.`);
    expect(await field.inputValue()).toBe(value);
  }
  for (const [typed, message] of [
    ["abc", /type a whole number/],
    ["6,5", /type a whole number/],
    ["1.000", /type a whole number/],
    ["-3", /^Hull must be at least 0/],
    ["61", /^Hull must be at most 60/],
  ]) {
    await type(player, sheet, "Hull", typed);
    expect(await lastWarning(player)).toMatch(message);
  }
  await player.page.evaluate(() => game.actors.find(({ isOwner }) => isOwner).update({ "system.shield.value": 999 }));
  expect(await systemOf(player, DEIMOS)).toEqual(before);
  await type(player, sheet, "Name", "Phobos");
  expect(await player.page.evaluate(() => game.actors.find(({ isOwner }) => isOwner).name)).toBe("Phobos");
});

test("typing survives someone else's change, and never writes over it", async () => {
  const table = await tableFor({ delay: 80 });
  const [gm, player] = [await table.join("gm"), await table.join("player1")];
  const sheet = await openActor(player, DEIMOS);
  await sheet.getByLabel("Gunnery").fill("5");
  await arrange(gm, DEIMOS, { system: { hull: { value: 41 } } });
  for (const key of ["5", "Tab", "6", "6", "Tab"]) await player.page.keyboard.press(key);
  await player.settle();
  expect(await systemOf(gm, DEIMOS)).toMatchObject({ hull: { value: 41 }, skills: { gunnery: 55, engineering: 66 } });
  expect(await player.page.evaluate(() => document.activeElement.ariaLabel)).toBe("Command");
  expect(await sheet.getByLabel("Hull", { exact: true }).inputValue()).toBe("41");
});

test("names stay text on the sheet, the helm, the cards and in warnings", async () => {
  const name = `L'<b>"A" & B</b> {ship}`;
  const table = await tableFor();
  const gm = await table.join("gm");
  await gm.page.evaluate(async (name) => {
    const { token, actor } = game.combat.combatant;
    await actor.items.find(({ type }) => type === "weapon").update({ name });
    await token.update({ name });
  }, name);
  await gm.target("Raider");
  await gm.select(name);
  await click(gm, helmOf(gm), `Fire ${name}`);
  expect(await helmOf(gm).locator("h2").innerText()).toBe(name);
  expect(await fullText(lastCard(gm))).toContain(`${name} fires at Raider: ${name}`);
});

test("house rules apply at once, refuse bad input, and reset", async () => {
  const table = await tableFor();
  const [gm, player] = [await table.join("gm"), await table.join("player1")];
  await click(gm, await gm.openTab("settings"), "Edit the house rules");
  const page = gm.page.locator("#deimos-house-rules");
  await type(gm, page, "Routine manoeuvre", "900");
  expect(await lastWarning(gm)).toMatch(/^Routine manoeuvre must be at most 300/);
  await type(gm, page, "Routine manoeuvre", "81");
  await type(gm, page, "Medium, Own piloting", "−10");
  await player.select(DEIMOS);
  expect(await helmOf(player).innerText()).toContain("50% a manoeuvre");

  await page.getByLabel("Roll routine manoeuvres").uncheck();
  await gm.settle();
  await click(player, helmOf(player), "Advance 1");
  expect(await fullText(lastCard(player))).toBe(`${DEIMOS}: Advance 1`);

  await click(gm, page, "Reset");
  await click(gm, gm.page.locator(".dialog"), "Yes");
  expect(await page.getByLabel("Routine manoeuvre", { exact: true }).inputValue()).toBe("20");
  expect(await page.getByLabel("Roll routine manoeuvres").isChecked()).toBe(true);
});
