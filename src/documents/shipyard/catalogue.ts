import type { Design, Gear } from "../../presentation/shipyard/shipyard.ts";
import { placementSchema, equipmentSchema, weaponSchema } from "../../rules/ship/schema.ts";
import { asNew } from "../../rules/shipyard/refit.ts";
import { ownPack } from "../campaign/foundry.ts";
import { attempt, Refused } from "../refusals.ts";
import { readShip } from "../ship/reading.ts";
import { isShip } from "../ship/ship-refs.ts";
import { storedAt, systemOf } from "../stored.ts";

// The hulls and the gear that this user may build with.

export type ItemGear = Gear & { readonly item: Item.Implementation };
export type ActorDesign = Design & { readonly actor: Actor.Implementation };

export interface Compendium {
  readonly gear: readonly Item.Implementation[];
  readonly ships: readonly Actor.Implementation[];
}

/** The ships' compendium is closed to players, who would read their enemies' figures in it. */
export async function loadCompendium(): Promise<Compendium> {
  const documentsIn = async (pack: string): Promise<unknown[]> => (await ownPack(pack)?.getDocuments()) ?? [];
  const gear = await documentsIn("gear");
  const ships = game.user.isGM ? await documentsIn("ships") : [];
  return {
    gear: gear.filter((item): item is Item.Implementation => item instanceof Item),
    ships: ships.filter((actor): actor is Actor.Implementation => actor instanceof Actor),
  };
}

/** A document that cannot be read is left out of a list, and its own sheet says why. */
function readable<Value>(read: () => Value): Value[] {
  const value = attempt(read);
  return value instanceof Refused ? [] : [value];
}

/** An item aboard goes by its id, as in its ship. Any other goes by its uuid. */
export function gearIn(items: readonly Item.Implementation[]): ItemGear[] {
  return items.flatMap((item) => {
    if (item.type !== "weapon" && item.type !== "equipment") return [];
    const id = (item.actor && item.id) ?? item.uuid;
    const read = () => (item.type === "weapon" ? systemOf(item, weaponSchema) : systemOf(item, equipmentSchema));
    return readable(read).map((data) => ({ item, name: item.name, img: item.img ?? "", piece: { ...data, id } }));
  });
}

export function catalogueOf({ gear }: Compendium): ItemGear[] {
  const own = game.items.filter((item) => item.testUserPermission(game.user, "OBSERVER"));
  return gearIn([...gear, ...own]).sort((one, other) => one.name.localeCompare(other.name, game.i18n.lang));
}

/** A ship as new, and as large as its token. */
export function designOf(actor: Actor.Implementation): ActorDesign {
  const ship = readShip({ id: actor.uuid, actor, token: actor.token ?? undefined });
  const side = (name: "width" | "height") =>
    placementSchema.shape[name].catch(1).parse(Math.round(Number(storedAt(actor, `prototypeToken.${name}`))));
  const placement = actor.token ? ship.placement : { ...ship.placement, width: side("width"), height: side("height") };
  return { actor, name: actor.token?.name ?? actor.name, img: actor.img ?? "", ship: asNew({ ...ship, placement }) };
}

export function designsOf(actors: readonly Actor.Implementation[]): ActorDesign[] {
  return actors.filter(isShip).flatMap((actor) => readable(() => designOf(actor)));
}

/** The compendium's ships, and the world's others whose figures this user may read. */
export function hullsFor(refitted: Actor.Implementation, { ships }: Compendium): ActorDesign[] {
  const own = game.actors.filter((actor) => actor !== refitted && actor.testUserPermission(game.user, "OBSERVER"));
  return designsOf([...ships, ...own]);
}
