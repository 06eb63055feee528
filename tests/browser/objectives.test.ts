import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { aim, click, close, endTurn, helmOf, openTool, placeOf, tableFor, type, uuidOf } from "./play.ts";

const stripOf = (seat) => seat.page.locator(".deimos-objectives-strip");
const trackerOf = (seat) => seat.page.evaluate(() => `${game.combat.round} ${game.combat.combatant?.name}`);
const undo = (gm) => gm.page.getByRole("button", { name: "Undo", exact: true }).last().click().then(gm.settle);

test("the GM sets a zone and reinforcements, the players hold it and win, and all of it undoes", async () => {
  const table = await tableFor({ viewport: { width: 1366, height: 768 } });
  const gm = await table.join("gm");
  const player = await table.join("player1");
  await gm.page.evaluate(async () => {
    await game.combat.delete();
    const { _id, ...raider } = canvas.scene.tokens.find(({ name }) => name === "Raider").toObject();
    await canvas.scene.createEmbeddedDocuments("Token", [{ ...raider, name: "Lurker", y: raider.y + 300 }]);
  });
  const window = await openTool(gm, "Objectives");
  await aim(gm, await uuidOf(gm, "Lurker"));
  await click(gm, window, "Add reinforcements");
  await aim(gm);
  await type(gm, window, "Arrives in round", "2");
  const ours = window.getByRole("group").first();
  await type(gm, ours, "Name", "<i>Navy</i>");
  await ours.getByLabel("Objective").selectOption("hold");
  await type(gm, ours, "Rounds", "2");
  await click(gm, ours, "Draw the zone");
  await gm.drag({ column: 13, row: 10 }, { column: 11, row: 8 });
  await close(gm, window);

  // The reinforcement is left out of the tracker, and rolls the best initiative.
  await gm.page.evaluate(async () => {
    const combat = await Combat.create({ scene: canvas.scene.id, active: true });
    const seen = canvas.scene.tokens.filter(({ hidden }) => !hidden);
    const rows = seen.map(({ id, actorId }, place) => ({
      tokenId: id,
      actorId,
      sceneId: canvas.scene.id,
      initiative: -place,
    }));
    await combat.createEmbeddedDocuments("Combatant", rows);
    await combat.startCombat();
  });
  await gm.settle();
  expect(await trackerOf(gm)).toBe("1 SC Déimos");
  expect(await stripOf(gm).innerText()).toContain("Reinforcements in round 2");
  expect(await stripOf(player).innerText()).toMatch(/<i>Navy<\/i> Hold the zone for 2 rounds\s+0\/2 · holding/);
  const toldToPlayer = () => player.page.locator("#interface").textContent();
  expect(await toldToPlayer()).not.toMatch(/Lurker|Reinforcements/);

  const offerToGiveUp = helmOf(player).getByText("Give up…");
  await expect.poll(() => offerToGiveUp.count()).toBe(1);

  await endTurn(player);
  await endTurn(gm);
  expect(await trackerOf(gm)).toBe("2 Lurker");
  expect(await (await player.openTab("combat")).innerText()).toContain("Lurker");
  await undo(gm);
  expect(await (await player.openTab("combat")).innerText()).not.toContain("Lurker");
  for (let turns = 0; turns < 4; turns++) await endTurn(gm);
  expect(await stripOf(player).locator(".verdict").innerText()).toContain("<i>Navy</i>");
  await expect.poll(() => offerToGiveUp.count()).toBe(0);
  expect(await placeOf(gm, "Lurker")).toMatchObject({ column: 24, row: 12 });

  await gm.reload();
  await gm.openTab("combat");
  for (let cards = 0; cards < 6; cards++) await undo(gm);
  const score = await gm.page.evaluate(() => canvas.scene.flags.deimos.score);
  expect([await gm.page.evaluate(() => game.combat.started), await gm.notifications()]).toEqual([false, []]);
  expect(score).toMatchObject({ fight: "", round: 0, held: [], result: null });
});

test("a scenario's battlefield and objectives go into Foundry, and come out of a copy of the scene", async () => {
  const gm = await (await tableFor({ world: "empty" })).join("gm");
  const zone = { x: 1, y: 2, width: 3, height: 4, bottom: -1, top: 1 };
  const battlefield = {
    terrain: [{ kind: "cloud", ...zone }],
    mines: [{ x: 5, y: 5, altitude: 0, damage: { dice: 2, sides: 10 } }],
    modifiers: [{ name: "Glare", value: -10 }],
  };
  const objectivesAbout = (barge, wolf) => ({
    sides: [
      { side: "pirates", name: "Wolves", objective: { kind: "disable", ships: [barge] }, givesUpAt: 3 },
      { side: "convoy", objective: { kind: "reach", ships: [barge], zone } },
    ],
    reinforcements: [{ ships: [wolf], round: 4, zone }],
    lastRound: 9,
  });
  const tokens = [
    { id: "barge", name: "Barge", actor: "hull", side: "convoy" },
    { id: "wolf", name: "Wolf", actor: "hull", side: "pirates", x: 9 },
  ];
  const scene = { id: "lane", name: "Lane", tokens, ...battlefield, objectives: objectivesAbout("barge", "wolf") };
  const actors = [{ id: "hull", type: "ship", linked: false }];
  const buffer = Buffer.from(JSON.stringify({ format: 2, actors, scenes: [scene, { id: "other", tokens }] }));

  const openExchange = async () => (await gm.openTab("settings")).getByRole("button", { name: /^Import/ }).click();
  await openExchange();
  const window = gm.page.locator("#deimos-exchange");
  await window.locator("[type=file]").setInputFiles({ name: "lane.json", mimeType: "", buffer });
  await window.locator("[data-action=importFile]").click();
  await window.getByRole("status").getByText("is imported").waitFor();
  await close(gm, window);
  await gm.page.evaluate(async () => {
    const { _id, ...lane } = game.scenes.find(({ name }) => name === "Lane").toObject();
    await (await Scene.create({ ...lane, name: "Copy" })).view();
  });
  await gm.settle();
  const board = (await gm.openTab("combat")).locator(".deimos-scoreboard");
  expect(await board.innerText()).toMatch(/convoy Get Barge to the zone[^]*Wolves Disable Barge/);

  await openExchange();
  const saving = gm.page.waitForEvent("download");
  await window.locator("[data-subject=scene][data-kind=json]").click();
  const [saved] = JSON.parse(readFileSync(await (await saving).path(), "utf8")).scenes;
  expect(saved.tokens.map(({ side }) => side)).toEqual(["convoy", "pirates"]);
  expect(saved).toMatchObject({
    name: "Copy",
    ...battlefield,
    objectives: objectivesAbout(...saved.tokens.map(({ id }) => id)),
  });
  expect(saved.flags ?? {}).toEqual({});
});
