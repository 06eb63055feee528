import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  arrange,
  cardsOf,
  click,
  close,
  endTurn,
  fullText,
  lastWarning,
  openTool,
  pressTool,
  placeOf,
  systemOf,
  tableFor,
  type,
} from "./play.ts";

const DEIMOS = "SC Déimos";
const RAIDER = "Raider";

const isDrawn = (seat) => seat.page.evaluate(() => !!canvas.interface.getChildByName("deimos-proposals"));
const actingIn = (seat) => seat.page.evaluate(() => `${game.combat.round} ${game.combat.combatant.name}`);
const jsonFile = (contents) => ({ name: "fight.json", mimeType: "application/json", buffer: Buffer.from(contents) });

test.each([13, 14])("on Foundry %i, the GM gives an order, sees the proposal and accepts it", async (version) => {
  const table = await tableFor({ version });
  const gm = await table.join("gm");
  const player = await table.join("player1");
  await gm.page.evaluate(() => previewTable.seedDice(3));
  await arrange(gm, RAIDER, { column: 20, row: 9 });
  await player.page.click('[data-control="deimos"]');
  expect(await player.page.locator('[data-tool="deimosAutopilot"]').count()).toBe(0);
  const panel = await openTool(gm, "Autopilot");
  expect(await panel.innerText()).toContain("Select one or more ships");

  // With nothing selected, the window follows the GM's ship whose turn it is.
  await endTurn(player);
  expect(await panel.innerText()).toContain(`Fire Rail cannon at ${DEIMOS}`);
  expect([await isDrawn(gm), await isDrawn(player)]).toEqual([true, false]);
  await gm.screenshot(`autopilot-${version}`);
  await click(gm, panel, "Escort");
  expect(await lastWarning(gm)).toContain("Whom should it escort?");

  // A hidden ship is no target.
  await arrange(gm, DEIMOS, { hidden: true });
  expect(await panel.innerText()).toContain("Holds its place");
  await arrange(gm, DEIMOS, { hidden: false });

  await click(gm, panel, "Keep range");
  await type(gm, panel, "Range (0: longest gun)", "100");
  expect(await lastWarning(gm)).toContain("at most 99");
  await type(gm, panel, "Range (0: longest gun)", "10");
  await click(gm, panel, "Accept and end its turn");
  await expect.poll(() => actingIn(player)).toBe(`2 ${DEIMOS}`);
  const { column, row } = await placeOf(player, RAIDER);
  expect(Math.max(Math.abs(column - 12), Math.abs(row - 9))).toBe(10);

  // The whole turn is one card, which hides the raider's gear from the player.
  const card = (seat) => cardsOf(seat).filter({ hasText: /Raider fires/ });
  expect(await card(gm).count()).toBe(1);
  expect(await fullText(card(gm))).toContain("Rail cannon");
  expect(await fullText(card(player))).not.toContain("Rail cannon");
  await close(gm, panel);
  expect(await isDrawn(gm)).toBe(false);
});

test("both sides play themselves to the end, and the exported fight replays to the same result", async () => {
  const table = await tableFor();
  const gm = await table.join("gm");
  await gm.page.evaluate(() => previewTable.seedDice(1));
  const frail = { shield: { value: 0 }, armour: { value: 0 }, hull: { value: 45 } };
  await arrange(gm, DEIMOS, { system: frail });
  await arrange(gm, RAIDER, { column: 20, row: 9, system: frail });
  const panel = await openTool(gm, "Autopilot");
  await click(gm, panel, "Hostile ships");
  await click(gm, panel, "Friendly ships");
  await expect.poll(() => lastWarning(gm), { timeout: 90_000 }).toContain("Only one side is left");
  const hulls = [(await systemOf(gm, DEIMOS)).hull.value, (await systemOf(gm, RAIDER)).hull.value];
  expect(hulls).toContain(0);
  await close(gm, panel);

  const replay = await openTool(gm, "Replay");
  const [download] = await Promise.all([gm.page.waitForEvent("download"), click(gm, replay, "Export")]);
  const file = readFileSync(await download.path(), "utf8");
  const { start, steps } = JSON.parse(file);
  expect(start.map(({ placement }) => placement.x)).toEqual([12, 20]);
  expect(steps.flatMap(({ events }) => events).filter(({ type }) => type === "wrecked")).toHaveLength(1);

  await gm.page.evaluate(() => ChatMessage.deleteDocuments(game.messages.map(({ id }) => id)));
  await click(gm, replay, "Latest fight");
  expect(await replay.innerText()).toContain("no ship fight");
  await replay.locator("input[type=file]").setInputFiles(jsonFile(file.slice(0, 200)));
  await expect.poll(() => lastWarning(gm)).toBe("This file is not a Déimos replay.");
  await replay.locator("input[type=file]").setInputFiles(jsonFile(file));
  const shownHulls = async () => (await replay.locator(".gauge.hull b").allInnerTexts()).map((each) => parseInt(each));
  await expect.poll(shownHulls).toEqual([45, 45]);
  await click(gm, replay, "Next step");
  await click(gm, replay, "Next step");
  expect(await replay.locator(".story").innerText()).toContain(`${DEIMOS} fires`);
  await gm.screenshot("replay");
  await click(gm, replay, "To the end");
  expect(await shownHulls()).toEqual(hulls);
});

