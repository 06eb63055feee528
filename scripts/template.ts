import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import type { ZodType } from "zod";
import { STORED_TYPES } from "../src/rules/stored-types.ts";
import { ROOT } from "./paths.ts";

function sectionFor(schemas: Readonly<Record<string, ZodType>>) {
  const defaults = Object.entries(schemas).map(([type, schema]) => [type, schema.parse({})] as const);
  return { types: Object.keys(schemas), ...Object.fromEntries(defaults) };
}

const filepath = join(ROOT, "template.json");
const sections = Object.entries(STORED_TYPES).map(([name, schemas]) => [name, sectionFor(schemas)]);
const text = JSON.stringify(Object.fromEntries(sections));
writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));
