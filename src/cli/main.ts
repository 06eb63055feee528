#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import manifest from "../../system.json" with { type: "json" };
import { chosenDataFolder, findDataFolder } from "./data-folder.ts";
import { explain } from "./errors.ts";
import { installSystem } from "./install.ts";

/** The build puts this program in `dist/cli` and the system in `dist/system`. */
const BUILT_SYSTEM = fileURLToPath(new URL("../system", import.meta.url));

const program = new Command("deimos")
  .description("Déimos, a game system for Foundry VTT")
  .version(manifest.version)
  .showHelpAfterError("Run `deimos --help` for the commands and their options.");

program
  .command("install")
  .description("put the system in Foundry's data folder, replacing any other version of it")
  .option("--data <DIR>", "Foundry's user data folder, the one that holds Data (default: Foundry's own)")
  .action(({ data }: { data?: string }) => {
    const folder = installSystem(BUILT_SYSTEM, data === undefined ? findDataFolder() : chosenDataFolder(data));
    console.log(`Installed ${manifest.title} ${manifest.version} in ${folder}`);
    console.log(`Restart Foundry, then choose ${manifest.title} as a world's game system.`);
  });

try {
  program.parse();
} catch (error) {
  console.error(`error: ${explain(error)}`);
  process.exitCode = 1;
}
