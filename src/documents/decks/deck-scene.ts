import type { Deck } from "../../rules/boarding/deck.ts";
import { pixelsOf, sceneOf } from "../../rules/boarding/scene.ts";
import { SIDES, type Side } from "../../rules/boarding/vocabulary.ts";
import { waitingSpot } from "../../rules/campaign/waiting.ts";
import { frameOf } from "../boarding/scene.ts";
import { createAllEmbedded, createScene, createWithIds } from "../foundry/untyped.ts";
import { backgroundData } from "../foundry/versions.ts";
import { Refused } from "../refusals.ts";
import { storedAt } from "../stored.ts";

/** The flag of a world's squad that names the compendium's squad of which it is a copy. */
export const SAMPLE = "sample";

/** A squad of the world or of a compendium, and the side for which it fights on this deck. */
export interface Posting {
  readonly actor: Actor.Implementation;
  readonly side: Side;
}

interface Contents {
  readonly name: string;
  /** Laid over the system's flags of a new deck. */
  readonly flags?: object;
  readonly squads?: readonly Posting[];
}

/** Unlinked, so that what a mission does to a squad stays on its deck. */
function tokenData({ actor, side }: Posting) {
  const delta = storedAt(actor, "system.side") === side ? {} : { delta: { system: { side } } };
  return { ...actor.toObject().prototypeToken, ...delta, _id: foundry.utils.randomID(), actorLink: false };
}

type Made = { delete(): Promise<unknown> };

/** Makes the deck's scene, with its squads and any actors that the world lacks for them, or else nothing. */
export async function createDeckScene(
  deck: Deck,
  { name, flags, squads = [] }: Contents,
): Promise<Scene.Implementation> {
  const missing = squads.map(({ actor }) => actor).filter(({ pack }) => pack);
  const ids = new Map(missing.map((actor) => [actor, foundry.utils.randomID()]));
  const actors = [...ids].map(([actor, _id]) => ({
    ...actor.toObject(),
    _id,
    flags: { deimos: { [SAMPLE]: actor.id } },
  }));
  const made = actors.length > 0 ? await createWithIds<Made>(Actor.implementation, actors) : [];
  try {
    if (made.length < actors.length) throw new Refused("writeFailed");
    const { backgroundColor, ...data } = sceneOf(deck);
    const deimos = { ...data.flags.deimos, ...flags };
    const scene = await createScene({
      ...data,
      ...backgroundData(name, null, backgroundColor),
      name,
      flags: { deimos },
    });
    if (!scene) throw new Refused("writeFailed");
    made.push(scene);
    const tokens = SIDES.flatMap((side) =>
      squads
        .filter((squad) => squad.side === side)
        .map((squad, index) => ({
          ...tokenData(squad),
          ...pixelsOf(frameOf(scene), waitingSpot(deck, side, index)),
          actorId: ids.get(squad.actor) ?? squad.actor.id,
        })),
    );
    const placed = tokens.length > 0 ? await createAllEmbedded(scene, "Token", tokens) : [];
    if (placed.length < tokens.length) throw new Refused("writeFailed");
    return scene;
  } catch (error) {
    for (const document of made.reverse()) await document.delete();
    throw error;
  }
}
