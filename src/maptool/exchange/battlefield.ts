// A battlefield as the properties of a map's tokens. The add-on bundles this, so it needs no host and no file format.
import * as z from "zod";
import { shownLook } from "../../presentation/terrain/patches.ts";
import { boundsOf } from "../../rules/battlefields/boxes.ts";
import { kindOf } from "../../rules/battlefields/painting.ts";
import { tableRulesSchema } from "../../rules/campaign/house-rules.ts";
import { upgradedScenario } from "../../rules/campaign/scenario-upgrade.ts";
import { sceneSchema } from "../../rules/campaign/scenario.ts";
import { FORMAT, type Shape } from "../../rules/core/fields.ts";
import type { Box, Point } from "../../rules/core/geometry.ts";
import { areaSchema, MOST_AREAS, TERRAIN_LOOKS, type Area } from "../../rules/ship/battlefield.ts";
import { withShipIds } from "../../rules/ship/objective-ids.ts";
import { holdsNewer, inertJson, parseRecord } from "./stored-json.ts";

/** A map has no properties, so a hidden token of this name has them in its place. */
export const KEEPER_NAME = "Déimos";
/** On that token: all of the battlefield but its terrain. */
export const BATTLEFIELD_PROPERTY = "DeimosBattlefield";
/** On each stamp that is a patch of terrain. */
export const TERRAIN_PROPERTY = "DeimosTerrain";
/** On each stamp that only shows a mine or a zone of the battlefield. */
export const MARK_PROPERTY = "DeimosMark";

/** What a converted map shows by a drawing: its edges, a wall, an objective's zone, or where reinforcements enter. */
export type Guide = "edges" | "wall" | "zone" | "entry";
export const guideName = (guide: Guide): string => `Deimos ${guide}`;

const fieldSchema = sceneSchema
  .pick({ origin: true, width: true, height: true, ground: true, mines: true, modifiers: true, objectives: true })
  .extend({ rules: tableRulesSchema.optional() });

/** Its squares count from the pixel `origin`, and its objectives name ships by the ids of MapTool's tokens. */
export type MapBattlefield = Shape<typeof fieldSchema>;

const storedSchema = fieldSchema.extend({ names: z.record(z.string(), z.string()).default({}) });

interface NamedToken {
  readonly id: string;
  readonly name: string;
}

/** The text of `BATTLEFIELD_PROPERTY`. `ships` are the map's. */
export function battlefieldText(field: MapBattlefield, ships: readonly NamedToken[]): string {
  const named = JSON.stringify(field.objectives ?? {});
  const names = Object.fromEntries(ships.flatMap(({ id, name }) => (named.includes(id) ? [[id, name]] : [])));
  return inertJson({ format: FORMAT, ...fieldSchema.parse(field), names });
}

/**
 * Undefined if the text is damaged, or from a later version. MapTool renews the ids of tokens when it imports or copies
 * a map, so a ship whose id is gone is found by its name.
 */
export function readBattlefield(text: string, ships: readonly NamedToken[]): MapBattlefield | undefined {
  const json = parseRecord(text);
  if (!json || holdsNewer(json)) return undefined;
  const stored = storedSchema.safeParse(upgradedScenario(json, Number(json.format ?? FORMAT))).data;
  if (!stored) return undefined;
  const { names, ...field } = stored;
  if (!field.objectives) return field;
  const strangers = ships.filter(({ id }) => !(id in names));
  const renewed = new Map<string, string>();
  for (const [old, name] of Object.entries(names)) {
    const index = ships.some(({ id }) => id === old) ? -1 : strangers.findIndex((ship) => ship.name === name);
    for (const { id } of index < 0 ? [] : strangers.splice(index, 1)) renewed.set(old, id);
  }
  return { ...field, objectives: withShipIds(field.objectives, (id) => renewed.get(id) ?? id) };
}

const [start, length] = [z.int().min(0), z.int().min(1)];

const patchSchema = z.object({
  look: z.enum(Object.values(TERRAIN_LOOKS).flat()),
  bottom: areaSchema.shape.bottom,
  top: areaSchema.shape.top,
  /** The left, top, width and height of each rectangle. They are stretched to fill the stamp. */
  squares: z
    .array(z.tuple([start, start, length, length]))
    .min(1)
    .max(MOST_AREAS)
    .default([[0, 0, 1, 1]]),
});

/** The text of `TERRAIN_PROPERTY`, for areas of one look and band. */
export function terrainText(areas: readonly [Area, ...Area[]]): string {
  const [[first], corner] = [areas, boundsOf(areas)];
  const squares = areas.map(({ x, y, width, height }) => [x - corner.x, y - corner.y, width, height]);
  return inertJson({ look: shownLook(first), bottom: first.bottom, top: first.top, squares });
}

/**
 * The areas of a stamp that lies at `pixels` now, wherever the GM has moved or stretched it. The name of a look alone,
 * such as `nebula`, fills the stamp at every altitude. Undefined if the text cannot be read.
 */
export function areasOfStamp(text: string, pixels: Box, origin: Point, squareSize: number): Area[] | undefined {
  const patch = patchSchema.safeParse(parseRecord(text) ?? { look: text.trim().toLowerCase() }).data;
  if (!patch) return undefined;
  const { look, bottom, top } = patch;
  const boxes = patch.squares.map(([x, y, width, height]) => ({ x, y, width, height }));
  const drawn = boundsOf([...boxes, { x: 0, y: 0, width: 1, height: 1 }]);
  function along(box: Box, axis: "x" | "y", side: "width" | "height"): [from: number, length: number] {
    const scale = Math.max(1, Math.round(pixels[side] / squareSize)) / drawn[side];
    const [from, to] = [Math.round(box[axis] * scale), Math.round((box[axis] + box[side]) * scale)];
    return [Math.round((pixels[axis] - origin[axis]) / squareSize) + from, to - from];
  }
  const areas = boxes.flatMap((box) => {
    const [[x, width], [y, height]] = [along(box, "x", "width"), along(box, "y", "height")];
    return width > 0 && height > 0 ? { kind: kindOf(look), x, y, width, height, bottom, top, look } : [];
  });
  return z.array(areaSchema).safeParse(areas).data;
}

/** Stands for `BATTLEFIELD_PROPERTY` on a map with no edges, whose mines must be kept too. */
export const OPEN_SPACE_PROPERTY = "DeimosOpenSpace";

/** The text of `MARK_PROPERTY` on the stamp of a mine, by which the add-on removes it once it has gone off. */
export const mineMarkOf = ({ x, y, altitude }: Point & { readonly altitude: number }): string =>
  `mine ${x} ${y} ${altitude}`;
