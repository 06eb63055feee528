import { join } from "node:path";
import { writeRelease } from "./build/release.ts";
import { DIST } from "./paths.ts";

const [tag, repository] = process.argv.slice(2);
if (!tag || !repository) throw new Error("Usage: npm run release -- TAG https://HOST/OWNER/NAME");

const folder = join(DIST, "release");
writeRelease(tag, repository, folder);
console.log(`Wrote the files of ${tag} in ${folder}`);
