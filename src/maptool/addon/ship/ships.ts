import { sideOf, SIDES } from "../../../rules/autopilot/orders.ts";
import { shipOfActor } from "../../../rules/campaign/scenario.ts";
import { allegiancesAmong, termsAtTable, type SideMember } from "../../../rules/campaign/sides.ts";
import { officerAt } from "../../../rules/campaign/stations.ts";
import { isSame } from "../../../rules/core/changes.ts";
import type { Point } from "../../../rules/core/geometry.ts";
import type { Battle, Fight, Officer, Ship } from "../../../rules/ship/battle.ts";
import { isAnySet, type Objectives } from "../../../rules/ship/battlefield.ts";
import { piecesOf } from "../../../rules/ship/performance.ts";
import { turnSchema, type Seat } from "../../../rules/ship/schema.ts";
import type { TokenSheet } from "../../exchange/properties.ts";
import { call } from "../host.ts";
import { houseRules } from "../house-rules.ts";
import { hasPlayer, placementOf, putAt, readInitiative, tokenAt } from "../map.ts";
import type { CurrentMap, Initiative } from "../map.ts";
import { attempt, Refused } from "../text.ts";
import { actorIn, noteFacing, readCharacter, saveSheet, saveSystem, sheetOf, withActor } from "../token-data.ts";
import type { GameToken } from "../token-data.ts";
import { firstSquareOf, readField, readScore, type Field } from "./field.ts";

/** A ship and its token. */
export interface ShipRef {
  readonly token: GameToken;
  sheet: TokenSheet;
  ship: Ship;
}

/** The ships of the current map, as one command finds and leaves them. */
export interface Ships {
  readonly map: CurrentMap;
  /** A ship that cannot be read is kept as the reason why, and holds up no other. */
  readonly shipRefs: ReadonlyMap<string, ShipRef | Refused>;
  /** The ids of those that players do not see. */
  readonly hidden: Set<string>;
  field: Field;
  initiative: Initiative;
  /** All that this command has brought about. */
  readonly events: object[];
}

function officerIn(map: CurrentMap, seat: Seat): Officer[] {
  const token = tokenAt(map.tokens, seat.character);
  const character = token && attempt(() => readCharacter(token));
  const officer = officerAt(seat, character instanceof Refused ? undefined : character);
  return officer ? [officer] : [];
}

/** From the squares of `squareAt` to the battlefield's, or back with a `sign` of 1. */
export function shifted<Place extends Point>(ships: Pick<Ships, "map" | "field">, place: Place, sign = -1): Place {
  const { x, y } = firstSquareOf(ships.map, ships.field);
  return { ...place, x: place.x + sign * x, y: place.y + sign * y };
}

function readShipRef(map: CurrentMap, field: Field, token: GameToken): ShipRef {
  const sheet = sheetOf(token);
  const placement = shifted({ map, field }, placementOf(map, token, sheet.altitude));
  const data = shipOfActor(actorIn(sheet, "ship"), token.id, placement);
  const officers = data.seats.flatMap((seat) => officerIn(map, seat));
  return { token, sheet, ship: { ...data, officers, player: data.seats.length > 0 || hasPlayer(token) } };
}

const memberOf = ({ sheet, ship }: ShipRef): SideMember => ({ side: sheet.side, isPlayers: ship.player });

export function readShips(map: CurrentMap): Ships {
  const [tokens, field] = [map.tokens.filter(({ type }) => type === "ship"), readField(map)];
  const shipRefs = new Map(tokens.map((token) => [token.id, attempt(() => readShipRef(map, field, token))]));
  const hidden = new Set(tokens.flatMap(({ id, isHidden }) => (isHidden ? id : [])));
  const ships: Ships = { map, shipRefs, hidden, field, initiative: readInitiative(), events: [] };
  const allegianceOf = allegiancesAmong(shipRefsOf(ships).map(memberOf));
  for (const shipRef of shipRefsOf(ships)) {
    const marked = SIDES.find((side) => side === allegianceOf(memberOf(shipRef)));
    shipRef.ship = { ...shipRef.ship, side: sideOf(shipRef.ship.player, marked) ?? "" };
  }
  return ships;
}

export function shipRefsOf({ shipRefs }: Ships): ShipRef[] {
  return [...shipRefs.values()].flatMap((shipRef) => (shipRef instanceof Refused ? [] : [shipRef]));
}

export function shipRefAt({ shipRefs, map }: Ships, id: string): ShipRef {
  const shipRef = shipRefs.get(id) ?? new Refused({ code: tokenAt(map.tokens, id) ? "notAShip" : "noShip" });
  if (shipRef instanceof Refused) throw shipRef;
  return shipRef;
}

/** Undefined for what is no ship, or cannot be read. */
export function readableAt(ships: Ships, id: string | null | undefined): ShipRef | undefined {
  return shipRefsOf(ships).find(({ ship }) => ship.id === id);
}

export const orderOf = ({ initiative }: Ships): string[] => initiative.tokens.map(({ tokenId }) => tokenId);

/** A map has one initiative list, so its id serves for the fight's. */
export function fightOf(ships: Ships): Fight | null {
  const [{ round, current }, order] = [ships.initiative, orderOf(ships)];
  return round > 0 && order.length > 0 ? { id: ships.map.id, round, acting: order[current] ?? null, order } : null;
}

