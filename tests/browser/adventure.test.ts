import { expect, test } from "vitest";
import { arrange, click, close, dice, helmOf, lastCard, openActor, systemOf, tableFor } from "./play.ts";

const linksOf = (seat) => seat.page.locator("#deimos-campaign");
const offerOf = (seat) => seat.page.locator("#deimos-adventure");
const sceneOf = (seat) => seat.page.evaluate(() => canvas.scene?.name);
const undo = (gm) => click(gm, gm.page.locator(".deimos-card.applied:visible").last(), "Undo");
const storedOf = (seat, name) =>
  seat.page.evaluate((name) => game.actors.find((actor) => actor.name === name).toObject(), name);
const generatorOf = async (gm, ship) =>
  (await storedOf(gm, ship)).items.find(({ name }) => name === "Generator").system.condition;

const deckOf = (gm) =>
  gm.page.evaluate(() => {
    const { deck } = canvas.scene.flags.deimos;
    const models = canvas.scene.tokens.contents
      .map(({ actor }) => actor.toObject().system)
      .flatMap(({ side, models }) => (side === "defender" ? models : []));
    return {
      lamps: canvas.scene.lights.size,
      fires: deck.marks.filter(({ kind }) => kind === "dangerous").length,
      breaches: deck.openings.length,
      defenders: models.reduce((sum, { count }) => sum + count, 0),
    };
  });

/** Stands for turns of fighting on the deck, which the boarding tests play. */
const wipeOut = (gm, name) =>
  systemOf(gm, name).then(({ models }) =>
    arrange(gm, name, { system: { models: models.map((model) => ({ ...model, lost: model.count })) } }),
  );

async function activate(gm, name) {
  const row = (await gm.openTab("scenes")).locator("li", { hasText: name });
  await row.locator('[data-action="activate"]').click();
  await gm.settle();
}

