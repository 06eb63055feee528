// What people do by hand reaches every open panel at once. Each redraws itself, and one computer acts for all.
import type { ActionOf } from "./actions.ts";
import { begin, collectNews, command, readAfresh } from "./command.ts";
import { pendingChanges } from "./draft.ts";
import { call, user, users } from "./host.ts";
import { currentMapId, facingOf, readInitiative, readMap, type CurrentMap } from "./map.ts";
import { followAll } from "./markers.ts";
import { macroLink } from "./names.ts";
import { drawPanel, isPanelOpen } from "./panel.ts";
import { restorePropertyTypes } from "./property-types.ts";
import { catchUp } from "./ship/moves.ts";
import { readShips } from "./ship/ships.ts";
import { attempt, Refused } from "./text.ts";
import { lastFacingOf, sheetOf, type GameToken } from "./token-data.ts";

function isTurnedByHand(token: GameToken): boolean {
  const sheet = token.type === "ship" && attempt(() => sheetOf(token));
  if (!sheet || sheet instanceof Refused || sheet.actor.type !== "ship") return false;
  if (sheet.actor.system.turn.fight !== currentMapId()) return false;
  const isListed = readInitiative().tokens.some(({ tokenId }) => tokenId === token.id);
  return isListed && (lastFacingOf(token) ?? facingOf(token)) !== facingOf(token);
}

/** GMs first, then by name: the same order on every computer. */
function referees(): string[] {
  const byName = users().toSorted((one, other) => (one.name < other.name ? -1 : 1));
  return [...byName.filter(({ isGm }) => isGm), ...byName.filter(({ isGm }) => !isGm)].map(({ name }) => name);
}

/** Sent to all, since MapTool would take the name "GM" for every GM. */
function askToSettle(by: string | undefined, mapId: string): void {
  if (by !== undefined) call("execLink", macroLink("run", JSON.stringify({ do: "settle", by, mapId })), 1, "all");
}

/** It tries the markers on the drafts, which are never sent. */
function needsSettling(map: CurrentMap): boolean {
  followAll(map);
  return pendingChanges().length > 0 || map.tokens.some(isTurnedByHand);
}

export function refresh(): void {
  const news = collectNews();
  begin();
  readAfresh();
  if (news.has("map") && user().isGm) restorePropertyTypes(readMap());
  if (!isPanelOpen()) return;
  drawPanel();
  if (news.has("token") && needsSettling(readMap())) askToSettle(referees()[0], currentMapId());
}

/**
 * The first referee who has the map in view does the work, so it is done once however many ask. Properties are
 * written only for a turn by hand: otherwise, what looks like an edit may be half of someone's command.
 */
export function settle({ by, mapId }: ActionOf<"settle">): readonly object[] | void {
  begin();
  if (by !== user().name) return;
  if (mapId !== currentMapId()) return askToSettle(referees()[referees().indexOf(by) + 1], mapId);
  readAfresh();
  return command(() => {
    const ships = readMap().tokens.some(isTurnedByHand) ? readShips(readMap()) : undefined;
    if (ships) catchUp(ships);
    followAll(readMap());
    return ships?.events;
  });
}
