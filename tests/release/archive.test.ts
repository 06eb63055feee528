import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import packageJson from "../../package.json" with { type: "json" };
import { filesIn, ROOT } from "../../scripts/paths.ts";
import { STORED_TYPES } from "../../src/rules/stored-types.ts";
import { manifest, packs, paths, textOf } from "./archive.ts";

const text = z.string().min(1);
const role = z.enum(["NONE", "LIMITED", "OBSERVER", "OWNER"]);

const manifestSchema = z.strictObject({
  id: z.literal("deimos"),
  title: text,
  description: text,
  version: z.literal(packageJson.version),
  authors: z.array(z.strictObject({ name: text })).min(1),
  license: text,
  // No `verified` until a version has been run, and no `maximum`, which would block later ones.
  compatibility: z.strictObject({ minimum: z.string().regex(/^13\.\d+$/) }),
  esmodules: z.array(text).length(1),
  styles: z.array(text),
  languages: z.array(z.strictObject({ lang: z.enum(["en", "fr"]), name: text, path: text })).length(2),
  flags: z.strictObject({ hotReload: z.strictObject({ extensions: z.array(text), paths: z.array(text) }) }),
  documentTypes: z.record(text, z.record(text, z.object({}))),
  packs: z.array(
    z.strictObject({
      name: z.string().regex(/^[a-z0-9-]+$/),
      label: text,
      type: z.enum(["Actor", "Adventure", "Item", "JournalEntry", "RollTable", "Scene"]),
      path: text,
      system: z.literal("deimos"),
      ownership: z.strictObject({ PLAYER: role, ASSISTANT: role }),
    }),
  ),
  packFolders: z.array(z.strictObject({ name: text, sorting: z.enum(["a", "m"]), color: text, packs: z.array(text) })),
  grid: z.strictObject({ type: z.literal(1), distance: z.number().positive(), units: z.string(), diagonals: z.int() }),
  initiative: text,
  socket: z.literal(true),
  background: text,
});

const declared = [
  "system.json",
  manifest.license,
  ...manifest.esmodules,
  ...manifest.styles,
  ...manifest.languages.map(({ path }) => path),
];
const missingFrom = (named: string[]) => named.filter((path) => !paths.includes(path));
const everyDocumentIn = (pack: string) =>
  packs[pack].flatMap((entry) => [entry, ...(entry.items ?? []), ...(entry.pages ?? [])]);

describe("the manifest", () => {
  test("has the fields that Foundry reads, of the right types", () => {
    expect(manifestSchema.safeParse(manifest).error?.issues).toBeUndefined();
  });

  test("names only shipped files, in their exact case", () => {
    expect(missingFrom([...declared, ...manifest.packs.map(({ path }) => `${path}/CURRENT`)])).toEqual([]);
  });

  test.each(Object.entries(STORED_TYPES))("declares the %s types that the code stores", (kind, schemas) => {
    expect(Object.keys(manifest.documentTypes[kind]).sort()).toEqual(Object.keys(schemas).sort());
  });

  test("files each pack in one folder", () => {
    expect(manifest.packFolders.flatMap((folder) => folder.packs).sort()).toEqual(Object.keys(packs).sort());
  });
});

