const NO_PERMISSION = "permission is denied. Close Foundry, and check that you may write there";

const CAUSES = new Map([
  ["EACCES", NO_PERMISSION],
  ["EPERM", NO_PERMISSION],
  ["EBUSY", "it is in use. Close Foundry and try again"],
  ["ENOSPC", "the disk is full"],
  ["EROFS", "the disk is read-only"],
  ["ENOTDIR", "a file stands where a folder should be"],
  ["EEXIST", "a file stands where a folder should be"],
]);

/** One line for the user, in plain words where the file system gave a code. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (!("code" in error && "path" in error)) return error.message;
  const cause = CAUSES.get(String(error.code));
  return cause ? `Cannot use ${String(error.path)}: ${cause}.` : error.message;
}
