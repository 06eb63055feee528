import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { withDraft } from "./drafts.ts";
import { causeOf, report } from "./errors.ts";

/** Where a path leads, even through a link to a file that is yet to be made. */
function destinationOf(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return destinationOf(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

function keepOwner(draft: string, { uid, gid }: fs.Stats): void {
  try {
    fs.chownSync(draft, process.getuid?.() === 0 ? uid : -1, gid);
  } catch {
    // Only a member of a group may give it a file.
  }
}

function replace(path: string, bytes: Uint8Array): void {
  // This also fails on links that go round in a circle.
  const old = fs.statSync(path, { throwIfNoEntry: false });
  if (old?.isDirectory()) throw new Error("it is a folder");
  // A pipe or a device must not be replaced by a file.
  if (old && !old.isFile()) return fs.writeFileSync(path, bytes);
  // A rename asks nothing of the file that it replaces, and an administrator may write to any.
  if (old && (old.mode & 0o222) === 0) throw new Error("it is read-only");
  if (old) fs.accessSync(path, fs.constants.W_OK);

  const target = destinationOf(path);
  const folder = dirname(target);
  if (!fs.existsSync(folder)) throw new Error(`there is no folder ${folder}`);
  withDraft(folder, (draft) => {
    fs.writeFileSync(draft, bytes, { mode: old ? 0o600 : 0o666, flush: true });
    if (old) {
      keepOwner(draft, old);
      fs.chmodSync(draft, old.mode);
    }
    fs.renameSync(draft, target);
  });
  if (old && old.nlink > 1) report("warning", `${path} had other names (hard links), which keep the old contents.`);
}

/** Writes the whole file, or leaves what was there. A file keeps its permissions, and a link stays one. */
export function writeOutput(path: string, bytes: Uint8Array): void {
  try {
    replace(path, bytes);
  } catch (error) {
    throw new Error(`Cannot write ${path}: ${causeOf(error)}.`, { cause: error });
  }
}
