import { join } from "node:path";
import copy from "rollup-plugin-copy";
import { build } from "vite";
import { buildPacks } from "../packs/compile.ts";
import { BUILT_SYSTEM, ROOT } from "../paths.ts";

const COPIED = ["system.json", "LICENSE", "templates", "lang", "styles", "assets"];

/** Builds the folder that Foundry loads. */
export async function buildSystem(): Promise<void> {
  await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: "warn",
    // The plugin's default hook runs before Vite empties the folder.
    plugins: [copy({ targets: [{ src: COPIED, dest: BUILT_SYSTEM }], hook: "writeBundle" })],
    build: {
      outDir: BUILT_SYSTEM,
      emptyOutDir: true,
      target: "es2023",
      lib: { entry: join(ROOT, "src/deimos.ts"), formats: ["es"], fileName: () => "deimos.js" },
      // Foundry stores sheets by class name. Vite alone leaves the white space in a library.
      rolldownOptions: { output: { keepNames: true, minify: true, chunkFileNames: "assets/[name]-[hash].js" } },
    },
  });
  await buildPacks(BUILT_SYSTEM);
}
