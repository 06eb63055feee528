import * as fs from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import manifest from "../../system.json" with { type: "json" };
import { withDraft } from "./drafts.ts";
import { installFailure, report } from "./errors.ts";
import { DESKTOP_FILES, usersFilesIn } from "./inventory.ts";
import { readJsonObject } from "./json-object.ts";

function holdsSystem(folder: string): boolean {
  const found = readJsonObject(join(folder, "system.json"));
  // A copy whose manifest is damaged is still known by its script.
  return found
    ? found.get("id") === manifest.id
    : manifest.esmodules.every((file) => fs.existsSync(join(folder, file)));
}

function checkReplaceable(target: string): void {
  const refuse = (reason: string) => new Error(`${target} ${reason}. Move it away and try again; nothing was changed.`);
  if (!fs.existsSync(target)) return;
  if (!fs.statSync(target).isDirectory()) throw refuse("is a file");
  const names = fs.readdirSync(target).filter((name) => !DESKTOP_FILES.has(name));
  // A checkout has our manifest too, and may hold work that exists nowhere else.
  if (names.includes(".git") || names.includes("package.json")) throw refuse("holds source code");
  if (names.length > 0 && !holdsSystem(target)) throw refuse(`holds something other than ${manifest.title}`);
}

/** Puts `fresh` at `target`, or leaves `target` as it was. A link is moved itself: what it points to is untouched. */
function swap(fresh: string, target: string, aside: string): void {
  const occupied = fs.lstatSync(target, { throwIfNoEntry: false }) !== undefined;
  if (occupied) fs.renameSync(target, aside);
  try {
    fs.renameSync(fresh, target);
  } catch (error) {
    if (occupied) fs.renameSync(aside, target);
    throw error;
  }
}

/** Copies the user's files into the new version. One whose place is taken there gets another name. */
function keepUsersFiles(target: string, fresh: string): string[] {
  if (!fs.lstatSync(target, { throwIfNoEntry: false })?.isDirectory()) return [];
  const paths = usersFilesIn(target, fresh);
  const isTaken = (path: string) => fs.lstatSync(join(fresh, path), { throwIfNoEntry: false }) !== undefined;
  return paths.map((path) => {
    let kept = path;
    for (let rank = 1; isTaken(kept) || (kept !== path && paths.includes(kept)); rank++) kept = `${path}.yours-${rank}`;
    fs.cpSync(join(target, path), join(fresh, kept), {
      recursive: true,
      verbatimSymlinks: true,
      preserveTimestamps: true,
    });
    return kept === path
      ? `kept ${path}, which is not part of ${manifest.title}. Foundry's own updates would delete it: move it to your world.`
      : `${path} is replaced. Your version is now ${kept}.`;
  });
}

/** Copies the built system into a Foundry data folder, whole or not at all, and returns where it went. */
export function installSystem(source: string, dataFolder: string): string {
  if (!holdsSystem(source)) throw new Error(`There is no built system in ${source}. Run \`npm run build\` first.`);
  const systems = join(dataFolder, "Data", "systems");
  const target = join(systems, manifest.id);
  checkReplaceable(target);

  function install(workshop: string): string[] {
    const fresh = join(workshop, "new");
    fs.cpSync(source, fresh, { recursive: true });
    const notes = keepUsersFiles(target, fresh);
    swap(fresh, target, join(workshop, "old"));
    return notes;
  }
  /** Stopped between its two moves, an earlier run left the only copy of the user's files. */
  function rescue(workshop: string): void {
    if (!fs.existsSync(target) && fs.existsSync(join(workshop, "old"))) fs.renameSync(join(workshop, "old"), target);
  }
  try {
    fs.mkdirSync(systems, { recursive: true });
    for (const note of withDraft(systems, install, rescue)) report("warning", note);
  } catch (error) {
    throw installFailure(target, error);
  }
  return target;
}

const CURE = "Give the User Data Path from Foundry's configuration with --data DIR.";

interface Machine {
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
  const usual = candidates.find((folder) => fs.existsSync(folder));
  if (!usual) throw new Error(`Found no Foundry data folder at ${candidates.join(" or ")}. ${CURE}`);

  const file = join(usual, "Config", "options.json");
  if (!fs.existsSync(file)) return usual;
  const options = readJsonObject(file);
  const dataPath = options?.get("dataPath") ?? "";
  if (!options || typeof dataPath !== "string") throw new Error(`Cannot read ${file}. ${CURE}`);

  const folder = resolve(usual, dataPath);
  if (!fs.existsSync(folder)) throw new Error(`${file} puts the data in ${folder}, which does not exist. ${CURE}`);
  return folder;
}

/** The folder that the user named, unless it is plainly a slip. */
export function chosenDataFolder(path: string): string {
  if (path.trim() === "") throw new Error("--data needs a folder, and was given a blank.");
  const folder = resolve(path);
  if (!fs.existsSync(folder)) throw new Error(`There is no folder ${folder}. ${CURE} Nothing was changed.`);
  if (!fs.statSync(folder).isDirectory()) throw new Error(`${folder} is a file. ${CURE}`);
  const inside = /^(.*)[\\/]Data[\\/](?:systems|worlds|modules)(?:[\\/][^\\/]+)?$/.exec(folder)?.[1];
  if (inside !== undefined && !fs.existsSync(join(folder, "Data"))) {
    throw new Error(`${folder} is inside the Data folder. Give the one above that: --data "${inside}"`);
  }
  if (basename(folder) === "Data" && fs.existsSync(join(folder, "systems")) && !fs.existsSync(join(folder, "Data"))) {
    throw new Error(`${folder} is the Data folder itself. Give the one above it: --data "${dirname(folder)}"`);
  }
  const names = fs.readdirSync(folder).filter((name) => !DESKTOP_FILES.has(name));
  if (names.length > 0 && !names.includes("Data") && !names.includes("Config")) {
    report("warning", `${folder} has no Data and no Config, so Foundry has never used it. ${CURE}`);
  }
  return folder;
}
