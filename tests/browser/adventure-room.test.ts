/** The second adventure's first evening, played by its journal with the mouse. */
import { expect, test } from "vitest";
import { between, distance, distanceTo } from "../../src/rules/boarding/geometry.ts";
import { encloses } from "../../src/rules/decks/outline.ts";
import { cardsOf, click, close, dice, fullText, lastCard, openActor, openTool, systemOf, tableFor } from "./play.ts";

const [ILKA, BRAM, SHIP, SWARM] = ["Ilka Verne", "Bram Tessier", "Greater Déimos", "Skitter swarm"];
const VIEWPORT = { width: 1366, height: 768 };

/** The deck in view, in inches. */
const deckOf = (seat) =>
  seat.page.evaluate(() => {
    const { sceneX, sceneY, size } = canvas.dimensions;
    const at = (x, y) => ({ x: (x - sceneX) / size, y: (y - sceneY) / size });
    const { walls, flags } = canvas.scene.toObject();
    return {
      ...flags.deimos.deck.plan,
      seen: flags.deimos.exploration.seen,
      walls: walls
        .filter(({ door, ds }) => !door || ds === 2)
        .map(({ c }) => ({ a: at(c[0], c[1]), b: at(c[2], c[3]) })),
      tokens: Object.fromEntries(
        canvas.tokens.placeables.map(({ document, center }) => [document.name, at(center.x, center.y)]),
      ),
    };
  });

/** The bends of a shortest way into a room, whatever the deck maker has drawn. */
function routeTo({ walls, rooms, tokens }, name, room) {
  const isClear = (from, to) => {
    const steps = Math.ceil(4 * distance(from, to));
    const points = Array.from({ length: steps }, (_, step) => between(from, to, (step + 1) / steps));
    return points.every((point) => walls.every((wall) => distanceTo(wall, point) > 0.4));
  };
  const { outline } = rooms.find(({ id }) => id === room);
  const isFree = (point) => Object.values(tokens).every((token) => distance(token, point) > 1.6);
  const start = { x: Math.floor(tokens[name].x) + 0.5, y: Math.floor(tokens[name].y) + 0.5 };
  const ways = new Map([[`${start.x} ${start.y}`, [start]]]);
  for (const way of ways.values()) {
    const here = way.at(-1);
    if (encloses(outline, here) && isFree(here)) {
      const bends = [tokens[name]];
      while (bends.at(-1) !== here) bends.push(way.findLast((point) => isClear(bends.at(-1), point)));
      return bends.slice(1).map(({ x, y }) => ({ column: x - 0.5, row: y - 0.5 }));
    }
    for (const [east, south] of [
      [1, 0],
      [0, 1],
      [0, -1],
      [-1, 0],
    ]) {
      const next = { x: here.x + east, y: here.y + south };
      if (!ways.has(`${next.x} ${next.y}`) && isClear(here, next)) ways.set(`${next.x} ${next.y}`, [...way, next]);
    }
  }
  throw new Error(`${name} has no way to ${room}`);
}

const walk = async (seat, name, room) => seat.drag(name, routeTo(await deckOf(seat), name, room));
const isDrawn = (seat, name) =>
  seat.page.evaluate((name) => canvas.tokens.placeables.find(({ document }) => document.name === name).visible, name);

async function revealOnBoard(gm, name) {
  const board = await openTool(gm, "Crew");
  await board.locator(".threat", { hasText: name }).getByLabel("Revealed").check();
  await gm.settle();
  await close(gm, board);
}

async function sitAt(table, user) {
  const seat = await table.join(user);
  await seat.page.evaluate(() => (document.getElementById("tips").hidden = true));
  return seat;
}

