import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { contentsOf, folderWith } from "./folders.ts";
import { deimos, expectRefused } from "./run.ts";

const folder = () => folderWith({ "in.json": '{"format": 1}', "out.json": "precious" });
const isWritten = (home, name) => fs.readFileSync(join(home, name), "utf8").includes('"format"');
const namesIn = (path) => fs.readdirSync(path).sort();

/** Loaded before the command, it sends the signal just before the first rename. */
const signalling = (signal) => [
  "--import",
  `data:text/javascript,import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
   const { renameSync } = fs;
   fs.renameSync = (...paths) => (process.kill(process.pid, "${signal}"), renameSync(...paths));
   syncBuiltinESMExports();`,
];

test.each(["convert in.json out.json", "deck out.json --size small"])("%s refuses a read-only file", (line) => {
  const home = folder();
  fs.chmodSync(join(home, "out.json"), 0o444);
  expectRefused(deimos(line.split(" "), home), /Cannot write out\.json: it is read-only/);
  expect(contentsOf(home)["out.json"]).toBe("precious");
});

describe.skipIf(process.platform === "win32")("with modes, links and signals", () => {
  const convert = (home, output = "out.json", options = []) => deimos(["convert", "in.json", output], home, options);

  test("a link stays one, and the file behind it keeps its mode", () => {
    const home = folder();
    fs.chmodSync(join(home, "out.json"), 0o640);
    fs.symlinkSync("out.json", join(home, "link.json"));
    convert(home, "link.json");
    expect([fs.readlinkSync(join(home, "link.json")), isWritten(home, "out.json")]).toEqual(["out.json", true]);
    expect(fs.statSync(join(home, "out.json")).mode & 0o777).toBe(0o640);
  });

  test("a link to nothing gets its file, and one to itself is refused", () => {
    const home = folder();
    fs.symlinkSync("new.json", join(home, "link.json"));
    fs.symlinkSync("loop.json", join(home, "loop.json"));
    convert(home, "link.json");
    expect(isWritten(home, "new.json")).toBe(true);
    expectRefused(convert(home, "loop.json"), /go round in a circle/);
  });

  test("a hard link is warned of", () => {
    const home = folder();
    fs.linkSync(join(home, "out.json"), join(home, "twin.json"));
    expect(convert(home).stderr).toMatch(/^warning: out\.json had other names/);
  });

  test.each(["SIGINT", "SIGTERM"])("%s in the middle of a write leaves a whole file and no other", (signal) => {
    const home = folder();
    convert(home, "out.json", signalling(signal));
    expect([namesIn(home), isWritten(home, "out.json")]).toEqual([["in.json", "out.json"], true]);
  });

  test("Ctrl+C in the middle of an install leaves the system and nothing else", () => {
    const data = folderWith();
    deimos(["install", "--data", data], data, signalling("SIGINT"));
    expect(namesIn(join(data, "Data/systems"))).toEqual(["deimos"]);
  });

  test("the draft of a run that was killed goes with the next run", () => {
    const home = folder();
    convert(home, "out.json", signalling("SIGKILL"));
    expect([namesIn(home).length, isWritten(home, "out.json")]).toEqual([3, false]);
    convert(home);
    expect(namesIn(home)).toEqual(["in.json", "out.json"]);
  });
});
