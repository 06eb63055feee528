// Installs the package outside the checkout, as its users do. npm needs its cache or the registry.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { tool } from "../../scripts/node.ts";
import { BUILT_SYSTEM, filesIn, ROOT } from "../../scripts/paths.ts";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import { writeFiles } from "../cli/folders.ts";
import { SKIRMISH } from "../exchange/scenarios.ts";

const NOT_SOURCE = [".git", ".cache", "dist", "node_modules"];

const CONSUMER = `
import { createToken, createTokenFile, readMapToolFile, tokensOf, writeMapToolFile, type Token } from "deimos-vtt/maptool";
import { boarding, crew, mass, seededDice, ship } from "deimos-vtt/rules";

const bytes = writeMapToolFile(createTokenFile(createToken({ name: "Rat" })));
const tokens: Token[] = tokensOf(readMapToolFile(bytes));
const battle: ship.Battle = ship.createBattle({ space: { width: 9, height: 9 }, ships: [{ id: "a", placement: {} }] });
const decision = ship.decide(battle, { type: "rollInitiative", ship: "a" }, seededDice(1));
const arcs: ("fore" | "starboard" | "aft" | "port")[] = ship.arcsOf(0, { x: 0, y: 0 }, { x: 0, y: -3 });
console.log(JSON.stringify([tokens[0]?.name, decision.ok, arcs, crew.outcome(7), boarding.toWound(4, 4), mass.stepDice(4)]));

// A type that had become \`any\` would let these by.
export function mistakes() {
  // @ts-expect-error
  ship.decide(battle, { type: "dance", ship: "a" }, seededDice(1));
  // @ts-expect-error
  battle.ships.a?.hull.value.toUpperCase();
  // @ts-expect-error
  createToken({ name: 7 });
}`;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "deimos-install-")));
const source = join(scratch, "source");

// A git hook's variables would lead git back to the checkout, and the user's settings could ask to sign the commit.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"))),
  GIT_CONFIG_GLOBAL: join(scratch, "no-settings"),
  GIT_CONFIG_NOSYSTEM: "1",
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
};

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  // On Windows only a shell can start npm, or a command that it installed.
  const shell = process.platform === "win32" && program !== process.execPath;
  const { stdout } = await promisify(execFile)(program, args, { cwd, env, shell }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** A repository of the working tree's files. Building there leaves alone the `dist` that other tests are reading. */
async function commitCopy() {
  cpSync(ROOT, source, { recursive: true, filter: (path) => !NOT_SOURCE.includes(relative(ROOT, path)) });
  await run(source, "git", "init", "--quiet");
  await run(source, "git", "add", "--all");
  await run(source, "git", "-c", "user.name=test", "-c", "user.email=", "commit", "--quiet", "--message=Copy");
}

async function pack() {
  symlinkSync(join(ROOT, "node_modules"), join(source, "node_modules"), "junction");
  await run(source, "npm", "pack", "--pack-destination", scratch);
  return join(scratch, `${packageJson.name}-${packageJson.version}.tgz`);
}

async function install(way: string, address: string) {
  const files = { "package.json": '{ "type": "module" }', "use.ts": CONSUMER, "fight.json": JSON.stringify(SKIRMISH) };
  writeFiles(join(scratch, way), files);
  await run(join(scratch, way), "npm", "install", address);
}

beforeAll(async () => {
  await commitCopy();
  const installs = [pack().then((file) => install("pack", file)), install("git", `git+${pathToFileURL(source).href}`)];
  // Both must have ended before the folder is removed.
  await Promise.allSettled(installs);
  await Promise.all(installs);
}, 900_000);

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

describe.concurrent.each(["pack", "git"])("installed from %s", { timeout: 300_000 }, (way) => {
  const project = join(scratch, way);
  const node = (...args: string[]) => run(project, process.execPath, ...args);
  const deimos = (...args: string[]) => run(project, join(project, "node_modules/.bin/deimos"), ...args);

  test("the package holds what is built, and no source", () => {
    const folder = join(project, "node_modules/deimos-vtt");
    expect(readdirSync(folder).sort()).toEqual(["LICENSE", "README.md", "dist", "package.json"]);
    expect(readdirSync(join(folder, "dist")).sort()).toEqual(["cli", "maptool", "rules", "system"]);
  });

  test.each([
    ["nodenext", "nodenext"],
    ["bundler", "esnext"],
  ])("a strict program that uses both imports compiles for %s, and runs", async (resolution, module) => {
    const compilerOptions = {
      ...{ strict: true, exactOptionalPropertyTypes: true, noUncheckedIndexedAccess: true, skipDefaultLibCheck: true },
      ...{ target: "es2022", module, moduleResolution: resolution, types: [], outDir: resolution },
    };
    writeFiles(project, { [`${resolution}.json`]: JSON.stringify({ compilerOptions, files: ["use.ts"] }) });
    await node(tool("typescript/bin/tsc"), "--project", `${resolution}.json`);
    const printed = JSON.parse(await node(`${resolution}/use.js`));
    expect(printed).toEqual(["Rat", true, ["fore"], "cost", 4, { dice: [6], modifier: 0 }]);
  });

  test("deimos install gives the whole system", async () => {
    writeFiles(project, { "foundry/Config/options.json": "{}" });
    await deimos("install", "--data", "foundry");
    // A chunk's name ends in a hash, which may depend on where it was built.
    const listed = (folder: string) => filesIn(folder).map((path) => path.replace(/-[\w-]{8}\.js$/, ".js"));
    expect(listed(join(project, "foundry/Data/systems/deimos"))).toEqual(listed(BUILT_SYSTEM));
  });

  test("deimos convert goes to MapTool and back", async () => {
    await deimos("convert", "fight.json", "fight.cmpgn");
    await deimos("convert", "fight.cmpgn", "back.json");
    expect(JSON.parse(readFileSync(join(project, "back.json"), "utf8"))).toEqual(parseScenario(SKIRMISH));
  });

  test("deimos simulate plays a sample on two threads", async () => {
    const printed = await deimos("simulate", "corvette-duel", "--runs", "8", "--threads", "2", "--json");
    const { runs, wins, draws } = JSON.parse(printed);
    expect([runs, wins.blue + wins.red + draws]).toEqual([8, 8]);
  });
});
