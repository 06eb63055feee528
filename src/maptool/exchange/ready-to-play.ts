// A converted campaign that players can use as soon as it opens. The starter campaign is made the same way.
import type { ActorType, Scenario } from "../../rules/campaign/scenario.ts";
import { tokenBounds, type CampaignFile, type CampaignProperties, type GameMap } from "../format/index.ts";
import type { MapToolFile, Point, Token } from "../format/index.ts";
import { withCrewAboard } from "./crew-aboard.ts";
import type { Kit } from "./kit.ts";
import type { Loss } from "./losses.ts";
import { actorTypeNamed } from "./properties.ts";
import { STOCK_BARS, STOCK_LIGHTS, STOCK_SIGHTS, STOCK_STATES } from "./stock.ts";
import { toMapTool, type ScenarioKind } from "./to-maptool.ts";

/** The first of each name. */
function merged<Named extends { readonly name: string }>(...lists: (readonly Named[])[]): Named[] {
  const byName = new Map<string, Named>();
  for (const each of lists.flat()) if (!byName.has(each.name)) byName.set(each.name, each);
  return [...byName.values()];
}

const inOrder = <Overlay>(overlays: Overlay[]) => overlays.map((overlay, order) => ({ ...overlay, order }));

/** The kit's drawn markers and MapTool's stock ones take the place of the plain ones that a conversion defines. */
function withDefinitions(converted: CampaignProperties, { campaign: { properties: ours } }: Kit): CampaignProperties {
  // MapTool keeps states and bars in one list, so a stock one gives way to a namesake of the other sort.
  const unlike = (others: readonly { name: string }[]) => (stock: { name: string }) =>
    !others.some(({ name }) => name === stock.name);
  return {
    ...converted,
    states: inOrder(merged(ours.states, STOCK_STATES.filter(unlike(converted.bars)), converted.states)),
    bars: inOrder(merged(ours.bars, STOCK_BARS.filter(unlike(converted.states)), converted.bars)),
    statSheets: ours.statSheets,
    lightSources: new Map([...STOCK_LIGHTS, ...converted.lightSources]),
    sightTypes: merged(STOCK_SIGHTS, converted.sightTypes),
  };
}

/** The part of a small screen that MapTool leaves to the map. It opens every campaign at 100 %. */
const WINDOW = { width: 900, height: 600 };

/** The window's corner: on all the actors if they fit, else on the players', else on one of them. */
function viewOf({ tokens, grid }: GameMap): Point | null {
  const ofType = (wanted: (type: ActorType | undefined) => boolean) =>
    tokens.filter(({ propertyType }) => wanted(actorTypeNamed(propertyType)));
  // Where there are ships, their crews only wait beside the map.
  const ships = ofType((type) => type === "ship");
  const actors = ships.length > 0 ? ships : ofType(Boolean);
  const players = actors.filter(({ type }) => type === "PC");
  const around = (group: readonly Token[]) => {
    const boxes = group.map((token) => tokenBounds(token, grid));
    const span = (start: "x" | "y", length: "width" | "height") => {
      const from = boxes.reduce((least, box) => Math.min(least, box[start]), Infinity);
      const to = boxes.reduce((most, box) => Math.max(most, box[start] + box[length]), -Infinity);
      return { corner: Math.round((from + to - WINDOW[length]) / 2), fits: to - from <= WINDOW[length] };
    };
    const [across, down] = [span("x", "width"), span("y", "height")];
    return { corner: { x: across.corner, y: down.corner }, fits: across.fits && down.fits };
  };
  const lead = players[0] ?? actors[0];
  if (!lead) return null;
  const groups = [actors, players].filter(({ length }) => length > 0).map(around);
  return (groups.find(({ fits }) => fits) ?? around([lead])).corner;
}

function playable(file: CampaignFile, kit: Kit): CampaignFile {
  const { maps, properties } = file.campaign;
  const opening = maps.map((map) => ({ id: map.id, view: viewOf(map) })).find(({ view }) => view);
  const { macros, gmMacros } = kit.campaign;
  return {
    ...file,
    campaign: { ...file.campaign, properties: withDefinitions(properties, kit), macros, gmMacros },
    assets: new Map([...file.assets, ...kit.assets]),
    addOns: kit.addOns,
    ...(opening && { currentMapId: opening.id, view: opening.view }),
  };
}

/** As `toMapTool`, with the kit in a campaign that has actors, and its art in properties. Nothing else loads it. */
export async function toPlayableMapTool(
  scenario: Scenario,
  kind: ScenarioKind,
  loadKit: () => Promise<Kit> | Kit,
): Promise<{ file: MapToolFile; losses: Loss[] }> {
  const { file, losses } = toMapTool(kind === "cmpgn" || kind === "rpmap" ? withCrewAboard(scenario) : scenario, kind);
  if (file.kind === "cmpgn" && scenario.actors.length > 0) return { file: playable(file, await loadKit()), losses };
  if (file.kind !== "mtprops") return { file, losses };
  const { campaign, assets } = await loadKit();
  const { states, bars, statSheets } = campaign.properties;
  const properties = { ...file.properties, states, bars, statSheets };
  return { file: { ...file, properties, assets: new Map([...file.assets, ...assets]) }, losses };
}
