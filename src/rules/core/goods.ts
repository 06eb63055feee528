import * as z from "zod";
import { whole, type Shape } from "./fields.ts";

export const MOST_GOODS = 60;
export const MOST_OF_A_KIND = 9999;
export const LONGEST_NAME = 120;

/** Goods of one name. The name is all that tells one kind from another. */
export const goodSchema = z.object({
  name: z.string().min(1).max(LONGEST_NAME),
  count: whole(1, MOST_OF_A_KIND, 1),
  text: z.string().max(2000).default(""),
});
export type Good = Shape<typeof goodSchema>;

/** What a ship's hold or a character has, gear apart. */
export const goodsField = z.array(goodSchema).max(MOST_GOODS).default([]);
