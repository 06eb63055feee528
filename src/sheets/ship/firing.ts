import { attempt, Refused } from "../../documents/refusals.ts";
import { berthOfActor, berthOfToken, isShip, type Berth } from "../../documents/ship/berths.ts";
import { manningOf, order, shipInHand, viewOf } from "../../documents/ship/bridge.ts";
import { refusalText, warn } from "../../documents/text.ts";
import type { Command } from "../../rules/ship/commands.ts";

/** The ship at the helm if it is this actor or a copy of it, or else the actor's own token. */
function berthFor(actor: Actor.Implementation): Berth {
  const inHand = shipInHand();
  if (inHand && (inHand.actor === actor || (!actor.isToken && inHand.token?.actorId === actor.id))) return inHand;
  const own = berthOfActor(actor);
  return own.token ? own : (berthOfToken(canvas.scene?.tokens.find((token) => token.actor === actor)) ?? own);
}

function shotWith({ id, actor }: Item.Implementation): Command {
  if (!isShip(actor)) throw new Refused({ code: "noShip" });
  const berth = berthFor(actor);
  if (!berth.token) throw new Refused("notOnScene");
  const { ship, target } = viewOf(berth, false);
  const manning = manningOf(berth, ship, "gun");
  if (!manning) throw new Refused("notYours");
  if (target instanceof Refused) throw target;
  return { type: "fire", ship: berth.id, weapon: id ?? "", target: target.id, ...manning };
}

/** Fires a weapon from its ship at this user's target, or tells them why not. Resolves to whether it was fired. */
export async function fireWeapon(weapon: Item.Implementation): Promise<boolean> {
  const command = attempt(() => shotWith(weapon));
  if (!(command instanceof Refused)) return order(command);
  warn(refusalText(command.refusal));
  return false;
}
