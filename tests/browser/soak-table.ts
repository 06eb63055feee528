/** Five users who play at once, and the troubles that befall them. */
import { expect, onTestFinished } from "vitest";
import { openTable } from "./table.ts";

export const USERS = ["gm", "assistant", "player1", "player2", "player3"];

/** A long wait fails nothing by itself: only the outcome is judged. */
const PATIENCE = { timeout: 300_000, polling: 50 };

/** Runs in the page. Painting is the preview's cost, not the system's, so there is next to none. */
function beCheap(seed) {
  previewTable.seedDice(seed);
  for (const ticker of [canvas.app.ticker, PIXI.Ticker.system]) ticker.stop();
  document.body.style.display = "none";
  const log = document.querySelector(".chat-log");
  Hooks.on("createChatMessage", () => [...log.children].slice(0, -10).forEach((row) => row.remove()));
  Hooks.on("deleteChatMessage", (_message, _options, by) => by === game.user.id && console.debug('"overtaken"'));
}

/** Stops a tab's next card on its way to the server (`preCreate`), or between two of its writes (`create`). */
async function stall(page, moment, type = "") {
  await page.evaluate(
    ([moment, type]) => {
      globalThis.isStalling = true;
      const id = Hooks.on(`${moment}ChatMessage`, (message) => {
        // A player outlives the referee, and sends the request again.
        if (!message.isAuthor || !message.system.sender.startsWith("player")) return;
        if (type && message.system.commands[0].type !== type) return;
        Hooks.off(`${moment}ChatMessage`, id);
        previewTable.hangWrite(message.system.changes.length > 1 && moment === "create" ? 2 : 1);
      });
    },
    [moment, type],
  );
  await page.waitForFunction(() => previewTable.brokenWrites().hanging > 0, null, PATIENCE);
}

function release(page) {
  return page.evaluate(() => {
    globalThis.isStalling = false;
    previewTable.releaseWrites();
  });
}

/** Waits until a tab has seen some more cards. */
async function moreCards(page, count) {
  const size = count + (await page.evaluate(() => game.messages.size));
  await page.waitForFunction((size) => game.messages.size >= size, size, PATIENCE);
}

/** The GM's new tab plays on while the old one's card is still on its way, or waits while it is half written. */
const gmOpensATab = (moment) =>
  async function gmOpensATab({ pageOf, join }) {
    const old = pageOf("gm");
    await stall(old, moment);
    await join("gm");
    if (moment === "preCreate") await moreCards(old, 2);
    await release(old);
    await moreCards(old, 10);
    await old.close();
  };

/** The GM drops out in the middle of a card, and comes back in the middle of the assistant's. */
const gmDropsOut = (moment, type) =>
  async function gmDropsOut({ pageOf, join, leave }) {
    await stall(pageOf("gm"), "create", type);
    await leave("gm");
    await moreCards(pageOf("assistant"), 30);
    await stall(pageOf("assistant"), moment);
    await join("gm");
    if (moment === "preCreate") await moreCards(pageOf("assistant"), 2);
    await release(pageOf("assistant"));
  };

/** The players referee for themselves, all three at once. */
async function bothGmsLeave({ pageOf, join, leave }) {
  await leave("gm");
  await moreCards(pageOf("player1"), 5);
  // A card left half written would stop all play until a GM is back.
  await stall(pageOf("assistant"), "preCreate");
  await leave("assistant");
  await moreCards(pageOf("player1"), 25);
  await join("assistant");
  await join("gm");
}

async function gmReloads({ reload }) {
  await reload("gm");
}

async function playerReloads({ reload }) {
  await reload("player2");
}

async function writesAreSlow({ pageOf }) {
  const setDelay = (delay) =>
    USERS.map((user) => pageOf(user).evaluate((delay) => previewTable.setDelay(delay), delay));
  await Promise.all(setDelay(40));
  await moreCards(pageOf("gm"), 20);
  await Promise.all(setDelay(0));
}

/** So many writes fail that a card can be neither finished nor taken back at first. */
async function serverFalters({ pageOf }) {
  await stall(pageOf("gm"), "create");
  await pageOf("gm").evaluate(() => [1, 2, 3].forEach((nth) => previewTable.failWrite(nth)));
  await release(pageOf("gm"));
  await moreCards(pageOf("gm"), 2);
}

/** A real double click, on a real button of a sheet, while the others play on. */
async function playerDoubleClicks({ pageOf }) {
  const page = pageOf("player3");
  const sheet = (method) =>
    page.evaluate(
      (method) =>
        game.actors
          .get("clicker000000000")
          .sheet[method]({ force: true })
          .then(() => true),
      method,
    );
  const show = (display) => page.evaluate((display) => void (document.body.style.display = display), display);
  await show("");
  await sheet("render");
  for (const approach of [0, 1, 2, 3, 4, 5]) {
    await page.locator(".deimos.sheet .odds button").nth(approach).dblclick();
  }
  await sheet("close");
  await show("none");
}

