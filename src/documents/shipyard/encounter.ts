import { freeNames } from "../../presentation/shipyard/encounter.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import { isRecord, isSame } from "../../rules/core/changes.ts";
import { createAllEmbedded, createWithIds } from "../foundry/untyped.ts";
import { Refused } from "../refusals.ts";
import { pixelAt, rotationOf } from "../ship/grid.ts";
import { isPlayers } from "../autopilot/standing-orders.ts";
import { storedAt } from "../stored.ts";
import { designsOf, type ActorDesign, type Compendium } from "./catalogue.ts";

/** The flag of a world's actor that names the compendium's ship of which it is the enemies' copy. */
const SAMPLE = "sample";

/** The compendium's ships. One that an earlier encounter brought into the world is read there, as the GM left it. */
export function samplesOf({ ships }: Compendium): ActorDesign[] {
  const isCopy = (actor: Actor.Implementation, { id }: Actor.Implementation) =>
    storedAt(actor, `flags.deimos.${SAMPLE}`) === id && !isPlayers({ id: actor.uuid, actor, token: undefined });
  return designsOf(ships.map((ship) => game.actors.find((actor) => isCopy(actor, ship)) ?? ship));
}

/** A ship to place, and the sample that it is made from. */
export interface Newcomer {
  readonly sample: ActorDesign;
  readonly ship: Pick<Ship, "placement" | "skills">;
}

function tokenData(scene: Scene.Implementation, { sample, ship: { placement, skills } }: Newcomer): object {
  const prototype = storedAt(sample.actor, "prototypeToken");
  return {
    ...(isRecord(prototype) && prototype),
    ...pixelAt(scene, placement),
    _id: foundry.utils.randomID(),
    elevation: placement.altitude * scene.grid.distance,
    rotation: rotationOf(placement.facing),
    actorLink: false,
    ...(!isSame(skills, sample.ship.skills) && { delta: { system: { skills } } }),
    disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE,
  };
}

/** Makes all of the tokens, with any actors that the world lacks for them, or none. */
export async function placeEnemies(scene: Scene.Implementation, newcomers: readonly Newcomer[]): Promise<void> {
  const missing = new Set(newcomers.map(({ sample }) => sample.actor).filter(({ pack }) => pack));
  const ids = new Map([...missing].map((actor) => [actor, foundry.utils.randomID()]));
  const actors = [...ids].map(([actor, _id]) => ({
    ...actor.toObject(),
    _id,
    flags: { deimos: { [SAMPLE]: actor.id } },
  }));
  const names = freeNames(
    newcomers.map(({ sample }) => sample.name),
    scene.tokens.map(({ name }) => name),
  );
  const tokens = newcomers.map((newcomer, index) => {
    const { actor } = newcomer.sample;
    return { ...tokenData(scene, newcomer), name: names[index], actorId: ids.get(actor) ?? actor.id };
  });
  type Made = { delete(): Promise<unknown> };
  const made = actors.length > 0 ? await createWithIds<Made>(Actor.implementation, actors) : [];
  try {
    if (made.length === actors.length) made.push(...(await createAllEmbedded<Made>(scene, "Token", tokens)));
    if (made.length < actors.length + tokens.length) throw new Refused("writeFailed");
  } catch (error) {
    for (const document of made.reverse()) await document.delete();
    throw error;
  }
}
