import { readFileSync } from "node:fs";
import { join } from "node:path";
import copy from "rollup-plugin-copy";
import { build } from "vite";
import { writeInventory } from "../../src/cli/inventory.ts";
import { buildPacks } from "../packs/compile.ts";
import { BUILT_SYSTEM, ROOT } from "../paths.ts";
import { licences } from "./licence.ts";
import { buildSounds } from "./sounds.ts";

const COPIED = ["system.json", "templates", "assets"];

const withoutSpace = (json: Buffer) => JSON.stringify(JSON.parse(json.toString()));

const withImports = (css: Buffer) =>
  css
    .toString()
    .replace(/^@import "(.+)";$/gm, (_line, path: string) => readFileSync(join(ROOT, "styles", path), "utf8"));

/** A line break inside a selector or a value stands for a space, so only the others go. */
const compacted = (css: string) =>
  css
    .replace(/\/\*[^]*?\*\//g, "")
    .replace(/^\s+/gm, "")
    .replace(/(?<=[{};,])\n| (?=\{\n)/g, "");

/** Foundry stores sheets, and names hooks, by class name. */
const keepNames = { class: true, function: false };

/** Builds all of the system but its packs, sounds and MapTool kit. A build for development is readable, and leaves those in place. */
export async function buildCode(folder: string, { isForDevelopment = false } = {}): Promise<void> {
  const stylesOf = (css: Buffer) => (isForDevelopment ? withImports(css) : compacted(withImports(css)));
  const targets = [
    { src: COPIED, dest: folder },
    { src: "styles/deimos.css", dest: join(folder, "styles"), transform: stylesOf },
    { src: "lang/*.json", dest: join(folder, "lang"), transform: withoutSpace },
  ];
  await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "warn",
    // The plugin's default hook runs before Vite empties the folder.
    plugins: [copy({ targets, hook: "writeBundle" }), licences()],
    build: {
      outDir: folder,
      emptyOutDir: !isForDevelopment,
      sourcemap: isForDevelopment,
      target: "es2023",
      lib: { entry: join(ROOT, "src/deimos.ts"), formats: ["es"], fileName: () => "deimos.js" },
      // Vite's own minifying leaves the white space in a library.
      minify: false,
      rolldownOptions: {
        output: {
          minify: !isForDevelopment && {
            mangle: { keepNames },
            compress: { keepNames },
            codegen: { removeWhitespace: true },
          },
          comments: false,
          // One chunk compresses best. It is not the entry, since the lazy chunks import it: a host that added a
          // query to the entry's address would make them run it a second time.
          codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] },
          chunkFileNames: isForDevelopment ? "assets/[name].js" : "assets/[name]-[hash].js",
        },
      },
    },
  });
}

/** Builds the rest of it. */
export async function buildContent(folder: string): Promise<void> {
  buildSounds(folder);
  await buildPacks(folder);
  // Loaded only when wanted, since it starts an SVG renderer.
  await (await import("../kit/parts.ts")).writeKits(folder);
}

/** Builds the folder that Foundry loads. */
export async function buildSystem(): Promise<void> {
  await buildCode(BUILT_SYSTEM);
  await buildContent(BUILT_SYSTEM);
  writeInventory(BUILT_SYSTEM);
}
