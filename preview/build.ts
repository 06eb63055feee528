/** Builds the preview table: the page, a copy of a built system, its packs as JSON and the starting worlds. */
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import { build } from "vite";
import { dataListOf, dataOf, textOf } from "./core/data.ts";

const here = path.dirname(fileURLToPath(import.meta.url));

const readJson = async (file: string): Promise<unknown> => JSON.parse(await readFile(file, "utf8"));

/** Works on a copy, because opening a LevelDB folder rewrites and locks it. */
async function readPack(folder: string): Promise<unknown[]> {
  const scratch = await mkdtemp(path.join(tmpdir(), "preview-pack-"));
  const [copy, entries] = [path.join(scratch, "pack"), path.join(scratch, "entries")];
  try {
    await cp(folder, copy, { recursive: true });
    await extractPack(copy, entries);
    return await Promise.all((await readdir(entries)).sort().map((name) => readJson(path.join(entries, name))));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export async function buildPreview({
  system = path.join(here, "../dist/system"),
  worlds = path.join(here, "worlds"),
  site = path.join(here, "../dist/preview"),
} = {}): Promise<void> {
  const manifestFile = path.join(system, "system.json");
  if (!existsSync(manifestFile)) throw new Error(`There is no built system in ${system}. Run "npm run build" first.`);
  const manifest = dataOf(await readJson(manifestFile));

  await build({
    configFile: false,
    root: here,
    base: "./",
    logLevel: "warn",
    // Hooks and stored rolls are named after classes, so names must survive.
    build: { outDir: site, emptyOutDir: true, minify: false, chunkSizeWarningLimit: Infinity },
  });

  await cp(system, path.join(site, "systems", textOf(manifest.id)), { recursive: true });
  await cp(worlds, path.join(site, "worlds"), { recursive: true });
  await mkdir(path.join(site, "packs"));
  for (const pack of dataListOf(manifest.packs)) {
    const entries = await readPack(path.join(system, textOf(pack.path)));
    await writeFile(path.join(site, "packs", `${textOf(pack.name)}.json`), JSON.stringify(entries));
  }
  const names = (await readdir(worlds)).map((file) => path.basename(file, ".json"));
  await writeFile(path.join(site, "site.json"), JSON.stringify({ system: manifest.id, worlds: names }));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await buildPreview().catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  });
}
