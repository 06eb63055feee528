import { expect, test } from "vitest";
import { aim, arrange, close, helmOf, openTool, placeOf, showSheet, tableFor, uuidOf } from "./play.ts";

const LAPTOP = { width: 1366, height: 768 };
const FURNITURE =
  "#top-bar, #scene-controls button, #scene-navigation, #players, #hotbar, #sidebar-tabs button, #sidebar-content, #chat-message";

/** What a window lies over, among the selected and targeted tokens, the table's controls and the other windows. */
function hiddenBy(window, furniture = FURNITURE) {
  return window.evaluate((element, furniture) => {
    const own = element.getBoundingClientRect();
    const tokens = [...canvas.tokens.controlled, ...game.user.targets].map(({ document: { name, x, y }, w, h }) => {
      const [from, to] = [
        { x, y },
        { x: x + w, y: y + h },
      ].map((point) => canvas.clientCoordinatesFromCanvas(point));
      return [name, { left: from.x, top: from.y, right: to.x, bottom: to.y }];
    });
    const others = [...document.querySelectorAll(`${furniture}, .application`)]
      .filter((other) => other !== element)
      .map((other) => [other.closest("[id]").id, other.getBoundingClientRect()]);
    const isUnder = ({ left, top, right, bottom }) =>
      left < own.right && own.left < right && top < own.bottom && own.top < bottom;
    return [...new Set([...tokens, ...others].filter(([, box]) => isUnder(box)).map(([name]) => name))];
  }, furniture);
}

test("no window opens over the ship, its target, the helm or the controls", async () => {
  const table = await tableFor({ viewport: { width: 1920, height: 1080 } });
  const gm = await table.join("gm");
  const ship = await uuidOf(gm, "SC Déimos");
  await aim(gm, ship, await uuidOf(gm, "Raider"));
  const hidden = { helm: await hiddenBy(helmOf(gm), `${FURNITURE}, .deimos-map-controls`) };
  const tools = ["Ground", "Campaign", "Crew", "Autopilot", "Simulator", "Replay", "Battle", "Mission"];
  for (const name of [...tools, "sheet"]) {
    const window = await (name === "sheet" ? showSheet(gm, ship) : openTool(gm, name));
    hidden[name] = await hiddenBy(window);
    await close(gm, window);
  }
  expect(hidden).toEqual(Object.fromEntries(["helm", ...tools, "sheet"].map((name) => [name, []])));
});

test("the helm makes way for a target, until its user moves it; tokens are dragged under the Déimos controls", async () => {
  const table = await tableFor({ viewport: LAPTOP, version: 14 });
  const gm = await table.join("gm");
  const helm = helmOf(gm);
  await gm.page.click('[data-control="notes"]');
  await gm.page.click('[data-control="deimos"]');
  await arrange(gm, "SC Déimos", { column: 12, row: 6 });
  await gm.select("SC Déimos");
  const [home, hotbar] = [await helm.boundingBox(), await gm.page.locator("#hotbar").boundingBox()];
  expect(hotbar.y - home.y - home.height).toBeCloseTo(8, -0.5);
  await gm.drag("SC Déimos", { column: 14, row: 6 });
  expect(await placeOf(gm, "SC Déimos")).toMatchObject({ column: 14, row: 6 });
  expect(await gm.page.getAttribute('[data-control="deimos"]', "aria-pressed")).toBe("true");

  const [ship, raider] = [await uuidOf(gm, "SC Déimos"), await uuidOf(gm, "Raider")];
  await arrange(gm, "Raider", { column: 20, row: 16 });
  await aim(gm, ship, raider);
  expect((await helm.boundingBox()).y).not.toBe(home.y);
  expect(await hiddenBy(helm)).toEqual([]);

  await helm.locator(".window-title").hover();
  await gm.page.mouse.down();
  await gm.page.mouse.move(500, 200);
  await gm.page.mouse.up();
  const { x, y } = await helm.boundingBox();
  await aim(gm, undefined, undefined);
  await aim(gm, ship, raider);
  expect(await helm.boundingBox()).toMatchObject({ x: expect.closeTo(x, -0.5), y: expect.closeTo(y, -0.5) });
});

test("on a laptop, an open sheet makes way for the helm", async () => {
  const table = await tableFor({ viewport: LAPTOP });
  const gm = await table.join("gm");
  await aim(gm);
  const ship = await uuidOf(gm, "SC Déimos");
  const sheet = await showSheet(gm, ship);
  await aim(gm, ship);
  expect(await hiddenBy(helmOf(gm))).toEqual([]);
  expect(await hiddenBy(sheet)).toEqual([]);
});

test("neither the helm nor the markers' legend covers a token's HUD", async () => {
  const gm = await (await tableFor()).join("gm");
  await arrange(gm, "SC Déimos", { column: 16, row: 11 });
  await gm.select("SC Déimos");
  const hud = await gm.openHud("SC Déimos");
  await hud.locator(".deimos-marker-setter").waitFor();
  await expect.poll(() => hiddenBy(helmOf(gm), `${FURNITURE}, #token-hud > *`)).toEqual([]);
  await gm.page.keyboard.press("i");
  await gm.settle();
  expect(await gm.page.innerText("#deimos-legend")).toBe("");
  await gm.page.keyboard.press("Escape");
  await gm.hover({ column: 12, row: 5 });
  await gm.hover("SC Déimos");
  await expect.poll(() => gm.page.innerText("#deimos-legend")).toContain("Altitude");
});

test.each([
  ["mass", "Battle", "Colony Guard", "Rebel Militia", ["New battle"]],
  ["boarding", "Mission", "Pathfinders", "Watch patrol", ["Deploy", "Start the mission"]],
])("on a laptop, the %s board leaves most of the map in view", async (world, tool, own, foe, steps) => {
  const table = await tableFor({ viewport: LAPTOP, world });
  const gm = await table.join("gm");
  await aim(gm, await uuidOf(gm, own), await uuidOf(gm, foe));
  const board = await openTool(gm, tool);
  for (const name of steps) {
    await board.getByRole("button", { name }).click();
    await gm.settle();
  }
  await expect.poll(() => hiddenBy(board)).toEqual([]);
  const { width, height } = await board.boundingBox();
  expect((width * height) / (LAPTOP.width * LAPTOP.height)).toBeLessThan(0.25);
  if (world === "boarding") return expect(await hiddenBy(gm.page.locator("#deimos-squad"))).toEqual([]);
  // Hovering fails on a token that is under anything.
  for (const unit of [own, foe, "Ridge Company", "Dust Cavalry"]) await gm.hover(unit);
});

test("with no scene, the boards open from the sidebar", async () => {
  const table = await tableFor({ world: "empty" });
  const gm = await table.join("gm");
  await gm.page.evaluate(() => canvas.scene.delete().then(() => true));
  await gm.settle();
  const buttons = await gm.page.locator("#combat [data-board]").all();
  expect(buttons).toHaveLength(8);
  for (const button of buttons) {
    await button.click();
    await close(gm, gm.page.locator(".deimos.application"));
  }
  expect(await gm.notifications()).toEqual([]);
});
