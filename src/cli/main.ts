#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../system.json" with { type: "json" };
import { seedText } from "../rules/decks/chance.ts";
import { DECK_SIZES, SEED_LENGTH } from "../rules/decks/plan.ts";
import type { DeckOptions } from "./deck.ts";
import { chosenDataFolder, findDataFolder, installSystem } from "./install.ts";
import { causeOf, printable, report } from "./errors.ts";
import { addSimulateCommand } from "./simulate.ts";

// The commands that need the MapTool library load it when they run, so that a simulation starts sooner.

/** The build puts this program in `dist/cli` and the system in `dist/system`. */
const BUILT_SYSTEM = fileURLToPath(new URL("../system", import.meta.url));

const LANGUAGES = manifest.languages.map(({ lang }) => lang);

const languageOption = () =>
  new Option("--language <L>", "the language of a campaign's buttons").choices(LANGUAGES).default("en");

/** The maker would cut a long seed short, and two seeds would then give one deck. */
function readSeed(typed: string): string {
  const seed = seedText(typed);
  if (seed !== "" && seed === typed.normalize().trim()) return seed;
  throw new InvalidArgumentError(`Give a number or a word, of 1 to ${SEED_LENGTH} characters.`);
}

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
  .action(async (path: string, { json }: { json?: boolean }) => {
    const { inspect } = await import("./inspect.ts");
    const { summary, lines } = inspect(path);
    console.log(json ? JSON.stringify(summary, null, 2) : lines().map(printable).join("\n"));
  });

program
  .command("convert")
  .description("turn a MapTool file into a scenario (.json) or back, or write it again as the same kind")
  .argument("<IN>", "the file to read")
  .argument("<OUT>", "the file to write; its extension chooses the format")
  .addOption(languageOption())
  .action(async (input: string, output: string, { language }: { language: string }) => {
    const { convert } = await import("./convert.ts");
    await convert(input, output, { systemFolder: BUILT_SYSTEM, language });
  });

program
  .command("deck")
  .description("make a deck with two ready forces and a mission")
  .argument("<OUT>", "the file to write: a scenario (.json) or a MapTool campaign (.cmpgn)")
  .option("--seed <S>", "a number or a word; the same seed gives the same file (default: a new one)", readSeed)
  .addOption(new Option("--size <SIZE>", "how large a deck").choices(DECK_SIZES).default("medium"))
  .addOption(languageOption())
  .action(async (output: string, options: DeckOptions) => {
    const { writeDeck } = await import("./deck.ts");
    await writeDeck(output, options, BUILT_SYSTEM);
  });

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
