// What a browser fetches from the system before anyone opens a window. Pictures and packs are fetched when shown.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { gzipSync } from "node:zlib";
import { parseAst } from "vite";
import { expect, test } from "vitest";
import { BUILT_SYSTEM, filesIn, ROOT } from "../../scripts/paths.ts";

const LIMIT = 200_000;

const textOf = (path: string) => readFileSync(join(BUILT_SYSTEM, path), "utf8");
const manifest = JSON.parse(textOf("system.json"));
/** A server compresses each file alone. */
const gzipped = (paths: string[]) => paths.reduce((sum, path) => sum + gzipSync(textOf(path)).length, 0);

function scripts(): string[] {
  const found = new Set<string>(manifest.esmodules);
  for (const script of found) {
    // Only a static import, or an export from another module, has a `source` at the top level.
    for (const { source } of parseAst(textOf(script)).body) {
      if (source) found.add(posix.join(posix.dirname(script), source.value));
    }
  }
  return [...found];
}

/** The shared partials are preloaded, and the chat log and the tracker draw their templates at once. */
function templates(): string[] {
  const code = filesIn(join(ROOT, "src")).map((path) => readFileSync(join(ROOT, "src", path), "utf8"));
  const drawn = [...code.join("").matchAll(/renderElement\("([^"]+)"/g)].map(([, name]) => `templates/${name}.hbs`);
  return filesIn(BUILT_SYSTEM).filter((path) => path.startsWith("templates/parts/") || drawn.includes(path));
}

test.each(["en", "fr"])("in %s, what Foundry loads at start is at most 200 kB gzipped", (language) => {
  const sizes = {
    scripts: gzipped(scripts()),
    styles: gzipped(manifest.styles),
    // English is loaded too, for the keys that another language might lack.
    words: gzipped(manifest.languages.filter(({ lang }) => [language, "en"].includes(lang)).map(({ path }) => path)),
    templates: gzipped(templates()),
  };
  // The count must have reached the code that registers the system, and some of each kind.
  expect(scripts().some((script) => /Hooks\.once\(.init./.test(textOf(script)))).toBe(true);
  expect(Math.min(...Object.values(sizes))).toBeGreaterThan(0);
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  expect(total, `${total} bytes: ${JSON.stringify(sizes)}`).toBeLessThanOrEqual(LIMIT);
});

test("minifying keeps the names under which Foundry stores a document's sheet", () => {
  const code = scripts().map(textOf).join("");
  for (const name of [
    "ShipSheet",
    "CrewSheet",
    "SquadSheet",
    "UnitSheet",
    "PieceSheet",
    "ThreatSheet",
    "BattleSheet",
  ]) {
    expect(new RegExp(`\\bclass ${name} |\\b${name}=class\\b`).test(code), name).toBe(true);
  }
});
