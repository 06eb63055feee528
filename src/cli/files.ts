import { existsSync, readFileSync, statSync } from "node:fs";
import { readScenarioFile } from "../maptool/exchange/scenario-file.ts";
import { readMapToolFile, type MapToolFile } from "../maptool/format/index.ts";
import { readAnyFile, type AnyFile } from "../maptool/format/package.ts";
import type { Scenario } from "../rules/campaign/scenario.ts";
import { causeOf, report } from "./errors.ts";

function readInput(path: string): Uint8Array {
  if (!existsSync(path)) throw new Error(`${path}: there is no such file.`);
  if (statSync(path).isDirectory()) throw new Error(`${path}: this is a folder, not a file.`);
  try {
    return readFileSync(path);
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${causeOf(error)}.`, { cause: error });
  }
}

function warned<File extends AnyFile>(file: File): File {
  for (const { message } of file.warnings) report("warning", message);
  return file;
}

export const openMapToolFile = (path: string): MapToolFile => warned(readMapToolFile(readInput(path), { name: path }));

/** Macros and tables too. */
export const openAnyFile = (path: string): AnyFile => warned(readAnyFile(readInput(path), path));

/** Puts a file's name before the cause of any failure. */
export function naming<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new Error(`${path}: ${causeOf(error)}`, { cause: error });
  }
}

export function openScenario(path: string): Scenario {
  const bytes = readInput(path);
  return naming(path, () => readScenarioFile(bytes));
}
