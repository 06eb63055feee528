import { lstatSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { BUILT_SYSTEM } from "../../scripts/paths.ts";
import { writeInventory } from "../../src/cli/inventory.ts";
import { contentsOf, folderWith, writeFiles } from "./folders.ts";
import { deimos, expectRefused } from "./run.ts";

const TARGET = "Data/systems/deimos";
const OLD_VERSION = { "system.json": '{"id": "deimos", "version": "0.0.1"}', "templates/gone.hbs": "stale" };

function expectInstalled(result: ReturnType<typeof deimos>, data: string) {
  expect(result).toMatchObject({ status: 0, stderr: "" });
  expect(result.stdout).toContain(join(data, TARGET));
  expect(contentsOf(join(data, TARGET))).toEqual(contentsOf(BUILT_SYSTEM));
}

describe("deimos install", () => {
  test("makes Data in an empty folder, from a relative path", () => {
    const home = folderWith();
    mkdirSync(join(home, "foundry"));
    expectInstalled(deimos(["install", "--data", "foundry"], home), join(home, "foundry"));
  });

  test.each([
    ["Fuondry", /There is no folder .*Fuondry/],
    ["Foundry/Data/systems", /inside the Data folder.*--data ".*Foundry"/],
  ])("refuses --data %s, and makes nothing", (path, cause) => {
    const home = folderWith({ "Foundry/Data/systems/README.txt": "" });
    const before = readdirSync(home, { recursive: true });
    expectRefused(deimos(["install", "--data", path], home), cause);
    expect(readdirSync(home, { recursive: true })).toEqual(before);
  });

  test("warns of a folder that is in use for something else", () => {
    const { stderr } = deimos(["install", "--data", folderWith({ "letter.txt": "" })]);
    expect(stderr).toMatch(/^warning: .* Foundry has never used it/);
  });

  test("keeps and names a user's own files and edits, and drops what the old version brought", () => {
    const data = folderWith();
    const target = join(data, TARGET);
    writeFiles(target, { ...OLD_VERSION, "assets/old.svg": "ours", "styles/deimos.css": "ours" });
    writeInventory(target);
    const own = { "assets/ships/mine.png": "mine", "templates/mine.hbs": "mine" };
    writeFiles(target, { ...own, "styles/deimos.css": "edited", "packs/adventure-en/LOG": "Foundry's" });
    for (let run = 0; run < 2; run++) {
      const { status, stderr } = deimos(["install", "--data", data]);
      expect([status, stderr.match(/^warning: /gm).length]).toEqual([0, 3]);
      expect(stderr).toContain("kept assets/ships/mine.png");
      expect(contentsOf(target)).toEqual({
        ...contentsOf(BUILT_SYSTEM),
        ...own,
        "styles/deimos.css.yours-1": "edited",
      });
    }
  });

  test("after a run that was killed between its two moves, finds the user's files and clears up", () => {
    const { pid } = deimos(["--version"]);
    const old = `Data/systems/.deimos-${pid}-${crypto.randomUUID()}/old`;
    const data = folderWith({ [`${old}/system.json`]: OLD_VERSION["system.json"], [`${old}/mine.png`]: "mine" });
    deimos(["install", "--data", data]);
    expect(readdirSync(join(data, "Data/systems"))).toEqual(["deimos"]);
    expect(readdirSync(join(data, TARGET))).toContain("mine.png");
  });

  test("is safe twice, and leaves worlds and other systems alone", () => {
    const others = { "Data/worlds/mine/world.json": "{}", "Data/systems/other/system.json": "{}" };
    const data = folderWith(others);
    expectInstalled(deimos(["install", "--data", data]), data);
    expectInstalled(deimos(["install", "--data", data]), data);
    const outside = Object.entries(contentsOf(data)).filter(([path]) => !path.startsWith(`${TARGET}/`));
    expect(Object.fromEntries(outside)).toEqual(others);
    expect(readdirSync(join(data, "Data/systems")).sort()).toEqual(["deimos", "other"]);
  });

  test.each([
    ["an older version", OLD_VERSION],
    ["a copy with a damaged manifest", { "system.json": '{"id": "dei', "deimos.js": "" }],
    ["a folder that a file browser has only looked at", { ".DS_Store": "" }],
  ])("replaces %s, keeping none of its files", (_, files) => {
    const data = folderWith();
    writeFiles(join(data, TARGET), files);
    expectInstalled(deimos(["install", "--data", data]), data);
  });

  test("replaces a link, and not what it points to", () => {
    const [data, elsewhere] = [folderWith(), folderWith(OLD_VERSION)];
    mkdirSync(join(data, "Data/systems"), { recursive: true });
    symlinkSync(elsewhere, join(data, TARGET), "junction");
    expectInstalled(deimos(["install", "--data", data]), data);
    expect(lstatSync(join(data, TARGET)).isSymbolicLink()).toBe(false);
    expect(contentsOf(elsewhere)).toEqual(OLD_VERSION);
  });

  test("keeps a link, and does not follow it, inside the old version", () => {
    const [data, elsewhere] = [folderWith(), folderWith({ "portrait.png": "mine" })];
    writeFiles(join(data, TARGET), OLD_VERSION);
    symlinkSync(elsewhere, join(data, TARGET, "art"), "junction");
    expect(deimos(["install", "--data", data])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("kept art"),
    });
    expect(lstatSync(join(data, TARGET, "art")).isSymbolicLink()).toBe(true);
    expect(contentsOf(elsewhere)).toEqual({ "portrait.png": "mine" });
  });

  test.each([
    ["another system", { [`${TARGET}/system.json`]: '{"id": "phobos"}' }, /something other than Déimos/],
    ["someone's files", { [`${TARGET}/notes.txt`]: "mine" }, /something other than Déimos/],
    ["a checkout", { [`${TARGET}/system.json`]: '{"id": "deimos"}', [`${TARGET}/.git/HEAD`]: "" }, /source code/],
    ["a file in the system's place", { [TARGET]: "mine" }, /is a file/],
    ["a file in the place of Data", { Data: "mine" }, /a file stands where a folder should be/],
  ])("refuses %s, and changes nothing", (_, files, cause) => {
    const data = folderWith(files);
    expectRefused(deimos(["install", "--data", data]), cause);
    expect(contentsOf(data)).toEqual(files);
  });

  test("names the right folder when given Data itself", () => {
    const data = folderWith({ "Data/systems/README.txt": "" });
    expectRefused(deimos(["install", "--data", join(data, "Data")]), /Give the one above it/);
  });

  test("finds Foundry's folder by itself", () => {
    const home = folderWith();
    const data = join(home, process.platform === "darwin" ? "Library/Application Support" : "", "FoundryVTT");
    mkdirSync(data, { recursive: true });
    expectInstalled(deimos(["install"], home), data);
  });

  test("asks for --data where there is no Foundry, and writes nothing", () => {
    const home = folderWith();
    expectRefused(deimos(["install"], home), /no Foundry data folder.*--data/);
    expect(readdirSync(home)).toEqual([]);
  });
});

describe("deimos", () => {
  test("gives its version and its help", () => {
    expect(deimos(["--version"])).toMatchObject({ status: 0, stdout: `${packageJson.version}\n` });
    expect(deimos(["--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("install") });
  });

  test.each([
    [[], /Usage/],
    [["instal"], /unknown command/],
    [["install", "--date", "x"], /unknown option/],
    [["install", "--data"], /argument missing/],
    [["install", "--data", " "], /blank/],
    [["install", "somewhere"], /too many arguments/],
  ])("refuses %j", (args, cause) => expectRefused(deimos(args), cause));
});
