import { lstatSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { BUILT_SYSTEM } from "../../scripts/paths.ts";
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
  test("makes the folders that are missing, from a relative path", () => {
    const home = folderWith();
    expectInstalled(deimos(["install", "--data", "new/foundry"], home), join(home, "new/foundry"));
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

  test("does not follow a link inside the old version", () => {
    const [data, elsewhere] = [folderWith(), folderWith({ "portrait.png": "mine" })];
    writeFiles(join(data, TARGET), OLD_VERSION);
    symlinkSync(elsewhere, join(data, TARGET, "art"), "junction");
    expectInstalled(deimos(["install", "--data", data]), data);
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
