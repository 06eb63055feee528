// The GM takes a command back, with the refusals that docs/referee.md gives for a card.
import { isSame, lastRestingOn } from "../../../rules/core/changes.ts";
import { isFighting } from "../../../rules/ship/battle.ts";
import { rewindFor } from "../../../rules/ship/turn-order.ts";
import { showPage } from "../editor/form.ts";
import { call, mapTokens } from "../host.ts";
import { escaped, paragraph, row, tell } from "../html.ts";
import { readInitiative, type CurrentMap, type Initiative } from "../map.ts";
import { readField } from "../ship/field.ts";
import { stampMines } from "../ship/stamps.ts";
import { fightOf, shipRefsOf, type Ships } from "../ship/ships.ts";
import { Refused, sayInKit } from "../text.ts";
import { entriesOn, removeEntry, type Entry } from "./history.ts";
import { journal } from "./journal.ts";
import { rowsOf } from "./record.ts";
import { isInPlace, putBack } from "./values.ts";

/** MapTool's round, and its place in the list, when no fight is under way. */
const IDLE = -1;

const hostAt = (id: string) => mapTokens().find((host) => host.getId() === id);
const changedBy = ({ changes }: Entry) => changes.map(({ token }) => token);

function requireGm({ viewer }: CurrentMap): void {
  if (!viewer.isGm) throw new Refused({ code: "gmOnly" });
}

function requireUndoable(entry: Entry, later: readonly Entry[]): void {
  if (!changedBy(entry).every(hostAt)) throw new Refused({ code: "undoDeleted" });
  const involves = (each: Entry, changed: ReadonlySet<string>) =>
    [...each.named, ...changedBy(each)].some((id) => changed.has(id));
  const resting = lastRestingOn(changedBy(entry), later, involves, changedBy);
  if (resting) throw new Refused({ code: "undoFirst", params: { command: resting.headline } });
  const isUntouched = entry.changes.every((change) => {
    const host = hostAt(change.token);
    return host && isInPlace(host, change);
  });
  const hasSameRows = !entry.initiative || isSame(entry.initiative.after, rowsOf(readInitiative()));
  if (!isUntouched || !hasSameRows) throw new Refused({ code: "undoConflict" });
}

function setMoment(round: number, acting: string | null | undefined): void {
  const place = readInitiative().tokens.findIndex(({ tokenId }) => tokenId === acting);
  call("setInitiativeRound", round > 0 ? round : IDLE);
  call("setCurrentInitiative", place);
}

/** A fight that has gone on since a late arrival stays where it is. */
function restoreList(before: Initiative): void {
  const now = readInitiative();
  const { round, current, tokens } = before.round > 0 && now.round > 0 ? now : before;
  call("removeAllFromInitiative");
  for (const { tokenId, initiative } of before.tokens)
    if (hostAt(tokenId)) call("addToInitiative", 1, String(initiative ?? ""), tokenId);
  setMoment(round, tokens[current]?.tokenId);
}

/** The list may have moved before the command, and again since, so where it goes back to is worked out afresh. */
function rewindList(ships: Ships, { turns }: Entry): void {
  const fight = fightOf(ships);
  if (!fight || turns.length === 0) return;
  const order = readInitiative().tokens.map(({ tokenId }) => tokenId);
  const fighting = shipRefsOf(ships).flatMap(({ ship }) =>
    order.includes(ship.id) && isFighting({ fight }, ship) ? ship.id : [],
  );
  const { to, leaving } = rewindFor(turns, fight, order, fighting);
  for (const id of leaving) call("removeFromInitiative", id);
  if (to) setMoment(to.round, to.acting);
}

/** Takes back the map's last command, or one from the list, which is then drawn again. */
export function undo(ships: Ships, number: number | undefined): void {
  const { map } = ships;
  requireGm(map);
  const entries = entriesOn(map.id);
  const entry = entries.findLast((each) => (number ?? each.number) === each.number);
  if (!entry) throw new Refused({ code: number === undefined ? "nothingToUndo" : "cardGone" });
  requireUndoable(entry, entries.slice(entries.indexOf(entry) + 1));
  journal().isUndoing = true;
  if (entry.initiative) restoreList(entry.initiative.before);
  else rewindList(ships, entry);
  for (const change of entry.changes) {
    const host = hostAt(change.token);
    if (host) putBack(host, change);
  }
  const field = readField(map);
  if (!field.fault) stampMines(map, field.stored);
  removeEntry(entry);
  // The headline was written for the GM, and may hold an enemy's numbers.
  tell(map, ({ isGm }) => [{ text: isGm ? sayInKit("undoneNamed", { command: entry.headline }) : sayInKit("undone") }]);
  if (number !== undefined) showHistory(map);
}

/** Lists the map's commands, the latest first, each with its button. */
export function showHistory(map: CurrentMap): void {
  requireGm(map);
  const rows = entriesOn(map.id)
    .toReversed()
    .map(({ number, headline }) => {
      const name = sayInKit("undoNamed", { command: headline });
      const button = row(undefined, [{ label: sayInKit("undo"), name, action: { do: "undo", number } }]);
      return `<div class="entry line"><span>${escaped(headline)}</span>${button}</div>`;
    });
  showPage(
    sayInKit("history"),
    `<h1>${escaped(sayInKit("history"))}</h1>${rows.join("") || paragraph(sayInKit("refusal.nothingToUndo"))}`,
  );
}
