import * as z from "zod";
import { idField, type Shape } from "../../../rules/core/fields.ts";
import { STATIONS } from "../../../rules/ship/vocabulary.ts";

export const TABS = ["figures", "gear", "seats", "layout"] as const;
export const PIECE_TYPES = ["weapon", "equipment"] as const;

/** A tab of the ship's editor, or one piece of its gear. */
const pageSchema = z.object({ tab: z.enum(TABS).default("figures"), piece: idField.optional() });
export type Page = Shape<typeof pageSchema>;

/** What a button of a form does, once the fields are saved. */
export const pressSchema = z.discriminatedUnion("do", [
  z.object({ do: z.enum(["save", "addCompartment", "makeShip"]) }),
  z.object({ do: z.literal("go"), page: pageSchema }),
  z.object({ do: z.literal("addPiece"), type: z.enum(PIECE_TYPES) }),
  z.object({ do: z.enum(["copyPiece", "unseat"]), id: idField }),
  z.object({ do: z.enum(["removePiece", "removeCompartment"]), id: idField, isAgreed: z.boolean().optional() }),
  z.object({ do: z.literal("toggleNeighbour"), id: idField, other: idField }),
  z.object({ do: z.literal("seat"), station: z.enum(STATIONS) }),
  z.object({ do: z.literal("reset"), isAgreed: z.boolean().optional() }),
]);
export type Press = Shape<typeof pressSchema>;

/** A form's address holds what each field showed, as `shown`. MapTool adds what they now hold, as `form`. */
const submission = {
  shown: z.record(z.string(), z.string()).optional(),
  form: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
};
export type Submission = Shape<z.ZodObject<typeof submission>>;

export const EDITOR_ACTIONS = [
  z.object({ do: z.literal("edit"), token: idField.optional(), page: pageSchema.optional(), ...submission }),
  z.object({ do: z.literal("houseRules"), ...submission }),
] as const;
