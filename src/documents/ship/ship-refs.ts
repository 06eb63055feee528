import { isRecord } from "../../rules/core/changes.ts";
import { turnSchema, type Turn } from "../../rules/ship/schema.ts";
import { rowInPlay } from "../../rules/ship/turn-order.ts";
import { STANDINGS, type Standing } from "../../rules/ship/vocabulary.ts";
import { documentAt } from "../foundry/untyped.ts";
import { storedAt } from "../stored.ts";

/** The documents behind one ship. `id` is its name in the rules: the token's uuid, or the actor's if it has none. */
export interface ShipRef {
  readonly id: string;
  readonly actor: Actor.Implementation;
  readonly token: TokenDocument.Implementation | undefined;
  /** The id of the combat that a command names, when it must be that one's row. */
  readonly combat?: string | undefined;
}

export function isShip(
  actor: Actor.Implementation | null | undefined,
): actor is Actor.Implementation & { type: "ship" } {
  return actor?.type === "ship";
}

export function shipRefOfToken(token: TokenDocument.Implementation | null | undefined): ShipRef | undefined {
  return token && isShip(token.actor) ? { id: token.uuid, actor: token.actor, token } : undefined;
}

export function storedTurnOf(actor: Actor.Implementation): Turn | undefined {
  return turnSchema.safeParse(storedAt(actor, "system.turn")).data;
}

function isRowOf(token: TokenDocument.Implementation | undefined, { tokenId, sceneId }: Combatant.Implementation) {
  return tokenId === token?.id && sceneId === token.parent?.id;
}

/** The one row, of all the started fights, through which an actor takes its turns. */
function fightingRowOf(actor: Actor.Implementation): Combatant.Implementation | undefined {
  const { token } = actor;
  const isItsRow = (row: Combatant.Implementation) => (token ? isRowOf(token, row) : row.token?.actor === actor);
  const rows = game.combats.contents.flatMap(({ id, started, combatants }) =>
    started && id ? combatants.filter(isItsRow).map((row) => ({ fight: id, row })) : [],
  );
  const turn = rows.length > 1 && storedTurnOf(actor);
  return (turn ? rowInPlay(turn, rows) : rows[0])?.row;
}

/** A linked actor that is fighting stands for its token in that fight. */
export function shipRefOfActor(actor: Actor.Implementation): ShipRef {
  const token = actor.token ?? fightingRowOf(actor)?.token ?? undefined;
  return { id: token?.uuid ?? actor.uuid, actor, token };
}

/** The ship that takes its turns through a row of the tracker, if one does. */
export function shipRefOfRow(row: Combatant.Implementation | null | undefined): ShipRef | undefined {
  const shipRef = shipRefOfToken(row?.token);
  return shipRef && fightingRowOf(shipRef.actor) === row ? shipRef : undefined;
}

export function shipRefAt(id: string): ShipRef | undefined {
  const document = documentAt(id);
  if (document instanceof TokenDocument) return shipRefOfToken(document);
  return document instanceof Actor && isShip(document) ? { ...shipRefOfActor(document), id } : undefined;
}

/** The token's row in a tracker, even before the fight starts. */
export function combatantOf(shipRef: ShipRef): Combatant.Implementation | undefined {
  const id = shipRef.combat ?? combatOf(shipRef)?.id;
  const combats = game.combats.filter((combat) => !id || combat.id === id);
  const rows = combats.flatMap(({ combatants }) => combatants.filter((row) => isRowOf(shipRef.token, row)));
  return rows[0];
}

export function combatOf({ actor, token }: ShipRef): Combat.Implementation | undefined {
  const row = fightingRowOf(actor);
  return row && isRowOf(token, row) ? (row.parent ?? undefined) : undefined;
}

/** The other token through which a linked ship is fighting. */
export function twinInFight({ actor, token }: ShipRef): TokenDocument.Implementation | undefined {
  const fighting = actor.isToken ? undefined : fightingRowOf(actor)?.token;
  return fighting && fighting !== token ? fighting : undefined;
}

/** A turn belongs to the ship, whichever of a linked actor's tokens joined the fight. */
export function ownTurn({ id, actor }: ShipRef, turn: Turn): Turn {
  if (actor.isToken || turn.holder === "" || turn.holder === id) return turn;
  const holder = shipRefAt(turn.holder);
  return holder && holder.actor !== actor ? turn : { ...turn, holder: id };
}

/** How a row's ship stands in the row's fight, without reading the whole ship. */
export function standingOfRow(row: Combatant.Implementation): Standing {
  const turn = isShip(row.actor) ? storedAt(row.actor, "system.turn") : undefined;
  const isItsFight = isRecord(turn) && turn.fight === row.parent?.id;
  return STANDINGS.find((standing) => isItsFight && standing === turn.standing) ?? "fighting";
}

export function nameOf({ token, actor }: ShipRef): string {
  return token?.name ?? actor.name;
}
