// What is drawn and written on a scenario's scene.
import * as z from "zod";
import type { Shape } from "../core/fields.ts";
import { colour, flag, image, length, opacity, point, reach, text } from "./scenario-fields.ts";

export const textureSchema = z.object({
  image,
  scale: length.default(1).describe("The scene's pixels for one of the image's"),
});

const paint = {
  colour: colour.default("#000000"),
  texture: textureSchema.nullable().default(null).describe("Repeats in place of the colour"),
  opacity,
};

export const drawingSchema = z.object({
  shape: z.enum(["polygon", "line", "ellipse"]).default("polygon"),
  points: z.array(point).min(2).describe("In squares. For an ellipse, two opposite corners of its box"),
  holes: z.array(z.array(point).min(3)).default([]).describe("Outlines cut out of a polygon"),
  stroke: z
    .object({
      ...paint,
      width: reach.describe("In squares"),
      sharp: flag(false).describe("Its ends and corners are square"),
    })
    .nullable()
    .default(null),
  fill: z.object(paint).nullable().default(null),
  erases: flag(false).describe("It rubs out the earlier drawings of its layer"),
  layer: z.enum(["background", "object", "token"]).default("token"),
  hidden: flag(false).describe("Only the GM sees it"),
});

export const labelSchema = point
  .extend({
    text,
    size: length.default(0.25).describe("The height of its letters, in squares"),
    colour: colour.default("#000000"),
    background: colour.nullable().default(null),
    hidden: flag(false).describe("Only the GM sees it"),
  })
  .describe("Text centred on a point");

export type ScenarioTexture = Shape<typeof textureSchema>;
export type ScenarioDrawing = Shape<typeof drawingSchema>;
export type ScenarioLabel = Shape<typeof labelSchema>;
