import { randomInt } from "node:crypto";
import { InvalidArgumentError, Option, type Command } from "commander";
import { withOwnArt } from "../maptool/exchange/lent-art.ts";
import { kindOfFileName } from "../maptool/format/index.ts";
import { DECK_WORDS } from "../presentation/decks/english.ts";
import { MISSIONS, OBJECTIVES } from "../rules/boarding/vocabulary.ts";
import { scenarioOfDeck } from "../rules/campaign/deck-scenario.ts";
import { HIGHEST_NEW_SEED, pick } from "../rules/core/dice.ts";
import { diceFor, seedText } from "../rules/decks/chance.ts";
import { makeDeck } from "../rules/decks/make.ts";
import { DECK_SIZES, SEED_LENGTH, type DeckSize } from "../rules/decks/plan.ts";
import { isJson, languageOption, scenarioAs, writeConverted } from "./convert.ts";
import { printable } from "./errors.ts";
import { artPainterOf } from "./pictures.ts";

/** The maker would cut a long seed short, and two seeds would then give one deck. */
function readSeed(typed: string): string {
  const seed = seedText(typed);
  if (seed !== "" && seed === typed.normalize().trim()) return seed;
  throw new InvalidArgumentError(`Give a number or a word, of 1 to ${SEED_LENGTH} characters.`);
}

interface Options {
  readonly seed?: string;
  readonly size: DeckSize;
  readonly language: string;
}

async function writeDeck(output: string, options: Options, systemFolder: string): Promise<void> {
  const format = isJson(output) ? "json" : kindOfFileName(output);
  if (format !== "json" && format !== "cmpgn") throw new Error(`${output}: the extension must be .json or .cmpgn.`);
  const { seed = String(randomInt(1, HIGHEST_NEW_SEED + 1)), size, language } = options;
  const [deck, dice] = [makeDeck({ seed, size }), diceFor(seed, "mission")];
  const terms = { type: pick(dice, MISSIONS) ?? "boarding", objective: pick(dice, OBJECTIVES) ?? "sabotage" } as const;
  const style = DECK_WORDS.style[deck.plan.style];
  const scenario = await withOwnArt(
    scenarioOfDeck(deck, printable(`${style} ${seed}`), terms),
    artPainterOf(systemFolder),
  );
  writeConverted(output, await scenarioAs(scenario, format, { systemFolder, language }));
  const made = `${style.toLowerCase()}, ${deck.plan.rooms.length} rooms, ${deck.width} × ${deck.height} inches`;
  console.log(printable(`Wrote ${output}: ${made}; ${terms.type} for ${terms.objective}; seed ${seed}`));
}

/** The action is asynchronous, so the program must be run with `parseAsync`. */
export function addDeckCommand(program: Command, systemFolder: string): void {
  program
    .command("deck")
    .description("make a deck with two ready forces and a mission")
    .argument("<OUT>", "the file to write: a scenario (.json) or a MapTool campaign (.cmpgn)")
    .option("--seed <S>", "a number or a word; the same seed gives the same file (default: a new one)", readSeed)
    .addOption(new Option("--size <SIZE>", "how large a deck").choices(DECK_SIZES).default("medium"))
    .addOption(languageOption())
    .action((output: string, options: Options) => writeDeck(output, options, systemFolder));
}
