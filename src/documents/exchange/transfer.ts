// All that import and export need. It is loaded only when the GM first uses one of them.
import { fileNameOf, readScenarioFile, writeScenarioFile } from "../../maptool/exchange/scenario-file.ts";
import { withDeckPictures } from "../../maptool/exchange/deck-pictures.ts";
import { fromMapTool } from "../../maptool/exchange/from-maptool.ts";
import { collectLosses, subjectsText, type Loss } from "../../maptool/exchange/losses.ts";
import { toMapTool, type ScenarioKind } from "../../maptool/exchange/to-maptool.ts";
import { MapToolError, readMapToolFile, writeMapToolFile, type Warning } from "../../maptool/format/index.ts";
import { ScenarioError, type Scenario } from "../../rules/campaign/scenario.ts";
import { isSame } from "../../rules/core/changes.ts";
import { houseRules } from "../house-rules.ts";
import { Refused } from "../refusals.ts";
import { refusalText, text } from "../text.ts";
import { issueText } from "../stored-documents.ts";
import { paintDeck } from "./art.ts";
import { exportScenario } from "./exporting.ts";
import { importScenario, notedOn } from "./importing.ts";
import { lostSidesOf } from "./sides.ts";

export { HalfImported } from "./importing.ts";

/** What importing a file would do, in the user's language. */
export interface Plan {
  readonly fileName: string;
  readonly made: readonly string[];
  readonly lost: readonly string[];
  readonly carryOut: () => Promise<void>;
}

const lossText = (loss: Loss) =>
  text("exchange.lossLine", { what: text(`exchange.loss.${loss.code}`), names: subjectsText(loss) });

function read(bytes: Uint8Array, name: string): { scenario: Scenario; losses: Loss[]; warnings: readonly Warning[] } {
  if (/\.json$/i.test(name)) return { scenario: readScenarioFile(bytes), losses: [], warnings: [] };
  const file = readMapToolFile(bytes, { name });
  return { ...fromMapTool(file), warnings: file.warnings };
}

type Counted = "tokens" | "walls" | "lights" | "notes" | "images";

function madeOf({ scenes, actors, items, images }: Scenario): string[] {
  const counted = (what: Counted, count: number) => (count > 0 ? [text(`exchange.count.${what}`, { count })] : []);
  const sceneLines = scenes.map((scene) => {
    const lists = { ...scene, notes: notedOn(scene) };
    const parts = (["tokens", "walls", "lights", "notes"] as const).flatMap((what) =>
      counted(what, lists[what].length),
    );
    return [text("exchange.sceneLine", { name: scene.name || scene.id }), ...parts].join(" · ");
  });
  const sheets = (kind: string, list: Scenario["actors" | "items"]) =>
    list.map(({ type, name, id }) =>
      text("exchange.sheetLine", { type: game.i18n.localize(`TYPES.${kind}.${type}`), name: name || id }),
    );
  const lines = [...sceneLines, ...sheets("Actor", actors), ...sheets("Item", items)];
  return lines.length > 0 ? [...lines, ...counted("images", images.length)] : [];
}

export async function planImport(file: File): Promise<Plan> {
  const { scenario, losses, warnings } = read(new Uint8Array(await file.arrayBuffer()), file.name);
  const withScenes = !(/\.rptok$/i.test(file.name) && scenario.actors.length > 0);
  const inFoundry = collectLosses();
  for (const { name, player } of scenario.actors) if (player) inFoundry.lose("players", name);
  if (scenario.rules && !isSame(scenario.rules, houseRules())) inFoundry.lose("rules", file.name);
  const names = lostSidesOf(scenario).join(", ");
  return {
    fileName: file.name,
    made: madeOf(withScenes ? scenario : { ...scenario, scenes: [] }),
    lost: [
      // A missing image is among the losses already.
      ...warnings.flatMap(({ code, subject }) =>
        code === "missing-image" ? [] : text(`exchange.warning.${code}`, { subject }),
      ),
      ...[...losses, ...inFoundry.losses()].map(lossText),
      ...(names ? [text("exchange.lossLine", { what: text("objectives.thirdSides"), names })] : []),
    ],
    carryOut: () => importScenario(scenario, withScenes),
  };
}

export async function exportFile(source: Scene.Implementation | Actor.Implementation, kind: ScenarioKind | "json") {
  const { lose, losses } = collectLosses();
  const scenario = await exportScenario(source, lose);
  const converted = kind === "json" ? undefined : toMapTool(await withDeckPictures(scenario, kind, paintDeck), kind);
  const bytes = converted ? writeMapToolFile(converted.file) : writeScenarioFile(scenario);
  return {
    file: new File([new Uint8Array(bytes)], fileNameOf(source.name, kind)),
    lost: [...losses(), ...(converted?.losses ?? [])].map(lossText),
  };
}

/** The cause of a failure, in the user's language where we know it. */
export function causeOf(error: unknown): string {
  if (error instanceof MapToolError) {
    return game.i18n.lang === "en" ? error.reason : text(`exchange.error.${error.code}`);
  }
  if (error instanceof ScenarioError) {
    const { code, field, issue } = error;
    return issue ? issueText(issue, field) : text(`exchange.scenario.${code}`, { field });
  }
  if (error instanceof Refused) return refusalText(error.refusal);
  return error instanceof Error ? error.message : String(error);
}
