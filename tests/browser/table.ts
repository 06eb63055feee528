/** Opens the preview table in a real browser. Each seat is a tab, driven with the mouse and keyboard. */
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Browser, type BrowserContext, type Locator, type Page } from "playwright-core";
import { servePreview } from "../../preview/serve.ts";
import { findBrowser } from "../../scripts/browser.ts";

interface Point {
  x: number;
  y: number;
}
interface Square {
  column: number;
  row: number;
}

// The few page globals that the harness itself reads.
declare const previewTable: {
  state: string;
  status(): { busy: boolean; started: number; sequence: number };
  notifications(): { type: string; text: string }[];
};
declare const canvas: {
  dimensions: { sceneX: number; sceneY: number; size: number };
  tokens: { placeables: { document: { id: string; name: string }; center: Point }[] };
  clientCoordinatesFromCanvas(point: Point): Point;
};

type Address = Partial<
  Record<"version" | "lang" | "theme" | "appTheme" | "world" | "delay" | "antialias", string | number>
>;

const BROWSER_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--enable-unsafe-swiftshader",
];
const SPARING_SCALE = 0.125;
const TIMEOUT_MS = 30_000;
const QUIET_MS = 40;
const VIEWPORT = { width: 1440, height: 900 };

/** The middle of a token, given by name or id, or of a square counted from the scene's top left corner. */
function pointOf(page: Page, place: string | Square): Promise<Point> {
  return page.evaluate((place) => {
    const { sceneX, sceneY, size } = canvas.dimensions;
    const point =
      typeof place === "string"
        ? canvas.tokens.placeables.find(({ document }) => [document.name, document.id].includes(place))?.center
        : { x: sceneX + (place.column + 0.5) * size, y: sceneY + (place.row + 0.5) * size };
    if (!point) throw new Error(`No token is called ${JSON.stringify(place)}`);
    return canvas.clientCoordinatesFromCanvas(point);
  }, place);
}

function createSeat(page: Page, settle: () => Promise<void>) {
  const { mouse, keyboard } = page;

  /** Fails at once if a window is in the way, where a click would go astray in silence. */
  async function hover(place: string | Square): Promise<void> {
    await settle();
    const point = await pointOf(page, place);
    const cover = await page.evaluate(({ x, y }) => document.elementFromPoint(x, y)?.closest("[id]")?.id, point);
    if (cover !== "board")
      throw new Error(`${JSON.stringify(place)} is ${cover ? `under #${cover}` : "off the screen"}`);
    await mouse.move(point.x, point.y);
  }

  async function press(place: string | Square, button: "left" | "right", clicks = 1): Promise<void> {
    await hover(place);
    for (let clickCount = 1; clickCount <= clicks; clickCount++) {
      await mouse.down({ button, clickCount });
      await mouse.up({ button, clickCount });
    }
    await settle();
  }

  /** Each place but the last is a waypoint, set by a click with Ctrl. */
  async function dropAt(places: Square[], beforeDrop?: () => unknown): Promise<void> {
    await mouse.down();
    for (const [index, place] of places.entries()) {
      if (index > 0) {
        await keyboard.down("Control");
        await mouse.up();
        await keyboard.up("Control");
        await mouse.down();
      }
      const { x, y } = await pointOf(page, place);
      await mouse.move(x, y, { steps: 4 });
    }
    await settle();
    await beforeDrop?.();
    await mouse.up();
    await settle();
  }

  async function started(): Promise<void> {
    await page.waitForFunction(() => "previewTable" in window && previewTable.state !== "loading", null, {
      polling: 50,
    });
    if (await page.evaluate(() => previewTable.state === "failed")) throw new Error(await page.innerText(".failure"));
    await settle();
  }

  return {
    page,
    settle,
    started,
    hover,
    pointOf: (place: string | Square) => pointOf(page, place),
    select: (place: string | Square) => press(place, "left"),
    openSheet: (token: string) => press(token, "left", 2),
    async openHud(token: string): Promise<Locator> {
      await press(token, "right");
      return page.locator("#token-hud");
    },
    /** Like the key, this toggles. */
    async target(token: string): Promise<void> {
      await hover(token);
      await keyboard.press("t");
      await settle();
    },
    async drag(token: string, to: Square | Square[], beforeDrop?: () => unknown): Promise<void> {
      await hover(token);
      await dropAt([to].flat(), beforeDrop);
    },
    async openTab(tab: string): Promise<Locator> {
      await page.click(`#sidebar-tabs [data-action="${tab}"]`);
      return page.locator(`[data-panel="${tab}"]`);
    },
    /** Drags a row of a sidebar tab (`actors`, `items`) or of a pack (`system.pack`) to an element or a square. */
    async dragRow(list: string, name: string, to: Locator | Square): Promise<void> {
      const inPack = list.includes(".");
      await page.click(`#sidebar-tabs [data-action="${inPack ? "packs" : list}"]`);
      const holder = page.locator(`[data-${inPack ? "pack" : "panel"}="${list}"]`);
      if (inPack && (await holder.getAttribute("open")) === null) await holder.locator("summary").click();
      const row = holder.getByText(name, { exact: true });
      if ("column" in to) await row.dragTo(page.locator("#board"), { targetPosition: await pointOf(page, to) });
      else await row.dragTo(to);
      await settle();
    },
    /** The text of every notification since the tab loaded. */
    notifications: () => page.evaluate(() => previewTable.notifications().map(({ text }) => text)),
    screenshot: (name: string) => page.screenshot({ path: `.cache/screenshots/${name}.png` }),
    async reload(): Promise<void> {
      await page.reload();
      await started();
    },
    async close(): Promise<void> {
      await page.close();
      await settle();
    },
  };
}

/** Waits until no tab has work in hand, all have seen the same writes, and nothing new has begun for a moment. */
async function settle(pages: () => Page[]): Promise<void> {
  let previous = "";
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await sleep(QUIET_MS)) {
    const readings = pages().map((page) =>
      page.evaluate(() => previewTable.state === "ready" && previewTable.status()),
    );
    // A tab that is closing or reloading cannot answer, and is not waited for.
    const tabs = (await Promise.allSettled(readings)).flatMap((tab) => (tab.status === "fulfilled" && tab.value) || []);
    const current = JSON.stringify(tabs);
    const isLoading = pages().some((page) => scriptsAwaited.get(page)?.size);
    const isQuiet = !isLoading && tabs.every(({ busy, sequence }) => !busy && sequence === tabs[0]?.sequence);
    if (current === previous && isQuiet) return;
    previous = isLoading ? "" : current;
  }
  throw new Error(`The table did not settle: ${previous}`);
}

