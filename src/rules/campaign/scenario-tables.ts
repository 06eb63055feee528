// A scenario's tables to roll on.
import * as z from "zod";
import type { Shape } from "../core/fields.ts";
import { flag, image, named, text } from "./scenario-fields.ts";

export const tableSchema = z.object({
  ...named,
  formula: text.describe("Such as 2d6; blank for one die over all of its entries"),
  hidden: flag(false).describe("Only the GM sees it"),
  drawsOnce: flag(false).describe("An entry that was drawn does not come up again"),
  entries: z.array(z.object({ min: z.int(), max: z.int(), text, image, drawn: flag(false) })).default([]),
});

export type ScenarioTable = Shape<typeof tableSchema>;
