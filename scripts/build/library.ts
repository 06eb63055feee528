import { chmodSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { runNode, tool } from "../node.ts";
import { DIST, ROOT } from "../paths.ts";
import { writeSampleFights } from "./fights.ts";
import { licences } from "./licence.ts";

interface Extras {
  readonly entries?: Readonly<Record<string, string>>;
  /** Packages to bundle as well, under their licences. */
  readonly inlined?: readonly string[];
}

/** Bundles our own code: npm installs the dependencies beside it. */
async function bundle(entry: string, folder: string, name: string, { entries, inlined }: Extras = {}): Promise<void> {
  const input = Object.entries({ [name]: entry, ...entries }).map(([each, path]) => [each, join(ROOT, path)] as const);
  await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "warn",
    plugins: inlined ? [licences()] : [],
    ssr: { noExternal: [...(inlined ?? [])] },
    build: {
      ssr: true,
      outDir: join(DIST, folder),
      emptyOutDir: true,
      target: "es2023",
      rolldownOptions: { input: Object.fromEntries(input), output: { chunkFileNames: "[name].js" } },
    },
  });
}

function writeTypes(project: string, subject: string): void {
  if (runNode([tool("typescript/bin/tsc"), "--project", `scripts/build/${project}`]) !== 0) {
    throw new Error(`Could not write the types of ${subject}.`);
  }
}

/** Builds `deimos-vtt/rules` and its types. */
export async function buildRules(): Promise<void> {
  await bundle("src/rules/index.ts", "rules", "index");
  writeTypes("tsconfig.declarations.json", "the rules");
}

/** Builds `deimos-vtt/maptool` and its types. */
export async function buildMapTool(): Promise<void> {
  await bundle("src/maptool/format/index.ts", "maptool", "index");
  writeTypes("tsconfig.maptool.json", "the MapTool library");
}

/** Builds the `deimos` command, its worker and its sample scenarios. */
export async function buildCommand(): Promise<void> {
  // Every thread loads zod, which is far quicker as part of one file than as its own hundred.
  const extras = { entries: { "simulation-worker": "src/cli/simulation-worker.ts" }, inlined: ["zod"] };
  await bundle("src/cli/main.ts", "cli", "deimos", extras);
  chmodSync(join(DIST, "cli/deimos.js"), 0o755);
  writeSampleFights(join(DIST, "cli/samples"));
}