/** Chromium draws a tab in the background once a second, so each seat gets a window of its own. */
async function openWindow(browser: Browser, context: BrowserContext): Promise<Page> {
  const session = await browser.newBrowserCDPSession();
  const [browserContextId] = (await session.send("Target.getBrowserContexts")).browserContextIds;
  const opened = context.waitForEvent("page");
  await session.send("Target.createTarget", { url: "about:blank", newWindow: true, browserContextId });
  return watchScripts(await opened);
}

/** A game's rules load with its first command, during which a tab looks idle. */
const scriptsAwaited = new WeakMap<Page, Set<object>>();

function watchScripts(page: Page): Page {
  const awaited = new Set<object>();
  scriptsAwaited.set(page, awaited);
  page.on("request", (request) => void (request.resourceType() === "script" && awaited.add(request)));
  page.on("requestfinished", (request) => void awaited.delete(request));
  page.on("requestfailed", (request) => void awaited.delete(request));
  // A request that a reload cuts short may never be heard of again.
  page.on("framenavigated", () => awaited.clear());
  return page;
}

/** Runs in the page. Real frames keep the compositor at work 60 times a second, even when nothing changes. */
function takeFramesFromTimer(): void {
  const frameMs = 33;
  const request = (draw: (now: number) => void) =>
    setTimeout(() => draw(performance.now()), frameMs - (performance.now() % frameMs));
  Object.assign(globalThis, { requestAnimationFrame: request, cancelAnimationFrame: clearTimeout.bind(globalThis) });
}

interface Setting {
  /** A built table, `dist/preview` by default. */
  site?: string;
  viewport?: { width: number; height: number };
  /** For a table where play never stops: a seat's actions do not wait for it to settle. */
  isRestless?: boolean;
  /** Each user's setting as they first join. Effects are slow to paint in software, and `settle` does not wait for them. */
  effects?: "full" | "reduced" | "off";
  /** Paints coarsely and less often, which in software saves much of a test's time. */
  isSparing?: boolean;
}

/** A fresh world in a fresh browser. */
export async function openTable({
  site,
  viewport = VIEWPORT,
  isRestless,
  effects = "off",
  isSparing,
  ...address
}: Address & Setting = {}) {
  const browser = await chromium.launch({ executablePath: await findBrowser(), args: BROWSER_FLAGS });
  const server = await servePreview({ port: 0, site });
  const context = await browser.newContext({
    viewport,
    // Or the server compresses each file again for each tab.
    extraHTTPHeaders: { "Accept-Encoding": "identity" },
    deviceScaleFactor: isSparing ? SPARING_SCALE : 1,
  });
  context.setDefaultTimeout(TIMEOUT_MS);
  // tsx wraps named functions in this helper, which a function sent to the page would otherwise miss.
  await context.addInitScript("globalThis.__name = (value) => value");
  if (isSparing) await context.addInitScript(takeFramesFromTimer);
  const settleAll = () => settle(() => context.pages());
  const errors: string[] = [];
  const expected: RegExp[] = [];

  return {
    errors,
    settle: settleAll,
    /** Allows the errors that match. At least one must occur. */
    expectError: (pattern: RegExp) => void expected.push(pattern),
    async join(user = "gm", overrides: Address = {}) {
      const page = await openWindow(browser, context);
      await page.addInitScript(
        ([key, level]) => location.origin !== "null" && localStorage.setItem(key, localStorage.getItem(key) ?? level),
        [`preview-table:${user}:deimos.effects`, JSON.stringify(effects)] as const,
      );
      page.on("pageerror", (error) => errors.push(`${user}: ${error.stack ?? error.message}`));
      page.on("console", (line) => {
        if (line.type() === "error") errors.push(`${user}: ${line.text()} (${line.location().url})`);
      });
      const parameters = Object.entries({ lang: "en", world: "duel", antialias: 0, ...address, ...overrides, user });
      await page.goto(`${server.url}?${parameters.map(([name, value]) => `${name}=${value}`).join("&")}`);
      const seat = createSeat(page, isRestless ? () => Promise.resolve() : settleAll);
      await seat.started();
      return seat;
    },
    async close(): Promise<void> {
      await browser.close();
      await server.close();
      const surprises = errors.filter((error) => !expected.some((pattern) => pattern.test(error)));
      const missing = expected.filter((pattern) => !errors.some((error) => pattern.test(error)));
      const problems = [...surprises, ...missing.map((pattern) => `No error matched ${pattern}`)];
      if (problems.length > 0) throw new Error(`Errors in the page:\n${problems.join("\n")}`);
    },
  };
}
