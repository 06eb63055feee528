import { readFileSync } from "node:fs";
import { join } from "node:path";
import { withDeckPictures } from "../maptool/exchange/deck-pictures.ts";
import { fromMapTool } from "../maptool/exchange/from-maptool.ts";
import { loadKit } from "../maptool/exchange/kit.ts";
import { withLentArt } from "../maptool/exchange/lent-art.ts";
import { lossLines, type Loss } from "../maptool/exchange/losses.ts";
import { toPlayableMapTool } from "../maptool/exchange/ready-to-play.ts";
import { writeScenarioFile } from "../maptool/exchange/scenario-file.ts";
import type { ScenarioKind } from "../maptool/exchange/to-maptool.ts";
import { FILE_KINDS } from "../maptool/format/files.ts";
import {
  kindOfFileName,
  tokensOf,
  writeMapToolFile,
  type FileKind,
  type MapToolFile,
} from "../maptool/format/index.ts";
import type { Scenario } from "../rules/campaign/scenario.ts";
import { naming, openScenario } from "./files.ts";
import { causeOf, printable, report } from "./errors.ts";
import { openMapToolFile } from "./maptool-files.ts";
import { writeOutput } from "./output.ts";
import { artPainterOf, paintDeck } from "./pictures.ts";

/** What an extension stands for. */
type Format = FileKind | "json";

interface Converted {
  readonly bytes: Uint8Array;
  readonly losses: readonly Loss[];
  /** What is left to do before players can use it. */
  readonly advice?: string;
}

export interface KitSource {
  readonly systemFolder: string;
  readonly language: string;
}

const EXTENSIONS = [...FILE_KINDS, "json"].map((kind) => `.${kind}`).join(", ");
const NO_ADD_ON = "an add-on holds code, not a scenario.";

export const isJson = (path: string) => path.toLowerCase().endsWith(".json");

function formatOf(path: string): Format {
  const format = isJson(path) ? "json" : kindOfFileName(path);
  if (!format) throw new Error(`${path}: the extension must be one of ${EXTENSIONS}.`);
  return format;
}

function adviceOn(file: MapToolFile, { actors }: Scenario): string | undefined {
  if (actors.length === 0 || file.kind === "mtprops") return undefined;
  if (file.kind !== "cmpgn") {
    return `A .${file.kind} cannot hold the add-on: import it into a Déimos campaign, or convert to a .cmpgn.`;
  }
  if (tokensOf(file).some(({ owners, ownedByAll }) => ownedByAll || owners.length > 0)) return undefined;
  return 'Only the GM can play it so far. Give an actor "player": true or "owners", or give a token an owner in MapTool.';
}

export async function scenarioAs(scenario: Scenario, to: ScenarioKind | "json", source: KitSource): Promise<Converted> {
  if (to === "json") return { bytes: writeScenarioFile(scenario), losses: [] };
  const { systemFolder, language } = source;
  const kit = () => loadKit((path) => readFileSync(join(systemFolder, path)), language);
  const drawn = await withDeckPictures(await withLentArt(scenario, artPainterOf(systemFolder)), to, paintDeck);
  const { file, losses } = await toPlayableMapTool(drawn, to, kit);
  return { bytes: writeMapToolFile(file), losses, advice: adviceOn(file, scenario) };
}

async function convertScenario(input: string, to: Format, source: KitSource): Promise<Converted> {
  const scenario = openScenario(input);
  if (to === "mtlib") throw new Error(`${input}: it cannot become a .mtlib: ${NO_ADD_ON}`);
  return scenarioAs(scenario, to, source).catch((error: unknown) => {
    throw new Error(`${input}: ${causeOf(error)}`, { cause: error });
  });
}

function convertMapTool(input: string, to: Format): Converted {
  const file = openMapToolFile(input);
  return naming(input, () => {
    if (to === file.kind) return { bytes: writeMapToolFile(file), losses: [] };
    if (file.kind === "mtlib") throw new Error(`a .mtlib cannot become a .${to}: ${NO_ADD_ON}`);
    if (to !== "json") {
      throw new Error(`a .${file.kind} cannot become a .${to}. Give an output that ends in .${file.kind} or .json.`);
    }
    const { scenario, losses } = fromMapTool(file);
    return { bytes: writeScenarioFile(scenario), losses };
  });
}

export function writeConverted(output: string, { bytes, losses }: Converted): void {
  writeOutput(output, bytes);
  for (const [heading, ...subjects] of losses.map(lossLines)) {
    report("not carried over", heading);
    for (const subject of subjects) console.error(printable(subject));
  }
}

/** The result is complete before anything is written, so a failure leaves `output` as it was. */
export async function convert(input: string, output: string, source: KitSource): Promise<void> {
  const to = formatOf(output);
  const converted = isJson(input) ? await convertScenario(input, to, source) : convertMapTool(input, to);
  writeConverted(output, converted);
  console.log(printable(`Wrote ${output}`));
  if (converted.advice) console.log(converted.advice);
}
