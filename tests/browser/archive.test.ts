import { expect, test } from "vitest";
import { arrange, click, close, command, dice, lastWarning, openActor, openTool } from "./play.ts";
import { systemOf, tableFor, uuidOf } from "./play.ts";

const viewport = { width: 1366, height: 768 };
const DEIMOS = "SC Déimos";
const PUT_AWAY = "Put the fight away";

const gamesInChat = (seat) => seat.page.evaluate(() => game.messages.map(({ system }) => system.game));
const archived = (seat) => seat.page.evaluate(() => game.settings.get("deimos", "archive").fights ?? []);
const hullsIn = async (replay) => (await replay.locator(".gauge.hull b").allInnerTexts()).map((each) => parseInt(each));

async function answer(seat, name) {
  await seat.page.getByRole("button", { name, exact: true }).click();
  await seat.settle();
}

/** The players' ship takes a shot back, wrecks the raider with the next, and the GM ends the combat. */
async function fight(gm) {
  await arrange(gm, "Raider", {
    column: 17,
    row: 9,
    system: { shield: { value: 0 }, armour: { value: 0 }, hull: { value: 20 } },
  });
  await arrange(gm, DEIMOS, { column: 12, row: 9 });
  const [ship, target] = [await uuidOf(gm, DEIMOS), await uuidOf(gm, "Raider")];
  const weapon = await gm.page.evaluate(
    (id) => fromUuidSync(id).actor.items.find(({ type }) => type === "weapon").id,
    ship,
  );
  await dice(gm, [100, 1, 99]);
  await command(gm, "ship", { type: "fire", ship, weapon, target });
  await gm.page.evaluate(() => game.deimos.undo(game.messages.contents.at(-1).id));
  await dice(gm, [100, 99, 1], [10, 9, 9, 9, 9]);
  await command(gm, "ship", { type: "fire", ship, weapon, target });
  expect((await systemOf(gm, "Raider")).hull.value).toBe(0);
  await gm.page.evaluate(() => game.combat.delete().then(() => true));
  await gm.settle();
}

test.each([13, 14])(
  "on Foundry %i, a fight that is put away is watched from the log, with the chat cleared",
  async (version) => {
    const table = await tableFor({ viewport, version });
    const [gm, player] = [await table.join("gm"), await table.join("player1", { lang: "fr" })];
    const tracker = await gm.openTab("combat");
    expect(await tracker.getByRole("button", { name: PUT_AWAY }).count()).toBe(0);
    await fight(gm);
    const { hull } = await systemOf(gm, DEIMOS);
    expect(await (await player.openTab("combat")).locator(".deimos-put-away").count()).toBe(0);

    await click(gm, tracker, PUT_AWAY);
    await gm.screenshot("archive-question");
    await answer(gm, "No");
    expect(await archived(gm)).toEqual([]);
    await click(gm, tracker, PUT_AWAY);
    await answer(gm, "Yes");
    await expect.poll(() => gamesInChat(player)).toEqual([]);
    await expect.poll(() => tracker.getByRole("button", { name: PUT_AWAY }).count()).toBe(0);

    await gm.reload();
    const own = await openActor(player, DEIMOS);
    await click(player, own, "Journal de bord", "tab");
    expect(await own.locator('[data-action="watchReplay"]').count()).toBe(0);
    const sheet = await openActor(gm, DEIMOS);
    await click(gm, sheet, "Log", "tab");
    expect(await sheet.locator(".logbook li").allInnerTexts()).toEqual([
      expect.stringMatching(/victory[^]*Watch the replay/),
    ]);
    await click(gm, sheet, "Watch the replay");
    const replay = gm.page.locator("#deimos-replay");
    await expect.poll(() => hullsIn(replay)).toEqual([hull.value, 20]);
    await click(gm, replay, "To the end");
    expect(await hullsIn(replay)).toEqual([hull.value, 0]);
    await gm.screenshot("archive-replay");

    await click(gm, replay, "Show to the players");
    await answer(gm, "Yes");
    await own.locator('[data-action="watchReplay"]').click();
    const theirs = player.page.locator("#deimos-replay");
    await expect.poll(() => hullsIn(theirs)).toEqual([hull.value, 20]);
    await player.screenshot("archive-player");
    await click(gm, replay, "Show to the players");
    await expect.poll(() => hullsIn(theirs)).toEqual([]);

    await click(gm, replay, "Remove");
    await answer(gm, "Yes");
    expect(await archived(gm)).toEqual([]);
    expect(await sheet.locator(".logbook li").allInnerTexts()).toEqual([expect.not.stringContaining("replay")]);
  },
);

