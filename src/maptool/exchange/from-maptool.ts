import { parseScenario, SCENARIO_FORMAT, type Scenario, type ScenarioActor } from "../../rules/campaign/scenario.ts";
import { imagesNamedIn } from "../../rules/campaign/scenario-images.ts";
import { isSame } from "../../rules/core/changes.ts";
import { NAMESPACE, RUN_MACRO } from "../addon/names.ts";
import * as maptool from "../format/index.ts";
import { TERRAIN_PROPERTY } from "./battlefield.ts";
import { withoutCrewAboard } from "./crew-aboard.ts";
import { withoutDeckPictures } from "./deck-pictures.ts";
import { reportDifferences } from "./guard.ts";
import { imageOf, isImage } from "./images.ts";
import { keptOn, rulesOn, type Outline } from "./keeper.ts";
import { withoutLentArt } from "./lent-art.ts";
import { collectLosses, type Lose, type Loss } from "./losses.ts";
import { readMap } from "./maps.ts";
import { MARK_NAMES } from "./markers.ts";
import { actorTypeNamed, propertyNamesOf } from "./properties.ts";
import { isStock } from "./stock.ts";
import { readTables } from "./tables.ts";
import { TERRAIN_TYPE } from "./terrain.ts";
import { toMapTool } from "./to-maptool.ts";
import { USUAL_PROPERTY_TYPE, USUAL_SIGHT } from "./tokens.ts";

/** Whether an export would define no less under that name. */
function isUsualType(name: string, list: readonly maptool.PropertyDefinition[]): boolean {
  if (name === TERRAIN_TYPE) return list.every((property) => property.name === TERRAIN_PROPERTY);
  const type = actorTypeNamed(name);
  if (!type) return name === USUAL_PROPERTY_TYPE && list.length === 0;
  return list.every((property) => propertyNamesOf(type).includes(property.name) && !property.defaultValue);
}

const isUsualSight = ({ name, shape, distance, multiplier }: maptool.SightType) =>
  name === USUAL_SIGHT && shape === "CIRCLE" && distance === 0 && multiplier === 1;

function reportDefinitions(properties: maptool.CampaignProperties, lose: Lose): void {
  const { propertyTypes, states, bars, lightSources, sightTypes } = properties;
  const namesOf = (list: readonly { readonly name: string }[]) => list.map(({ name }) => name);
  const types = [...propertyTypes].flatMap(([name, list]) => (isUsualType(name, list) ? [] : name));
  // Another game may have a bar named Hull too.
  const isOurGame = [...propertyTypes.keys()].some(actorTypeNamed);
  // An export gives a campaign of ours MapTool's stock definitions again.
  const isOwn = (definition: object) => !(isOurGame && isStock(definition));
  const markers = namesOf([...states, ...bars].filter(isOwn)).filter(
    (name) => !(isOurGame && MARK_NAMES.includes(name)),
  );
  for (const name of [...types, ...markers]) if (name) lose("definitions", name);
  const sights = namesOf(sightTypes.filter((sight) => !isUsualSight(sight) && isOwn(sight)));
  const lights = [...lightSources].flatMap(([category, list]) => (isOwn(list) ? category : []));
  for (const name of [...lights, ...sights]) lose("extras", name);
}

function reportLosses(file: maptool.MapToolFile, lose: Lose): void {
  const properties = maptool.campaignPropertiesOf(file);
  if (properties) reportDefinitions(properties, lose);
  if (file.kind === "mtlib") lose("addOns", file.addOn.manifest.name);
  if (file.kind !== "cmpgn") return;
  for (const { manifest } of file.addOns) if (manifest.namespace !== NAMESPACE) lose("addOns", manifest.name);
  for (const { label, command } of [...file.campaign.macros, ...file.campaign.gmMacros]) {
    if (!command.includes(RUN_MACRO)) lose("macros", label);
  }
}

