import { chmodSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { runNode, tool } from "../node.ts";
import { DIST, ROOT } from "../paths.ts";

/** Bundles our own code only: npm installs the dependencies beside it. */
async function bundle(entry: string, folder: string, file: string): Promise<void> {
  await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "warn",
    build: {
      ssr: join(ROOT, entry),
      outDir: join(DIST, folder),
      emptyOutDir: true,
      target: "es2023",
      rolldownOptions: { output: { entryFileNames: file } },
    },
  });
}

/** Builds `deimos-vtt/rules` and its types. */
export async function buildRules(): Promise<void> {
  await bundle("src/rules/index.ts", "rules", "index.js");
  if (runNode([tool("typescript/bin/tsc"), "--project", "scripts/build/tsconfig.declarations.json"]) !== 0) {
    throw new Error("Could not write the types of the rules.");
  }
}

/** Builds the `deimos` command. */
export async function buildCommand(): Promise<void> {
  await bundle("src/cli/main.ts", "cli", "deimos.js");
  chmodSync(join(DIST, "cli/deimos.js"), 0o755);
}
