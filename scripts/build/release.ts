import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod";
import { kindOfFileName } from "../../src/maptool/format/index.ts";
import { ARCHIVE, BUILT_SYSTEM, KIT, ROOT } from "../paths.ts";
import { zipSystem } from "./archive.ts";

const MANIFEST = "system.json";
const versioned = z.looseObject({ version: z.string() });

function readAgreeing(file: string, tag: string) {
  const json = versioned.parse(JSON.parse(readFileSync(file, "utf8")));
  if (tag !== `v${json.version}`) throw new Error(`The tag is "${tag}", but ${file} asks for "v${json.version}".`);
  return json;
}

/** Foundry looks for updates at `manifest`, so that one always leads to the latest release. */
function addressesOf(repository: string, tag: string) {
  if (!/^https:\/\/[\w.-]+\/[\w.-]+\/[\w.-]+$/.test(repository)) {
    throw new Error(`"${repository}" is not the address of a repository, as https://HOST/OWNER/NAME.`);
  }
  return {
    url: repository,
    manifest: `${repository}/releases/latest/download/${MANIFEST}`,
    download: `${repository}/releases/download/${tag}/${basename(ARCHIVE)}`,
  };
}

/** Fills a folder with the files of a release, from the last build. A refusal leaves the folder as it was. */
export function writeRelease(tag: string, repository: string, folder: string): void {
  for (const file of ["package.json", MANIFEST]) readAgreeing(join(ROOT, file), tag);
  const addresses = addressesOf(repository, tag);
  const kit = existsSync(KIT) ? readdirSync(KIT).filter(kindOfFileName) : [];
  if (kit.length === 0 || !existsSync(BUILT_SYSTEM)) throw new Error("Nothing is built. Run `npm run build` first.");
  const built = readAgreeing(join(BUILT_SYSTEM, MANIFEST), tag);
  const manifest = Buffer.from(`${JSON.stringify({ ...built, ...addresses }, null, 2)}\n`);

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, MANIFEST), manifest);
  writeFileSync(join(folder, basename(ARCHIVE)), zipSystem({ [MANIFEST]: manifest }));
  for (const file of kit) copyFileSync(join(KIT, file), join(folder, file));
}
