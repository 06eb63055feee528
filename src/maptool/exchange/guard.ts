// Nothing is lost in silence: a file is compared with what its scenario would give back, and each difference is listed.
import type { Scenario, ScenarioActor, ScenarioScene } from "../../rules/campaign/scenario.ts";
import { isRecord } from "../../rules/core/changes.ts";
import { NAMESPACE } from "../addon/names.ts";
import { decodeText } from "../format/bytes.ts";
import { campaignDifferences, mapDifferences, propertiesDifferences } from "../format/differences.ts";
import { tokenDifferences, unknownFieldsOf, type Difference } from "../format/differences.ts";
import * as maptool from "../format/index.ts";
import { sourceOf } from "../format/package.ts";
import { carrierDifferences } from "./carriers.ts";
import { withSharedGuides } from "./guides.ts";
import { PLACEHOLDER } from "./images.ts";
import { partOf, quoted, type Lose, type LossCode } from "./losses.ts";
import { parseRecord } from "./stored-json.ts";
import { isDerived, scenarioIdOf } from "./tokens.ts";

/** The fields whose loss has words of its own. Any other is listed by MapTool's name for it. */
type Codes = readonly (readonly [LossCode, ...fields: string[]])[];

const TOKEN_CODES: Codes = [
  ["macros", "macroPropertiesMap", "macroMap"],
  ["lightKinds", "lightSourceList", "uniqueLightSources"],
  ["blocking", "vbl", "hillVbl", "pitVbl", "coverVbl", "mbl"],
];

const MAP_CODES: Codes = [
  ["drawingForms", "drawables", "gmDrawables", "objectDrawables", "backgroundDrawables", "labels"],
  ["fog", "exposedArea", "exposedAreaMeta"],
  ["initiative", "initiativeList"],
  ["blocking", "walls", "topology", "hillVbl", "pitVbl", "coverVbl", "topologyTerrain"],
];

/** No scenario holds these, and `fromMapTool` names each of their entries. */
const LISTED_BY_NAME = [
  ...["macroButtonProperties", "gmMacroButtonProperties"],
  ...["tokenTypeMap", "tokenStates", "tokenBars", "lightSourcesMap", "sightTypeMap"],
];

function list(subject: string, differences: readonly Difference[], codes: Codes, lose: Lose): void {
  for (const { field, key, text } of differences) {
    const [code] = codes.find(([, ...fields]) => fields.includes(field)) ?? [];
    if (code) lose(code, subject);
    else lose("fields", partOf(subject, key || field) + (text && `: ${quoted(text)}`));
  }
}

function guardToken(token: maptool.Token, back: maptool.Token, actor: ScenarioActor | undefined, lose: Lose): void {
  // A token with no image is given the arrow, and an image that is missing has been listed.
  const compared = back.image === PLACEHOLDER.id ? { ...back, image: token.image } : back;
  const differences = tokenDifferences(token, compared).filter((one) => !isDerived(one, actor));
  list(token.name, differences, TOKEN_CODES, lose);
}

/** Returns the tokens that are not among the scene's own, since they only carry a part of it, such as a light. */
function guardTokens(
  tokens: readonly maptool.Token[],
  back: readonly maptool.Token[],
  scene: ScenarioScene | undefined,
  cast: ReadonlyMap<string, ScenarioActor>,
  lose: Lose,
): maptool.Token[] {
  const actors = new Map(scene?.tokens.map(({ id, actor }) => [id, cast.get(actor)]));
  const returned = new Map(back.map((token) => [scenarioIdOf(token), token]));
  const carriers: maptool.Token[] = [];
  for (const token of tokens) {
    const id = scenarioIdOf(token);
    const twin = returned.get(id);
    if (!actors.has(id)) carriers.push(token);
    else if (twin) guardToken(token, twin, actors.get(id), lose);
  }
  return carriers;
}

/** An export that is ready to play chooses the add-on's stat sheets again. */
function withoutOurSheets(properties: maptool.CampaignProperties): maptool.CampaignProperties {
  const others = [...properties.statSheets].filter(([, { id }]) => !id?.startsWith(`${NAMESPACE}.`));
  return { ...properties, statSheets: new Map(others) };
}

function guardProperties(name: string, file: maptool.MapToolFile, back: maptool.MapToolFile, lose: Lose): void {
  const [properties, returned] = [file, back].map(maptool.campaignPropertiesOf);
  if (!properties || !returned) return;
  const ofCampaign =
    file.kind === "cmpgn" && back.kind === "cmpgn" ? campaignDifferences(file.campaign, back.campaign) : [];
  for (const difference of [...ofCampaign, ...propertiesDifferences(withoutOurSheets(properties), returned)]) {
    const { field, key } = difference;
    if (key !== undefined) lose("fields", partOf(key, field));
    else if (!LISTED_BY_NAME.includes(field)) list(name, [difference], [], lose);
  }
}

/** The XML, the images and add-ons, which are listed elsewhere, and the previews of a token. */
const KNOWN_ENTRY = /^(content\.xml|properties\.xml|thumbnail(_large)?|(assets|libraries)\/.*|.*\/)$/;
const GAME_DATA = "data/game-data.json";

/** Each add-on has a store, which is saved even when it is empty. */
function holdsValues(bytes: Uint8Array): boolean {
  const stores = parseRecord(decodeText(bytes))?.data;
  return Array.isArray(stores) && stores.some((store) => isRecord(store) && "values" in store);
}

function guardPackage(name: string, file: maptool.MapToolFile, lose: Lose): void {
  const { root, entries } = sourceOf(file);
  const fields = root && (file.kind === "rpmap" || file.kind === "cmpgn") ? unknownFieldsOf(root) : [];
  const others = [...entries].filter(([path, bytes]) =>
    path === GAME_DATA ? holdsValues(bytes) : !KNOWN_ENTRY.test(path),
  );
  for (const part of [...fields, ...others.map(([path]) => path)]) lose("fields", partOf(name, part));
}

/** Lists all that `file` holds and `back` does not, where `back` was written from the file's `scenario`. */
export function reportDifferences(
  file: maptool.MapToolFile,
  { name, scenes, actors }: Scenario,
  back: maptool.MapToolFile,
  lose: Lose,
): void {
  const cast = new Map(actors.map((actor) => [actor.id, actor]));
  if (file.kind === "rptok") guardTokens([file.token], maptool.tokensOf(back), scenes[0], cast, lose);
  const returned = maptool.mapsOf(back);
  maptool.mapsOf(file).forEach((map, index) => {
    const twin = returned[index] ?? maptool.createMap({ name: "" });
    list(map.name, mapDifferences(withSharedGuides(map, twin), withSharedGuides(twin, map)), MAP_CODES, lose);
    const carriers = guardTokens(map.tokens, twin.tokens, scenes[index], cast, lose);
    for (const one of carriers) list(one.name, carrierDifferences(one, twin.tokens, file.assets), TOKEN_CODES, lose);
  });
  guardProperties(name, file, back, lose);
  guardPackage(name, file, lose);
}
