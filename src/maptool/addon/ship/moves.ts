// What users do to tokens by hand becomes commands.
import { isInsider } from "../../../presentation/core/viewer.ts";
import { commandToMove } from "../../../presentation/ship/course.ts";
import type { Point } from "../../../rules/ship/geometry.ts";
import { movesFreely } from "../../../rules/ship/standing.ts";
import { picks } from "../actions.ts";
import { tell, warn } from "../html.ts";
import { checkGrid, cornerOf, degreesOf, requireSquareGrid, squareAt } from "../map.ts";
import { attempt, Refused, sayInKit } from "../text.ts";
import { lastFacingOf, saveSheet, sheetOf, type GameToken } from "../token-data.ts";
import { noteFormerPlace } from "../undo/journal.ts";
import { battlePicks, forgetDragEnd } from "./orders.ts";
import { play } from "./play.ts";
import { battleOf, rankOf, save, shifted, shipOf, shipRefAt, shipRefsOf, type ShipRef, type Ships } from "./ships.ts";
import { followInitiative, give } from "./turns.ts";

/** Has the rules see the ship where it was before it was moved by hand. */
function assumePlacement(shipRef: ShipRef, placement: Partial<ShipRef["ship"]["placement"]>): void {
  shipRef.ship = { ...shipRef.ship, placement: { ...shipRef.ship.placement, ...placement } };
}

/** A ship that was turned by hand pays for the turn now, or is turned back. MapTool does not say who turned it. */
function settleTurn(ships: Ships, shipRef: ShipRef, facing: number): void {
  const type = movesFreely(shipRef.ship) ? "place" : "fly";
  const refused = attempt(() => play(ships, [{ type, ship: shipRef.ship.id, to: { facing } }]));
  if (!(refused instanceof Refused)) return;
  const line = { text: sayInKit("putBack", { ship: shipRef.token.name, reason: refused.reason }) };
  tell(ships.map, (viewer) => (isInsider(viewer, shipRef.ship.id) ? [line] : []));
}

function followMarkers(ships: Ships, token: GameToken): void {
  if (token.type !== "ship") return saveSheet(token, sheetOf(token));
  const shipRef = shipRefAt(ships, token.id);
  save(ships, shipRef, shipOf(ships, shipRef));
}

/** Brings turns, facings and markers into line with all that has happened since the last command. */
export function catchUp(ships: Ships): void {
  const turns = shipRefsOf(ships).flatMap((shipRef) => {
    const { id, turn, placement } = shipRef.ship;
    const last = rankOf(ships, id) >= 0 && turn.fight === ships.map.id ? lastFacingOf(shipRef.token) : undefined;
    if (last === undefined || last === placement.facing) return [];
    assumePlacement(shipRef, { facing: last });
    noteFormerPlace(id, { facing: degreesOf(last) });
    return [{ shipRef, facing: placement.facing }];
  });
  followInitiative(ships);
  for (const { shipRef, facing } of turns) settleTurn(ships, shipRef, facing);
  for (const token of ships.map.tokens) {
    const refused = attempt(() => followMarkers(ships, token));
    if (refused instanceof Refused && ships.map.viewer.owns(token.id)) warn(refused.reason);
  }
}

/** Judges a drag of so many pixels, which MapTool has already made. A refusal sends the token back. */
export function drag(ships: Ships, id: string, by: Point): void {
  const { map } = ships;
  // The GM can always get a token off a grid that is of no use.
  if (!ships.shipRefs.has(id) || rankOf(ships, id) < 0 || (map.viewer.isGm && checkGrid(map))) return;
  requireSquareGrid(map);
  const shipRef = shipRefAt(ships, id);
  const end = cornerOf(shipRef.token);
  const start = { x: end.x - by.x, y: end.y - by.y };
  const from = shifted(ships, squareAt(map, start));
  const to = shifted(ships, squareAt(map, end));
  if (from.x === to.x && from.y === to.y) return;
  assumePlacement(shipRef, from);
  noteFormerPlace(id, start);
  catchUp(ships);
  const { facing, altitude } = battlePicks;
  const view = { viewer: map.viewer, battle: battleOf(ships, [id]), ship: shipRef.ship, boosted: picks.ticked };
  const command = commandToMove(view, {
    ...to,
    ...(facing !== null && { facing }),
    ...(altitude !== null && { altitude }),
  });
  if (!command) throw new Refused({ code: "notYours" });
  give(ships, [command]);
  forgetDragEnd();
}
