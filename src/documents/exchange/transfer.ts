// All that import and export need. It is loaded only when the GM first uses one of them.
import { fileNameOf, readScenarioFile, writeScenarioFile } from "../../maptool/exchange/scenario-file.ts";
import { withDeckPictures } from "../../maptool/exchange/deck-pictures.ts";
import { fromMapTool } from "../../maptool/exchange/from-maptool.ts";
import { loadKit } from "../../maptool/exchange/kit.ts";
import { collectLosses, type Loss } from "../../maptool/exchange/losses.ts";
import { toPlayableMapTool } from "../../maptool/exchange/ready-to-play.ts";
import type { ScenarioKind } from "../../maptool/exchange/to-maptool.ts";
import { MapToolError, readMapToolFile, writeMapToolFile, type Warning } from "../../maptool/format/index.ts";
import { SYSTEM_PATH } from "../../rules/campaign/deck-scenario.ts";
import { ScenarioError, type Scenario } from "../../rules/campaign/scenario.ts";
import { Refused } from "../refusals.ts";
import { refusalText, text } from "../text.ts";
import { issueText } from "../stored-documents.ts";
import { paintDeck } from "./art.ts";
import { exportScenario } from "./exporting.ts";
import { importScenario } from "./importing.ts";
import { notedOn } from "./journal.ts";
import { omittedFromScene, omittedOnImport, type Omission } from "./omissions.ts";
import { isForPlainToken, withOwnedActors } from "./owners.ts";
import { lostSidesOf } from "./sides.ts";

export { HalfImported } from "./importing.ts";

/** One kind of thing that is not carried over, with the names of all that it concerns. */
export interface LostLine {
  readonly what: string;
  readonly names: readonly string[];
}

/** What importing a file would do, in the user's language. */
export interface Plan {
  readonly fileName: string;
  readonly made: readonly string[];
  readonly warnings: readonly string[];
  readonly lost: readonly LostLine[];
  /** Gives the first scene that it made. */
  readonly carryOut: () => Promise<Scene.Implementation | undefined>;
}

const lossLine = ({ code, subjects }: Loss): LostLine => ({ what: text(`exchange.loss.${code}`), names: subjects });

function omittedLines<Key extends Omission>(omissions: Readonly<Record<Key, readonly string[]>>): LostLine[] {
  const lines: LostLine[] = [];
  for (const key in omissions) lines.push({ what: text(`exchange.omitted.${key}`), names: omissions[key] });
  return lines.filter(({ names }) => names.length > 0);
}

function read(bytes: Uint8Array, name: string): { scenario: Scenario; losses: Loss[]; warnings: readonly Warning[] } {
  if (/\.json$/i.test(name)) return { scenario: readScenarioFile(bytes), losses: [], warnings: [] };
  const file = readMapToolFile(bytes, { name });
  return { ...fromMapTool(file), warnings: file.warnings };
}

const ON_A_SCENE = ["tokens", "walls", "lights", "drawings", "labels", "notes"] as const;

function madeOf({ scenes, actors, items, tables, images }: Scenario): string[] {
  const counted = (what: (typeof ON_A_SCENE)[number] | "images", count: number) =>
    count > 0 ? [text(`exchange.count.${what}`, { count })] : [];
  const sceneLines = scenes.map((scene) => {
    const lists = { ...scene, notes: notedOn(scene) };
    const parts = ON_A_SCENE.flatMap((what) => counted(what, lists[what].length));
    return [text("exchange.sceneLine", { name: scene.name || scene.id }), ...parts].join(" · ");
  });
  const sheets = (kind: string, list: Scenario["actors" | "items"]) =>
    list.map(({ type, name, id }) =>
      text("exchange.sheetLine", { type: game.i18n.localize(`TYPES.${kind}.${type}`), name: name || id }),
    );
  const lines = [
    ...sceneLines,
    ...sheets(
      "Actor",
      actors.filter((actor) => !isForPlainToken(actor)),
    ),
    ...actors.filter(isForPlainToken).map(({ name }) => text("exchange.characterLine", { name })),
    ...sheets("Item", items),
    ...tables.map(({ name, id }) => text("exchange.tableLine", { name: name || id })),
  ];
  return lines.length > 0 ? [...lines, ...counted("images", images.length)] : [];
}

export async function planImport(file: File): Promise<Plan> {
  const { scenario: given, losses, warnings } = read(new Uint8Array(await file.arrayBuffer()), file.name);
  const withScenes = !(/\.rptok$/i.test(file.name) && given.actors.length > 0);
  const scenario = withOwnedActors(given);
  const sides = lostSidesOf(scenario);
  return {
    fileName: file.name,
    made: madeOf(withScenes ? scenario : { ...scenario, scenes: [] }),
    // A missing image is among the losses already.
    warnings: warnings.flatMap(({ code, subject }) =>
      code === "missing-image" ? [] : text(`exchange.warning.${code}`, { subject }),
    ),
    lost: [
      ...omittedLines(omittedOnImport(scenario, file.name)),
      ...losses.map(lossLine),
      ...(sides.length > 0 ? [{ what: text("objectives.thirdSides"), names: sides }] : []),
    ],
    carryOut: () => importScenario(scenario, withScenes),
  };
}

const fetchKit = () =>
  loadKit(async (path) => new Uint8Array(await (await fetch(SYSTEM_PATH + path)).arrayBuffer()), game.i18n.lang);

export async function exportFile(source: Scene.Implementation | Actor.Implementation, kind: ScenarioKind | "json") {
  const { lose, losses } = collectLosses();
  const isScene = source instanceof Scene;
  const scenario = await exportScenario(source, isScene && kind !== "rpmap", lose);
  const converted =
    kind === "json"
      ? undefined
      : await toPlayableMapTool(await withDeckPictures(scenario, kind, paintDeck), kind, fetchKit);
  const bytes = converted ? writeMapToolFile(converted.file) : writeScenarioFile(scenario);
  return {
    file: new File([new Uint8Array(bytes)], fileNameOf(source.name, kind)),
    lost: [
      ...(isScene ? omittedLines(omittedFromScene(source)) : []),
      ...[...losses(), ...(converted?.losses ?? [])].map(lossLine),
    ],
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
