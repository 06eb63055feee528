import { expect, test } from "vitest";
import { arrange, click, close, command, dice, fullText, lastCard, openActor, showSheet } from "./play.ts";
import { systemOf, tableFor, uuidOf } from "./play.ts";

const viewport = { width: 1366, height: 768 };
const PILOT = "Actor.pilot00000000000";

const logOf = (sheet) => sheet.locator(".logbook li").allInnerTexts();
const undo = async (gm) => click(gm, gm.page.locator(".deimos-card:has(.undo)").last(), /^Undo/);

test("a player who owns only a character stocks the hold, fits the drive and jumps, and the log follows", async () => {
  const table = await tableFor({ world: "crew", viewport });
  const [gm, player] = [await table.join("gm"), await table.join("player1", { lang: "fr", theme: "light" })];
  for (const seat of [gm, player]) await seat.page.evaluate(() => (document.getElementById("tips").hidden = true));
  await arrange(gm, "Raider", { system: { hull: { value: 0 } } });
  await gm.page.evaluate(() => game.combat.delete().then(() => true));
  const character = await showSheet(gm, PILOT);
  await gm.dragRow("deimos.gear-en", "Wormhole drive", character.locator(".top"));
  await close(gm, character);

  // With no right to the ship's sheet, the hold and the log are on the character's.
  const own = await showSheet(player, PILOT);
  await click(player, own, "Affaires", "tab");
  await own.getByLabel("Nouveau bien").first().fill("<b>Minerai</b>");
  await click(player, own, "Ajouter");
  await click(player, own, "Donner : <b>Minerai</b>");
  await click(player, own, "Donner : Wormhole drive");
  await own.locator("summary", { hasText: "(soute)" }).click();
  await click(player, own, "Monter : Wormhole drive");
  expect((await systemOf(gm, "SC Déimos")).goods).toEqual([{ name: "<b>Minerai</b>", count: 1, text: "" }]);
  await undo(gm);
  await undo(gm);
  expect(await gm.page.evaluate((id) => fromUuidSync(id).items.size, PILOT)).toBe(1);
  await click(player, own, "Donner : Wormhole drive");
  await close(player, own);

  await gm.page.evaluate(() =>
    game.actors
      .find(({ name }) => name === "SC Déimos")
      .update({ "ownership.default": 2 })
      .then(() => true),
  );
  const ship = await openActor(player, "SC Déimos");
  await click(player, ship, "Soute", "tab");
  await click(player, ship, "Monter : Wormhole drive");
  await click(player, ship, "Journal de bord", "tab");
  await ship.getByRole("textbox", { name: "Une ligne pour le journal" }).fill("Cap sur Véga");
  await player.page.keyboard.press("Enter");
  await player.settle();
  expect(await ship.getByRole("textbox", { name: "Une ligne pour le journal" }).inputValue()).toBe("");
  await command(gm, "crew", { type: "declareMilestone", milestone: "first", size: "minor" });
  await ship.locator("summary").click();
  await dice(gm, [6, 1, 1, 1]);
  await click(player, ship, /^Sauter/);
  const sheet = await showSheet(gm, await uuidOf(gm, "SC Déimos"));
  await click(gm, sheet, "Log", "tab");
  const lines = [/Miss[^]*No chart knows/, /Minor milestone/, /Cap sur Véga/, /victory\. Against Raider \(wrecked\)/];
  expect(await logOf(sheet)).toEqual(lines.map((line) => expect.stringMatching(line)));
  expect((await logOf(ship))[0]).toMatch(/Échec\.$/);
  expect(await fullText(lastCard(player))).not.toContain("Aucune carte");
  await undo(gm);
  await expect.poll(() => logOf(ship)).toHaveLength(3);

  await gm.page.evaluate(() => game.settings.set("deimos", "houseRules", { format: 2, dockCostsSupplies: true }));
  await click(gm, sheet, "Hold", "tab");
  await sheet.getByRole("textbox", { name: "How many" }).first().fill("5");
  await click(gm, sheet, "Add: Supplies");
  const { hull } = await systemOf(gm, "SC Déimos");
  await arrange(gm, "SC Déimos", { system: { hull: { value: hull.max - 15 } } });
  await click(gm, sheet, "Damage control", "tab");
  expect(await sheet.innerText()).toContain("Supplies for a dock repair: 2. In the hold: 5.");
  await click(gm, sheet, "Repair in dock");
  expect((await systemOf(gm, "SC Déimos")).supplies).toBe(3);
});

test("a squad keeps the losses of a mission, but not to replay it, until it is brought back to strength", async () => {
  const table = await tableFor({ world: "boarding", viewport });
  const gm = await table.join("gm");
  const scene = await gm.page.evaluate(async () => {
    await Actor.create({ name: "Home", type: "ship", ownership: { default: 3 } });
    return canvas.scene.id;
  });
  const order = (type) => command(gm, "boarding", { type, scene });
  const { models } = await systemOf(gm, "Pathfinders");
  const sizes = () =>
    gm.page.evaluate(() => ({
      world: game.actors.find(({ name }) => name === "Pathfinders").system.models[0].count,
      deck: canvas.scene.tokens.find(({ name }) => name === "Pathfinders").actor.system.models[0].count,
      logged: game.actors.find(({ name }) => name === "Home").flags.deimos?.log?.length ?? 0,
    }));
  const [{ count }] = models;
  await order("deploy");
  await order("start");
  await arrange(gm, "Pathfinders", { system: { models: models.with(0, { ...models[0], lost: 2 }) } });
  await order("conclude");
  await expect.poll(sizes).toEqual({ world: count - 2, deck: count, logged: 1 });
  await undo(gm);
  await expect.poll(sizes).toEqual({ world: count, deck: count, logged: 0 });
  await order("conclude");
  await order("reset");
  expect(await sizes()).toEqual({ world: count - 2, deck: count, logged: 1 });

  const sheet = await openActor(gm, "Pathfinders");
  await click(gm, sheet, "Bring back to strength");
  expect(await sizes()).toMatchObject({ world: count, deck: count });
});