test("a side that plays itself waits out a pause", async () => {
  const table = await tableFor();
  const gm = await table.join("gm");
  await arrange(gm, RAIDER, { column: 20, row: 9 });
  await endTurn(gm);
  await click(gm, gm.page, "Pause");
  await click(gm, await openTool(gm, "Autopilot"), "Hostile ships");
  await gm.settle();
  expect(await actingIn(gm)).toBe(`1 ${RAIDER}`);
  await click(gm, gm.page, "Pause");
  await expect.poll(() => actingIn(gm)).toBe(`2 ${DEIMOS}`);
});

test("“How hard is this fight?” can be cancelled, writes nothing, and names a missing side", async () => {
  const table = await tableFor({ lang: "fr", theme: "light" });
  const gm = await table.join("gm");
  const writes = await gm.page.evaluate(() => previewTable.writeCount());
  await pressTool(gm, "Simulator");
  const panel = gm.page.locator("#deimos-simulator");
  await click(gm, panel, "Interrompre");
  expect(await panel.innerText()).toMatch(/Interrompu à \d+ sur 200/);
  expect(await gm.page.evaluate(() => previewTable.writeCount())).toBe(writes);

  await arrange(gm, "Pillard", {
    column: 18,
    row: 9,
    system: { shield: { value: 0 }, armour: { value: 0 }, hull: { value: 5 } },
  });
  await panel.getByRole("button", { name: "Relancer" }).click();
  await expect.poll(() => panel.innerText(), { timeout: 60_000 }).toContain("Facile pour les joueurs");
  await gm.screenshot("simulator");
  await click(gm, panel, "Voir un combat");
  const replay = gm.page.locator("#deimos-replay");
  await click(gm, replay, "À la fin");
  expect(await replay.innerText()).toContain("Épave");
  await gm.screenshot("replay-fr");
  await close(gm, replay);

  await arrange(gm, "Pillard", { disposition: 1 });
  await click(gm, panel, "Relancer");
  expect(await panel.innerText()).toContain("Il faut deux camps");
});

test("one click accepts for a group, and a replay keeps what the GM changed by hand", async () => {
  const table = await tableFor();
  const gm = await table.join("gm");
  await gm.page.evaluate(() => previewTable.seedDice(2));
  await endTurn(gm);
  await arrange(gm, RAIDER, { column: 22, row: 14 });
  const panel = await openTool(gm, "Autopilot");
  await gm.page.evaluate(() => canvas.tokens.placeables.forEach((token) => token.control({ releaseOthers: false })));
  await gm.settle();
  await panel.getByRole("button", { name: "Flee" }).press("Enter");
  await gm.settle();
  await gm.screenshot("autopilot-group");
  await panel.getByRole("button", { name: "Accept for 2 ships" }).press("Enter");
  await expect.poll(() => actingIn(gm)).toBe(`2 ${RAIDER}`);
  const [ours, theirs] = [await placeOf(gm, DEIMOS), await placeOf(gm, RAIDER)];
  expect(theirs.column - ours.column).toBeGreaterThan(10);

  await arrange(gm, RAIDER, { column: 1, row: 1 });
  const replay = await openTool(gm, "Replay");
  await replay.getByRole("button", { name: "To the end" }).press("Enter");
  await expect.poll(() => replay.innerText()).toContain("Raider was changed by hand");
});

