import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import * as z from "zod";
import { isRecord } from "../../rules/core/changes.ts";
import type { Data } from "../../rules/core/migrations.ts";
import { cardSchema } from "./core/host.ts";

// What a card tells never changes, and repeats the same uuids and keys, so it is stored as deflated JSON in base 64.
// What the referee indexes or changes stays plain.

const PACKED = { commands: true, events: true, refusals: true, changes: true, subjects: true } as const;
const IN_LATIN_1 = true;

/** A card as a message stores it. */
export const storedCardSchema = cardSchema.omit(PACKED).extend({ packed: z.string().default("") });

export const contentSchema = cardSchema.pick(PACKED);

export function packCard(card: Data): Data {
  const fields = Object.entries(card);
  const content = JSON.stringify(Object.fromEntries(fields.filter(([key]) => key in PACKED)));
  const packed = btoa(strFromU8(deflateSync(strToU8(content), { level: 9, mem: 4 }), IN_LATIN_1));
  return { ...Object.fromEntries(fields.filter(([key]) => !(key in PACKED))), packed };
}

/** The packed fields, not yet checked. Throws if the string is damaged. */
export function contentIn(packed: string): Data {
  if (packed === "") return {};
  const content: unknown = JSON.parse(strFromU8(inflateSync(strToU8(atob(packed), IN_LATIN_1))));
  return isRecord(content) ? content : {};
}

/** A card of format 1 was never packed, and comes back as it is. */
export function unpackCard({ packed, ...plain }: Data): Data {
  return typeof packed === "string" ? { ...plain, ...contentIn(packed) } : plain;
}