describe("the archive", () => {
  test("holds what the manifest needs, the kit for exports and the installer's list, and nothing else", () => {
    const folders = ["assets", "templates", ...manifest.packs.map(({ path }) => path)];
    const rest = paths.filter(
      (path) => !declared.includes(path) && !folders.some((name) => path.startsWith(`${name}/`)),
    );
    expect(rest.toSorted()).toEqual(["files.json", "maptool/kit-en.cmpgn", "maptool/kit-fr.cmpgn"]);
    expect(paths.filter((path) => /(^|\/)(\.|LOCK$|LOG$)|\\/.test(path))).toEqual([]);
  });

  test("holds no picture, script or template that nothing names", () => {
    const code = paths.filter((path) => /\.(js|hbs|css)$/.test(path)).map(textOf);
    const everything = [...code, JSON.stringify([manifest, packs])].join("");
    // The code completes some paths, so the end of one is enough: its file's name, with or without the extension.
    const isNamed = (path: string) =>
      new RegExp(`[/."'\`]${posix.parse(path).name}(\\${posix.extname(path)}|["'\`\\s}])`).test(everything);
    expect(paths.filter((path) => /^(assets|templates)\//.test(path) && !isNamed(path))).toEqual([]);
  });

  test("holds every file and folder that the code, templates, styles and packs name", () => {
    const texts = [...paths.filter((path) => /\.(js|json|hbs|css)$/.test(path)).map(textOf), JSON.stringify(packs)];
    const named = texts.flatMap((source) =>
      [...source.matchAll(/systems\/deimos\/([\w./-]*)/g)].map(([, path]) => path),
    );
    expect(named.length).toBeGreaterThan(0);
    // A name with no extension is the start of one that the code completes.
    const isShipped = (name) =>
      posix.extname(name) ? paths.includes(name) : paths.some((path) => path.startsWith(name));
    expect(named.filter((name) => !isShipped(name))).toEqual([]);
  });

  test("holds every template that the code or another template asks for by its short name", () => {
    const sources = filesIn(join(ROOT, "src")).map((file) => readFileSync(join(ROOT, "src", file), "utf8"));
    const asked = [...sources.join("").matchAll(/(?:templatePath|renderTemplate|renderElement)\("([^"]+)"/g)];
    expect(asked.length).toBeGreaterThan(0);
    expect(missingFrom(asked.map(([, name]) => `templates/${name}.hbs`))).toEqual([]);

    const templates = paths.filter((path) => path.endsWith(".hbs"));
    const partials = [
      ...templates
        .map(textOf)
        .join("")
        .matchAll(/\{\{#?> *deimos\.([\w-]+)/g),
    ].map(([, name]) => name);
    expect(partials.filter((name) => !templates.some((path) => path.endsWith(`/${name}.hbs`)))).toEqual([]);
  });

  test("holds every file that a style sheet reaches by a relative path", () => {
    const reached = manifest.styles.flatMap((sheet) =>
      [...textOf(sheet).matchAll(/url\(\s*["']?(?!data:|#|%23|["'])([^"')]+)/g)].map(([, url]) =>
        posix.join(posix.dirname(sheet), url),
      ),
    );
    expect(missingFrom(reached)).toEqual([]);
  });

  test("gives every picture a size, which a texture needs", () => {
    const pictures = paths.filter((path) => path.endsWith(".svg"));
    expect(pictures.filter((path) => !/^<svg [^>]*width="\d+" height="\d+"/.test(textOf(path)))).toEqual([]);
  });

  test("has scripts that need nothing but a browser and each other", () => {
    for (const script of paths.filter((path) => path.endsWith(".js"))) {
      const imports = textOf(script).matchAll(/(?:\}\s*from|(?<![\w$."'`-])import\s*\(?)\s*["'`]([^"'`]+)["'`]/g);
      expect(missingFrom([...imports].map(([, name]) => posix.join(posix.dirname(script), name)))).toEqual([]);
      expect(textOf(script)).not.toMatch(/\brequire\s*\(|\bprocess\.env\b/);
    }
  });
});

describe.each(manifest.packs)("the pack $name", ({ name, type }) => {
  const [, folder, language] = name.match(/^(.+)-(\w+)$/);

  test("has an entry for each source", () => {
    const [place, ending] = type === "JournalEntry" ? ["docs", `.${language}.md`] : ["packs", ".json"];
    const sources = readdirSync(join(ROOT, place, folder)).filter((file) => file.endsWith(ending));
    expect(sources.length).toBeGreaterThan(0);
    expect(packs[name]).toHaveLength(sources.length);
  });

  test("has valid ids and names, stamped for the oldest Foundry that we support", () => {
    for (const document of everyDocumentIn(name)) {
      expect(document).toMatchObject({
        _id: expect.stringMatching(/^[a-zA-Z0-9]{16}$/),
        name: expect.stringMatching(/\S/),
        _stats: { coreVersion: manifest.compatibility.minimum },
      });
    }
  });

  test("holds the same documents in both languages", () => {
    const idsOf = (pack) => everyDocumentIn(pack).map(({ _id }) => _id);
    expect(idsOf(`${folder}-fr`).sort()).toEqual(idsOf(`${folder}-en`).sort());
  });
});

test("template.json follows the stored types (if not, run `npm run template`)", () => {
  const template = JSON.parse(readFileSync(join(ROOT, "template.json"), "utf8"));
  expect(Object.keys(template)).toEqual(Object.keys(STORED_TYPES));
  for (const [kind, schemas] of Object.entries(STORED_TYPES)) {
    const defaults = Object.entries(schemas).map(([type, schema]) => [type, schema.parse({})]);
    expect(template[kind]).toEqual({ types: Object.keys(schemas), ...Object.fromEntries(defaults) });
  }
});
