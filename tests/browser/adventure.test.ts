/** The first adventure, played by its journal: each step with the mouse, from the seat that the journal names. */
import { expect, test } from "vitest";
import {
  arrange,
  cardsOf,
  click,
  close,
  fullText,
  helmOf,
  lastCard,
  openActor,
  openTool,
  placeOf,
  stationsOnHelm,
  systemOf,
  tableFor,
} from "./play.ts";

const [ILKA, OSEI, NOUR, BRAM] = ["Ilka Verne", "Osei Marchal", "Nour Castel", "Bram Tessier"];
const [DEIMOS, REMORA] = ["SC Déimos", "Remora"];
const [FROST, LEECH] = ["The stasis bay is freezing over", "The leech on the drive"];

const linksOf = (seat) => seat.page.locator("#deimos-campaign");
const offerOf = (seat) => seat.page.locator("#deimos-adventure");
const ordersOf = (seat) => seat.page.locator("#deimos-squad");
const dialogOf = (seat) => seat.page.locator(".application.dialog");
const sceneOf = (seat) => seat.page.evaluate(() => canvas.scene?.name);
const chatOf = (seat) => fullText(cardsOf(seat));
const undo = (gm) => click(gm, gm.page.locator(".deimos-card.applied:visible").last(), "Undo");
const storedOf = (seat, name) =>
  seat.page.evaluate((name) => game.actors.find((actor) => actor.name === name).toObject(), name);

/**
 * Loads the GM's dice, in place of any that are left: `[100, 90, 10]` is a d100 that shows 90, then 10. The dice after
 * those fall in the lowest third of their faces, which fails most tests.
 */
function loadDice(gm, ...throws) {
  return gm.page.evaluate((throws) => {
    const queue = throws.flatMap(([sides, ...faces]) => faces.map((face) => (face - 0.5) / sides));
    let thrown = 0;
    CONFIG.Dice.randomUniform = () => queue.shift() ?? ((++thrown * 0.618) % 1) / 3;
  }, throws);
}

/** For a squad's handful of dice, whatever their number. */
const allShowing = (face) => [6, ...Array(200).fill(face)];

/** Boarding first loads its code, which `settle` does not wait for. */
async function arrival(seat, scene) {
  await expect
    .poll(async () => [await sceneOf(seat), ...(await seat.notifications())], { timeout: 30_000 })
    .toEqual([scene]);
  await seat.settle();
}

async function activate(gm, name) {
  await click(gm, (await gm.openTab("scenes")).locator("li", { hasText: name }), "Show to everyone");
}

/** Player 1 takes Ilka and Bram, and player 2 Osei and Nour. */
async function beforeYouStart({ gm, one }) {
  expect(await offerOf(one).count()).toBe(0);
  await click(gm, offerOf(gm), "Import the adventure");
  await close(gm, gm.page.locator(".application", { hasText: "Wreckers have planted a leech" }));
  const actors = await gm.openTab("actors");
  for (const [name, player] of Object.entries({ [ILKA]: 1, [BRAM]: 1, [OSEI]: 2, [NOUR]: 2 })) {
    await click(gm, actors.locator("li", { hasText: name }), "Ownership");
    await dialogOf(gm).getByLabel("Everyone").selectOption("Observer");
    await dialogOf(gm).getByLabel(`Player ${player}`).selectOption("Owner");
    await click(gm, dialogOf(gm), "Confirm");
  }
  expect(await sceneOf(one)).toBe("1. The waking");
}

