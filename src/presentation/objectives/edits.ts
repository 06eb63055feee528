import type * as z from "zod";
import type { Box } from "../../rules/core/geometry.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import { objectivesSchema, type Objectives, type SideTerms, type Zone } from "../../rules/ship/battlefield.ts";
import { boxAround, type Size } from "../core/placement.ts";
import type { Phrase } from "../core/text.ts";
import { say } from "./view.ts";

// The GM's changes to the objectives. Each gives a draft, which `checked` then accepts or refuses whole.

/** A side by its key, or reinforcements by their place in the list. */
export type Part = string | number;

export const ZONE_FIELDS = ["x", "y", "width", "height", "bottom", "top"] as const;

const FIRST_ZONE_SIZE = 4;
const USUAL_ARRIVAL = 3;

export function termsOf({ sides }: Pick<Objectives, "sides">, side: string): SideTerms {
  const blank = { side, name: "", objective: null, givesUpAt: 0, givesUpBy: "withdraw" } as const;
  return sides.find((terms) => terms.side === side) ?? blank;
}

/** The ships and the zone of an objective or of reinforcements, where it has them. */
export function contentsOf(
  objectives: Objectives,
  part: Part,
): { readonly ships?: readonly string[]; readonly zone?: Zone } {
  const holder = typeof part === "number" ? objectives.reinforcements[part] : termsOf(objectives, part).objective;
  if (!holder) return {};
  return { ...("ships" in holder && { ships: holder.ships }), ...("zone" in holder && { zone: holder.zone }) };
}

function withTerms(objectives: Objectives, side: string, change: object): object {
  const terms = { ...termsOf(objectives, side), ...change };
  const isListed = objectives.sides.some((each) => each.side === side);
  const sides = isListed
    ? objectives.sides.map((each) => (each.side === side ? terms : each))
    : [...objectives.sides, terms];
  return { ...objectives, sides };
}

function withContents(objectives: Objectives, part: Part, change: object): object {
  if (typeof part === "string")
    return withTerms(objectives, part, { objective: { ...termsOf(objectives, part).objective, ...change } });
  const reinforcements = objectives.reinforcements.map((wave, index) =>
    index === part ? { ...wave, ...change } : wave,
  );
  return { ...objectives, reinforcements };
}

export function withZone(objectives: Objectives, part: Part, change: object): object {
  return withContents(objectives, part, { zone: { ...contentsOf(objectives, part).zone, ...change } });
}

/** A ship comes with one wave only. */
function takenFromWaves(objectives: Objectives, ships: readonly string[]): Objectives {
  const reinforcements = objectives.reinforcements.map((wave) => ({
    ...wave,
    ships: wave.ships.filter((id) => !ships.includes(id)),
  }));
  return { ...objectives, reinforcements };
}

export function withShips(objectives: Objectives, part: Part, ships: readonly string[]): object {
  return withContents(typeof part === "number" ? takenFromWaves(objectives, ships) : objectives, part, { ships });
}

export function withShip(objectives: Objectives, part: Part, ship: string, isNamed: boolean): object {
  const others = contentsOf(objectives, part).ships?.filter((id) => id !== ship) ?? [];
  return withShips(objectives, part, isNamed ? [...others, ship] : others);
}

export function isAgainstEnemies(kind: unknown): boolean {
  return kind === "destroy" || kind === "disable";
}

/** A new kind of objective keeps the zone, and the ships if they are still of the right side. */
function withKind(objectives: Objectives, side: string, kind: unknown, map: Size): object {
  const [width, height] = [Math.min(FIRST_ZONE_SIZE, map.width), Math.min(FIRST_ZONE_SIZE, map.height)];
  const middle = { x: Math.floor((map.width - width) / 2), y: Math.floor((map.height - height) / 2), width, height };
  const { zone = middle, ships } = contentsOf(objectives, side);
  const keepsShips = isAgainstEnemies(kind) === isAgainstEnemies(termsOf(objectives, side).objective?.kind);
  return withTerms(objectives, side, {
    objective: kind === "none" ? null : { kind, zone, ships: keepsShips ? ships : [] },
  });
}

export function withField(objectives: Objectives, part: Part, field: string, value: unknown, map: Size): object {
  if (field === "lastRound") return { ...objectives, lastRound: value };
  if (ZONE_FIELDS.some((each) => each === field)) return withZone(objectives, part, { [field]: value });
  if (typeof part === "number" || field === "rounds" || field === "count")
    return withContents(objectives, part, { [field]: value });
  if (field === "kind") return withKind(objectives, part, value, map);
  return withTerms(objectives, part, { [field]: field === "givesUpAt" ? Number(value) : value });
}

/** They enter where they stand. With no ship yet, it is by the right edge. */
export function withNewWave(objectives: Objectives, ships: readonly Ship[], round: number, map: Size): object {
  const width = Math.min(FIRST_ZONE_SIZE, map.width);
  const standing = boxAround(ships.map(({ placement }) => placement)).find((box) => !isOffMap(box, map));
  const zone = standing ?? { x: map.width - width, y: 0, width, height: map.height };
  const wave = { ships: ships.map(({ id }) => id), round: Math.max(USUAL_ARRIVAL, round + 1), zone };
  return { ...objectives, reinforcements: [...takenFromWaves(objectives, wave.ships).reinforcements, wave] };
}

export function withoutWave(objectives: Objectives, index: number): object {
  return { ...objectives, reinforcements: objectives.reinforcements.filter((_, place) => place !== index) };
}

export function isOffMap({ x, y, width, height }: Box, map: Size): boolean {
  return x >= map.width || y >= map.height || x + width <= 0 || y + height <= 0;
}

function zonesIn({ sides, reinforcements }: Objectives): Zone[] {
  const goals = sides.flatMap(({ objective }) => (objective && "zone" in objective ? objective.zone : []));
  return [...goals, ...reinforcements.map(({ zone }) => zone)];
}

type Checked =
  { readonly objectives: Objectives } | { readonly problem: Phrase } | { readonly issue: z.core.$ZodIssue };

/** A zone that was off the map already, as after a resizing, does not stand in the way of other changes. */
export function checked(draft: object, before: Objectives, map: Size): Checked {
  const { data, error } = objectivesSchema.safeParse(draft);
  const [issue] = error?.issues ?? [];
  if (!data) return issue && issue.code !== "custom" ? { issue } : { problem: say("problem.upsideDown") };
  const lostIn = (objectives: Objectives) => zonesIn(objectives).filter((zone) => isOffMap(zone, map)).length;
  if (lostIn(data) > lostIn(before)) return { problem: say("problem.offMap") };
  const sides = data.sides.filter((terms) => terms.objective ?? (terms.name !== "" || terms.givesUpAt > 0));
  return { objectives: { ...data, sides } };
}
