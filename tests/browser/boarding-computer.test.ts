import { expect, test } from "vitest";
import { cardsOf, click, close, command, fullText, openTool, tableFor } from "./play.ts";

const isDrawn = (seat) => seat.page.evaluate(() => !!canvas.interface.getChildByName("deimos-squad-proposals"));
const missionOf = (seat) => seat.page.evaluate(() => canvas.scene.flags.deimos.mission);
const momentOf = (seat) => missionOf(seat).then(({ round, side, phase }) => `${round} ${side} ${phase}`);
const placesOf = (seat) => seat.page.evaluate(() => canvas.scene.tokens.map(({ _source: { x, y } }) => [x, y]));
const playing = (seat) => seat.page.evaluate(() => game.combat.flags.deimos.selfPlayingSquads);

async function undoLast(gm) {
  await gm.page.locator(".deimos-card .undo:visible").last().click();
  await gm.settle();
}

test("the GM previews, accepts and undoes the computer's phase, lets it play, and replays the mission", async () => {
  const table = await tableFor({ world: "boarding" });
  const gm = await table.join("gm");
  const defender = await table.join("player2");
  await gm.page.evaluate(() => previewTable.seedDice(3));
  const panel = await openTool(gm, "Autopilot");
  await click(gm, panel, "Deploy");
  await click(gm, panel, "Start the mission");

  // Both sides are the players', so nothing is proposed until the GM asks.
  expect(await panel.innerText()).toContain("No orders.");
  await click(gm, panel, "Play the players’ squads too");
  expect(await panel.innerText()).toContain("Pathfinders: Move");
  expect([await isDrawn(gm), await isDrawn(defender)]).toEqual([true, false]);
  await gm.screenshot("boarding-proposal");

  const [before, cards] = [await placesOf(gm), await cardsOf(gm).count()];
  await click(gm, panel, /^Accept and end the phase/);
  expect([await momentOf(defender), await cardsOf(gm).count()]).toEqual(["1 attacker shooting", cards + 1]);
  expect(await fullText(cardsOf(gm).last())).toContain("Pathfinders: moves");
  expect(await fullText(cardsOf(defender))).toContain("The computer plays: Attacker · Movement");
  expect(await fullText(cardsOf(defender))).not.toContain("Pathfinders");
  await undoLast(gm);
  expect([await momentOf(gm), await placesOf(gm)]).toEqual(["1 attacker movement", before]);

  // A GM who plays the defender is shown nothing of the attacker, who plays itself until its turn is over.
  const [terms, scene] = [await missionOf(gm), await gm.page.evaluate(() => canvas.scene.id)];
  await command(gm, "boarding", { type: "setTerms", terms: { ...terms, gmSide: "defender" }, scene });
  expect([await isDrawn(gm), await panel.innerText()]).toEqual([false, expect.not.stringContaining("Pathfinders")]);
  await click(gm, panel, "Attacker");
  await expect.poll(() => momentOf(gm), { timeout: 30_000 }).toBe("1 defender movement");
  await gm.settle();
  await undoLast(gm);
  await expect.poll(() => playing(gm)).toEqual([]);

  await close(gm, panel);
  const replay = await openTool(gm, "Replay");
  await click(gm, replay, "To the end");
  expect(await replay.innerText()).toContain("Watch patrol");
  expect(await replay.innerText()).not.toContain("Pathfinders");
  expect(await replay.locator("image.deck").count()).toBe(1);
}, 120_000);
