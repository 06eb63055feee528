import { withoutSecrets } from "../../presentation/core/notes.ts";
import { FACING_AT_REST, sceneSchema, type Scenario, type ScenarioScene } from "../../rules/campaign/scenario.ts";
import type { ScenarioActor, ScenarioItem } from "../../rules/campaign/scenario.ts";
import * as maptool from "../format/index.ts";
import { definitionsFor } from "./definitions.ts";
import { frameOf } from "./frame.ts";
import { assetOf, PLACEHOLDER } from "./images.ts";
import { collectLosses, type Lose, type Loss } from "./losses.ts";
import { writeMap } from "./maps.ts";
import { imagesIn, tablesRemainder, writeTables } from "./tables.ts";
import { USUAL_SIGHT, writeToken, type Target } from "./tokens.ts";

/** An add-on is code, which no scenario holds. */
export type ScenarioKind = Exclude<maptool.FileKind, "mtlib">;

/** Images that need no decoding, by their ids in the scenario. */
type Decoded = ReadonlyMap<string, maptool.Asset>;

const ROW = 10;

/** Only tokens hold actors in MapTool, so a scenario with no scene gets one. */
function lineUp({ name, actors }: Scenario): ScenarioScene {
  const tokens = actors.map(({ id, type }, index) => {
    const square = { x: 2 * (index % ROW), y: 2 * Math.floor(index / ROW) };
    return { id, actor: id, ...square, ...(type === "ship" ? { facing: FACING_AT_REST } : { upright: true }) };
  });
  return sceneSchema.parse({ id: "actors", name, tokens });
}

function targetOf({ images, rules }: Scenario, lose: Lose, decoded: Decoded): Target {
  const art = new Map(
    images.flatMap((image) => {
      const asset = decoded.get(image.id) ?? assetOf(image);
      if (!asset) lose("image", image.name || image.id);
      return asset ? [[image.id, asset] as const] : [];
    }),
  );
  const assets = new Map([PLACEHOLDER, ...art.values()].map((asset) => [asset.id, asset]));
  const keep = (asset: maptool.Asset) => void assets.set(asset.id, asset);
  return { art, keep, rules, lose, source: { assets, lightSources: [], lose: () => undefined } };
}

/** Undefined for a scenario that the file's own name and tokens say all of, such as one from another game. */
function outlineOf(
  scenario: Scenario,
  scenes: readonly ScenarioScene[],
  target: Target,
  ownName: string,
  tables: readonly maptool.Table[],
) {
  const { name, notes, rules, items, actors } = scenario;
  const images = scenario.images.map(({ id, name }) => ({ id, name, asset: target.art.get(id)?.id ?? "" }));
  const tableRemainder = tablesRemainder(scenario.tables, tables, target);
  const isPlain =
    !notes && !rules && items.length + actors.length === 0 && images.every(({ id, asset }) => id === asset);
  if (isPlain && !tableRemainder && name === ownName) return undefined;
  const placed = new Set(scenes.flatMap(({ tokens }) => tokens.map(({ actor }) => actor)));
  const spare = actors.filter(({ id }) => !placed.has(id));
  return { name, notes, rules, items, actors: spare, actorOrder: actors.map(({ id }) => id), images, tableRemainder };
}

/** A token is blind if its campaign does not define its kind of sight. Each is given the usual reach. */
function withSightsOf(tokens: readonly maptool.Token[], properties: maptool.CampaignProperties) {
  const names = new Set([USUAL_SIGHT, ...tokens.map(({ sightType }) => sightType ?? USUAL_SIGHT)]);
  const added = [...names]
    .filter((name) => !properties.sightTypes.some((sight) => sight.name === name))
    .map((name) => ({ name, shape: "CIRCLE", distance: 0, arc: 360, multiplier: 1 }) as const);
  return { ...properties, sightTypes: [...properties.sightTypes, ...added], defaultSightType: USUAL_SIGHT };
}

function fileOf(scenario: Scenario, kind: ScenarioKind, target: Target): maptool.MapToolFile {
  const { lose } = target;
  const [first = lineUp(scenario), ...others] = scenario.scenes;
  const actors = new Map(scenario.actors.map((actor) => [actor.id, actor]));
  // An iterator, so that it also gives the images that writing adds.
  const assets = target.source.assets.values();
  const holdsTables = kind === "cmpgn" || kind === "mtprops";
  const tables = holdsTables ? writeTables(scenario.tables, target) : [];
  for (const { id, name } of holdsTables ? [] : scenario.tables) lose("tables", name || id);
  switch (kind) {
    case "mtprops":
      for (const { name } of [...scenario.scenes, ...scenario.actors]) lose("contents", name);
      return maptool.createPropertiesFile({ ...definitionsFor([], true), tables }, imagesIn(tables, target));
    case "rptok": {
      const scene = [first, ...others].find(({ tokens }) => tokens.length > 0) ?? lineUp(scenario);
      const [token] = scene.tokens;
      if (!token) throw new Error("the scenario has no token and no actor.");
      const left = [...scenario.scenes.flatMap(({ tokens }) => tokens), ...scenario.actors, ...scenario.items];
      const actor = actors.get(token.actor);
      for (const one of left) if (one !== token && one !== actor) lose("tokens", one.name || one.id);
      return maptool.createTokenFile(writeToken({ token, actor }, scene.id, frameOf(scene), target), assets);
    }
    case "rpmap":
      for (const { name } of others) lose("scenes", name);
      return maptool.createMapFile(
        writeMap(first, actors, target, outlineOf(scenario, [first], target, first.name, tables)),
        assets,
      );
    case "cmpgn": {
      const outline = outlineOf(scenario, [first, ...others], target, scenario.name, tables);
      const maps = [
        writeMap(first, actors, target, outline),
        ...others.map((scene) => writeMap(scene, actors, target)),
      ];
      const tokens = maps.flatMap((map) => map.tokens);
      const properties = withSightsOf(tokens, { ...definitionsFor(tokens, actors.size > 0), tables });
      const id = maptool.createId(`campaign ${maps.map((map) => map.id).join()}`);
      return maptool.createCampaignFile(maptool.createCampaign({ id, name: scenario.name, maps, properties }), assets);
    }
  }
}

/** Notes travel in a token's properties, which MapTool cannot show in part, and may show to any player. */
function declassified(scenario: Scenario, lose: Lose): Scenario {
  function told<Sheet extends ScenarioActor | ScenarioItem>(sheet: Sheet): Sheet {
    const notesHtml = withoutSecrets(sheet.system.notesHtml);
    if (notesHtml !== sheet.system.notesHtml) lose("secrets", sheet.name || sheet.id);
    return { ...sheet, system: { ...sheet.system, notesHtml } };
  }
  const actors = scenario.actors.map((actor) => ({ ...told(actor), items: actor.items.map(told) }));
  return { ...scenario, actors, items: scenario.items.map(told) };
}

export function toMapTool(
  scenario: Scenario,
  kind: ScenarioKind,
  decoded: Decoded = new Map(),
): { file: maptool.MapToolFile; losses: Loss[] } {
  const { lose, losses } = collectLosses();
  const file = fileOf(declassified(scenario, lose), kind, targetOf(scenario, lose, decoded));
  return { file, losses: losses() };
}
