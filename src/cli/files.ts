import { existsSync, readFileSync, statSync } from "node:fs";
import { readScenarioFile } from "../maptool/exchange/scenario-file.ts";
import type { Scenario } from "../rules/campaign/scenario.ts";
import { causeOf } from "./errors.ts";

export function readInput(path: string): Uint8Array {
  if (!existsSync(path)) throw new Error(`${path}: there is no such file.`);
  if (statSync(path).isDirectory()) throw new Error(`${path}: this is a folder, not a file.`);
  try {
    return readFileSync(path);
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${causeOf(error)}.`, { cause: error });
  }
}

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
