// Reads one file in a process of its own, and prints the time that took and the most memory that it added.
import { readFileSync } from "node:fs";
import { XMLParser } from "fast-xml-parser";
import { readMapToolFile, tokensOf } from "../../src/maptool/format/index.ts";

const [side, path = ""] = process.argv.slice(2);
const before = process.memoryUsage.rss();
// The peer is handed its text. Ours starts from the zip, and checks it.
const input = side === "peer" ? readFileSync(path, "utf8") : readFileSync(path);
// The tenfold campaign is past the default limits.
const limits = { textBytes: Infinity, elements: Infinity };
const start = performance.now();
const found =
  typeof input === "string"
    ? Object.keys(new XMLParser().parse(input) as object)
    : tokensOf(readMapToolFile(input, { limits }));
const milliseconds = performance.now() - start;
if (found.length === 0) throw new Error(`Nothing was read from ${path}`);
console.log(milliseconds, (process.resourceUsage().maxRSS * 1024 - before) / 1e6);
