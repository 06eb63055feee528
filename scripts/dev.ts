// Serves the preview table, and rebuilds and reloads it after each edit. With --data, Foundry's copy follows too.
import { appendFileSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { createServer, type ServerOptions } from "vite";
import { buildPreview } from "../preview/build.ts";
import { portFrom, servePreview } from "../preview/serve.ts";
import { chosenDataFolder, findDataFolder, installSystem } from "../src/cli/install.ts";
import manifest from "../system.json" with { type: "json" };
import { buildCode, buildContent } from "./build/system.ts";
import { filesIn, ROOT } from "./paths.ts";

/** Apart from `dist`, so that no source map is ever released. */
const SYSTEM = join(ROOT, ".cache/dev/system");
const SITE = join(ROOT, ".cache/dev/site");

/** An edit in these folders leaves the packs and the table as they are, which is much quicker. */
const CODE = ["src", "templates", "styles", "lang", "assets"];
const CONTENT = ["packs", "docs/manual", "preview"];
/** An editor's save is often several writes. */
const SETTLE_MS = 100;

const RELOADER = `<script type="module">
  const read = () => fetch("build.txt").then((answer) => answer.ok && answer.text(), () => false);
  const loaded = await read();
  setInterval(() => read().then((build) => build && build !== loaded && location.reload()), 500);
</script>`;

/** Copies only what differs, since Foundry reloads whatever is written. It keeps its packs locked while it runs. */
function copyCode(target: string): void {
  for (const path of filesIn(SYSTEM).filter((each) => !each.startsWith("packs/"))) {
    const [from, to] = [join(SYSTEM, path), join(target, path)];
    if (!existsSync(to) || !readFileSync(from).equals(readFileSync(to))) cpSync(from, to);
  }
}

async function build(isWhole: boolean): Promise<void> {
  if (isWhole) rmSync(SYSTEM, { recursive: true, force: true });
  await buildCode(SYSTEM, { isForDevelopment: true });
  if (isWhole) {
    await buildContent(SYSTEM);
    await buildPreview({ system: SYSTEM, site: SITE });
    appendFileSync(join(SITE, "index.html"), RELOADER);
  } else copyCode(join(SITE, "systems", manifest.id));
  writeFileSync(join(SITE, "build.txt"), String(Date.now()));
}

/** Builds one at a time. A build that fails is reported, and the next edit tries again. */
async function rebuildOnEdits(afterBuild: () => void): Promise<void> {
  const edited = new Set<string>();
  let queue = Promise.resolve();
  let isWhole = false;
  async function rebuild(): Promise<void> {
    await sleep(SETTLE_MS);
    const start = performance.now();
    isWhole ||= CONTENT.some((folder) => edited.has(folder));
    edited.clear();
    await build(isWhole);
    isWhole = false;
    afterBuild();
    console.log(`Rebuilt in ${((performance.now() - start) / 1000).toFixed(1)} s`);
  }
  // Only for its watcher: Node's own loses a file once an editor has saved it by renaming.
  const server: ServerOptions = { middlewareMode: true, ws: false, watch: { ignored: ["**/.cache/**", "**/dist/**"] } };
  const { watcher } = await createServer({
    configFile: false,
    root: ROOT,
    optimizeDeps: { noDiscovery: true },
    server,
  });
  watcher.on("all", (_event, path) => {
    const folder = [...CODE, ...CONTENT].find((each) => path.startsWith(join(ROOT, each) + sep));
    if (!folder) return;
    if (edited.size === 0) queue = queue.then(rebuild).catch((error: unknown) => console.error(String(error)));
    edited.add(folder);
  });
}

const { data } = new Command("npm run dev --")
  .option("--data [DIR]", "also keep the system in Foundry's data folder up to date; finds the folder by default")
  .parse()
  .opts<{ data?: string | true }>();
const dataFolder = data === true ? findDataFolder() : data === undefined ? undefined : chosenDataFolder(data);

await build(true);
const installed = dataFolder && installSystem(SYSTEM, dataFolder);
const { url } = await servePreview({ port: portFrom(process.env.PORT), site: SITE });
await rebuildOnEdits(() => installed && copyCode(installed));
if (installed) console.log(`Keeping ${installed} up to date`);
console.log(`The preview table is at ${url}`);