async function theWaking({ gm, one, two }) {
  // Nour restarts the heaters with style, then with a success, and Bram forces the last pod at a cost.
  const nour = await openActor(two, NOUR);
  expect(await nour.innerText()).not.toContain(LEECH);
  await click(two, nour, `${FROST} 0/4`);
  await click(two, nour, "Resource +2");
  await loadDice(gm, [6, 4, 3, 4, 3, 2, 2]);
  await click(two, nour, "Roll Clever");
  await click(two, lastCard(two), `+1 for ${BRAM}`);
  await click(two, nour, "Roll Clever");
  const bram = await openActor(one, BRAM);
  await click(one, bram, `${FROST} 3/4`);
  await click(one, bram, "Roll Forceful");
  expect(await fullText(lastCard(two))).toMatch(/Ally’s style \+1\s+8\s+Success, at a cost[^]*overcome!/);
  await click(gm, lastCard(gm), "Harm 1 (threat)");

  const board = await openTool(gm, "Crew");
  await board.getByLabel("Revealed").last().check();
  await close(gm, board);
  await click(two, nour, "Companions", "tab");
  await click(two, nour, BRAM);
  await click(two, nour, `${LEECH} 0/6`);
  for (let tries = 0; tries < 3; tries++) {
    await click(two, nour, "Cooperate");
    await loadDice(gm, [6, 5, 4, 3, 4]);
    await click(two, lastCard(two), "Clever +3");
    await click(one, cardsOf(one).filter({ hasText: "Cooperation" }).last(), "Forceful +3");
  }
  expect(await chatOf(one)).toContain(`${LEECH}: ●●●●●● overcome!`);
  await click(two, nour, `Heal ${BRAM}`);
  expect([(await systemOf(gm, BRAM)).wounds, (await systemOf(gm, NOUR)).resources]).toEqual([0, 1]);
  await close(two, nour);
  await close(one, bram);
}

async function thePursuer({ gm, one, two }) {
  await activate(gm, "2. The pursuer");
  await loadDice(gm, [100, 90, 10]);
  await click(gm, await gm.openTab("combat"), "Begin");

  // Each player has their own stations alone. Ilka flies at 20 + 10 × Quick 3, and Osei aims at 20 + 10 × Careful 3.
  for (const seat of [one, two]) await seat.select(DEIMOS);
  expect([await stationsOnHelm(one), await stationsOnHelm(two)]).toEqual([
    ["pilot", "command"],
    ["guns", "engineering"],
  ]);
  await click(one, helmOf(one), /^Slow/);
  await one.drag(DEIMOS, { column: 14, row: 9 });
  expect(await fullText(lastCard(one))).toContain(`${ILKA} +50`);
  await two.target(REMORA);
  await click(two, helmOf(two), /^Osei Marchal: a resource/);
  await loadDice(gm, [100, 60, 10], [10, 10, 10, 5, 5], [100, 60, 10], [10, 5, 5, 5, 5, 5], [6, 1]);
  await click(two, helmOf(two), "Fire Pulse turret");
  expect(await fullText(lastCard(two))).toMatch(/Osei Marchal \+50[^]*Resource \+20/);
  await click(two, helmOf(two), "Fire Rail cannon");
  expect(await systemOf(gm, REMORA)).toMatchObject({ shield: { value: 0 }, armour: { value: 15 } });
  await click(two, helmOf(two), "End turn");

  // The Remora closes, and its shot sets the cockpit on fire.
  await gm.select(REMORA);
  await gm.drag(REMORA, { column: 18, row: 10 });
  await gm.target(DEIMOS);
  await loadDice(gm, [100, 90, 10], [10, 7, 7, 7, 7, 7], [6, 6], [5, 1], [12, 8]);
  await click(gm, helmOf(gm), "Fire Rail cannon");
  await click(gm, helmOf(gm), "End turn");

  // Nour puts it out. Osei breaches the Remora's engine room: with 54 of 100 points lost, its marker is 3.
  await loadDice(gm, [100, 90, 90]);
  await one.target(REMORA);
  await click(one, helmOf(one), /^Jam/);
  expect(await fullText(lastCard(two))).toContain(`${BRAM} +40`);
  await click(two, helmOf(two), /^Repair: Fire/);
  expect((await systemOf(gm, DEIMOS)).effects).toEqual([]);
  await loadDice(gm, [100, 90, 10], [10, 10, 10, 10, 4], [6, 6], [5, 5], [12, 10], [2, 2]);
  await click(two, helmOf(two), "Fire Pulse turret");
  expect(await systemOf(gm, REMORA)).toMatchObject({ hull: { value: 46 }, effects: [{ kind: "breach" }] });
  await one.drag(DEIMOS, { column: 17, row: 9 });
  expect(await placeOf(gm, DEIMOS)).toMatchObject({ column: 17, row: 9 });
  await click(one, helmOf(one), "End turn");
  await click(gm, helmOf(gm), /^Stopped/);

  await click(gm, await gm.openTab("combat"), "End the fight");
  await click(gm, dialogOf(gm), "Yes");
  await click(gm, await openTool(gm, "Campaign"), `Board ${REMORA}`);
  await arrival(one, "3. Aboard the Remora");
  // Marker 3 costs two tenths of the 15 defenders who are not the commander.
  expect(await fullText(lastCard(gm))).toMatch(/boarders may deploy there: Engine room[^]*3 defenders fell/);
  await close(gm, linksOf(gm));
}

