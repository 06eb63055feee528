import { attempt, Refused } from "../../documents/refusals.ts";
import { placementOf } from "../../documents/ship/grid.ts";
import { shipRefAt } from "../../documents/ship/ship-refs.ts";
import { systemOf } from "../../documents/stored.ts";
import { actorAt } from "../../documents/viewer.ts";
import { cuesOf } from "../../presentation/core/cues.ts";
import { poseAt, shipCuer } from "../../presentation/ship/cues.ts";
import { weaponSchema } from "../../rules/ship/schema.ts";
import type { CardCuer } from "../effects/live.ts";

function poseOnViewedMap(ship: string) {
  const token = shipRefAt(ship)?.token;
  return token?.parent && token.parent === canvas.scene ? poseAt(placementOf(token.parent, token)) : undefined;
}

/** Cues a ship's event, on the card of any game. */
export const cueShipEvent = shipCuer((ship, id) => {
  const item = actorAt(ship)?.items.get(id);
  const weapon = item && attempt(() => systemOf(item, weaponSchema));
  return weapon instanceof Refused ? undefined : weapon;
}, poseOnViewedMap);

export const cueShipCard: CardCuer = (card, viewer) => cuesOf(card, viewer, cueShipEvent);
