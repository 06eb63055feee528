import { expect, test } from "vitest";
import { arrange, click, command, dice, lastCard, lastCardData, lastStored, tableFor, uuidOf } from "./play.ts";

const DEIMOS = "SC Déimos";
/** A hit for 44, whose fault wears a piece down and opens a breach. */
const BREACHING_HIT = [
  [100, 95, 1],
  [10, 9, 9, 9, 9, 8],
  [6, 6],
  [100, 1],
  [12, 10],
];

const lastMessage = (seat) => seat.page.locator(".chat-message:visible").last();
const heightOf = async (seat) => (await lastMessage(seat).boundingBox()).height;

/** It is the raider's turn, five squares from a ship whose shield is nearly down. */
async function raid(lang = "en") {
  const table = await tableFor({ lang, viewport: { width: 1366, height: 768 } });
  const [gm, player] = [await table.join("gm"), await table.join("player1")];
  const name = lang === "en" ? "Raider" : "Pillard";
  const [ship, raider] = [await uuidOf(gm, DEIMOS), await uuidOf(gm, name)];
  await arrange(gm, name, { column: 17, row: 9 });
  await arrange(gm, DEIMOS, { system: { shield: { value: 15 } } });
  await gm.page.evaluate(() => game.combat.nextTurn().then(() => true));
  await gm.settle();
  const gun = await gm.page.evaluate(
    (uuid) => fromUuidSync(uuid).actor.items.find(({ name }) => /Rail|Canon/.test(name)).uuid,
    raider,
  );
  const fire = async () => {
    await dice(gm, ...BREACHING_HIT);
    await command(gm, "ship", { type: "fire", ship: raider, weapon: gun.split(".").at(-1), target: ship });
  };
  return { gm, player, ship, raider, gun, fire };
}

const undoLast = async (gm) => {
  await gm.page.evaluate(() => game.deimos.undo(game.messages.contents.at(-1).id));
  await gm.settle();
};

test.each(["en", "fr"])("in %s, a hit is at most 160 px high, and an autopilot's turn twice that", async (lang) => {
  const { gm, player, ship, raider, fire } = await raid(lang);
  await fire();
  expect((await lastMessage(gm).boundingBox()).width).toBeLessThanOrEqual(300);
  for (const seat of [gm, player]) expect(await heightOf(seat)).toBeLessThanOrEqual(160);
  // The ship is the player's, and not the GM's.
  expect(await lastCard(player).locator(".harm.own").innerText()).toMatch(/−15[^]*(Breach|Brèche)/);
  expect(await lastCard(gm).locator(".harm.own").count()).toBe(0);

  await undoLast(gm);
  await dice(gm, ...BREACHING_HIT, ...BREACHING_HIT);
  await command(gm, "autopilot", { type: "autopilot", ship: raider, order: { kind: "attack" }, enemies: [ship] });
  expect((await lastCardData(gm)).events.filter(({ type }) => type === "fired").length).toBeGreaterThan(1);
  for (const seat of [gm, player]) expect(await heightOf(seat)).toBeLessThanOrEqual(320);
});

test("a key unfolds the dice, and the card stays open when it is drawn again", async () => {
  const { gm, player, fire } = await raid();
  await fire();
  const faces = lastCard(player).locator(".face");
  expect(await faces.count()).toBe(0);
  await lastCard(player).getByRole("button", { name: "Dice and details" }).focus();
  await player.page.keyboard.press("Enter");
  await expect.poll(() => lastCard(player).locator('[aria-expanded="true"]:focus').count()).toBe(1);
  expect(await faces.first().innerText()).toBe("95");
  await click(gm, lastCard(gm), "Undo");
  expect(await lastCard(player).innerText()).toMatch(/95[^]*Undone by the GM/);
});

test("a message tells an onlooker's headline, and gives Automated Animations no hidden attacker", async () => {
  const { gm, raider, gun, fire } = await raid();
  await arrange(gm, "Raider", { name: "<b>Raider</b>" });
  await fire();
  const { content, flags } = await lastStored(gm);
  expect(content).toBe(
    `<p>&lt;b&gt;Raider&lt;/b&gt; fires at ${DEIMOS} · Hit · 44 damage · ${DEIMOS} suffers a fault.</p>`,
  );
  expect(flags.deimos).toEqual({ itemUuid: gun, tokenUuid: raider });
  const aimed = await gm.page.evaluate(() => {
    const data = { workflow: game.messages.contents.at(-1), targets: [] };
    Hooks.callAll("aa.getRequiredData", data);
    return data.targets.map(({ document }) => document.name);
  });
  expect(aimed).toEqual([DEIMOS]);

  await undoLast(gm);
  await arrange(gm, "<b>Raider</b>", { hidden: true });
  await fire();
  const hidden = await lastStored(gm);
  expect([hidden.content, hidden.flags.deimos]).toEqual([
    expect.stringMatching(/^<p>Something unseen fires/),
    undefined,
  ]);
});