async function aboardTheRemora({ gm, one, two }) {
  const mission = await openTool(gm, "Mission");
  await click(gm, mission, "Deploy");
  await close(gm, mission);
  // The boarders come in by the breach. The generator's units 1 and 3 are at 28, 19 and 28, 25.
  await two.drag("Torch squad", { column: 32, row: 24 });
  await one.drag("Lance squad", { column: 31, row: 20 });
  await openTool(gm, "Mission");
  await click(gm, mission, "Start the mission");
  await close(gm, mission);
  await arrange(gm, "Captain Sarrazin", { column: 37, row: 20 });

  await loadDice(gm, [6, 2, 2]);
  await click(one, await openTool(one, "Campaign"), /^Bram Tessier urges.*Forceful/);
  expect(await fullText(lastCard(two))).toContain("Lance squad: missed shots are rerolled this turn.");
  await close(one, linksOf(one));
  await one.drag("Lance squad", { column: 32, row: 20 });
  await click(one, ordersOf(one), "End movement");
  // On threes, the fusion gun hits and wounds, and Sarrazin fails his save of 4+. That starts the countdown.
  await loadDice(gm, allShowing(3));
  await click(one, ordersOf(one).getByRole("group", { name: "Captain Sarrazin" }), /^Fire/);
  expect(await (await two.openTab("combat")).innerText()).toMatch(/Turn 1 of 6[^]*more than half of the generators/);
  await close(gm, linksOf(gm));
  await click(one, ordersOf(one), "End shooting");
  await click(one, ordersOf(one), "End the turn");

  await arrange(gm, "Engine guard", { column: 37, row: 22 });
  await gm.select("Engine guard");
  await click(gm, ordersOf(gm), "End movement");
  await loadDice(gm, allShowing(2));
  await click(gm, ordersOf(gm).getByRole("group", { name: "Lance squad" }), /^Fire/);
  await click(gm, ordersOf(gm), "End shooting");
  await click(gm, ordersOf(gm), "End the turn");

  await one.select("Lance squad");
  await click(one, ordersOf(one), "End movement");
  await click(one, ordersOf(one), "End shooting");
  await loadDice(gm, allShowing(6));
  await click(one, ordersOf(one).getByRole("group", { name: "Generator 1" }), /^Charge(?!, and)/);
  await two.select("Torch squad");
  await click(two, ordersOf(two).getByRole("group", { name: "Generator 3" }), /^Charge(?!, and)/);
  await openTool(gm, "Mission");
  await click(gm, mission, "End the mission");
  expect(await fullText(lastCard(two))).toContain("The attacker wins");
  await close(gm, mission);

  const accept = (title, button) => click(gm, linksOf(gm).getByRole("group", { name: title }), button);
  const generator = async () => (await storedOf(gm, REMORA)).items.find(({ name }) => name === "Generator").system;
  await accept("The boarders have won", `Apply to ${REMORA}`);
  await undo(gm);
  expect((await generator()).condition).toBe("working");
  await accept("The boarders have won", `Apply to ${REMORA}`);
  expect((await generator()).condition).toBe("destroyed");
  await accept("News of the victory", "Landing party");
  await loadDice(gm, [10, 1]);
  await accept("commander is dead", "Scrap gangs");
  expect((await systemOf(gm, "Scrap gangs")).routed).toBe(true);
  await close(gm, linksOf(gm));
}

