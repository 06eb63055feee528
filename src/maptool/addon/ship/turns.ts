// What users do to the initiative list and to tokens becomes commands. Of changes to a token, MapTool reports a drag
// at once, and the rest never.
import { knows } from "../../../presentation/core/viewer.ts";
import { commandToMove } from "../../../presentation/ship/course.ts";
import type { CommandOf } from "../../../rules/ship/commands.ts";
import type { Point } from "../../../rules/ship/geometry.ts";
import { movesFreely } from "../../../rules/ship/standing.ts";
import { isWreck } from "../../../rules/ship/performance.ts";
import { shipRules } from "../../../rules/ship/rules.ts";
import { dueCommands } from "../../../rules/ship/turn-order.ts";
import { picks } from "../actions.ts";
import { call, mapTokens } from "../host.ts";
import { tell, warn } from "../html.ts";
import { checkGrid, cornerOf, readInitiative, requireSquareGrid, selection, squareAt } from "../map.ts";
import { attempt, Refused, sayInKit } from "../text.ts";
import { lastFacingOf, saveSheet, sheetOf, type GameToken } from "../token-data.ts";
import { battleOf, fightOf, play, rankOf, requireRights, save, shipOf, shipRefAt, shipRefsOf } from "./ships.ts";
import type { ShipRef, Ships } from "./ships.ts";

/** Starts and ends ships' turns to match MapTool's initiative list. */
export function followInitiative(ships: Ships): void {
  const fight = fightOf(ships);
  const entrants = shipRefsOf(ships)
    .map(({ ship: { id, turn } }) => ({ id, turn, rank: rankOf(ships, id) }))
    .filter(({ rank }) => rank >= 0)
    .sort((one, other) => one.rank - other.rank)
    .map(({ id, turn, rank }) => ({ id, turn, passed: rank < ships.initiative.current }));
  if (fight) play(ships, dueCommands(fight, entrants));
}

/** Rolls initiative for the selected ships, or for all when fewer than two are selected. */
export function startFight(ships: Ships): void {
  const { map } = ships;
  if (!map.viewer.isGm) throw new Refused({ code: "gmOnly" });
  if (fightOf(ships)) throw new Refused({ code: "fightUnderWay" });
  requireSquareGrid(map);
  const selected = selection(map).flatMap(({ id }) => (ships.shipRefs.has(id) ? [id] : []));
  const ids = selected.length > 1 ? selected : [...ships.shipRefs.keys()];
  const shipRefs = ids.map((id) => shipRefAt(ships, id)).filter(({ ship }) => !isWreck(ship));
  if (shipRefs.length === 0) throw new Refused({ code: "noShips" });

  const rolls = shipRefs.map(({ ship }) => ({ type: "rollInitiative", ship: ship.id }) as const);
  play(ships, rolls);
  const ranked = shipRefs.map(({ ship }) => ship).sort((one, other) => (other.initiative ?? 0) - (one.initiative ?? 0));
  call("removeAllFromInitiative");
  for (const { id, initiative } of ranked) call("addToInitiative", 0, String(initiative), id);
  call("setInitiativeRound", 1);
  call("setCurrentInitiative", 0);
  ships.initiative = readInitiative();
  followInitiative(ships);
}

export function endFight(ships: Ships): void {
  if (!ships.map.viewer.isGm) throw new Refused({ code: "gmOnly" });
  if (!fightOf(ships)) throw new Refused({ code: "noFight" });
  call("removeAllFromInitiative");
  ships.initiative = readInitiative();
  for (const shipRef of shipRefsOf(ships)) save(ships, shipRef, shipOf(ships, shipRef));
  tell(ships.map, () => [{ text: sayInKit("fightEnded"), tone: "title" }]);
}

/** MapTool then calls the add-on back, just as it does for its own Next button. */
export function passTurn(ships: Ships, command: CommandOf<"passTurn">): void {
  requireRights(ships, command);
  const refusal = shipRules.check(battleOf(ships, [command.ship]), command);
  if (refusal) throw new Refused(refusal);
  call("nextInitiative");
}

/** Ends the turn of whoever is acting. The list may hold tokens that are not ships, which their owners run. */
export function endTurn(ships: Ships): void {
  const [{ viewer }, fight] = [ships.map, fightOf(ships)];
  if (!fight) throw new Refused({ code: "noFight" });
  const isOwner =
    viewer.isGm || mapTokens().some((token) => token.getId() === fight.acting && token.isOwner(viewer.id));
  if (isOwner) call("nextInitiative");
  else if (fight.acting === null || !ships.shipRefs.has(fight.acting)) throw new Refused({ code: "notYours" });
  else passTurn(ships, { type: "passTurn", ship: fight.acting, round: fight.round });
}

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
  tell(ships.map, (viewer) => (knows(viewer, shipRef.ship.id) ? [line] : []));
}

function followMarkers(ships: Ships, token: GameToken): void {
  if (token.type !== "ship") return saveSheet(token, sheetOf(token));
  const shipRef = shipRefAt(ships, token.id);
  save(ships, shipRef, shipOf(ships, shipRef));
}

/** Brings turns, facings and markers into line with all that has happened since the last command. */
export function catchUp(ships: Ships): void {
  const turns = shipRefsOf(ships).flatMap((shipRef) => {
    const [{ id, turn, placement }, last] = [shipRef.ship, lastFacingOf(shipRef.token)];
    const isRuled = rankOf(ships, id) >= 0 && turn.fight === ships.map.id;
    if (!isRuled || last === undefined || last === placement.facing) return [];
    assumePlacement(shipRef, { facing: last });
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
  const [from, to] = [squareAt(map, { x: end.x - by.x, y: end.y - by.y }), squareAt(map, end)];
  if (from.x === to.x && from.y === to.y) return;
  assumePlacement(shipRef, from);
  catchUp(ships);
  const view = { viewer: map.viewer, battle: battleOf(ships, [id]), ship: shipRef.ship, boosted: picks.ticked };
  const command = commandToMove(view, to);
  if (!command) throw new Refused({ code: "notYours" });
  requireRights(ships, command);
  play(ships, [command]);
}
