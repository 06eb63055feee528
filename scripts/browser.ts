import { spawnSync } from "node:child_process";
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { runNode, tool } from "./node.ts";

/** The shell comes first: it has no window, tab strip or menus to run. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
];
const APT_INSTALL = "apt-get install -y chromium";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function onPath(names: readonly string[]): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const suffix = process.platform === "win32" ? ".exe" : "";
  return names.flatMap((name) => folders.map((folder) => resolve(folder, name + suffix)));
}

function usualPlaces(): string[] {
  if (process.platform === "darwin") {
    return ["/Applications", join(homedir(), "Applications")].flatMap((folder) =>
      ["Google Chrome", "Chromium"].map((name) => join(folder, `${name}.app`, "Contents/MacOS", name)),
    );
  }
  const { LOCALAPPDATA, PROGRAMFILES, "PROGRAMFILES(X86)": PROGRAMFILES_X86 } = process.env;
  const folders = [LOCALAPPDATA, PROGRAMFILES, PROGRAMFILES_X86].filter((folder) => folder !== undefined);
  const programs = [
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
  ];
  return programs.flatMap((program) => folders.map((folder) => join(folder, program)));
}

async function installedBrowser(): Promise<string | undefined> {
  const found = [...onPath(NAMES), ...usualPlaces()].find(isProgram);
  if (found) return found;
  const { chromium } = await import("playwright-core");
  return [chromium.executablePath()].find(isProgram);
}

function isDebian(): boolean {
  return existsSync("/etc/debian_version") && onPath(["apt-get"]).some(isProgram);
}

function installWithApt(): void {
  if (!isDebian() || process.getuid?.() !== 0) return;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  spawnSync(`apt-get update; ${APT_INSTALL}`, { shell: true, stdio: "inherit", env });
}

function installWithPlaywright(): void {
  runNode([tool("playwright-core/cli.js"), "install", "--no-shell", "chromium"]);
}

function installCommand(): string {
  if (process.platform === "darwin") return "brew install --cask google-chrome";
  if (process.platform === "win32") return "winget install Google.Chrome";
  return isDebian() ? `sudo ${APT_INSTALL}` : "npx playwright-core install chromium";
}

/** The path of a Chrome or Chromium, which is installed first if there is none. */
export async function findBrowser(): Promise<string> {
  const chosen = process.env.CHROME_PATH;
  if (chosen) {
    const found = [resolve(chosen), ...onPath([chosen])].find(isProgram);
    if (found) return found;
    throw new Error(`CHROME_PATH is "${chosen}", which is not a program. Point it at Chrome or Chromium, or unset it.`);
  }

  let found = await installedBrowser();
  if (!found) console.error("Found no Chrome or Chromium. Installing Chromium…");
  for (const install of [installWithApt, installWithPlaywright]) {
    if (found) break;
    install();
    found = await installedBrowser();
  }
  if (found) return found;
  throw new Error(`Could not install a browser. Run \`${installCommand()}\`, or set CHROME_PATH to one that you have.`);
}
