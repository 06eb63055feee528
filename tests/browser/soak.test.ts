/** The four real games under trouble. The simulation in tests/referee does the same at length, with a toy game. */
import { expect, onTestFinished, test } from "vitest";
import { unpackCard } from "../../src/documents/referee/packing.ts";
import { seededDice } from "../../src/rules/core/dice.ts";
import { expectChain, expectHonestAnswers, expectPursesToAddUp, expectValid, wasPlayed } from "./soak-oracle.ts";
import { giveOrder } from "./soak-orders.ts";
import { cardsHeld, documentsHeld, furnish } from "./soak-world.ts";
import { openTable } from "./table.ts";

const SEED = Number(process.env.SOAK_SEED ?? 1);
const ROUNDS = 45;
const USERS = ["gm", "assistant", "player1"];

/** A long wait fails nothing by itself: only the outcome is judged. */
const PATIENCE = { timeout: 200_000, polling: 50 };

/** Runs in the page. Painting is the preview's cost, not the system's, so there is next to none. */
function beCheap(seed) {
  previewTable.seedDice(seed);
  for (const ticker of [canvas.app.ticker, PIXI.Ticker.system]) ticker.stop();
  document.body.style.display = "none";
  globalThis.firstEvents = new Map();
  Hooks.on("deimos.command", ({ card, events }) => firstEvents.set(card, events[0]));
}

test("three users give orders at once through failed and late writes and handovers, and none is lost or doubled", async () => {
  const table = await openTable({ world: "boarding", viewport: { width: 800, height: 600 }, isRestless: true });
  onTestFinished(() => table.close());
  const dice = seededDice(SEED);
  const seats = new Map();
  const orders = [];
  const run = (user, work, argument) => seats.get(user).page.evaluate(work, argument);
  const read = async (user, reader) => JSON.parse(await run(user, reader));

  async function join(user) {
    seats.set(user, await table.join(user));
    await run(user, beCheap, dice(1e6));
  }

  async function rest() {
    const isAtRest = () => !game.messages.some(({ system }) => system.status === "applying");
    for (const user of seats.keys()) await run(user, () => previewTable.renderFrame());
    await table.settle();
    await seats.get("gm").page.waitForFunction(isAtRest, null, PATIENCE);
    await table.settle();
  }

  /** No tab closes while it is being dealt an order, so every order is accounted for. */
  async function give(user) {
    const order = { tab: seats.get(user) };
    const step = { serial: orders.push(order), draws: Array.from({ length: 16 }, () => (dice(1000) - 1) / 1000) };
    Object.assign(order, await run(user, giveOrder, step));
  }

  /** The GM's tab closes on a gift that is written on one purse only, and the assistant takes over. */
  async function gmDropsOut() {
    await rest();
    await run("gm", () => {
      previewTable.hangWrite(3);
      void game.deimos.play("crew", {
        type: "give",
        character: "Actor.heroA00000000000",
        to: "Actor.heroB00000000000",
      });
    });
    await seats.get("gm").page.waitForFunction(() => previewTable.brokenWrites().hanging > 0, null, PATIENCE);
    await seats.get("gm").close();
    seats.delete("gm");
  }

  const troubles = {
    10: () => run("gm", () => previewTable.hangWrite(2)),
    18: () => run("gm", () => previewTable.releaseWrites()),
    27: gmDropsOut,
    35: () => join("gm"),
  };

  await join("gm");
  expect(await run("gm", furnish)).toMatchObject([{ done: true }, { done: true }]);
  for (const user of USERS.slice(1)) await join(user);
  await rest();
  const first = await read("gm", documentsHeld);
  const preparations = (await read("gm", cardsHeld)).length;

  for (let round = 1; round <= ROUNDS; round++) {
    await troubles[round]?.();
    const referee = USERS.find((user) => seats.has(user));
    if (round % 7 === 0) await run(referee, (nth) => previewTable.failWrite(nth), dice(4));
    if (round % 6 === 0) await run(referee, () => void game.combats.get("fight00000000000").nextTurn().catch(Boolean));
    await Promise.all([...seats.keys()].map(give));
  }
  await rest();

  const [last, allCards] = [await read("gm", documentsHeld), (await read("gm", cardsHeld)).map(unpackCard)];
  const noticesOf = async (seat) => [
    seat,
    (await seat.notifications()).filter((text) => /after all/.test(text)).length,
  ];
  const lateNotices = new Map(await Promise.all([...seats.values()].map(noticesOf)));
  const played = { first, last, orders, cards: allCards.slice(preparations), lateNotices };
  for (const user of USERS) expect(await read(user, documentsHeld), user).toEqual(last);
  expectValid(last);
  expectChain(played);
  expectHonestAnswers(played);
  expectPursesToAddUp(played);
  const games = new Set(played.cards.filter(wasPlayed).map(({ game }) => game));
  expect([...games]).toEqual(expect.arrayContaining(["ship", "crew", "boarding", "mass"]));
}, 600_000);
