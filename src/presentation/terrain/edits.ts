import { clippedTo, merged, overlapOf, type MapSize } from "../../rules/battlefields/boxes.ts";
import { erased, painted, type Brush } from "../../rules/battlefields/painting.ts";
import { randomField, type FieldKind } from "../../rules/battlefields/random.ts";
import type { Box } from "../../rules/core/geometry.ts";
import { battlefieldSchema, MOST_AREAS } from "../../rules/ship/battlefield.ts";
import type { Area, Battlefield, Objectives } from "../../rules/ship/battlefield.ts";
import type { Placement } from "../../rules/ship/geometry.ts";
import { MOST_MODIFIERS } from "../../rules/ship/schema.ts";
import { areaOfMine } from "../../rules/ship/terrain.ts";
import { say, type Phrase } from "../core/text.ts";
import type { Patch } from "./patches.ts";

// What each of the GM's edits makes of a battlefield, or why it is refused.

/** The parts that change. */
export type Edit = Battlefield & { readonly ground?: number | null };

export type Band = Pick<Area, "bottom" | "top">;

/** The other end gives way, so a band is never upside down. */
export function withEnd({ bottom, top }: Band, end: keyof Band, level: number): Band {
  return end === "top" ? { bottom: Math.min(bottom, level), top: level } : { bottom: level, top: Math.max(top, level) };
}

function withinLimit(terrain: readonly Area[], others: Edit = {}): Edit | Phrase {
  return terrain.length > MOST_AREAS ? say("battlefield.tooMany", { most: MOST_AREAS }) : { ...others, terrain };
}

/** Paints the part of some squares that is on the map. */
export function paint({ terrain = [] }: Battlefield, map: MapSize, brush: Brush, boxes: readonly Box[]): Edit | Phrase {
  const onMap = clippedTo(map, boxes);
  return onMap.length > 0 ? withinLimit(painted(terrain, brush, onMap)) : say("battlefield.offMap");
}

/** Takes the mines there too. Cutting a hole makes more areas, so it can be refused. */
export function erase({ terrain = [], mines = [] }: Battlefield, boxes: readonly Box[]): Edit | Phrase {
  const isHit = (area: Area) => boxes.some((box) => overlapOf(area, box));
  const left = mines.filter((mine) => !isHit(areaOfMine(mine)));
  const swept = left.length < mines.length ? { mines: left } : undefined;
  if (terrain.some(isHit)) return withinLimit(erased(terrain, boxes), swept);
  return swept ?? say("battlefield.nothingThere");
}

const boxesOf = ({ squares }: Patch) => merged(squares.map((square) => ({ ...square, width: 1, height: 1 })));

export function removePatch({ terrain = [], mines = [] }: Battlefield, patch: Patch): Edit | Phrase {
  if (patch.look !== "mine") return withinLimit(erased(terrain, boxesOf(patch), patch.likeness));
  return { mines: mines.filter((mine) => mine.altitude !== patch.top || !overlapOf(areaOfMine(mine), patch.bounds)) };
}

export function setBand({ terrain = [] }: Battlefield, patch: Patch, band: Band): Edit | Phrase {
  if (patch.look === "mine") return {};
  const boxes = boxesOf(patch);
  return withinLimit(painted(erased(terrain, boxes, patch.likeness), { look: patch.look, ...band }, boxes));
}

interface Setting {
  readonly map: MapSize;
  readonly ships: readonly Placement[];
  readonly objectives?: Objectives;
}

/** A random field in place of the terrain and the ground. It lies around the lowest ship, so that none is buried. */
export function randomise({ map, ships, objectives }: Setting, kind: FieldKind, seed: number): Edit | Phrase {
  const aims = objectives?.sides.flatMap(({ objective }) => (objective && "zone" in objective ? objective : [])) ?? [];
  const keepOpen = [...aims, ...(objectives?.reinforcements ?? [])].map(({ zone }) => zone);
  const altitude = ships.length > 0 ? Math.min(...ships.map((ship) => ship.altitude)) : 0;
  const field = randomField({ ...map, kind, seed, keepClear: ships, keepOpen, altitude });
  return field.terrain.length > 0 ? field : say("battlefield.noRoom");
}

/** T6. `typed` has the fields' values as they are. */
export function addModifier({ modifiers = [] }: Battlefield, typed: object): Edit | Phrase {
  const modifier = battlefieldSchema.shape.modifiers.unwrap().element.safeParse(typed).data;
  if (!modifier?.name.trim() || modifier.value === 0) return say("battlefield.badModifier");
  if (modifiers.length >= MOST_MODIFIERS) return say("battlefield.tooManyModifiers", { most: MOST_MODIFIERS });
  return { modifiers: [...modifiers, { ...modifier, name: modifier.name.trim() }] };
}
