// Keeps ships' turns and MapTool's initiative list in step, whoever moves the list.
import { reinforcementsIn } from "../../../rules/ship/battlefield.ts";
import type { Command } from "../../../rules/ship/commands.ts";
import { isWreck } from "../../../rules/ship/performance.ts";
import { dueCommands, isAbsent, passingOver } from "../../../rules/ship/turn-order.ts";
import { call, mapTokens } from "../host.ts";
import { linkTo, tell } from "../html.ts";
import { requireSquareGrid, selection, type Initiative } from "../map.ts";
import { overridable } from "../override.ts";
import { Refused, sayInKit } from "../text.ts";
import { saveScore } from "./field.ts";
import { ordering } from "./orders.ts";
import { play, requireRights } from "./play.ts";
import { fightOf, objectivesOf, rankOf, readableAt, save, setHidden, shipOf, shipRefAt, shipRefsOf } from "./ships.ts";
import type { ShipRef, Ships } from "./ships.ts";
import { stampMines } from "./stamps.ts";
import { pilotOf, stopAutopilot } from "./standing-orders.ts";

export const actingShip = (ships: Ships): ShipRef | undefined => readableAt(ships, fightOf(ships)?.acting);

export function hasNoTurn(ships: Ships, { ship }: ShipRef): boolean {
  const fight = fightOf(ships);
  return !!fight && (isWreck(ship) || isAbsent(fight, ship, objectivesOf(ships)));
}

/**
 * Has this computer come back for a turn that nobody will play by hand. Each such turn is a macro of its own, so that
 * MapTool can draw the map and take the GM's clicks between two of them.
 */
export function playOnLater(ships: Ships): void {
  const shipRef = actingShip(ships);
  if (!shipRef || (!hasNoTurn(ships, shipRef) && pilotOf(shipRef).turns === "none")) return;
  const action = ordering({ type: "playOn", ship: shipRef.ship.id, round: ships.initiative.round });
  call("execLink", linkTo(action), 1, "self");
}

/** Plays commands, and sees to the turn that they may start. */
export function playInTurn(ships: Ships, commands: readonly Command[]): void {
  play(ships, commands);
  if (commands.some(({ type }) => type === "passTurn" || type === "startTurn")) playOnLater(ships);
}

function commandsDue(ships: Ships): Command[] {
  const [fight, acting] = [fightOf(ships), actingShip(ships)];
  if (!fight || ships.field.fault) return [];
  const entrants = shipRefsOf(ships)
    .map(({ ship: { id, turn } }) => ({ id, turn, rank: rankOf(ships, id) }))
    .filter(({ rank }) => rank >= 0)
    .sort((one, other) => one.rank - other.rank)
    .map(({ id, turn, rank }) => ({ id, turn, passed: rank < ships.initiative.current }));
  const due = dueCommands(fight, entrants);
  return acting && hasNoTurn(ships, acting) ? passingOver(acting.ship.id, due) : due;
}

/** Starts and ends ships' turns to match the list. */
export function followInitiative(ships: Ships): void {
  playInTurn(ships, commandsDue(ships));
}

/** MapTool is about to move its list, and would undo any move of ours, so a ship with no turn is passed over later. */
export function followChange(ships: Ships, round: number, current: number): void {
  const isForward =
    round > ships.initiative.round || (round === ships.initiative.round && current > ships.initiative.current);
  ships.initiative = { ...ships.initiative, round, current };
  const due = commandsDue(ships).filter(({ type }) => type !== "passTurn");
  play(ships, due);
  if (isForward) playOnLater(ships);
}

/** Rolls for some ships, and gives each its place in the list. Whoever is acting still is. */
export function enlist(ships: Ships, ids: readonly string[]): void {
  const acting = fightOf(ships)?.acting;
  play(
    ships,
    ids.map((ship) => ({ type: "rollInitiative", ship })),
  );
  const tokens = fightOf(ships) ? ships.initiative.tokens.filter(({ tokenId }) => !ids.includes(tokenId)) : [];
  for (const tokenId of ids) {
    const score = shipRefAt(ships, tokenId).ship.initiative ?? 0;
    const place = tokens.findIndex(({ initiative }) => Number(initiative) < score);
    tokens.splice(place < 0 ? tokens.length : place, 0, { tokenId, initiative: String(score) });
  }
  const current = Math.max(
    0,
    tokens.findIndex(({ tokenId }) => tokenId === acting),
  );
  writeList(ships, { tokens, current, round: fightOf(ships)?.round ?? 1 });
  followInitiative(ships);
}

function writeList(ships: Ships, list: Initiative): void {
  call("removeAllFromInitiative");
  for (const { tokenId, initiative } of list.tokens) call("addToInitiative", 1, initiative ?? "", tokenId);
  if (list.round > 0) {
    call("setInitiativeRound", list.round);
    call("setCurrentInitiative", list.current);
  }
  ships.initiative = list;
}

/** Rolls initiative for the selected ships, or for all when fewer than two are selected. Reinforcements always join. */
export function startFight(ships: Ships): void {
  const { map, field } = ships;
  if (!map.viewer.isGm) throw new Refused({ code: "gmOnly" });
  if (fightOf(ships)) throw new Refused({ code: "fightUnderWay" });
  requireSquareGrid(map);
  if (field.fault) throw field.fault;
  const selected = selection(map).flatMap(({ id }) => (ships.shipRefs.has(id) ? [id] : []));
  const late = reinforcementsIn(objectivesOf(ships));
  const wanted = [...selected, ...late];
  const ids = [...ships.shipRefs.keys()].filter((id) => selected.length < 2 || wanted.includes(id));
  const able = ids.filter((id) => !isWreck(shipRefAt(ships, id).ship));
  if (able.length === 0) throw new Refused({ code: "noShips" });
  saveScore(map);
  stampMines(map, field.stored);
  // The rules would hide them only after their initiative had been told.
  for (const id of able) if (late.includes(id)) setHidden(ships, id, true);
  enlist(ships, able);
}

export function endFight(ships: Ships): void {
  if (!ships.map.viewer.isGm) throw new Refused({ code: "gmOnly" });
  if (!fightOf(ships)) throw new Refused({ code: "noFight" });
  writeList(ships, { tokens: [], round: -1, current: -1 });
  for (const shipRef of shipRefsOf(ships)) save(ships, shipRef, shipOf(ships, shipRef));
  saveScore(ships.map);
  stopAutopilot(ships);
  tell(ships.map, () => [{ text: sayInKit("fightEnded"), tone: "title" }]);
}

/** Plays the user's own commands, if they are all theirs to give. */
export function give(ships: Ships, commands: readonly Command[]): void {
  requireSquareGrid(ships.map);
  for (const command of commands) requireRights(ships, command);
  overridable(commands, () => playInTurn(ships, commands));
}

/** Ends the turn of whoever is acting. The list may hold tokens that are not ships, which their owners run. */
export function endTurn(ships: Ships): void {
  const [{ viewer }, fight, acting] = [ships.map, fightOf(ships), actingShip(ships)];
  if (!fight) throw new Refused({ code: "noFight" });
  if (acting && !ships.field.fault) {
    const command = { type: "passTurn", ship: acting.ship.id, round: fight.round } as const;
    requireRights(ships, command);
    return playInTurn(ships, [command]);
  }
  const isOwner = mapTokens().some((token) => token.getId() === fight.acting && token.isOwner(viewer.id));
  if (!viewer.isGm && !isOwner) throw new Refused({ code: "notYours" });
  // MapTool then calls the add-on back, just as it does for its own Next button.
  call("nextInitiative");
}
