// Runs one of our TypeScript scripts, after installing the packages if they are missing or out of date.
// It is plain JavaScript because on a fresh clone nothing can run TypeScript yet.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import process from "node:process";
import { fileURLToPath, pathToFileURL, URL } from "node:url";

function fail(message) {
  process.stderr.write(`${message}\n`);
  process.exit(1);
}

function checkNode() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) fail(`Déimos needs Node 20.19 or later, not ${process.version}.`);
}

function packagesIn(lock) {
  return existsSync(lock) ? JSON.parse(readFileSync(lock, "utf8")).packages : {};
}

function isInstalled() {
  // npm writes this record last, so an interrupted install does not count.
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([path, { version, optional }]) => path === "" || optional || installed[path]?.version === version,
  );
}

function install() {
  // From a git address, npm would report success and leave a link to a clone that it has deleted.
  if (process.env.npm_config_global === "true") {
    fail("npm cannot build Déimos in a global install. Run `npm pack` in a clone, and install the file that it makes.");
  }
  process.stderr.write("Installing the packages…\n");
  // `npm ci` would empty a folder that may be in use.
  const verb = existsSync("node_modules") ? "install --no-save" : "ci";
  // NODE_ENV=production would leave out the tools, and our own `prepare` script would come back here.
  // An npm that started us hands down its own options, such as that of `pack --dry-run`.
  const command = `npm ${verb} --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run`;
  // On Windows only a shell can start npm.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", process.stderr, process.stderr] });
  if (status !== 0) fail(`Could not install the packages: \`${command}\` failed.`);
}

checkNode();
process.chdir(fileURLToPath(new URL("..", import.meta.url)));
if (!isInstalled()) install();

// The script sees the arguments that it would see if it had been started directly.
process.argv.splice(1, 1);
const { register } = await import("tsx/esm/api");
register();
try {
  await import(pathToFileURL(process.argv[1]).href);
} catch (error) {
  // Our own errors are plain and explain themselves. Any other kind is a bug, and needs its stack.
  fail(error?.name === "Error" ? error.message : (error?.stack ?? error));
}
