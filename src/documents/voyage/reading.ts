import * as z from "zod";
import { goodsField } from "../../rules/core/goods.ts";
import { isWreck } from "../../rules/ship/performance.ts";
import { equipmentSchema, shipSchema, weaponSchema, type Piece } from "../../rules/ship/schema.ts";
import type { Holder } from "../../rules/voyage/state.ts";
import { crewActorAt, crewActors } from "../crew/characters.ts";
import { seatsOf } from "../ship/manning.ts";
import { combatOf, isShip, shipRefOfActor } from "../ship/ship-refs.ts";
import { systemOf } from "../stored.ts";

// In the rules, a holder's id is its actor's uuid, and a piece's its item's.

const carrierSchema = z.object({ goods: goodsField });

export function isHolder(actor: Actor.Implementation | undefined): actor is Actor.Implementation {
  return actor?.type === "ship" || actor?.type === "crew";
}

/** Whether a ship is the players', as the ship rules count it. */
export function isCrewed(actor: Actor.Implementation): boolean {
  return isShip(actor) && (actor.hasPlayerOwner || seatsOf(actor).length > 0);
}

/** A ship has few stations. So those aboard are also the characters of every player who may read its sheet. */
export function crewOf(ship: Actor.Implementation): Actor.Implementation[] {
  const seated = seatsOf(ship).flatMap(({ character }) => crewActorAt(character) ?? []);
  const players = game.users.filter(
    (user) => !user.isGM && isCrewed(ship) && ship.testUserPermission(user, "OBSERVER"),
  );
  const others = crewActors().filter((actor) => players.some((user) => actor.testUserPermission(user, "OWNER")));
  return [...new Set([...seated, ...others])];
}

function gearOf(actor: Actor.Implementation): Piece[] {
  const items = actor.items.contents.toSorted((one, other) => one.sort - other.sort);
  return items.flatMap((item): Piece[] => {
    if (item.type === "weapon") return [{ ...systemOf(item, weaponSchema), id: item.uuid }];
    return item.type === "equipment" ? [{ ...systemOf(item, equipmentSchema), id: item.uuid }] : [];
  });
}

export function readHolder(actor: Actor.Implementation): Holder {
  const holder = { id: actor.uuid, goods: systemOf(actor, carrierSchema).goods, gear: gearOf(actor) };
  if (actor.type !== "ship") return holder;
  const data = systemOf(actor, shipSchema);
  const [crew, isFighting] = [crewOf(actor).map(({ uuid }) => uuid), !!combatOf(shipRefOfActor(actor))];
  return { ...holder, ship: { supplies: data.supplies, crew, isFighting, isWreck: isWreck(data) } };
}
