const NO_PERMISSION = "permission is denied";
const IN_THE_WAY = "a file stands where a folder should be";

const CAUSES = new Map([
  ["EACCES", NO_PERMISSION],
  ["EPERM", NO_PERMISSION],
  ["EBUSY", "it is in use"],
  ["ENOSPC", "the disk is full"],
  ["EDQUOT", "your share of the disk is full"],
  ["EFBIG", "the file is too large for the disk"],
  ["ELOOP", "its links go round in a circle"],
  ["ENAMETOOLONG", "the name is too long"],
  ["EROFS", "the disk is read-only"],
  ["ENOTDIR", IN_THE_WAY],
  ["EEXIST", IN_THE_WAY],
]);

/** A running Foundry holds its packs open. Windows may report that as any of these. */
const HELD_OPEN = ["EACCES", "EPERM", "EBUSY"];

export const codeOf = (error: unknown) => (error instanceof Error && "code" in error ? String(error.code) : "");

/** In plain words, where the file system gave a code. */
export function causeOf(error: unknown): string {
  return CAUSES.get(codeOf(error)) ?? (error instanceof Error ? error.message : String(error));
}

/** Names the target, since the system's own error may name the file that was being copied there. */
export function installFailure(target: string, error: unknown): Error {
  const cure = HELD_OPEN.includes(codeOf(error)) ? " Close Foundry, and check that you may write there." : "";
  return new Error(`Cannot install in ${target}: ${causeOf(error)}.${cure}`, { cause: error });
}

/** A line that may hold names from a file, which must not be able to steer the terminal. */
export const printable = (line: string): string => line.replace(/\p{Cc}/gu, " ");

/** On standard error, which leaves standard output to the result. */
export function report(kind: "error" | "warning" | "not carried over", message: string): void {
  console.error(`${kind}: ${printable(message)}`);
}