test("the adventure is played through its four scales, and each link is undone", async () => {
  const table = await tableFor({ world: "adventure" });
  const gm = await table.join("gm");
  const player = await table.join("player1", { lang: "fr", theme: "light" });
  expect(await offerOf(player).count()).toBe(0);
  await click(gm, offerOf(gm), "Import the adventure");
  await close(gm, gm.page.locator(".application", { hasText: "Wreckers have planted a leech" }));
  expect(await sceneOf(player)).toBe("1. The waking");

  // The crew.
  const ilka = await openActor(player, "Ilka Verne");
  await dice(gm, [6, 4, 3]);
  await click(player, ilka, /Rapide/);
  expect(await lastCard(gm).innerText()).toMatch(/Quick \+3\s+10/);
  await close(player, ilka);

  // The ship. Osei aims at 20 + 10 × Careful 3, and his resource comes back with the undo.
  await activate(gm, "2. The pursuer");
  await dice(gm, [100, 90, 10]);
  await click(gm, await gm.openTab("combat"), "Begin");
  await arrange(gm, "Remora", { column: 12, row: 9 });
  await gm.select("SC Déimos");
  await gm.page.evaluate(() =>
    canvas.tokens.placeables.find(({ document }) => document.name === "Remora").setTarget(true),
  );
  await click(gm, helmOf(gm), /^Osei Marchal: a resource/);
  await dice(gm, [100, 90, 10], [10, 1, 1, 1, 1]);
  await click(gm, helmOf(gm), "Fire Pulse turret");
  expect(await lastCard(gm).innerText()).toMatch(/Osei Marchal \+50\s+Resource \+20/);
  expect((await systemOf(gm, "Osei Marchal")).resources).toBe(2);
  await undo(gm);
  expect((await systemOf(gm, "Osei Marchal")).resources).toBe(3);

  // The boarding. Marker 3 costs two tenths of the 15 defenders who are not the commander.
  const effects = [
    { id: 1, kind: "breach", compartment: "hold", wear: false },
    { id: 2, kind: "fire", compartment: "guns", wear: false },
    { id: 3, kind: "short", compartment: "cockpit", wear: false },
    { id: 4, kind: "short", compartment: "quarters", wear: false },
  ];
  await arrange(gm, "Remora", { system: { effects, armour: { value: 0 }, hull: { value: 40 } } });
  await click(gm, gm.page, "Campaign links");
  await click(gm, linksOf(gm), "Board Remora");
  expect(await sceneOf(player)).toBe("3. Aboard the Remora");
  const scarred = { lamps: 8, fires: 1, breaches: 1, defenders: 13 };
  expect(await deckOf(gm)).toEqual(scarred);
  await undo(gm);
  expect(await deckOf(gm)).toEqual({ lamps: 9, fires: 0, breaches: 0, defenders: 16 });
  await click(gm, linksOf(gm), /^Back to 2/);
  await click(gm, linksOf(gm), "Board Remora");
  expect(await deckOf(gm)).toEqual(scarred);
  await close(gm, linksOf(gm));

  const mission = gm.page.locator("#deimos-mission");
  await click(gm, gm.page, "Mission board");
  await click(gm, mission, "Deploy");
  await click(gm, mission, "Start the mission");
  const isInspired = async () => (await systemOf(gm, "Lance squad")).status.turn.inspired;
  await click(player, player.page, "Liens de campagne");
  await dice(gm, [6, 2, 2]);
  await click(player, linksOf(player), /^Bram Tessier galvanise.*Puissant/);
  expect(await isInspired()).toBe(true);
  await undo(gm);
  expect(await isInspired()).toBe(false);

  await wipeOut(gm, "Torch squad");
  await wipeOut(gm, "Captain Sarrazin");
  await gm.page.evaluate(() => {
    const generator = canvas.scene.flags.deimos.deck.marks.find(({ kind }) => kind === "generator");
    return canvas.scene.update({ "flags.deimos.mission.wrecked": [generator.id] }).then(() => true);
  });
  await click(gm, mission, "End the mission");
  await close(gm, mission);

  const accept = (title, button) => click(gm, linksOf(gm).getByRole("group", { name: title }), button);
  const unit = async (name) => (await storedOf(gm, name)).system;
  const transfers = [
    ["The boarders have won", "Apply to Remora", () => generatorOf(gm, "Remora"), "working", "destroyed"],
    ["Nour Castel is a casualty", "Deal 3 wounds", async () => (await unit("Nour Castel")).wounds, 0, 3],
    ["commander is dead", "Scrap gangs", async () => (await unit("Scrap gangs")).routed, false, true],
    ["News of the victory", "Landing party", async () => (await unit("Landing party")).nextOffensive, 0, 2],
  ];
  for (const [title, button, read, before, after] of transfers) {
    if (button === "Scrap gangs") await gm.page.evaluate(() => previewTable.queueUniforms(0));
    await accept(title, button);
    expect(await read()).toBe(after);
    await undo(gm);
    expect(await read()).toBe(before);
  }
  await accept("News of the victory", "Landing party");
  await close(gm, linksOf(gm));

  // The mass battle. The victory is still with the landing party, and Nour's move can be undone.
  await activate(gm, "4. The landing ground");
  const battle = gm.page.locator("#deimos-battle");
  await click(gm, gm.page, "Mass battle");
  await click(gm, battle, "New battle");
  const party = battle.getByRole("article", { name: "Landing party" });
  expect(await party.innerText()).toContain("+2 on its next Offensive");
  await party.getByText("Hero’s move: Nour Castel").click();
  await dice(gm, [6, 3, 4]);
  await click(gm, party, /^Clever/);
  expect(await party.innerText()).toMatch(/Hero: \+\d this turn/);
  await undo(gm);
  expect(await party.innerText()).not.toContain("Hero: +");
  await click(gm, party, /^Offensive against Scrap/);
  await gm.page.evaluate(() => previewTable.seedDice(1));
  await click(gm, battle, "Lock the orders");
  await click(gm, battle, "Resolve the whole turn");
  expect(await battle.innerText()).toContain("Turn 2");
  expect((await unit("Landing party")).nextOffensive).toBe(0);
  expect([await gm.notifications(), await player.notifications()]).toEqual([[], []]);
});

test("a world in play is not offered the adventure, and any ship there is boarded on a new deck and robbed", async () => {
  const table = await tableFor({ world: "crew", version: 14 });
  const gm = await table.join("gm");
  expect(await offerOf(gm).count()).toBe(0);
  await gm.page.evaluate(() => (document.getElementById("tips").hidden = true));
  await arrange(gm, "Raider", { column: 13, row: 10 });
  await click(gm, gm.page, "Campaign links");
  await click(gm, linksOf(gm), "Board Raider");
  expect(await sceneOf(gm)).toBe("Aboard Raider");
  expect(await deckOf(gm)).toMatchObject({ lamps: 9, defenders: 26 });
  await linksOf(gm).getByLabel("Bram Tessier").selectOption({ label: "Lance squad" });
  await gm.settle();
  expect(await lastCard(gm).innerText()).toContain("Bram Tessier leads Lance squad");

  const mission = { stage: "over", objective: "recovery", verdict: "attacker" };
  await gm.page.evaluate((mission) => canvas.scene.update({ flags: { deimos: { mission } } }).then(() => 1), mission);
  const radios = async () =>
    (await storedOf(gm, "SC Déimos")).items.filter(({ name }) => name === "Long-range radio").length;
  await click(gm, linksOf(gm), "Long-range radio");
  expect(await radios()).toBe(2);
  await undo(gm);
  expect(await radios()).toBe(1);

  await click(gm, await gm.openTab("settings"), "Open the first adventure");
  expect(await offerOf(gm).innerText()).toContain("A Long Way Down");
});
