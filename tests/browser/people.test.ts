import { expect, test } from "vitest";
import {
  arrange,
  click,
  close,
  command,
  dice,
  fullText,
  lastCard,
  openActor,
  openTool,
  systemOf,
  tableFor,
  uuidOf,
} from "./play.ts";

const BRAM = "Bram Tessier";
const tokensSeen = (seat) =>
  seat.page.evaluate(() =>
    canvas.tokens.placeables.filter(({ visible }) => visible).map(({ document }) => document.name),
  );

/** The ready deck, with one player's character and two copies of a creature. */
async function deckWithCreatures() {
  const table = await tableFor({ world: "boarding" });
  const gm = await table.join("gm");
  await gm.page.evaluate(async () => {
    document.getElementById("tips").hidden = true;
    const { scene, dimensions } = canvas;
    await scene.deleteEmbeddedDocuments(
      "Token",
      scene.tokens.map(({ id }) => id),
    );
    const marine = (await game.packs.get("deimos.crew-en").getDocument("crewMarine000000")).toObject();
    const [player] = game.users.filter(({ isGM }) => !isGM);
    const { id: actorId } = await Actor.implementation.create({ ...marine, ownership: { [player.id]: 3 } });
    const place = { x: dimensions.sceneX + 400, y: dimensions.sceneY + 600 };
    await scene.createEmbeddedDocuments("Token", [{ ...marine.prototypeToken, ...place, actorId }]);
    await scene.update({ tokenVision: false });
  });
  await gm.dragRow("deimos.bestiary-en", "Bile spitters", { column: 14, row: 12 });
  await gm.dragRow("actors", "Bile spitters", { column: 18, row: 12 });
  const player = await table.join("player1");
  await player.page.evaluate(() => (document.getElementById("tips").hidden = true));
  const [first, second] = (await tokensSeen(gm)).filter((name) => name !== BRAM);
  return { gm, player, first, second };
}

test("a creature is secret, then a threat, then a squad that wounds a character", async () => {
  const { gm, player, first, second } = await deckWithCreatures();
  expect(await tokensSeen(player)).toEqual([BRAM]);
  await gm.openSheet(first);
  const npc = gm.page.locator(".deimos.sheet");
  await npc.getByLabel("Revealed").check();
  await gm.settle();
  await close(gm, npc);
  expect(await tokensSeen(player)).toEqual([BRAM, first]);

  await player.target(first);
  const sheet = await openActor(player, BRAM);
  await dice(gm, [6, 4, 4]);
  await click(player, sheet, /Forceful/);
  expect((await systemOf(gm, first)).clock.value).toBe(1);
  expect((await systemOf(gm, second)).clock.value).toBe(0);
  await close(player, sheet);

  const board = await openTool(gm, "Mission");
  await board.getByLabel("Mission", { exact: true }).selectOption("boarding");
  await gm.settle();
  await board.getByLabel("Objective").selectOption("recovery");
  await gm.settle();
  await click(gm, board.getByRole("group", { name: BRAM }), "Attacker");
  await click(gm, board.getByRole("group", { name: second }), "Defender");
  expect(await board.locator(".alert").allTextContents()).toEqual([]);
  await click(gm, board, "Deploy");
  await click(gm, board, "Start the mission");
  await close(gm, board);
  expect(await tokensSeen(player)).toEqual([BRAM, first]);

  await arrange(gm, BRAM, { column: 13, row: 12 });
  await arrange(gm, first, { column: 22, row: 11 });
  await player.drag(BRAM, { column: 15, row: 12 });
  expect(await fullText(lastCard(player))).toContain(`${BRAM}: moves 2″`);
  for (const step of ["End movement", "End shooting", "End the turn"])
    await click(player, player.page.locator("#deimos-squad"), new RegExp(step));

  const scene = await gm.page.evaluate(() => canvas.scene.id);
  const [squad, target] = [await uuidOf(gm, first), await uuidOf(gm, BRAM)];
  await command(gm, "boarding", { type: "endPhase", side: "defender", phase: "movement", scene });
  // Six shots, of which one hits and wounds. Bile pierces the character's armour.
  await dice(gm, [6, 6, 1, 1, 1, 1, 1, 6]);
  await command(gm, "boarding", { type: "shoot", squad, target, scene });
  expect((await systemOf(player, BRAM)).wounds).toBe(2);
  expect(await fullText(lastCard(player))).toContain(`${BRAM} · Light`);
  await gm.page.locator(".deimos-card .undo:visible").last().click();
  await gm.settle();
  expect((await systemOf(player, BRAM)).wounds).toBe(0);

  await dice(gm, [6, ...Array(12).fill(6)]);
  await command(gm, "boarding", { type: "shoot", squad, target, scene });
  expect((await systemOf(player, BRAM)).fate).toBe("dying");
  await click(gm, gm.page.locator(".deimos-card:visible"), "Let them live");
  expect(await systemOf(player, BRAM)).toMatchObject({ fate: "alive", wounds: 6 });
});
