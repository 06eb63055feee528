import { chmodSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { runNode, tool } from "../node.ts";
import { DIST, ROOT } from "../paths.ts";
import { writeSampleFights } from "./fights.ts";

/** Bundles our own code only: npm installs the dependencies beside it. */
async function bundle(entry: string, folder: string, file: string, emptyOutDir = true): Promise<void> {
  await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "warn",
    build: {
      ssr: join(ROOT, entry),
      outDir: join(DIST, folder),
      emptyOutDir,
      target: "es2023",
      rolldownOptions: { output: { entryFileNames: file } },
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
  await bundle("src/rules/index.ts", "rules", "index.js");
  writeTypes("tsconfig.declarations.json", "the rules");
}

/** Builds `deimos-vtt/maptool` and its types. */
export async function buildMapTool(): Promise<void> {
  await bundle("src/maptool/format/index.ts", "maptool", "index.js");
  writeTypes("tsconfig.maptool.json", "the MapTool library");
}

/** Builds the `deimos` command, its worker and its sample scenarios. */
export async function buildCommand(): Promise<void> {
  await bundle("src/cli/main.ts", "cli", "deimos.js");
  await bundle("src/cli/simulation-worker.ts", "cli", "simulation-worker.js", false);
  chmodSync(join(DIST, "cli/deimos.js"), 0o755);
  writeSampleFights(join(DIST, "cli/samples"));
}
