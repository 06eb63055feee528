import { isSame } from "../../rules/core/changes.ts";
import { emptiestCompartment, onHull } from "../../rules/shipyard/refit.ts";
import { shipSchema, type Piece } from "../../rules/ship/schema.ts";
import { piecesOf } from "../../rules/ship/performance.ts";
import { createAllEmbedded, moveToken, updateDocument } from "../foundry/untyped.ts";
import { Refused } from "../refusals.ts";
import { fittedItemsOf } from "../ship/reading.ts";
import { systemOf } from "../stored.ts";
import { designOf, gearIn, type ActorDesign, type ItemGear } from "./catalogue.ts";

function itemData({ item }: ItemGear, { id: _id, ...system }: Piece, sort: number): object {
  return { ...item.toObject(), _id: foundry.utils.randomID(), folder: null, system, sort };
}

export async function fitPiece(actor: Actor.Implementation, gear: ItemGear): Promise<void> {
  const piece = { ...gear.piece, stowed: false, compartment: emptiestCompartment(designOf(actor).ship) };
  const sort = 1 + Math.max(0, ...actor.items.map((item) => item.sort));
  const made = await createAllEmbedded(actor, "Item", [itemData(gear, piece, sort)]);
  if (made.length === 0) throw new Refused("writeFailed");
}

/** Whether the catalogue could give a piece back, so that nothing is lost by removing it. */
export function isStock({ name, piece }: ItemGear, catalogue: readonly ItemGear[]): boolean {
  const unplaced = (each: Piece) => ({ ...each, id: "", compartment: "", mount: "", traverse: 0 });
  return catalogue.some((stock) => stock.name === name && isSame(unplaced(stock.piece), unplaced(piece)));
}

async function removeItems(actor: Actor.Implementation, items: readonly Item.Implementation[]): Promise<void> {
  const ids = items.flatMap(({ id }) => id ?? []);
  if (ids.length > 0) await actor.deleteEmbeddedDocuments("Item", ids);
}

async function resizeTokens(actor: Actor.Implementation, size: Readonly<Record<"width" | "height", number>>) {
  const tokens = actor.token ? [actor.token] : game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  for (const token of tokens.filter((each) => each.actor === actor && each.isOwner)) await moveToken(token, size);
}

/**
 * The new gear comes first and the old goes last, so that a failure loses nothing. The picture changes only if it
 * is one of `stock`'s, and so not the user's own.
 */
export async function rebuildOn(actor: Actor.Implementation, hull: ActorDesign, stock: readonly ActorDesign[]) {
  const [old, before] = [gearIn(fittedItemsOf(actor)).map(({ item }) => item), designOf(actor)];
  const gear = gearIn(hull.actor.items.contents);
  const data = piecesOf(hull.ship).flatMap((piece, sort) =>
    gear.filter((each) => each.piece.id === piece.id).map((each) => itemData(each, piece, sort)),
  );
  const { width, height } = hull.ship.placement;
  const isResized = width !== before.ship.placement.width || height !== before.ship.placement.height;
  const update = {
    system: onHull(systemOf(actor, shipSchema), hull.ship),
    ...(stock.some(({ img }) => img === before.img) && { img: hull.img }),
    ...(isResized && !actor.isToken && { "prototypeToken.width": width, "prototypeToken.height": height }),
  };
  const made = data.length > 0 ? await createAllEmbedded<Item.Implementation>(actor, "Item", data) : [];
  try {
    if (made.length < data.length) throw new Refused("writeFailed");
    await updateDocument(actor, update);
  } catch (error) {
    await removeItems(actor, made);
    throw error;
  }
  await removeItems(actor, old);
  if (isResized) await resizeTokens(actor, { width, height });
}
