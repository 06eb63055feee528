/** What the tests of the game share: reading what is stored, and pressing what a user would press. */
import { onTestFinished } from "vitest";
import { unpackCard } from "../../src/documents/referee/packing.ts";
import { openTable } from "./table.ts";

/** A table that closes with the test, and fails it on any error in a page. `SHARP=1` is for looking at screenshots. */
export async function tableFor(address = {}) {
  const table = await openTable({ isSparing: !process.env.SHARP, ...address });
  onTestFinished(() => table.close());
  return table;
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

/** The latest message as it is stored. */
export const lastStored = (seat) => seat.page.evaluate(() => game.messages.contents.at(-1).toObject());

/** The latest card, with its commands, events and changes unpacked. */
export const lastCardData = async (seat) => unpackCard((await lastStored(seat)).system);

export const helmOf = (seat) => seat.page.locator("#deimos-helm");
export const cardsOf = (seat) => seat.page.locator(".deimos-card:visible");
export const lastCard = (seat) => cardsOf(seat).last();

/** Unfolds some cards, and gives all that they say. */
export async function fullText(cards) {
  const shut = cards.locator('.fold[aria-expanded="false"]');
  await shut.evaluateAll((toggles) => toggles.forEach((toggle) => toggle.click()));
  await shut.first().waitFor({ state: "detached" });
  await cards.locator(".fold:focus").evaluateAll((toggles) => toggles.forEach((toggle) => toggle.blur()));
  return (await cards.allInnerTexts()).join("\n");
}

export const lastWarning = async (seat) => (await seat.notifications()).at(-1);

/** Opens a station's tab on the helm: `pilot`, `guns` or `engineering`. */
export async function openStation(seat, station) {
  await helmOf(seat).locator(`[data-station="${station}"]`).click();
  await seat.settle();
  return helmOf(seat);
}

export async function stationsOnHelm(seat) {
  await helmOf(seat).waitFor();
  return helmOf(seat)
    .locator("[data-station]")
    .evaluateAll((tabs) => tabs.map(({ dataset }) => dataset.station));
}

/** Opens each tab of the helm in turn, and each page, turret and compartment under it, until the loop is left. */
export async function* pagesOfHelm(seat) {
  for (const station of await stationsOnHelm(seat)) {
    const openers = (await openStation(seat, station)).locator("[data-page], [data-subject]");
    yield station;
    for (const [index, opener] of (await openers.all()).entries()) {
      if (index > 0) await openStation(seat, station);
      // The middle of a compartment may hold one of its faults.
      await opener.click({ position: { x: 8, y: 6 } });
      await seat.settle();
      yield `${station}-${index + 1}`;
    }
  }
}

/** Looks through the helm's tabs, as a user would, for something that is not on the open one. */
export async function findOnHelm(seat, wanted) {
  await helmOf(seat).waitFor();
  if (await wanted.count()) return wanted;
  // A station's first page holds nearly everything, so those are tried before the others.
  for (const station of await stationsOnHelm(seat)) {
    await openStation(seat, station);
    if (await wanted.count()) return wanted;
  }
  const pages = pagesOfHelm(seat);
  while (!(await pages.next()).done) if (await wanted.count()) break;
  return wanted;
}

/** Clicks a button by its name, less the label that may follow it. A greyed one can be pressed too, to be told why. */
export async function click(seat, within, name, role = "button") {
  const whole =
    typeof name === "string" &&
    new RegExp(`^${name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s/g, "\\s")}( — .*)?$`);
  const button = within.getByRole(role, { name: whole || name }).first();
  if (String(within) === String(helmOf(seat))) await findOnHelm(seat, button);
  // Playwright's own scrolling fails if the window is drawn again meanwhile.
  await button.evaluate((element) => element.scrollIntoViewIfNeeded());
  await button.click({ force: (await button.getAttribute("aria-disabled")) === "true" });
  await seat.settle();
}

export async function type(seat, within, label, value) {
  await within.getByRole("textbox", { name: label, exact: true }).fill(value);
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

/** The spots that hold a marker on a token that this user can see, each with its picture's numeral and outline. */
export function markersOn(seat, name) {
  return seat.page.evaluate((name) => {
    const token = canvas.tokens.placeables.find(({ document }) => document.name === name);
    const { children, badges } = token.getChildByName("deimos-markers");
    const sprites = children.filter((sprite) => sprite.worldVisible);
    return Object.fromEntries(sprites.map(({ name }) => [name, `${badges[name].numeral} ${badges[name].path}`]));
  }, name);
}

/** Presses a tool of the Déimos controls, or else its button in the settings if it does not fit the scene. */
export async function pressTool({ page, openTab }, name) {
  await page.click('[data-control="deimos"]');
  const tool = page.locator(`[data-tool="deimos${name}"]`);
  if (await tool.isVisible()) return tool.click();
  const tab = await page.getAttribute('#sidebar-tabs [aria-pressed="true"]', "data-action");
  await (await openTab("settings")).locator(`[data-board="deimos${name}"]`).click();
  await openTab(tab);
}

/** Opens a tool's window. Its code may be loaded only then. */
export async function openTool(seat, name) {
  const windows = seat.page.locator(".deimos.application");
  const before = await windows.evaluateAll((all) => all.map(({ id }) => id));
  await pressTool(seat, name);
  const opened = seat.page.locator(`.deimos.application${before.map((id) => `:not([id="${id}"])`).join("")}`).first();
  const id = await opened.getAttribute("id");
  await seat.settle();
  return seat.page.locator(`[id="${id}"]`);
}

/** The uuid of a token of the scene, or else of an actor or an item. */
export function uuidOf(seat, name) {
  return seat.page.evaluate(
    (name) => [...canvas.scene.tokens, ...game.actors, ...game.items].find((each) => each.name === name).uuid,
    name,
  );
}

/** Gives commands as a macro would, to set a scene up. They must be accepted. */
export async function command(seat, gameName, ...commands) {
  const outcome = await seat.page.evaluate((given) => game.deimos.play(...given), [gameName, commands]);
  if (!outcome.done) throw new Error(`${JSON.stringify(commands)} was refused: ${JSON.stringify(outcome.refusals)}`);
  await seat.settle();
}

/** Opens a document's sheet, or that of a token's actor. */
export async function showSheet(seat, uuid) {
  const id = await seat.page.evaluate(async (uuid) => {
    const found = fromUuidSync(uuid);
    return (await (found instanceof TokenDocument ? found.actor : found).sheet.render({ force: true })).id;
  }, uuid);
  await seat.settle();
  return seat.page.locator(`[id="${id}"]`);
}

/** Selects one token and targets another, wherever the windows are. */
export async function aim(seat, attacker, target) {
  await seat.page.evaluate(
    (uuids) => {
      const [attacker, target] = uuids.map((uuid) => uuid && fromUuidSync(uuid).object);
      for (const token of [...game.user.targets]) token.setTarget(false);
      if (attacker) attacker.control({ releaseOthers: true });
      else canvas.tokens.releaseAll();
      if (target) target.setTarget(true);
    },
    [attacker, target],
  );
  await seat.settle();
}
