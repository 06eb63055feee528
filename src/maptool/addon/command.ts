// The course of a command: it reads, works on drafts, writes, draws the panel and tells the other computers.
import { KEPT_QUESTIONS } from "./campaign-data.ts";
import { sendChanges } from "./draft.ts";
import { askAhead, call, hasGivenOrders, type Call } from "./host.ts";
import { currentMapId, readMap } from "./map.ts";
import { followChanges } from "./markers.ts";
import { forget } from "./memory.ts";
import { macroLink, PANEL_FRAME } from "./names.ts";
import { drawPanel, isPanelOpen } from "./panel.ts";
import { watchCommand } from "./undo/record.ts";

/** What may have put this computer's panel out of date. */
export type News = "token" | "command" | "map";

const ALWAYS_ASKED: readonly Call[] = [
  ["getInfo", "map"],
  ["getInitiativeList"],
  ["getPlayerName"],
  ["getAllPlayerNames", "json"],
  ["isFrameVisible", PANEL_FRAME],
  ...KEPT_QUESTIONS,
];

/** Ending a turn makes MapTool call the add-on again, which then works within the same command. */
let isRunning = false;
/** The map whose tokens an open panel has watched since the last command. */
let watchedMap: string | undefined;
/** From a command's writes until its own `onCommand` comes back, MapTool is only reporting those writes. */
let isEchoing = false;
const news = new Set<News>();

/** Starts from what MapTool holds now. */
export function begin(...questions: readonly Call[]): void {
  if (isRunning) return;
  forget("command");
  askAhead([...ALWAYS_ASKED, ...questions]);
  if (!isPanelOpen() || watchedMap !== currentMapId()) readAfresh();
  watchedMap = isPanelOpen() ? currentMapId() : undefined;
}

/** Trusts nothing that the panel has watched. */
export function readAfresh(): void {
  forget("watch");
}

function end(): void {
  followChanges(readMap());
  if (sendChanges() || hasGivenOrders()) {
    call("execLink", macroLink("onCommand"), 1, "all");
    isEchoing = true;
  }
  drawPanel();
  if (isPanelOpen()) watchedMap = currentMapId();
}

/** Does the work, after `begin`. What it wrote before a refusal stands, as the table has been told of it. */
export function command<Value>(work: () => Value): Value {
  if (isRunning) return work();
  const record = watchCommand();
  isRunning = true;
  try {
    return work();
  } finally {
    isRunning = false;
    record();
    end();
  }
}

/** However often it is asked for, one refresh follows, once MapTool has finished what it is doing. */
export function refreshSoon(cause: News): void {
  readAfresh();
  if (news.size === 0) call("execLink", macroLink("run", "refresh"), 1, "self");
  news.add(cause);
}

export function takeNews(cause: News): void {
  if (!isEchoing) refreshSoon(cause);
  else if (cause === "command") isEchoing = false;
}

/** What has happened since the last refresh. */
export function collectNews(): ReadonlySet<News> {
  const collected = new Set(news);
  news.clear();
  isEchoing = false;
  return collected;
}
