import * as z from "zod";
import { createWithIds } from "../foundry/untyped.ts";
import { seatsOf } from "../ship/manning.ts";
import { packDocument } from "./foundry.ts";

const castSchema = z.object({ actors: z.array(z.looseObject({ _id: z.string() })) });

/**
 * A ready battle seats the characters of another adventure. This adds those that the world lacks, so that all the
 * battles share them, with their owners and their wounds.
 */
export async function addReadyCrew(adventure: string, imported: readonly unknown[]): Promise<void> {
  const seats = imported.filter((actor): actor is Actor.Implementation => actor instanceof Actor).flatMap(seatsOf);
  if (seats.length === 0) return;
  const source = await packDocument("adventure", adventure);
  const { actors } = castSchema.parse(source instanceof Adventure ? source.toObject() : undefined);
  const isSeated = (id: string) => seats.some(({ character }) => character === `Actor.${id}`);
  const missing = actors.filter(({ _id }) => isSeated(_id) && !game.actors.has(_id));
  if (missing.length > 0) await createWithIds(Actor.implementation, missing);
}