test("no card goes until its replay is saved, and a putting away that was cut short can be finished", async () => {
  const table = await tableFor({ viewport });
  const gm = await table.join("gm");
  await fight(gm);
  const [tracker, cards] = [await gm.openTab("combat"), await gamesInChat(gm)];
  const putAway = async () => {
    await click(gm, tracker, PUT_AWAY);
    await answer(gm, "Yes");
  };

  await gm.page.evaluate(() => void (foundry.applications.apps.FilePicker.implementation.upload = async () => false));
  await putAway();
  await expect.poll(() => lastWarning(gm)).toContain("could not be saved");
  expect([await gamesInChat(gm), await archived(gm)]).toEqual([cards, []]);

  await gm.reload();
  await gm.openTab("combat");
  const veto = await gm.page.evaluate(() => Hooks.on("preDeleteChatMessage", () => false));
  await putAway();
  await expect.poll(() => lastWarning(gm)).toContain("still in the chat");
  await gm.page.evaluate((id) => Hooks.off("preDeleteChatMessage", id), veto);
  await click(gm, tracker, PUT_AWAY);
  await expect.poll(() => gamesInChat(gm)).toEqual([]);
  await expect.poll(() => archived(gm)).toMatchObject([{ leftover: [] }]);
});

test("a mission is put away from its board, and its losses stay", async () => {
  const table = await tableFor({ world: "boarding", viewport });
  const gm = await table.join("gm");
  const scene = await gm.page.evaluate(async () => {
    await Actor.create({ name: "Home", type: "ship", ownership: { default: 3 } });
    return canvas.scene.id;
  });
  const { models } = await systemOf(gm, "Pathfinders");
  for (const type of ["deploy", "start"]) await command(gm, "boarding", { type, scene });
  await arrange(gm, "Pathfinders", { system: { models: models.with(0, { ...models[0], lost: 2 }) } });
  await command(gm, "boarding", { type: "conclude", scene });
  const board = await openTool(gm, "Mission");
  await gm.screenshot("archive-mission");
  await click(gm, board, PUT_AWAY);
  await answer(gm, "Yes");
  await expect.poll(() => gamesInChat(gm)).not.toContain("boarding");
  await close(gm, board);

  const left = await gm.page.evaluate(
    () => game.actors.find(({ name }) => name === "Pathfinders").system.models[0].count,
  );
  expect(left).toBe(models[0].count - 2);
  const sheet = await openActor(gm, "Home");
  await click(gm, sheet, "Log", "tab");
  expect(await sheet.locator(".logbook li").count()).toBe(1);
  await click(gm, sheet, "Watch the replay");
  await expect.poll(() => gm.page.locator("#deimos-replay").innerText()).toContain("Pathfinders");
});

test("a mass battle is put away from its board", async () => {
  const table = await tableFor({ world: "mass", viewport });
  const gm = await table.join("gm");
  const board = await openTool(gm, "Battle");
  await click(gm, board, "New battle");
  const battle = await gm.page.evaluate(() => game.items.find(({ type }) => type === "battle").uuid);
  for (const order of [{ type: "lock" }, { type: "resolve", all: true }, { type: "end" }]) {
    await command(gm, "mass", { ...order, battle });
  }
  await click(gm, board, PUT_AWAY);
  await answer(gm, "Yes");
  await expect.poll(() => gamesInChat(gm)).toEqual([]);

  const [{ id }] = await archived(gm);
  const replay = await openTool(gm, "Replay");
  await replay.getByRole("combobox", { name: "Fight" }).selectOption(id);
  await expect.poll(() => replay.getByRole("button", { name: "To the end" }).count()).toBe(1);
  await gm.screenshot("archive-mass");
});
