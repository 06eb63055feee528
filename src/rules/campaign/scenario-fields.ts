// The fields that several parts of a scenario share.
import * as z from "zod";
import { idField } from "../core/fields.ts";
import { HIGHEST_ALTITUDE, LOWEST_ALTITUDE } from "../ship/vocabulary.ts";

export const text = z.string().default("");
export const flag = (initial: boolean) => z.boolean().default(initial);
export const image = text.describe("The id of one of the scenario's images, or a path in Foundry");
export const named = { id: idField, name: text, image };
export const colour = z
  .string()
  .toLowerCase()
  .regex(/^#[0-9a-f]{6}$/);
export const opacity = z.number().min(0).max(1).default(1);
export const squares = z.number().min(-1e9).max(1e9);
export const length = z.number().positive().max(1e9);
export const point = z.object({ x: squares, y: squares });
export const pixel = z.object({ x: z.int().default(0), y: z.int().default(0) });
export const altitude = z.int().min(LOWEST_ALTITUDE).max(HIGHEST_ALTITUDE);
export const reach = z.number().min(0).max(1e9).default(0);

export const glow = {
  bright: reach.describe("A radius, in the grid's units"),
  dim: reach.describe("A radius, in the grid's units"),
  colour: colour.nullable().default(null),
};

export const owned = {
  owners: z.array(z.string()).default([]).describe("The names of the users who own it"),
  ownedByAll: flag(false),
};

export const flagsField: z.ZodType<object> = z
  .record(z.string(), z.unknown())
  .default({})
  .describe("What a boarding action keeps here");