/** A ship's place in the fight's order, or −1. */
export function rankOf(ships: Ships, id: string): number {
  return fightOf(ships) ? orderOf(ships).indexOf(id) : -1;
}

/** Its initiative is the list's. Out of the fight, its last turn counts no more. */
export function shipOf(ships: Ships, { ship }: ShipRef): Ship {
  const entry = ships.initiative.tokens[rankOf(ships, ship.id)];
  if (!entry) return { ...ship, initiative: null, turn: turnSchema.parse({}) };
  const initiative = Number.parseFloat(entry.initiative ?? "");
  return { ...ship, initiative: Number.isFinite(initiative) ? initiative : null };
}

/** Undefined for what is no ship, or cannot be read. */
export function readableShipAt(ships: Ships, id: string): Ship | undefined {
  const shipRef = readableAt(ships, id);
  return shipRef && shipOf(ships, shipRef);
}

/** The map's objectives for a friendly side and a hostile one, if it has any. */
export function objectivesOf(ships: Ships): Objectives | undefined {
  const { objectives } = ships.field.stored;
  if (!objectives || !isAnySet(objectives)) return undefined;
  const sides = termsAtTable(objectives.sides, shipRefsOf(ships).map(memberOf));
  return { ...objectives, sides: sides.filter((terms) => terms !== undefined) };
}

/** Why a ship of the fight cannot be read, which puts the objectives on hold. */
export function faultInFight(ships: Ships): Refused | undefined {
  return orderOf(ships)
    .map((id) => ships.shipRefs.get(id))
    .find((shipRef) => shipRef instanceof Refused);
}

/** The battle as it concerns some ships, or their whole fight if it has objectives. The others are only obstacles. */
export function battleOf(ships: Ships, ids: readonly string[]): Battle {
  const { stored, terrain, fault } = ships.field;
  if (fault) throw fault;
  const fight = ids.some((id) => rankOf(ships, id) >= 0) ? fightOf(ships) : null;
  const objectives = fight && !faultInFight(ships) ? objectivesOf(ships) : undefined;
  const read = objectives ? [...ids, ...orderOf(ships).filter((id) => ships.shipRefs.has(id))] : ids;
  const { width, height, ground, mines = [], modifiers = [] } = stored;
  return {
    ships: Object.fromEntries(read.map((id) => [id, shipOf(ships, shipRefAt(ships, id))])),
    space: {
      width: Math.round(width),
      height: Math.round(height),
      ground,
      ...(terrain.length > 0 && { terrain }),
      ...(mines.length > 0 && { mines }),
      ...(modifiers.length > 0 && { modifiers }),
      obstacles: shipRefsOf(ships).map(({ ship }) => ({ ...ship.placement, id: ship.id })),
      hidden: [...ships.hidden],
    },
    fight,
    rules: houseRules(ships.field),
    ...(objectives && { objectives, score: readScore(ships.map) }),
  };
}

/** With every ship that can be read, and with the objectives even before the fight. */
export function wholeBattleOf(ships: Ships): Battle {
  const ids = shipRefsOf(ships).map(({ ship }) => ship.id);
  const objectives = objectivesOf(ships);
  return { ...battleOf(ships, ids), ...(objectives && { objectives, score: readScore(ships.map) }) };
}

function sheetWith(sheet: TokenSheet, ship: Ship): TokenSheet {
  const pieces = piecesOf(ship);
  const items = sheet.actor.items.map((item) => ({
    ...item,
    system: pieces.find(({ id }) => id === item.id) ?? item.system,
  }));
  return { ...withActor(sheet, { system: ship, items }), altitude: ship.placement.altitude };
}

export function save(ships: Ships, shipRef: ShipRef, ship: Ship): void {
  const [{ map }, { token }] = [ships, shipRef];
  ship.officers.forEach(({ id, resources }, seat) => {
    const character = resources !== shipRef.ship.officers[seat]?.resources && tokenAt(map.tokens, id);
    if (character) saveSystem(character, { ...readCharacter(character), resources });
  });
  // Its initiative is not on its token.
  if (!isSame(ship, { ...shipRef.ship, initiative: ship.initiative })) shipRef.sheet = sheetWith(shipRef.sheet, ship);
  shipRef.ship = ship;
  saveSheet(token, shipRef.sheet);
  putAt(map, token, shifted(ships, ship.placement, 1));
  if (ship.turn.fight) noteFacing(token, ship.placement.facing);
}

/** A token is hidden by being invisible, or by lying on the Hidden layer. */
export function setHidden({ hidden }: Ships, id: string, isHidden: boolean): void {
  if (hidden.has(id) === isHidden) return;
  hidden[isHidden ? "add" : "delete"](id);
  if (!isHidden && call("getLayer", id) === "GM") call("setLayer", "TOKEN", id, 0);
  call("setVisible", isHidden ? 0 : 1, id);
}

/** The name of a ship, a character, or one of this ship's pieces. */
export function partName({ map }: Ships, { sheet }: ShipRef, id: string): string {
  return (sheet.actor.items.find((item) => item.id === id) ?? tokenAt(map.tokens, id))?.name ?? "?";
}

export const nameAt = ({ map }: Ships, id: string): string => tokenAt(map.tokens, id)?.name ?? "?";
