import { expect, test } from "vitest";
import { sceneOf } from "../../src/rules/boarding/scene.ts";
import { makeDeck } from "../../src/rules/decks/make.ts";
import { roomAt } from "../../src/rules/decks/plan.ts";
import { cardsOf, click, lastCard, lastWarning, openTool, systemOf, tableFor, type } from "./play.ts";

const DECK = makeDeck({ seed: 7, infestation: 2 });
// Version 14 keeps a background on a level.
const { backgroundColor: _colour, ...SCENE } = sceneOf(DECK);
const AIRLOCK = DECK.plan.rooms.find(({ purpose }) => purpose === "airlock");
const BRIDGE = DECK.marks.find(({ id }) => id === DECK.plan.rooms.find(({ purpose }) => purpose === "bridge").id);

/** The squares on each side of one of the airlock's doors, the inner one first. */
const DOORWAY = DECK.walls
  .filter(({ door }) => door === "shut")
  .flatMap(({ a, b }) => {
    const across = a.x === b.x ? { x: 1, y: 0 } : { x: 0, y: 1 };
    const side = (by) => ({ x: (a.x + b.x) / 2 + across.x * by, y: (a.y + b.y) / 2 + across.y * by });
    return [1.5, -1.5].map((by) => [side(by), side(-by)]);
  })
  .find(([inner]) => roomAt(DECK, inner) === AIRLOCK)
  .map(({ x, y }) => ({ column: x - 0.5, row: y - 0.5 }));

const stored = (seat) =>
  seat.page.evaluate(() => {
    const { flags, walls, lights, tokens } = canvas.scene.toObject();
    const byId = (list) => list.sort((one, other) => one._id.localeCompare(other._id));
    return { ...flags.deimos, walls: byId(walls), lights: byId(lights), places: tokens.map(({ x, y }) => [x, y]) };
  });
const isDrawn = (seat, name) =>
  seat.page.evaluate((name) => canvas.tokens.placeables.find(({ document }) => document.name === name).visible, name);

/** A made deck, with a creature on its bridge. */
async function showDeck(gm) {
  await gm.page.evaluate(
    async ([data, { x, y }]) => {
      const [scene, actor] = [await Scene.create(data), await Actor.create({ name: "Lurker", type: "squad" })];
      await actor.update({ system: { npc: true, revealed: true } });
      const { sceneX, sceneY, size } = scene.dimensions;
      const place = { x: sceneX + (x + 1) * size, y: sceneY + (y + 1) * size };
      await scene.createEmbeddedDocuments("Token", [{ name: "Lurker", actorId: actor.id, ...place }]);
      await scene.activate();
    },
    [{ ...SCENE, name: "Lower deck" }, BRIDGE],
  );
  await gm.settle();
}

test("a player explores a deck, whose rooms the GM reveals and then shifts", async () => {
  const table = await tableFor({ world: "crew", viewport: { width: 1366, height: 768 } });
  const [gm, player] = [await table.join("gm"), await table.join("player1")];
  await showDeck(gm);
  const panel = await openTool(gm, "Explore");
  await click(gm, panel, "Explore this deck");
  await click(gm, panel, "Party to the entrance");
  const name = await player.page.evaluate(() => canvas.scene.tokens.find(({ isOwner }) => isOwner).name);
  expect([await isDrawn(gm, "Lurker"), await isDrawn(player, "Lurker")]).toEqual([true, false]);
  const start = await stored(player);
  expect(start.exploration.seen).toEqual([AIRLOCK.id]);

  await click(gm, panel, "Reveal the description");
  const { description } = start.exploration.rooms.find(({ id }) => id === AIRLOCK.id);
  expect(description.text).toMatch(/suits|Frost|arrows/);
  expect(await lastCard(player).innerText()).toContain(description.text);

  const find = panel.getByRole("group", { name: "Find" });
  await find.locator("summary").click();
  await type(gm, find, "Name", "<b>Key</b>");
  await click(gm, panel, `Give it to ${name}`);
  expect((await systemOf(player, name)).goods).toMatchObject([{ name: "<b>Key</b>" }]);
  expect(await lastCard(player).innerText()).toContain("<b>Key</b>");

  const threats = () => gm.page.evaluate(() => game.items.filter(({ type }) => type === "threat").length);
  const count = await threats();
  await click(gm, panel, "Draw a hazard");
  await click(gm, panel, "Reveal the hazard");
  expect(await threats()).toBe(count + 1);
  await lastCard(gm).locator(".undo").click();
  await gm.settle();
  expect(await threats()).toBe(count);

  await player.drag(name, DOORWAY);
  const walked = await stored(player);
  expect(walked.exploration.seen.length).toBeGreaterThan(1);
  const { resources } = await systemOf(player, name);
  await click(player, player.page.locator("#deimos-scanner"), /Motion scanner/);
  expect((await systemOf(player, name)).resources).toBe(resources - 1);

  const before = await stored(player);
  await click(gm, panel, /The ship shifts/);
  const after = await stored(player);
  expect(after.deck.plan.shifts).toBe(1);
  expect(after.walls).not.toEqual(before.walls);
  expect(await isDrawn(player, "Lurker")).toBe(false);
  await lastCard(gm).locator(".undo").click();
  await gm.settle();
  expect(await stored(player)).toEqual(before);

  await gm.close();
  const cards = await cardsOf(player).count();
  await player.drag(name, DOORWAY[0]);
  expect((await stored(player)).places).not.toEqual(before.places);
  await click(player, player.page.locator("#deimos-scanner"), /Motion scanner/);
  expect([await lastWarning(player), await cardsOf(player).count()]).toEqual([expect.stringContaining("GM"), cards]);
});
