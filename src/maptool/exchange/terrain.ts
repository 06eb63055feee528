// A scene's terrain as stamps, which a GM can move, stretch, copy and delete in MapTool, and back.
import { bandText, shownLook } from "../../presentation/terrain/patches.ts";
import { boundsOf, grown, overlapOf } from "../../rules/battlefields/boxes.ts";
import { likenessOf } from "../../rules/battlefields/painting.ts";
import type { ScenarioScene } from "../../rules/campaign/scenario.ts";
import { groupedBy } from "../../rules/core/groups.ts";
import { MOST_AREAS, type Area } from "../../rules/ship/battlefield.ts";
import { areaOfMine } from "../../rules/ship/terrain.ts";
import { NAMESPACE } from "../addon/names.ts";
import { createAsset, createId, createToken, getProperty, tokenBounds } from "../format/index.ts";
import type { Asset, GameMap, Token } from "../format/index.ts";
import { areasOfStamp, MARK_PROPERTY, mineMarkOf, TERRAIN_PROPERTY, terrainText } from "./battlefield.ts";
import { boundsInPixels, type Frame } from "./frame.ts";
import { sizeOf } from "./images.ts";
import { partOf, quoted, type Lose } from "./losses.ts";
import { terrainPictureOf } from "./terrain-pictures.ts";

export const TERRAIN_TYPE = "Deimos terrain";

/** MapTool names the add-on's own pictures so. */
const OUR_PICTURES = `${NAMESPACE}/`;

/** Whether a stamp shows a picture from an export or the add-on, and not one of the GM's. */
export const isOurPicture = (asset: Asset | undefined): boolean => !!asset?.name.startsWith(OUR_PICTURES);

/** Whether a token only shows a mine or a zone that the map's keeper holds. */
export const isMark = (token: Token): boolean => !!getProperty(token, MARK_PROPERTY);

type Patch = [Area, ...Area[]];

/** Areas that touch, if only by a corner. */
function touching(areas: readonly Area[]): Patch[] {
  const left = new Set(areas);
  const patches: Patch[] = [];
  for (const first of left) {
    left.delete(first);
    const patch: Patch = [first];
    // An array's loop also visits what is added on the way.
    for (const area of patch) {
      const around = grown(area, 1);
      for (const other of left) if (overlapOf(around, other) && left.delete(other)) patch.push(other);
    }
    patches.push(patch);
  }
  return patches;
}

const FROM_BELOW = ["cloud", "debris", "solid"];

/** One for each patch, from the undermost up, and one for each mine. `keep` is given their pictures. */
export function stampsOf(scene: ScenarioScene, frame: Frame, keep: (asset: Asset) => void): Token[] {
  const { id, terrain = [], mines = [] } = scene;
  const pictures = new Map<string, Asset>();
  function stampOf(patch: Patch, what: string, seed: string): Token {
    const text = terrainText(patch);
    const picture = pictures.get(text) ?? createAsset(OUR_PICTURES + what, terrainPictureOf(patch));
    pictures.set(text, picture);
    keep(picture);
    const { x, y, width, height } = boundsInPixels(frame, boundsOf(patch));
    const size = sizeOf(picture) ?? { width, height };
    return createToken({
      id: createId(`${seed} ${id}`),
      name: `${what} ${bandText(patch[0])}`,
      image: picture.id,
      // Only on this layer does a snapped stamp hang from its corner. Only a square one cannot be turned.
      ...{ layer: "BACKGROUND", shape: "SQUARE", snapToGrid: frame.grid.type === "square" },
      ...{ x, y, ...size, snapToScale: false, scaleX: width / size.width, scaleY: height / size.height },
    });
  }
  const areas = terrain
    .map((area) => ({ ...area, look: shownLook(area) }))
    .sort((one, other) => FROM_BELOW.indexOf(one.kind) - FROM_BELOW.indexOf(other.kind) || one.top - other.top);
  const patches = [...groupedBy(areas, likenessOf).values()].flatMap(touching);
  return [
    ...patches.map((patch, index) => ({
      ...stampOf(patch, shownLook(patch[0]), `terrain ${index}`),
      propertyType: TERRAIN_TYPE,
      properties: new Map([[TERRAIN_PROPERTY, terrainText(patch)]]),
    })),
    ...mines.map((mine, index) => ({
      ...stampOf([areaOfMine(mine)], "mine", `mine ${index}`),
      properties: new Map([[MARK_PROPERTY, mineMarkOf(mine)]]),
    })),
  ];
}

/** A stamp that cannot be read, or is one too many, is not among `stamps`: it stays a plain picture. */
export function terrainOn(map: GameMap, { origin, grid }: Frame, lose: Lose): { terrain: Area[]; stamps: Set<Token> } {
  const [terrain, stamps] = [new Array<Area>(), new Set<Token>()];
  for (const token of map.tokens.toSorted((one, other) => one.z - other.z)) {
    const text = getProperty(token, TERRAIN_PROPERTY);
    if (!text) continue;
    const areas = areasOfStamp(text, tokenBounds(token, grid), origin, grid.size);
    if (areas && terrain.length + areas.length <= MOST_AREAS) {
      terrain.push(...areas);
      stamps.add(token);
    } else lose("damaged", partOf(token.name, quoted(text)));
  }
  return { terrain, stamps };
}