async function bramFindsTheMess(gm, panel, bram) {
  expect((await deckOf(bram)).seen).toEqual(["pods"]);
  await click(gm, panel, `Give it to ${BRAM}`);
  expect((await systemOf(bram, BRAM)).goods).toMatchObject([{ name: "First-aid pouch", count: 1 }]);
  await bram.select(BRAM);
  await click(bram, bram.page.locator("#deimos-scanner"), /Motion scanner/);
  expect(await lastCard(bram).innerText()).toMatch(/\d blips?/);
  expect((await systemOf(bram, BRAM)).resources).toBe(2);

  await walk(bram, BRAM, "mess");
  await click(gm, panel, "Reveal the description");
  expect(await lastCard(bram).innerText()).toContain("The mess seated twelve");
  expect(await isDrawn(bram, SWARM)).toBe(false);
  await revealOnBoard(gm, SWARM);
  expect(await isDrawn(bram, SWARM)).toBe(true);
  // Forceful +3 makes 12 of each throw: a success with style, which fills 2 of the 4 segments.
  const sheet = await openActor(bram, BRAM);
  await click(bram, sheet, `${SWARM} 0/4`);
  await dice(gm, [6, 5, 4, 5, 4]);
  for (const filled of [2, 4]) {
    await click(bram, sheet, "Roll Forceful");
    await expect.poll(async () => (await systemOf(gm, SWARM)).clock.value).toBe(filled);
  }
  await click(gm, panel, `Stow it aboard ${SHIP}`);
  expect(await systemOf(bram, SHIP)).toMatchObject({ supplies: 6, goods: [{ name: "Ration crate", count: 2 }] });
  expect(await bram.notifications()).toEqual([]);
}

async function theShipShifts(gm, panel) {
  const before = await deckOf(gm);
  await dice(gm, [1_000_000, 7]);
  await click(gm, panel, /The ship shifts/);
  const after = await deckOf(gm);
  const roomsSeen = ({ rooms }) => rooms.filter(({ id }) => before.seen.includes(id));
  expect(after.walls).not.toEqual(before.walls);
  expect(roomsSeen(after)).toEqual(roomsSeen(before));
  expect(encloses(after.rooms.find(({ id }) => id === "garden").outline, after.tokens["Maud Ferrant"])).toBe(true);
}

async function ilkaReachesTheBridge(gm, panel, ilka) {
  await walk(ilka, ILKA, "bridge");
  await click(gm, panel, "Reveal the description");
  expect(await lastCard(ilka).innerText()).toContain("a hole where the star compass was");
  await revealOnBoard(gm, "Hestia");
  const sheet = await openActor(ilka, ILKA);
  await click(ilka, sheet, "Hestia 0/6");
  await dice(gm, [6, 5, 5, 5, 5, 5, 5]);
  for (let tries = 0; tries < 3; tries++) await click(ilka, sheet, "Roll Flashy");
  await expect.poll(() => fullText(lastCard(ilka))).toMatch(/Hestia.*overcome!/);
  await click(gm, await openTool(gm, "Crew"), "Minor milestone");
  expect(
    await lastCard(ilka)
      .getByRole("button", { name: `Pick for ${ILKA}` })
      .count(),
  ).toBe(1);
  expect([await gm.notifications(), await ilka.notifications()]).toEqual([[], []]);
}

test("two players play the second adventure's first evening", async () => {
  const table = await tableFor({ world: "room", viewport: VIEWPORT });
  // Each open tab slows the others, so the players take turns at the table.
  const [gm, bram] = [await sitAt(table, "gm"), await sitAt(table, "player4")];
  const panel = await openTool(gm, "Explore");
  await bramFindsTheMess(gm, panel, bram);
  await bram.close();
  await theShipShifts(gm, panel);
  await ilkaReachesTheBridge(gm, panel, await sitAt(table, "player1"));
});

test("the second adventure brings the characters that a world lacks, and importing it again leaves them be", async () => {
  const gm = await (await tableFor({ world: "adventure", version: 14, viewport: VIEWPORT })).join("gm");
  const offer = gm.page.locator("#deimos-adventure");
  const world = () =>
    gm.page.evaluate(() => ({
      actors: game.actors.size,
      wounds: canvas.scene.tokens.filter(({ actor }) => actor?.type === "crew").map(({ actor }) => actor.system.wounds),
    }));
  async function importIt(andThen = () => {}) {
    await click(gm, offer, "Import the second adventure");
    await andThen();
    await offer.waitFor({ state: "detached" });
    await close(gm, gm.page.locator(".application", { hasText: "never came out of its last jump" }));
  }
  await importIt();
  const first = await world();
  expect(first.wounds).toEqual([0, 0, 0, 0]);
  expect(await fullText(cardsOf(gm))).not.toContain("Foot of the shaft");
  await gm.page.evaluate(() =>
    game.actors
      .get("advPilot00000000")
      .update({ "system.wounds": 2 })
      .then(() => 1),
  );
  await click(gm, await gm.openTab("settings"), "Choose an adventure");
  await importIt(() => click(gm, gm.page.locator(".application.dialog"), "Yes"));
  expect(await world()).toEqual({ actors: first.actors, wounds: [2, 0, 0, 0] });
  expect((await deckOf(gm)).seen).toEqual(["pods"]);
});
