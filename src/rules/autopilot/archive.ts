import * as z from "zod";
import type { Shape } from "../core/fields.ts";

const archivedSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** Of its last card, in milliseconds since 1970. */
  time: z.int().min(0).max(8e15),
  /** The address of its replay. */
  file: z.string(),
  /** A replay keeps no secret, so players may watch it only if the GM says so. */
  isShared: z.boolean(),
  /** The ships whose logs link to it. */
  ships: z.array(z.string()),
  /** The card or the tracker whose end wrote its line in those logs, if any did. */
  endings: z.array(z.string()),
  /** The cards that are still to be taken out of the chat. */
  leftover: z.array(z.string()),
});

/** A finished fight that was put away as one replay. */
export type ArchivedFight = Shape<typeof archivedSchema>;

/** The fights of a stored list that a reader may watch. One that cannot be read costs no other. */
export function archivedFor(stored: readonly unknown[], { isGm }: { readonly isGm: boolean }): ArchivedFight[] {
  return stored.flatMap((each) => archivedSchema.safeParse(each).data ?? []).filter(({ isShared }) => isGm || isShared);
}
