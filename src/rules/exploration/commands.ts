import * as z from "zod";
import { pointSchema } from "../boarding/deck.ts";
import { idField, type Shape } from "../core/fields.ts";
import { command } from "../core/rule-set.ts";
import { entryDetailsSchema, FEATURES, MOST_NAME, MOST_TEXT } from "./schema.ts";

const MOST_WAYPOINTS = 100;
const [token, room, feature] = [idField, idField, z.enum(FEATURES)];

const editSchema = entryDetailsSchema
  .omit({ purpose: true })
  .extend({ name: z.string().max(MOST_NAME).optional(), text: z.string().max(MOST_TEXT).optional() });

export const commandSchema = z.discriminatedUnion("type", [
  command("walk", { token, path: z.array(pointSchema).min(1).max(MOST_WAYPOINTS) }),
  command("look", {}),
  command("scan", { token }),
  command("gather", {}),
  command("show", { room, shown: z.boolean() }),
  command("reveal", { room, feature }),
  command("take", { room, to: idField }),
  command("write", { room, feature, edit: editSchema }),
  command("redraw", { room, feature }),
  command("shift", {}),
]);

export type Command = Shape<typeof commandSchema>;
export type CommandOf<Type extends Command["type"]> = Extract<Command, { type: Type }>;
