// What a document has no field for stays in a flag, until it is exported again.
import * as z from "zod";
import { drawingSchema, textureSchema } from "../../rules/campaign/scenario-drawings.ts";
import { flag, owned } from "../../rules/campaign/scenario-fields.ts";
import { sceneSchema, tokenSchema } from "../../rules/campaign/scenario.ts";
import { storedAt, type Sourced } from "../stored.ts";

export const KEPT = "exchange";

export const keptOfPiece = tokenSchema
  .pick({
    name: true,
    side: true,
    notes: true,
    gmNotes: true,
    gmName: true,
    label: true,
    portrait: true,
    handout: true,
  })
  .extend(tokenSchema.pick({ foreign: true, layer: true, shape: true, hidden: true, ownersOnly: true }).shape)
  .extend(tokenSchema.pick({ player: true, sight: true, sightType: true, owners: true, ownedByAll: true }).shape)
  .extend({ faceless: flag(false) });

export const keptOfTile = keptOfPiece.extend({ isMapImage: flag(false) });

export const keptOfScene = sceneSchema
  .pick({ origin: true, fog: true, vision: true, foreign: true })
  .extend({ gridSize: sceneSchema.shape.grid.unwrap().shape.size });

export const keptOfActor = z.object({
  /** Those that no player of this world was named for. */
  owners: owned.owners,
  awaitsPlayer: flag(false),
  /** It was made only so that a player can own a plain token. */
  isForPlainToken: flag(false),
});

export const keptOfDrawing = z.object({
  role: z.enum(["drawing", "label", "ground"]).default("drawing"),
  layer: drawingSchema.shape.layer,
  strokeTexture: textureSchema.nullable().default(null),
  sharp: flag(false),
  fillScale: textureSchema.shape.scale,
});

export const keptFlag = (kept: object) => ({ deimos: { [KEPT]: kept } });

/** A flag that is missing or damaged has its defaults. */
export function keptOn<Schema extends z.ZodType>(document: Sourced, schema: Schema): z.output<Schema> {
  return schema.safeParse(storedAt(document, `flags.deimos.${KEPT}`)).data ?? schema.parse({});
}
