import * as fs from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { installSystem } from "../../src/cli/install.ts";
import { writeOutput } from "../../src/cli/output.ts";
import { contentsOf, folderWith, writeFiles } from "./folders.ts";

vi.mock("node:fs", async (importOriginal) => {
  const real = await importOriginal<typeof fs>();
  return {
    ...real,
    cpSync: vi.fn(real.cpSync),
    renameSync: vi.fn(real.renameSync),
    writeFileSync: vi.fn(real.writeFileSync),
  };
});
afterEach(() => vi.resetAllMocks());

const { renameSync, writeFileSync } = await vi.importActual<typeof fs>("node:fs");
const OLD = { "Data/systems/deimos/system.json": '{"id": "deimos"}', "Data/systems/deimos/deimos.js": "old" };
const failure = (code: string) => Object.assign(new Error(code), { code, path: "there" });

function failWith(code: string): never {
  throw failure(code);
}

function failureOf(work) {
  try {
    return work();
  } catch (error) {
    return error;
  }
}

function fillTheDisk() {
  vi.mocked(fs.cpSync).mockImplementationOnce((_, destination) => {
    writeFiles(String(destination), { "deimos.js": "half" });
    failWith("ENOSPC");
  });
}

test.each([
  ["the disk fills during the copy", fillTheDisk, /disk is full\.$/],
  [
    "the old version is in use",
    () => vi.mocked(fs.renameSync).mockImplementationOnce(() => failWith("EBUSY")),
    /in use\. Close Foundry/,
  ],
  [
    "the new version cannot move in",
    () =>
      vi
        .mocked(fs.renameSync)
        .mockImplementationOnce(renameSync)
        .mockImplementationOnce(() => failWith("EPERM")),
    /permission is denied/,
  ],
])("when %s, the old version stays and nothing is left behind", (_, arrange, cause) => {
  const [source, data] = [folderWith({ "system.json": '{"id": "deimos"}', "deimos.js": "new" }), folderWith(OLD)];
  arrange();
  const { message } = failureOf(() => installSystem(source, data));
  expect(message).toMatch(cause);
  expect(message.split(": ")[0]).toBe(`Cannot install in ${join(data, "Data/systems/deimos")}`);
  expect(contentsOf(data)).toEqual(OLD);
  expect(fs.readdirSync(join(data, "Data/systems"))).toEqual(["deimos"]);
});

test("a missing build names the command that makes it", () => {
  expect(() => installSystem(folderWith(), folderWith())).toThrow(/npm run build/);
});

test("a full disk leaves the old output, and names it", () => {
  const home = folderWith({ "out.json": "precious" });
  vi.mocked(fs.writeFileSync).mockImplementationOnce((draft) => {
    writeFileSync(draft, "half");
    failWith("ENOSPC");
  });
  expect(() => writeOutput(join(home, "out.json"), new Uint8Array(9))).toThrow(
    /Cannot write .*out\.json: the disk is full/,
  );
  expect(contentsOf(home)).toEqual({ "out.json": "precious" });
});
