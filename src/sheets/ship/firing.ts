import { attempt, Refused } from "../../documents/refusals.ts";
import { shipRefOfActor, shipRefOfToken, isShip, type ShipRef } from "../../documents/ship/ship-refs.ts";
import { order, selectedShip, viewOf } from "../../documents/ship/controls.ts";
import { refusalText, warn } from "../../documents/text.ts";
import { shotCommand } from "../../presentation/ship/called-shot.ts";
import { manningOf } from "../../presentation/ship/stations.ts";
import type { Command } from "../../rules/ship/commands.ts";

/** The ship at the helm if it is this actor or a copy of it, or else the actor's own token. */
function shipRefFor(actor: Actor.Implementation): ShipRef {
  const selected = selectedShip();
  if (selected && (selected.actor === actor || (!actor.isToken && selected.token?.actorId === actor.id)))
    return selected;
  const own = shipRefOfActor(actor);
  return own.token ? own : (shipRefOfToken(canvas.scene?.tokens.find((token) => token.actor === actor)) ?? own);
}

function shotWith({ id, actor }: Item.Implementation): Command {
  if (!isShip(actor) || id === null) throw new Refused({ code: "noShip" });
  const shipRef = shipRefFor(actor);
  if (!shipRef.token) throw new Refused("notOnScene");
  const view = viewOf(shipRef, false);
  const { viewer, ship, target, boosted } = view;
  const weapon = ship.weapons.find((each) => each.id === id);
  if (!weapon) throw new Refused({ code: "noWeapon" });
  const manning = manningOf(viewer, ship, "gun", boosted);
  if (!manning) throw new Refused("notYours");
  if (weapon.trait === "mine") return { type: "layMine", ship: ship.id, weapon: id, by: manning.by };
  if ("code" in target) throw new Refused(target);
  return shotCommand(view, weapon, target, manning);
}

/** Fires a weapon from its ship at this user's target, or lays its mine, or tells them why not. Resolves to whether it was fired. */
export async function fireWeapon(weapon: Item.Implementation): Promise<boolean> {
  const command = attempt(() => shotWith(weapon));
  if (!(command instanceof Refused)) return order(command);
  warn(refusalText(command.refusal));
  return false;
}