async function theLandingGround({ gm, one, two }) {
  const battleOf = (seat) => seat.page.locator("#deimos-battle");
  const unitOf = (seat, name) => battleOf(seat).getByRole("article", { name });
  await activate(gm, "4. The landing ground");
  await click(gm, await openTool(gm, "Battle"), "New battle");
  await battleOf(gm).getByLabel("Last turn (0 for none)").fill("4");
  await gm.page.keyboard.press("Tab");
  await gm.settle();
  await battleOf(gm).getByLabel("Wins by lasting").selectOption("blue");
  // Selecting a unit is all that a player has to know.
  await one.select("Landing party");
  await battleOf(one).waitFor();
  await openTool(two, "Battle");
  expect(await unitOf(one, "Scrap gangs").count()).toBe(0);
  expect(await unitOf(one, "Landing party").innerText()).toContain("+2 on its next Offensive");

  await unitOf(two, "Landing party").getByText(`Hero’s move: ${NOUR}`).click();
  await loadDice(gm, [6, 3, 4]);
  await click(two, unitOf(two, "Landing party"), /^Clever/);
  expect(await unitOf(one, "Landing party").innerText()).toContain("Hero: +2 this turn");
  await click(one, unitOf(one, "Landing party"), /^Offensive against Wreckers/);
  await click(two, unitOf(two, "Cinder Flat settlers"), /^Ranged attack on Wreckers/);
  await click(gm, unitOf(gm, "Wreckers’ outriders"), /^Offensive against Cinder/);
  for (const turn of [1, 2, 3, 4]) {
    expect(await battleOf(one).innerText()).toContain(`Turn ${turn} of 4`);
    await click(gm, battleOf(gm), "Lock the orders");
    await click(gm, battleOf(gm), "Resolve the whole turn");
  }

  expect(await chatOf(one)).toMatch(/Blue.* has lasted to the end of turn 4, and wins/);
  for (const seat of [gm, one, two]) await close(seat, battleOf(seat));
}

async function afterwards({ gm, two }) {
  await click(gm, await openTool(gm, "Crew"), "Major milestone");
  // Nour's sheet was left on Companions.
  await click(two, lastCard(two), `Pick for ${NOUR}`);
  await click(two, two.page.locator(".deimos.sheet"), "Take these");
  expect(await systemOf(gm, NOUR)).toMatchObject({ resources: 2, milestones: [], approaches: { flashy: 3 } });
}

const CHAPTERS = [beforeYouStart, theWaking, thePursuer, aboardTheRemora, theLandingGround, afterwards];

test("a GM and two players play the first adventure by its journal", { timeout: 900_000 }, async () => {
  const table = await tableFor({ world: "adventure", viewport: { width: 1366, height: 768 } });
  const seats = { gm: await table.join("gm"), one: await table.join("player1"), two: await table.join("player2") };
  for (const chapter of CHAPTERS) await chapter(seats);
  // The only warning of the evening tells the GM why the gangs are left out of the battle.
  const warnings = await Promise.all(Object.values(seats).map((seat) => seat.notifications()));
  expect(warnings).toEqual([[expect.stringMatching(/^Scrap gangs.*routed/)], [], []]);
});

