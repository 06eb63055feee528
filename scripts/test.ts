import { existsSync } from "node:fs";
import { join } from "node:path";
import { findBrowser } from "./browser.ts";
import { build } from "./build/targets.ts";
import { runNode, tool } from "./node.ts";
import { ROOT } from "./paths.ts";

const browser = await findBrowser();
await build("all");
process.exitCode = runNode([tool("vitest/vitest.mjs"), "run", ...process.argv.slice(2)], {
  CHROME_PATH: browser,
  NODE_ENV: "test",
});

// Vitest counts skipped tests, but does not say why they were.
if (!existsSync(join(ROOT, "../shared"))) {
  console.log("There is no ../shared, so the tests on real MapTool files and on the reference tables are skipped.");
}
