import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "./paths.ts";

/** The path of a package's script. The shims in `.bin` would need a shell on Windows. */
export function tool(path: string): string {
  return join(ROOT, "node_modules", path);
}

/** Runs Node to its end on this terminal, and returns its exit code. */
export function runNode(args: readonly string[], env: NodeJS.ProcessEnv = {}): number {
  return (
    spawnSync(process.execPath, args, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } }).status ?? 1
  );
}
