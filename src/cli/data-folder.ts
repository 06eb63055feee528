import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { readJsonObject } from "./json-file.ts";

const CURE = "Give the User Data Path from Foundry's configuration with --data DIR.";

export interface Machine {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  readonly env: NodeJS.ProcessEnv;
}

function usualFolders({ platform, home, env }: Machine): string[] {
  if (platform === "win32") return [env.LOCALAPPDATA || join(home, "AppData", "Local")];
  if (platform === "darwin") return [join(home, "Library", "Application Support")];
  return [...(env.XDG_DATA_HOME ? [env.XDG_DATA_HOME] : []), join(home, ".local", "share")];
}

/** Foundry's user data folder: its usual one, unless the options kept there move it. */
export function findDataFolder(
  machine: Machine = { platform: process.platform, home: homedir(), env: process.env },
): string {
  const candidates = usualFolders(machine).map((folder) => join(folder, "FoundryVTT"));
  const usual = candidates.find((folder) => existsSync(folder));
  if (!usual) throw new Error(`Found no Foundry data folder at ${candidates.join(" or ")}. ${CURE}`);

  const file = join(usual, "Config", "options.json");
  if (!existsSync(file)) return usual;
  const options = readJsonObject(file);
  const dataPath = options?.get("dataPath") ?? "";
  if (!options || typeof dataPath !== "string") throw new Error(`Cannot read ${file}. ${CURE}`);

  const folder = resolve(usual, dataPath);
  if (!existsSync(folder)) throw new Error(`${file} puts the data in ${folder}, which does not exist. ${CURE}`);
  return folder;
}

/** The folder that the user named, unless it is plainly a slip. */
export function chosenDataFolder(path: string): string {
  if (path.trim() === "") throw new Error("--data needs a folder, and was given a blank.");
  const folder = resolve(path);
  if (basename(folder) === "Data" && existsSync(join(folder, "systems")) && !existsSync(join(folder, "Data"))) {
    throw new Error(`${folder} is the Data folder itself. Give the one above it: --data "${dirname(folder)}"`);
  }
  return folder;
}
