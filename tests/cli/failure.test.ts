import * as fs from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { explain } from "../../src/cli/errors.ts";
import { installSystem } from "../../src/cli/install.ts";
import { contentsOf, folderWith, writeFiles } from "./folders.ts";

vi.mock("node:fs", async (importOriginal) => {
  const real = await importOriginal<typeof fs>();
  return { ...real, cpSync: vi.fn(real.cpSync), renameSync: vi.fn(real.renameSync) };
});
afterEach(() => vi.resetAllMocks());

const { renameSync } = await vi.importActual<typeof fs>("node:fs");
const OLD = { "Data/systems/deimos/system.json": '{"id": "deimos"}', "Data/systems/deimos/deimos.js": "old" };
const failure = (code: string) => Object.assign(new Error(code), { code, path: "there" });

function failWith(code: string): never {
  throw failure(code);
}

function fillTheDisk() {
  vi.mocked(fs.cpSync).mockImplementationOnce((_, destination) => {
    writeFiles(String(destination), { "deimos.js": "half" });
    failWith("ENOSPC");
  });
}

test.each([
  ["the disk fills during the copy", fillTheDisk],
  ["the old version is in use", () => vi.mocked(fs.renameSync).mockImplementationOnce(() => failWith("EBUSY"))],
  [
    "the new version cannot move in",
    () =>
      vi
        .mocked(fs.renameSync)
        .mockImplementationOnce(renameSync)
        .mockImplementationOnce(() => failWith("EPERM")),
  ],
])("when %s, the old version stays and nothing is left behind", (_, arrange) => {
  const [source, data] = [folderWith({ "system.json": '{"id": "deimos"}', "deimos.js": "new" }), folderWith(OLD)];
  arrange();
  expect(() => installSystem(source, data)).toThrow(/^E[A-Z]+$/);
  expect(contentsOf(data)).toEqual(OLD);
  expect(fs.readdirSync(join(data, "Data/systems"))).toEqual(["deimos"]);
});

test("a missing build names the command that makes it", () => {
  expect(() => installSystem(folderWith(), folderWith())).toThrow(/npm run build/);
});

test("the file system's codes are put in words", () => {
  expect(explain(failure("ENOSPC"))).toMatch(/disk is full/);
  expect(explain(failure("EBUSY"))).toMatch(/Close Foundry/);
});
