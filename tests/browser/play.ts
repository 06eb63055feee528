/** What the tests of the game share: reading what is stored, and pressing what a user would press. */
import { onTestFinished } from "vitest";
import { openTable } from "./table.ts";

/** A table that closes with the test, and fails it on any error in a page. */
export async function tableFor(address = {}) {
  const table = await openTable(address);
  onTestFinished(() => table.close());
  return { ...table, join: (...seat) => table.join(...seat).then(paintCoarsely) };
}

/** Painting in software takes most of a test's time, and these tests read no pixel. */
async function paintCoarsely(seat) {
  await seat.page.evaluate(() => {
    const { renderer } = canvas.app;
    renderer.resolution = 0.125;
    renderer.resize(renderer.screen.width, renderer.screen.height);
  });
  return seat;
}

/** The saved system data of a token's actor, or of an actor with no token. */
export function systemOf(seat, name) {
  return seat.page.evaluate((name) => {
    const actor =
      canvas.scene.tokens.find((token) => token.name === name)?.actor ??
      game.actors.find((actor) => actor.name === name);
    return actor.toObject().system;
  }, name);
}

/** A token's saved square, rotation and elevation. */
export function placeOf(seat, name) {
  return seat.page.evaluate((name) => {
    const { x, y, rotation, elevation } = canvas.scene.tokens.find((token) => token.name === name)._source;
    const { sceneX, sceneY, size } = canvas.dimensions;
    return { column: (x - sceneX) / size, row: (y - sceneY) / size, rotation, elevation };
  }, name);
}

/** Sets a scene up, as the GM could by hand. */
export async function arrange(gm, name, { system, ...place }) {
  await gm.page.evaluate(
    async ([name, system, { column, row, ...rest }]) => {
      const token = canvas.scene.tokens.find((each) => each.name === name);
      const { sceneX, sceneY, size } = canvas.dimensions;
      const square = column === undefined ? {} : { x: sceneX + column * size, y: sceneY + row * size };
      if (token) await token.update({ ...square, ...rest }, { deimosRefereed: true, animate: false });
      if (system) await (token?.actor ?? game.actors.find((actor) => actor.name === name)).update({ system });
    },
    [name, system, place],
  );
  await gm.settle();
}

/** Queues faces in the referee's tab: `dice(gm, [100, 90, 20], [10, 4, 4])`. */
export function dice(referee, ...throws) {
  return referee.page.evaluate((throws) => throws.forEach((faces) => previewTable.queueFaces(...faces)), throws);
}

export const helmOf = (seat) => seat.page.locator("#deimos-helm");
export const cardsOf = (seat) => seat.page.locator(".deimos-card:visible");
export const lastCard = (seat) => cardsOf(seat).last();
export const sheetOf = (seat) => seat.page.locator(".deimos.sheet").last();
export const lastWarning = async (seat) => (await seat.notifications()).at(-1);

/** Clicks a button by its name. A greyed one can be pressed too, to be told why. */
export async function click(seat, within, name, role = "button") {
  const button = within.getByRole(role, { name, exact: typeof name === "string" }).first();
  await button.scrollIntoViewIfNeeded();
  await button.click({ force: (await button.getAttribute("aria-disabled")) === "true" });
  await seat.settle();
}

export async function type(seat, within, label, value) {
  await within.getByLabel(label, { exact: true }).fill(value);
  await seat.page.keyboard.press("Tab");
  await seat.settle();
}

export async function endTurn(seat) {
  await click(seat, await seat.openTab("combat"), "End turn");
}

export async function openActor(seat, name) {
  await (await seat.openTab("actors")).getByText(name, { exact: true }).click();
  await seat.settle();
  return seat.page.locator(".deimos.sheet", { has: seat.page.locator(".window-title", { hasText: name }) });
}

export async function close(seat, window) {
  await window.locator('[data-action="close"]').click();
  await seat.settle();
}

/** The spots that hold a marker on a token that this user can see, each with its place in the markers' texture. */
export function markersOn(seat, name) {
  return seat.page.evaluate((name) => {
    const token = canvas.tokens.placeables.find(({ document }) => document.name === name);
    const sprites = token.getChildByName("deimos-markers").children.filter((sprite) => sprite.worldVisible);
    return Object.fromEntries(sprites.map(({ name, texture }) => [name, `${texture.frame.x},${texture.frame.y}`]));
  }, name);
}
