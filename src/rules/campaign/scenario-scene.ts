// A scenario's scenes, with their tokens and walls.
import * as z from "zod";
import { referenceField, whole, type Shape } from "../core/fields.ts";
import { battlefieldSchema, objectivesSchema } from "../ship/battlefield.ts";
import { drawingSchema, labelSchema, textureSchema } from "./scenario-drawings.ts";
import { altitude, colour, flag, flagsField, glow, image, length, named, opacity, owned } from "./scenario-fields.ts";
import { pixel, point, reach, squares, text } from "./scenario-fields.ts";

export const GRID_TYPES = ["square", "hex-vertical", "hex-horizontal", "gridless"] as const;

const markupField = z
  .object({ type: z.string(), text: z.string() })
  .nullable()
  .default(null)
  .describe("The same notes as MapTool had them, with their MIME type");

const sizingSchema = z.object({
  width: z.int32(),
  height: z.int32(),
  scaleX: z.number(),
  scaleY: z.number(),
  sizeScale: z.number(),
  anchorX: z.int32(),
  anchorY: z.int32(),
  snapToScale: z.boolean(),
  snapToGrid: z.boolean(),
  footprints: z.array(z.object({ grid: z.enum([...GRID_TYPES, "isometric"]), id: z.string().regex(/^[0-9A-F]{32}$/) })),
});

export const tokenSchema = z.object({
  ...named,
  actor: referenceField.describe("An actor's id; blank for a plain token"),
  side: z.string().trim().max(120).default("").describe("Tokens of one side fight together"),
  x: squares.default(0).describe("Its left edge, in squares from the left of the scene"),
  y: squares.default(0).describe("Its top edge, in squares from the top of the scene"),
  width: length.default(1),
  height: length.default(1),
  facing: z.number().min(0).lt(8).nullable().default(null).describe("Eighths of a turn, clockwise from the top"),
  altitude: altitude.default(0),
  upright: flag(false).describe("Its art does not turn with its facing"),
  shape: z.enum(["square", "circle", "figure"]).default("square").describe("Its outline, if it is upright"),
  flippedX: flag(false).describe("Its art is mirrored from left to right"),
  flippedY: flag(false).describe("Its art is mirrored from top to bottom"),
  opacity,
  portrait: image.describe("An image, where it is not its actor's"),
  handout: image.describe("An image for the GM to show with it"),
  label: text.describe("Shown under its name"),
  gmName: text.describe("A name that only the GM sees"),
  player: z.boolean().nullable().default(null).describe("A player character; null to follow its actor"),
  ...owned,
  hidden: flag(false),
  ownersOnly: flag(false).describe("Only its owners and the GM see it"),
  layer: z.enum(["token", "gm", "object", "background"]).default("token"),
  sight: z.boolean().nullable().default(null).describe("Its owners see through it; null if the players run its actor"),
  sightType: text.describe("The name of its kind of sight; blank for the usual one"),
  sightRange: reach.describe("How far it sees without light, in the grid's units"),
  light: z.object(glow).nullable().default(null),
  notes: text,
  gmNotes: text,
  foreign: z
    .object({
      propertyType: text,
      properties: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
      states: z.array(z.string()).default([]),
      bars: z.array(z.object({ name: z.string(), value: z.number() })).default([]),
      offset: pixel.nullable().default(null).describe("From its corner to the pixel that MapTool stores"),
      sizing: sizingSchema.nullable().default(null).describe("How MapTool sizes and snaps it"),
      halo: colour.nullable().default(null),
      notes: markupField,
      gmNotes: markupField,
    })
    .prefault({})
    .describe("What another game keeps on a MapTool token"),
  flags: flagsField,
});

const wallSchema = z.object({
  from: point,
  to: point,
  stopsMoves: flag(true),
  stopsSight: flag(true),
  door: z.enum(["none", "shut", "open", "locked"]).default("none"),
  secret: flag(false).describe("A door that players take for a wall"),
});

export const sceneSchema = z.object({
  ...named,
  width: length.default(30).describe("In squares"),
  height: length.default(20).describe("In squares"),
  grid: z
    .object({
      type: z.enum(GRID_TYPES).default("square"),
      size: whole(1, 10_000, 100).describe("The pixels of one square"),
      distance: length.default(1).describe("The units of one square"),
      units: text,
    })
    .prefault({}),
  origin: pixel.prefault({}).describe("The pixel of a MapTool map where the scene's top-left corner lies"),
  imageBounds: point
    .extend({ width: length, height: length })
    .nullable()
    .default(null)
    .describe("Where its image lies, in squares; null if it fills the scene"),
  colour: colour.default("#000000"),
  texture: textureSchema.nullable().default(null).describe("Repeats over its colour, under its image"),
  ground: altitude.nullable().default(null).describe("The altitude of the ground; null in open space"),
  ...battlefieldSchema.shape,
  objectives: objectivesSchema.optional().describe("It names sides as the tokens do, and ships by their tokens' ids"),
  vision: flag(false).describe("Players see only what their tokens see"),
  night: flag(false).describe("With vision, tokens see only what is lit"),
  fog: z.boolean().nullable().default(null).describe("It hides what is not yet explored; null to follow vision"),
  tokens: z.array(tokenSchema).default([]),
  walls: z.array(wallSchema).default([]),
  lights: z.array(point.extend({ ...glow, hidden: flag(false).describe("Switched off") })).default([]),
  drawings: z.array(drawingSchema).default([]).describe("The lowest first"),
  labels: z.array(labelSchema).default([]),
  foreign: z
    .object({
      gridColour: colour.default("#808080"),
      fogColour: colour.default("#000000"),
      visionDistance: z.int().default(1000),
      playerAlias: z.string().nullable().default(null),
      visible: flag(true),
    })
    .nullable()
    .default(null)
    .describe("The settings of a map that was made in MapTool"),
  flags: flagsField,
});

export type ScenarioScene = Shape<typeof sceneSchema>;
export type ScenarioToken = Shape<typeof tokenSchema>;
export type ScenarioWall = Shape<typeof wallSchema>;
