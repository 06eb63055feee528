// Add-on libraries: a zip of JSON descriptions and a `library/` folder, alone or inside a campaign.
import * as z from "zod";
import { decodeText, encodeText, md5Of, warnOfLostLetters } from "./bytes.ts";
import { invalid } from "./codecs/values.ts";
import { MapToolError, quote, type Warn } from "./errors.ts";
import type { AddOn, EmbeddedAddOn } from "./files.ts";
import { asAscii } from "./json.ts";
import { isSame } from "./origin.ts";
import type { Entries } from "./zip.ts";

export const MANIFEST = "library.json";
/** An add-on's descriptions take a few kilobytes. */
const JSON_BYTES = 1_000_000;
const FOLDER = "library/";
const [EMBEDDED_LIST, EMBEDDED_FOLDER] = ["libraries/libraries.json", "libraries/assets/"];

// MapTool takes a number where it wants text, and ignores the keys that it does not know. Those are kept.
const words = z.union([z.string(), z.number().transform(String)]);
const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const listOf = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.looseObject(shape)).default(() => []);

const manifestSchema = z.looseObject({
  name: words.catch(""),
  namespace: words,
  version: words.catch(""),
  authors: maybe(z.array(words)),
  website: maybe(words),
  gitUrl: maybe(words),
  license: maybe(words),
  description: maybe(words),
  shortDescription: maybe(words),
  allowsUriAccess: maybe(z.boolean()),
  readMeFile: maybe(words),
  licenseFile: maybe(words),
});
const handlers = listOf({ name: words, mts: maybe(words), js: maybe(words) });

function parseJson<Value>(name: string, bytes: Uint8Array | undefined, schema: z.ZodType<Value>, warn?: Warn): Value {
  if (bytes && bytes.length > JSON_BYTES) {
    throw new MapToolError("too-large", `${name} has more than ${JSON_BYTES} bytes.`);
  }
  const source = bytes ? decodeText(bytes).trim() : "";
  if (warn) warnOfLostLetters(source, warn);
  let json: unknown;
  try {
    json = JSON.parse(source || "{}");
  } catch {
    throw new MapToolError("damaged", `${name} is not valid JSON.`);
  }
  const { data, error } = schema.safeParse(json);
  if (error)
    throw new MapToolError("damaged", `${name} has no valid ${quote(error.issues[0]?.path.join(".") || "content")}.`);
  return data;
}

const printJson = (value: unknown) => encodeText(`${asAscii(JSON.stringify(value, null, 2))}\n`);

/** A JSON entry that may be absent. One that cannot be read counts as empty, and stays as it is unless edited. */
function sideFile<Shape extends z.ZodRawShape>(name: string, shape: Shape) {
  const schema = z.looseObject(shape);
  const read = (entries: Entries, warn?: Warn) => {
    try {
      return parseJson(name, entries.get(name), schema, warn);
    } catch (error) {
      if (!(error instanceof MapToolError)) throw error;
      warn?.("unreadable-entry", name, error.reason);
      return schema.parse({});
    }
  };
  const write = (entries: Entries, members: { [Key in keyof Shape]?: unknown }): void => {
    const before = read(entries);
    const after = { ...before, ...members };
    if (!isSame(before, after)) entries.set(name, printJson(after));
  };
  return { read, write };
}

const EVENTS = sideFile("events.json", { events: handlers, legacyEvents: handlers });
const SCRIPTS = sideFile("mts_properties.json", {
  properties: listOf({ filename: words, autoExecute: maybe(z.boolean()), description: maybe(words) }),
});
const COMMANDS = sideFile("slash_commands.json", {
  slashCommands: listOf({ name: words, command: words, description: maybe(words) }),
});
const SHEETS = sideFile("stat_sheets.json", {
  statSheets: listOf({ name: words, entry: words, description: maybe(words), propertyTypes: maybe(z.array(words)) }),
});
const EMBEDDED = sideFile(EMBEDDED_LIST, { libraries: listOf({ details: manifestSchema, md5Hash: words }) });

const isLibraryFile = (name: string) => name.startsWith(FOLDER) && !name.endsWith("/");

export function readAddOn(entries: Entries, warn: Warn): AddOn {
  const { events, legacyEvents } = EVENTS.read(entries, warn);
  return {
    manifest: parseJson(MANIFEST, entries.get(MANIFEST), manifestSchema, warn),
    events,
    legacyEvents,
    scripts: SCRIPTS.read(entries, warn).properties,
    slashCommands: COMMANDS.read(entries, warn).slashCommands,
    statSheets: SHEETS.read(entries, warn).statSheets,
    files: new Map(
      [...entries].filter(([name]) => isLibraryFile(name)).map(([name, bytes]) => [name.slice(FOLDER.length), bytes]),
    ),
  };
}

export function writeAddOn(entries: Entries, addOn: AddOn): void {
  const { manifest, events, legacyEvents, scripts, slashCommands, statSheets, files } = addOn;
  const old = entries.get(MANIFEST);
  if (!old || !isSame(parseJson(MANIFEST, old, manifestSchema), manifest)) entries.set(MANIFEST, printJson(manifest));
  EVENTS.write(entries, { events, legacyEvents });
  SCRIPTS.write(entries, { properties: scripts });
  COMMANDS.write(entries, { slashCommands });
  SHEETS.write(entries, { statSheets });
  for (const name of entries.keys())
    if (isLibraryFile(name) && !files.has(name.slice(FOLDER.length))) entries.delete(name);
  for (const [path, bytes] of files) {
    if (!entries.has(FOLDER + path) && /\\|(^|\/)\.{0,2}(\/|$)/.test(path)) {
      throw invalid("an add-on's file", path, "a path under library/, with forward slashes");
    }
    entries.set(FOLDER + path, bytes);
  }
}

export function readEmbeddedAddOns(entries: Entries, warn?: Warn): EmbeddedAddOn[] {
  return EMBEDDED.read(entries, warn).libraries.flatMap(({ details, md5Hash }) => {
    const name = EMBEDDED_FOLDER + md5Hash;
    const bytes = entries.get(name);
    if (!bytes) warn?.("unreadable-entry", name, `the add-on ${quote(details.namespace)} is listed but missing.`);
    return bytes ? [{ manifest: details, bytes }] : [];
  });
}

export function writeEmbeddedAddOns(entries: Entries, addOns: readonly EmbeddedAddOn[]): void {
  const before = readEmbeddedAddOns(entries);
  const isKept = ({ manifest, bytes }: EmbeddedAddOn, index: number) =>
    bytes === before[index]?.bytes && isSame(manifest, before[index].manifest);
  if (addOns.length === before.length && addOns.every(isKept)) return;
  for (const { md5Hash } of EMBEDDED.read(entries).libraries) entries.delete(EMBEDDED_FOLDER + md5Hash);
  const libraries = addOns.map(({ manifest, bytes }) => {
    const md5Hash = md5Of(bytes);
    entries.set(EMBEDDED_FOLDER + md5Hash, bytes);
    return { details: manifest, md5Hash };
  });
  EMBEDDED.write(entries, { libraries });
}
