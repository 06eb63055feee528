import type * as z from "zod";
import type { Subject } from "../../presentation/core/cards.ts";
import { compartmentText } from "../../presentation/ship/words.ts";
import { shipIn, type Battle, type Fight, type Ship, type Space } from "../../rules/ship/battle.ts";
import { NOWHERE } from "../../rules/ship/geometry.ts";
import {
  equipmentSchema,
  shipSchema,
  turnSchema,
  weaponSchema,
  type Piece,
  type ShipData,
} from "../../rules/ship/schema.ts";
import { isOffMap } from "../../rules/ship/standing.ts";
import { sideOfShip } from "../autopilot/standing-orders.ts";
import { houseRules } from "../house-rules.ts";
import { attempt, Refused } from "../refusals.ts";
import { storedAt, systemOf } from "../stored.ts";
import { written } from "../text.ts";
import { actorAt } from "../viewer.ts";
import { battlefieldOf } from "./battlefield.ts";
import { groundOf, mapSizeOf, placementOf, tokenDataAt } from "./grid.ts";
import { officersOf } from "./manning.ts";
import { withObjectives } from "./objectives.ts";
import { combatantOf, combatOf, isShip, ownTurn, shipRefOfRow, standingOfRow, type ShipRef } from "./ship-refs.ts";

/** A ship's items, but for the spare gear in its hold. */
export function fittedItemsOf(actor: Actor.Implementation): Item.Implementation[] {
  return actor.items.filter((item) => !storedAt(item, "system.stowed"));
}

/** For what lists or draws many ships, where one that cannot be read must not hide the others. */
export function readableShip(shipRef: ShipRef | undefined): Ship | undefined {
  const ship = shipRef && attempt(() => readShip(shipRef));
  return ship instanceof Refused ? undefined : ship;
}

export function readShip(shipRef: ShipRef): Ship {
  const { id, actor, token } = shipRef;
  const data = systemOf(actor, shipSchema);
  const items = fittedItemsOf(actor).sort((one, other) => one.sort - other.sort);
  const piecesOf = <Data extends object>(type: string, schema: z.ZodType<Data>) =>
    items.flatMap((item) => (item.type === type && item.id ? [{ ...systemOf(item, schema), id: item.id }] : []));
  return {
    ...data,
    id,
    turn: ownTurn(shipRef, data.turn),
    player: actor.hasPlayerOwner || data.seats.length > 0,
    side: sideOfShip(shipRef) ?? "",
    placement: token?.parent ? placementOf(token.parent, token) : NOWHERE,
    initiative: combatantOf(shipRef)?.initiative ?? null,
    weapons: piecesOf("weapon", weaponSchema),
    equipment: piecesOf("equipment", equipmentSchema),
    officers: officersOf(data.seats),
  };
}

/** A row's name in the rules: its ship's, or its own if it is no ship's or the ship fights through another. */
export function idOfRow(row: Combatant.Implementation): string {
  return shipRefOfRow(row)?.id ?? row.uuid;
}

/** A ship that is off the map is never out, or it would count as destroyed. The rules pass over it themselves. */
function isOut(row: Combatant.Implementation): boolean {
  return (row.isDefeated && !isOffMap(standingOfRow(row))) || (isShip(row.actor) && !shipRefOfRow(row));
}

/** Only the rows given are tested for being out, since a tracker may hold hundreds. */
export function fightOf(combat: Combat.Implementation, rows: readonly Combatant.Implementation[]): Fight {
  const acting = combat.combatant ? idOfRow(combat.combatant) : null;
  return { id: combat.id ?? combat.uuid, round: combat.round, acting, out: rows.filter(isOut).map(idOfRow) };
}

type TokenFilter = (token: TokenDocument.Implementation) => boolean;

function spaceOf(scene: Scene.Implementation | null | undefined, isObstacle: TokenFilter | undefined): Space {
  if (!scene) return { width: 1, height: 1, ground: null, obstacles: [] };
  const tokens = isObstacle ? scene.tokens.filter((token) => isShip(token.actor) && isObstacle(token)) : [];
  return {
    ...mapSizeOf(scene),
    ...battlefieldOf(scene),
    ground: groundOf(scene),
    obstacles: tokens.map((token) => ({ ...placementOf(scene, token), id: token.uuid })),
    hidden: scene.tokens.filter(({ hidden }) => hidden).map(({ uuid }) => uuid),
  };
}

