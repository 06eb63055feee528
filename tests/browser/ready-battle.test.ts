import { expect, test } from "vitest";
import { click, dice, endTurn, fullText, helmOf, lastCard, placeOf, systemOf, tableFor } from "./play.ts";

const [PHOBOS, MAGPIE] = ["SC Phobos", "Magpie"];

test("four players, each at their own station, take a smuggler whole", async () => {
  const table = await tableFor({ world: "prize", viewport: { width: 1366, height: 768 } });
  const gm = await table.join("gm");
  const crew = [];
  for (const user of ["player1", "player2", "player3", "player4"]) crew.push(await table.join(user));
  const [pilot, gunner, engineer, commander] = crew;
  const besideTarget = (seat) => seat.page.locator("#deimos-map .steps");
  async function lineUp() {
    await dice(gm, [100, 90]);
    await click(pilot, besideTarget(pilot), /^Line up/);
  }
  async function fireAtGunDeck() {
    await helmOf(gunner).locator('[data-field="calledShot"]').selectOption("guns");
    await gunner.settle();
    await click(gunner, besideTarget(gunner), /Rail cannon/);
  }
  async function give(seat, command) {
    await helmOf(seat).locator(`[data-command*='${command}']`).first().click();
    await seat.settle();
  }

  const { hull } = await systemOf(gm, MAGPIE);
  await dice(gm, [100, 99, 1]);
  await click(gm, await gm.openTab("combat"), "Begin");
  await expect.poll(() => commander.page.innerText(".deimos-objectives-strip")).toMatch(/Disable Magpie/);
  for (const seat of [pilot, commander]) await seat.select(MAGPIE);
  // The helm can hide an enemy, so it also targets one without the map.
  await click(gunner, helmOf(gunner), "Next enemy");

  // The rock hides the smuggler until the pilot climbs.
  expect(await helmOf(gunner).innerText()).toContain("Behind the asteroid: climb 1");
  await dice(gm, [100, 90]);
  await click(pilot, helmOf(pilot), "Climb 1 level");
  expect((await placeOf(gunner, PHOBOS)).elevation).toBeGreaterThan(0);
  await lineUp();

  await dice(gm, [100, 90]);
  await click(commander, besideTarget(commander), /^Scan/);
  await dice(gm, [100, 90, 1], [10, 10, 10, 10], [6, 1]);
  await click(gunner, besideTarget(gunner), /Ion cannon/);
  expect((await systemOf(gm, MAGPIE)).shield.value).toBe(0);
  // A 5 on the d12 wrecks one of the gun deck's two weapons.
  await dice(gm, [100, 90, 1], [10, ...Array(5).fill(5)], [12, 5]);
  await fireAtGunDeck();
  expect(await fullText(lastCard(gm))).toMatch(/Gun deck[^]*destroyed/);
  await endTurn(pilot);
  await endTurn(gm);

  await lineUp();
  await dice(gm, [100, 90]);
  await give(commander, '"station":"gun"');
  await click(engineer, helmOf(engineer), /Rail cannon/);
  expect((await systemOf(gm, PHOBOS)).turn).toMatchObject({ encouraged: ["gun"], diverted: ["weapon"] });
  // The first die would miss, but the gunner is encouraged.
  await dice(gm, [100, 1, 90, 1], [10, ...Array(7).fill(5)], [12, 5]);
  await fireAtGunDeck();

  const verdictOf = (seat) => seat.page.innerText(".deimos-objectives-strip .verdict");
  for (const seat of [gm, ...crew]) await expect.poll(() => verdictOf(seat)).toContain("The patrol");
  expect((await systemOf(gm, MAGPIE)).hull).toEqual(hull);
  expect(await fullText(lastCard(commander))).toMatch(/Gun deck[^]*The patrol/);

  await click(gm, lastCard(gm), "Undo");
  await commander.reload();
  await expect.poll(() => commander.page.innerText(".deimos-objectives-strip")).toMatch(/Disable Magpie/);
  expect(await commander.page.locator(".deimos-objectives-strip .verdict").count()).toBe(0);
});
