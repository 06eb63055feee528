import { fromMapTool } from "../maptool/exchange/from-maptool.ts";
import { readMapToolFile, type MapToolFile } from "../maptool/format/index.ts";
import { readAnyFile, type AnyFile } from "../maptool/format/package.ts";
import type { Scenario } from "../rules/campaign/scenario.ts";
import { report } from "./errors.ts";
import { naming, readInput } from "./files.ts";

function warned<File extends AnyFile>(file: File): File {
  for (const { message } of file.warnings) report("warning", message);
  return file;
}

export const openMapToolFile = (path: string): MapToolFile => warned(readMapToolFile(readInput(path), { name: path }));

/** Macros and tables too. */
export const openAnyFile = (path: string): AnyFile => warned(readAnyFile(readInput(path), path));

export function openMapToolFight(path: string): Scenario {
  const file = openMapToolFile(path);
  return naming(path, () => {
    if (file.kind === "mtlib") throw new Error("an add-on holds no fight.");
    return fromMapTool(file).scenario;
  });
}