test("the commander fights a mass battle, which is weighed beforehand and replayed afterwards", async () => {
  const table = await tableFor({ world: "mass" });
  const gm = await table.join("gm");
  await gm.page.evaluate(() => previewTable.seedDice(1));
  const board = await openTool(gm, "Battle");
  const press = async (within, name) => {
    await within.getByRole("button", { name }).press("Enter");
    await gm.settle();
  };
  await press(board, "New battle");
  const simulator = await openTool(gm, "Simulator");
  await expect.poll(() => simulator.innerText(), { timeout: 60_000 }).toMatch(/Blue[^]*Red[^]*From 200 fights/);
  await close(gm, simulator);

  const panel = await openTool(gm, "Autopilot");
  const stored = () => gm.page.evaluate(() => game.items.find(({ type }) => type === "battle").toObject().system);
  for (let turn = 1; turn <= 3; turn++) {
    await press(panel, /Give orders: Red/);
    const red = (await stored()).forces.filter(({ side }) => side === "red");
    if (turn === 1) expect(red.map(({ ready, order }) => ready && order.target !== "")).toEqual([true, true]);
    await press(panel, /Give orders: Blue/);
    if ((await stored()).phase === "orders") await press(board, "Lock the orders");
    await press(board, "Resolve the whole turn");
  }
  await gm.screenshot("commander");
  const replay = await openTool(gm, "Replay");
  const [download] = await Promise.all([gm.page.waitForEvent("download"), click(gm, replay, "Export")]);
  const { steps, end } = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect(steps.filter((step) => step.amended)).toEqual([]);
  expect(end).toMatchObject(await stored());
  await click(gm, replay, "To the end");
  await gm.screenshot("replay-mass");
});

test("under token vision the pilot fires at nothing behind a wall or in the dark, and it plays for the objective", async () => {
  const table = await tableFor();
  const gm = await table.join("gm");
  const system = { divertsPower: true, skills: { command: 60 } };
  await arrange(gm, RAIDER, { column: 20, row: 9, system });
  await endTurn(gm);
  await gm.page.evaluate(() => canvas.tokens.releaseAll());
  const panel = await openTool(gm, "Autopilot");
  const fires = async () => (await panel.innerText()).includes(`at ${DEIMOS}`);
  const change = async (data) => {
    await gm.page.evaluate((given) => canvas.scene.update(given), data);
  };
  await expect.poll(fires).toBe(true);
  expect(await panel.innerText()).toContain(`Jam ${DEIMOS}`);
  await gm.screenshot("autopilot-tactics");

  await gm.page.evaluate(() => {
    const x = canvas.scene.dimensions.sceneX + 16 * canvas.scene.grid.size;
    return canvas.scene.createEmbeddedDocuments("Wall", [{ c: [x, 0, x, 9000], sight: 20 }]);
  });
  await change({ tokenVision: true });
  await expect.poll(fires).toBe(false);
  await gm.page.evaluate(() => canvas.scene.walls.contents[0].delete());
  await expect.poll(fires).toBe(true);
  await change({ "environment.globalLight.enabled": false });
  await gm.page.evaluate(
    (name) => canvas.scene.tokens.find((token) => token.name === name).update({ sight: { enabled: true, range: 1 } }),
    RAIDER,
  );
  await expect.poll(fires).toBe(false);

  const objective = { kind: "reach", zone: { x: 21, y: 8, width: 3, height: 3 } };
  await change({ "flags.deimos.objectives": { sides: [{ side: "hostile", objective }] } });
  const simulator = await openTool(gm, "Simulator");
  await expect.poll(() => simulator.innerText(), { timeout: 60_000 }).toContain("Deadly for the players");
  await gm.screenshot("simulator-objective");
  await close(gm, simulator);
  await click(gm, panel, "Hostile ships");
  await click(gm, panel, "Friendly ships");
  await expect.poll(() => lastWarning(gm), { timeout: 60_000 }).toContain("The fight is decided");
  expect((await systemOf(gm, RAIDER)).turn.standing).toBe("escaped");
  await close(gm, panel);
  const replay = await openTool(gm, "Replay");
  await click(gm, replay, "To the end");
  await gm.screenshot("autopilot-objective");
});
