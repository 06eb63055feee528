import { cpSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "vite";

/** A preview table whose system is built with the test-only migration. The caller removes the folder. */
export async function buildNextVersion() {
  const site = mkdtempSync(join(tmpdir(), "deimos-next-"));
  cpSync("dist/preview", site, { recursive: true });
  await build({
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    resolve: { alias: [{ find: /^.*\/migrations\.ts$/, replacement: resolve("tests/upgrade/renaming.ts") }] },
    build: {
      outDir: join(site, "systems/deimos"),
      emptyOutDir: false,
      minify: false,
      lib: { entry: "src/deimos.ts", formats: ["es"], fileName: () => "deimos.js" },
    },
  });
  return site;
}
