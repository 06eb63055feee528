import { randomInt } from "node:crypto";
import { withOwnArt } from "../maptool/exchange/lent-art.ts";
import { kindOfFileName } from "../maptool/format/index.ts";
import { DECK_WORDS } from "../presentation/decks/english.ts";
import { MISSIONS, OBJECTIVES } from "../rules/boarding/vocabulary.ts";
import { scenarioOfDeck } from "../rules/campaign/deck-scenario.ts";
import { HIGHEST_NEW_SEED, pick } from "../rules/core/dice.ts";
import { diceFor } from "../rules/decks/chance.ts";
import { makeDeck } from "../rules/decks/make.ts";
import { type DeckSize } from "../rules/decks/plan.ts";
import { isJson, scenarioAs, writeConverted } from "./convert.ts";
import { printable } from "./errors.ts";
import { artPainterOf } from "./pictures.ts";

export interface DeckOptions {
  readonly seed?: string;
  readonly size: DeckSize;
  readonly language: string;
}

export async function writeDeck(output: string, options: DeckOptions, systemFolder: string): Promise<void> {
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
