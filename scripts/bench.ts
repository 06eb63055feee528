import { findBrowser } from "./browser.ts";
import { build } from "./build/targets.ts";
import { runNode } from "./node.ts";

const browser = await findBrowser();
await build("all");
// A process of its own, so that what the build left on the heap is not measured.
process.exitCode = runNode(["--import", "tsx", "bench/index.ts", ...process.argv.slice(2)], { CHROME_PATH: browser });
