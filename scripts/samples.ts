import * as z from "zod";
import { actorSchema, type ScenarioActor } from "../src/rules/campaign/scenario.ts";
import { actorsIn } from "./packs/content.ts";

const documentSchema = z.looseObject({ _id: z.string(), img: z.string() });
const packedSchema = documentSchema.extend({
  items: z.array(documentSchema),
  prototypeToken: z.object({ width: z.number(), actorLink: z.boolean() }),
});

export interface Sample {
  readonly actor: ScenarioActor;
  /** Its token's side, in squares. */
  readonly size: number;
}

/** An actor of a pack, as a scenario holds it. */
export function sampleOf(document: object): Sample {
  const renamed = ({ _id, img, ...rest }: z.output<typeof documentSchema>) => ({ ...rest, id: _id, image: img });
  const packed = packedSchema.parse(document);
  const { width, actorLink } = packed.prototypeToken;
  const actor = actorSchema.parse({ ...renamed(packed), linked: actorLink, items: packed.items.map(renamed) });
  return { actor, size: width };
}

export function samplesIn(folder: string, language: string): Sample[] {
  return actorsIn(`packs/${folder}`, language).map(sampleOf);
}

/** The sample that a picture of `assets` shows, since its name depends on the language. */
export function sampleShowing(samples: readonly Sample[], picture: string): Sample {
  const sample = samples.find(({ actor }) => actor.image.endsWith(`/${picture}.svg`));
  if (!sample) throw new Error(`No sample actor has the picture ${picture}.svg.`);
  return sample;
}