/**
 * The battle as far as it concerns some ships, on the first one's scene. The others are read only as obstacles, and
 * only when `isObstacle` asks for them.
 */
export function readBattle(shipRefs: readonly ShipRef[], isObstacle?: TokenFilter): Battle {
  const combats = new Set(shipRefs.flatMap((shipRef) => combatOf(shipRef) ?? []));
  if (combats.size > 1) throw new Refused("notOneFight");
  const [combat] = combats;
  const isOther: TokenFilter = (token) => !shipRefs.some((shipRef) => shipRef.token === token);
  const rows = shipRefs.flatMap((shipRef) => combatantOf(shipRef) ?? []);
  return {
    ships: Object.fromEntries(shipRefs.map((shipRef) => [shipRef.id, inItsFight(shipRef, readShip(shipRef))])),
    space: spaceOf(shipRefs[0]?.token?.parent, isObstacle && ((token) => isOther(token) && isObstacle(token))),
    fight: combat ? fightOf(combat, rows) : null,
    rules: houseRules(),
  };
}

/** The ships that fight on a scene. */
export function shipRefsIn(combat: Combat.Implementation, scene: Scene.Implementation): ShipRef[] {
  return combat.turns.flatMap((row) => (row.sceneId === scene.id ? (shipRefOfRow(row) ?? []) : []));
}

/**
 * Adds the scene's objectives to a battle, with the other ships of the fight that they need. It gives the refusal if one
 * cannot be read, since the fight must not be judged without it.
 */
export function withWholeFight(
  battle: Battle,
  combat: Combat.Implementation,
  scene: Scene.Implementation,
): Battle | Refused {
  const others = shipRefsIn(combat, scene).filter(({ id }) => !shipIn(battle, id));
  return attempt(() => {
    const ships = { ...battle.ships, ...Object.fromEntries(others.map((other) => [other.id, readShip(other)])) };
    return withObjectives({ ...battle, ships, fight: fightOf(combat, combat.turns) }, scene);
  });
}

/** A ship taken out of the tracker still holds its last turn, none of which counts any more. */
export function inItsFight(shipRef: ShipRef, ship: Ship): Ship {
  return combatOf(shipRef) ? ship : { ...ship, turn: turnSchema.parse({}) };
}

/** A ship as its documents would store it, by uuid. */
export function recordsOfShip(shipRef: ShipRef, ship: Ship): Record<string, object> {
  const { actor, token } = shipRef;
  const {
    id: _id,
    player: _player,
    side: _side,
    officers,
    placement,
    initiative,
    weapons,
    equipment,
    ...system
  } = ship;
  const recordOfPiece = ({ id, ...piece }: Piece) => [actor.items.get(id)?.uuid ?? id, { system: piece }] as const;
  const combatant = combatantOf(shipRef);
  return {
    ...(token?.parent && { [token.uuid]: tokenDataAt(token.parent, token, placement) }),
    ...(combatant && { [combatant.uuid]: { initiative } }),
    [actor.uuid]: { system },
    ...Object.fromEntries(officers.map(({ id, resources }) => [id, { system: { resources } }])),
    ...Object.fromEntries([...weapons, ...equipment].map(recordOfPiece)),
  };
}

/** In this user's language, for a card to keep or a field to show. */
export function compartmentName(ship: Pick<ShipData, "compartments">, id: string): string {
  return written(compartmentText(ship, id));
}

/** The names of a ship's gear, compartments and officers, for a card to keep. */
export function labelsOf(ship: Ship): Subject["labels"] {
  const named = [
    ...(actorAt(ship.id)?.items.map(({ id, name }) => ({ id, name })) ?? []),
    ...ship.compartments.map(({ id }) => ({ id, name: compartmentName(ship, id) })),
    ...ship.officers.map(({ id }) => ({ id, name: actorAt(id)?.name })),
  ];
  return named.flatMap(({ id, name }) => (id && name !== undefined ? [{ id, name }] : []));
}