const defendersOf = (gm) =>
  gm.page.evaluate(() => {
    const models = canvas.scene.tokens.contents
      .map(({ actor }) => actor.toObject().system)
      .flatMap(({ side, models }) => (side === "defender" ? models : []));
    return models.reduce((sum, { count }) => sum + count, 0);
  });

test("a world in play is not offered the adventure, and any ship there is boarded on a new deck and robbed", async () => {
  const table = await tableFor({ world: "crew", version: 14 });
  const gm = await table.join("gm");
  expect(await offerOf(gm).count()).toBe(0);
  await gm.page.evaluate(() => (document.getElementById("tips").hidden = true));
  await arrange(gm, "Raider", { column: 13, row: 10 });
  await openTool(gm, "Campaign");
  await click(gm, linksOf(gm), "Board Raider");
  await click(gm, linksOf(gm), "Board with these");
  await arrival(gm, "Aboard Raider");
  expect(await defendersOf(gm)).toBe(26);
  await linksOf(gm).getByLabel("Bram Tessier").selectOption({ label: "Lance squad" });
  await gm.settle();
  expect(await fullText(lastCard(gm))).toContain("Bram Tessier leads Lance squad");

  const mission = { stage: "over", objective: "recovery", verdict: "attacker" };
  await gm.page.evaluate((mission) => canvas.scene.update({ flags: { deimos: { mission } } }).then(() => 1), mission);
  const radios = async () =>
    (await storedOf(gm, "SC Déimos")).items.filter(({ name }) => name === "Long-range radio").length;
  await click(gm, linksOf(gm), "Long-range radio");
  expect(await radios()).toBe(2);
  await undo(gm);
  expect(await radios()).toBe(1);

  await click(gm, await gm.openTab("settings"), "Choose an adventure");
  expect(await offerOf(gm).innerText()).toContain("A Long Way Down");
});

async function importBattle(gm, name) {
  const pack = (await gm.openTab("packs")).locator('[data-pack="deimos.battles-en"]');
  if ((await pack.getAttribute("open")) === null) await pack.locator("summary").click();
  await click(gm, pack.locator("li", { hasText: name }), /^Import/);
}

test("ready battles share the four characters, and importing one again resets nothing but itself", async () => {
  const table = await tableFor({ world: "empty", viewport: { width: 1366, height: 768 } });
  const gm = await table.join("gm");
  const crew = () => gm.page.evaluate(() => game.actors.filter(({ type }) => type === "crew").map(({ name }) => name));
  const harm = (name, system) =>
    gm.page.evaluate(
      ([name, system]) =>
        game.actors
          .find((actor) => actor.name === name)
          .update({ system })
          .then(() => 1),
      [name, system],
    );
  await importBattle(gm, "The Siege");
  await expect.poll(crew, { timeout: 30_000 }).toEqual([ILKA, OSEI, NOUR, BRAM]);
  await importBattle(gm, "The Relay");
  await harm(ILKA, { wounds: 1 });
  for (const ship of ["SC Alala", "SC Enyo"]) await harm(ship, { hull: { value: 5 } });
  await importBattle(gm, "The Siege");
  await click(gm, dialogOf(gm), "Yes");
  expect(await crew()).toEqual([ILKA, OSEI, NOUR, BRAM]);
  const [ilka, alala, enyo] = await Promise.all([ILKA, "SC Alala", "SC Enyo"].map((name) => storedOf(gm, name)));
  expect([ilka.system.wounds, alala.system.hull.value, enyo.system.hull.value]).toEqual([1, alala.system.hull.max, 5]);

  await activate(gm, "The Siege");
  await click(gm, await gm.openTab("combat"), "Begin");
  expect((await systemOf(gm, "Hornets")).turn.standing).toBe("waiting");
  const player = await table.join("player1");
  await player.select("SC Alala");
  expect(await stationsOnHelm(player)).toEqual(["pilot", "guns", "engineering", "command"]);
});
