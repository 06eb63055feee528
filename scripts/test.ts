import { findBrowser } from "./browser.ts";
import { build } from "./build/targets.ts";
import { runNode, tool } from "./node.ts";

const browser = await findBrowser();
await build("all");
process.exitCode = runNode([tool("vitest/vitest.mjs"), "run", ...process.argv.slice(2)], {
  CHROME_PATH: browser,
  NODE_ENV: "test",
});
