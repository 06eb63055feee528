import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { ROOT } from "../paths.ts";

const translated = z.strictObject({ en: z.string().min(1), fr: z.string().min(1) });
const fields = z.record(z.string(), z.unknown());

export const itemSource = z.strictObject({
  _id: z.string().regex(/^[a-zA-Z0-9]{16}$/),
  type: z.string(),
  name: translated,
  img: z.string(),
  system: fields,
});

export const actorSource = itemSource.extend({
  /** The token's side, in squares. */
  size: z.int().min(1).default(1),
  /** Whether all its tokens are one and the same, as a character's are. */
  linked: z.boolean().default(false),
  /** Each names a source, as `gear/generator`, and what this copy changes. */
  items: z
    .array(z.strictObject({ from: z.string(), name: translated.optional(), system: fields.default({}) }))
    .default([]),
});

export type ActorSource = z.output<typeof actorSource>;
export type ItemSource = z.output<typeof itemSource>;

function parse<Output>(schema: z.ZodType<Output>, value: unknown): Output {
  const result = schema.safeParse(value);
  if (!result.success) throw new Error(z.prettifyError(result.error));
  return result.data;
}

export function readSource<Source>(schema: z.ZodType<Source>, path: string): Source {
  return parse(schema, JSON.parse(readFileSync(join(ROOT, path), "utf8")));
}

/** Runs the work, and names the file in any error. */
export function inFile<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${path}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}

function membersOf(value: unknown): Map<string, unknown> {
  return new Map(typeof value === "object" && value !== null ? Object.entries(value) : []);
}

/** Replaces every `{ en, fr }` by its text in one language. */
export function inLanguage(value: unknown, language: string): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((member) => inLanguage(member, language));
  const members = membersOf(value);
  if (members.has("en") || members.has("fr")) return membersOf(parse(translated, value)).get(language);
  return Object.fromEntries([...members].map(([key, member]) => [key, inLanguage(member, language)]));
}

function droppedKeys(given: unknown, kept: unknown, path: string): string[] {
  const survivors = membersOf(kept);
  return [...membersOf(given)].flatMap(([key, member]) =>
    survivors.has(key) ? droppedKeys(member, survivors.get(key), `${path}.${key}`) : [`${path}.${key}`],
  );
}

/** A document's `system` with its defaults. The stored schemas drop unknown keys, which here are misspellings. */
export function storedData(schemas: Readonly<Record<string, z.ZodType>>, type: string, system: unknown): unknown {
  const schema = schemas[type];
  if (!schema) throw new Error(`The type "${type}" is not one of: ${Object.keys(schemas).join(", ")}.`);
  const stored = parse(schema, system);
  const unknown = droppedKeys(system, stored, "system");
  if (unknown.length > 0) throw new Error(`Unknown keys: ${unknown.join(", ")}.`);
  return stored;
}