export const TROUBLES = [
  gmOpensATab("preCreate"),
  gmOpensATab("create"),
  // A gift is cut between its two documents, and a roll would never be refused if it were played again.
  gmDropsOut("preCreate", "give"),
  gmDropsOut("create", "roll"),
  bothGmsLeave,
  gmReloads,
  playerReloads,
  writesAreSlow,
  serverFalters,
  playerDoubleClicks,
];

export async function soakTable(seed) {
  const table = await openTable({ world: "boarding", viewport: { width: 800, height: 600 }, isRestless: true });
  onTestFinished(() => table.close());
  /** Each user's newest tab, while it is ready for orders. */
  const tabs = new Map();
  const orders = new Map();
  const seen = { overtaken: 0 };
  const pageOf = (user) => tabs.get(user).seat.page;
  let loads = 0;

  async function sit(name, seat) {
    await seat.page.evaluate(beCheap, seed * 1000 + ++loads);
    tabs.set(name, { seat, isSpoiled: false });
  }

  async function join(user, name = user) {
    const seat = await table.join(user);
    seat.page.on("console", (line) => {
      if (line.type() !== "debug") return;
      const note = JSON.parse(line.text());
      if (note === "overtaken") seen.overtaken++;
      else Object.assign(orders.get(note.serial), note);
    });
    await sit(name, seat);
  }

  function vacate(user) {
    const { seat } = tabs.get(user);
    tabs.delete(user);
    return seat;
  }

  const leave = (user) => vacate(user).close();

  async function reload(user) {
    const seat = vacate(user);
    await seat.reload();
    await sit(user, seat);
  }

  /** Only the closing of its tab excuses an order from being answered. */
  async function inTab(user, tab, work, argument) {
    return tab.seat.page.evaluate(work, argument).catch((error) => {
      if (tabs.get(user) === tab) throw error;
    });
  }

  async function give(user, step, giveOrder) {
    const tab = tabs.get(user);
    const order = { tab };
    orders.set(step.serial, order);
    const referee = ["gm", "assistant", user].find((name) => tabs.has(name));
    const meddle = ({ failsWrite, endsTurn }) => {
      if (globalThis.isStalling) return;
      if (failsWrite) previewTable.failWrite(failsWrite);
      if (endsTurn && game.user.isGM)
        void game.combats
          .get("fight00000000000")
          .nextTurn()
          .catch(() => undefined);
    };
    const meddling = (step.failsWrite || step.endsTurn) && inTab(referee, tabs.get(referee), meddle, step);
    const [, answer] = await Promise.all([meddling, inTab(user, tab, giveOrder, step)]);
    Object.assign(order, answer);
  }

  /** Each user gives their next order as soon as the last is answered. The troubles are spread over the script. */
  async function play({ length, nextStep, troubles }, giveOrder) {
    let isTroubled = true;
    const isOver = () => orders.size >= length && !isTroubled;
    const keepPlaying = async (user) => {
      while (!isOver()) {
        if (tabs.has(user)) await give(user, nextStep(), giveOrder);
        else await expect.poll(() => tabs.has(user) || isOver(), { timeout: PATIENCE.timeout }).toBe(true);
      }
    };
    const makeTrouble = async () => {
      for (const [place, trouble] of troubles.entries()) {
        const due = (0.7 * length * (place + 1)) / troubles.length;
        await expect.poll(() => orders.size, { timeout: PATIENCE.timeout }).toBeGreaterThan(due);
        await trouble({ pageOf, join, leave, reload });
      }
      isTroubled = false;
    };
    await Promise.all([...USERS.map(keepPlaying), makeTrouble()]);
  }

  async function rest() {
    const isAtRest = () => !game.messages.some(({ system }) => system.status === "applying");
    for (const user of USERS) await pageOf(user).evaluate(() => previewTable.renderFrame());
    await table.settle();
    await pageOf("gm").waitForFunction(isAtRest, null, PATIENCE);
    await table.settle();
  }

  /** How often each open tab was told that an order had been played after all. */
  async function lateNotices() {
    const count = async (tab) => [
      tab,
      (await tab.seat.notifications()).filter((text) => /after all/.test(text)).length,
    ];
    return new Map(await Promise.all([...tabs.values()].map(count)));
  }

  return {
    pageOf,
    join,
    play,
    rest,
    lateNotices,
    seen,
    get orders() {
      return [...orders.values()].filter(({ request }) => request);
    },
  };
}
