#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { Command } from "commander";
import manifest from "../../system.json" with { type: "json" };
import { convert, languageOption } from "./convert.ts";
import { addDeckCommand } from "./deck.ts";
import { chosenDataFolder, findDataFolder, installSystem } from "./install.ts";
import { causeOf, printable, report } from "./errors.ts";
import { inspect } from "./inspect.ts";
import { addSimulateCommand } from "./simulate.ts";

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

program
  .command("inspect")
  .description("show what a MapTool file or a scenario holds")
  .argument("<FILE>", "a .rptok, .rpmap, .cmpgn, .mtprops, .mtlib, .mtmacro, .mtmacset, .mttable or .json")
  .option("--json", "print JSON, in MapTool's own units")
  .action((path: string, { json }: { json?: boolean }) => {
    const { summary, lines } = inspect(path);
    console.log(json ? JSON.stringify(summary, null, 2) : lines().map(printable).join("\n"));
  });

program
  .command("convert")
  .description("turn a MapTool file into a scenario (.json) or back, or write it again as the same kind")
  .argument("<IN>", "the file to read")
  .argument("<OUT>", "the file to write; its extension chooses the format")
  .addOption(languageOption())
  .action((input: string, output: string, { language }: { language: string }) =>
    convert(input, output, { systemFolder: BUILT_SYSTEM, language }),
  );

addDeckCommand(program, BUILT_SYSTEM);
addSimulateCommand(program);

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  report("error", causeOf(error));
  process.exitCode = 1;
});

try {
  await program.parseAsync();
} catch (error) {
  report("error", causeOf(error));
  process.exitCode = 1;
}