/** Tokens share an actor for as long as their data agrees. One whose data differs gets an actor of its own. */
function createActorList() {
  const versions = new Map<string, ScenarioActor[]>();
  const actors: ScenarioActor[] = [];
  function idOf(actor: ScenarioActor): string {
    const known = versions.get(actor.id) ?? [];
    const found = known.findIndex((other) => isSame(other, actor));
    const rank = found < 0 ? known.length : found;
    const id = rank === 0 ? actor.id : maptool.createId(`${rank} ${actor.id}`);
    if (found < 0) {
      versions.set(actor.id, [...known, actor]);
      actors.push({ ...actor, id });
    }
    return id;
  }
  return { actors, idOf };
}

function inOrder(actors: readonly ScenarioActor[], outline: Outline | undefined): ScenarioActor[] {
  const spare = outline?.actors.filter(({ id }) => !actors.some((actor) => actor.id === id)) ?? [];
  const ranks = new Map(outline?.actorOrder.map((id, rank) => [id, rank]));
  const rankOf = ({ id }: ScenarioActor) => ranks.get(id) ?? ranks.size;
  return [...actors, ...spare].sort((one, other) => rankOf(one) - rankOf(other));
}

/** So that a conversion fits a heap of 1 GB. */
const MOST_TOKENS = 30_000;

function refuseIfTooLarge(file: maptool.MapToolFile): void {
  const { length } = maptool.tokensOf(file);
  if (length <= MOST_TOKENS) return;
  throw new maptool.MapToolError("too-large", `it has ${length} tokens, and at most ${MOST_TOKENS} can be converted.`);
}

/**
 * A lone token comes on a scene of its own. Throws a `ScenarioError` if the file's values fit no scenario, and a
 * `MapToolError` if it has too many tokens.
 */
export function fromMapTool(file: maptool.MapToolFile): { scenario: Scenario; losses: Loss[] } {
  refuseIfTooLarge(file);
  const { lose, losses } = collectLosses();
  const lightSources = [...(maptool.campaignPropertiesOf(file)?.lightSources.values() ?? [])].flat();
  const maps =
    file.kind === "rptok"
      ? [maptool.createMap({ id: file.token.id, name: file.token.name, unitsPerCell: 1, tokens: [file.token] })]
      : maptool.mapsOf(file);
  const source = { assets: file.assets, lightSources, lose };
  const cast = createActorList();
  const scenes = maps.map((map) => {
    const { scene, pieces } = readMap(map, source);
    return { ...scene, tokens: pieces.map(({ token, actor }) => ({ ...token, actor: actor ? cast.idOf(actor) : "" })) };
  });
  reportLosses(file, lose);

  const outline = maps.map((map) => keptOn(map)?.outline).find(Boolean);
  const rules = rulesOn(maps, outline?.rules);
  const contents = parseScenario({
    format: SCENARIO_FORMAT,
    name: outline?.name ?? (file.kind === "cmpgn" ? file.campaign.name : (scenes[0]?.name ?? "")),
    notes: outline?.notes,
    ...(rules && { rules }),
    actors: inOrder(cast.actors, outline),
    items: outline?.items ?? [],
    tables: readTables(maptool.campaignPropertiesOf(file)?.tables ?? [], source, outline?.tableRemainder),
    scenes,
  });
  const named = outline?.images ?? [];
  const unnamed = imagesNamedIn(contents).filter((art) => !named.some(({ id }) => id === art));
  const images = [...named, ...unnamed.map((id) => ({ id, asset: id }))].flatMap(({ asset, ...names }) => {
    const found = file.assets.get(asset);
    return isImage(found) ? { ...imageOf(found), ...names } : [];
  });
  const scenario = { ...contents, images };
  if (file.kind !== "mtlib") {
    const back = toMapTool(scenario, file.kind === "rptok" ? "rpmap" : file.kind, file.assets);
    reportDifferences(file, scenario, back.file, lose);
  }
  return { scenario: withoutCrewAboard(withoutLentArt(withoutDeckPictures(scenario))), losses: losses() };
}
