import type * as z from "zod";
import { distinct, parseDraft } from "../core/drafts.ts";
import { overlap, type Placement } from "./geometry.ts";
import { houseRulesSchema, type HouseRules } from "./house-rules.ts";
import {
  equipmentSchema,
  placementSchema,
  shipSchema,
  weaponSchema,
  type Equipment,
  type ShipData,
  type Weapon,
} from "./schema.ts";
import { LOWEST_ALTITUDE, type Station } from "./vocabulary.ts";

/** A character who runs a station in place of the standing crew. */
export interface Officer {
  readonly id: string;
  readonly station: Station;
  readonly skill: number;
  readonly resources: number;
}

export interface Ship extends ShipData {
  readonly id: string;
  /** A players' ship is never moved freely (S18), and ends as a hulk (S25). */
  readonly player: boolean;
  readonly placement: Placement;
  readonly initiative: number | null;
  readonly weapons: readonly Weapon[];
  readonly equipment: readonly Equipment[];
  readonly officers: readonly Officer[];
}

export interface Space {
  readonly width: number;
  readonly height: number;
  /** The altitude of the ground in a planetary battle (S19), or null in open space. */
  readonly ground: number | null;
  /** Ships that are only in the way, so that a host need not read them whole. */
  readonly obstacles: readonly Placement[];
}

export interface Fight {
  readonly id: string;
  readonly round: number;
  /** The ship whose turn it is. */
  readonly acting: string | null;
}

export interface Battle {
  readonly ships: Readonly<Record<string, Ship>>;
  readonly space: Space;
  readonly fight: Fight | null;
  readonly rules: HouseRules;
}

export function shipIn({ ships }: Battle, id: string): Ship | undefined {
  return Object.hasOwn(ships, id) ? ships[id] : undefined;
}

export function isFighting({ fight }: Battle, ship: Ship): boolean {
  return ship.turn.fight === fight?.id;
}

export function lowestAltitude({ ground }: Space): number {
  return ground ?? LOWEST_ALTITUDE;
}

export function isOnMap(space: Space, { x, y, width, height }: Placement): boolean {
  return x >= 0 && y >= 0 && x + width <= space.width && y + height <= space.height;
}

/** Where the other ships are. Wrecks drift where they died, and still take up room. */
export function obstaclesTo(battle: Battle, ship: Ship): Placement[] {
  const others = Object.values(battle.ships).filter(({ id }) => id !== ship.id);
  return [...battle.space.obstacles, ...others.map(({ placement }) => placement)];
}

export function isOccupied(battle: Battle, ship: Ship, placement: Placement): boolean {
  return obstaclesTo(battle, ship).some((other) => overlap(placement, other));
}

type WithId<Schema extends z.ZodType> = z.input<Schema> & { readonly id: string };

/** A ship's description, in which anything but the id can be left to its default. */
export type ShipDraft = WithId<typeof shipSchema> & {
  readonly player?: boolean;
  readonly placement?: Partial<Placement>;
  readonly weapons?: readonly WithId<typeof weaponSchema>[];
  readonly equipment?: readonly WithId<typeof equipmentSchema>[];
};

const TOP_LEFT: Placement = { x: 0, y: 0, altitude: 0, facing: 0, width: 1, height: 1 };

/** Fills in a ship's defaults. Throws on invalid data, naming the field. */
export function createShip(draft: ShipDraft): Ship {
  return {
    ...parseDraft(shipSchema, draft),
    id: draft.id,
    player: draft.player ?? false,
    placement: parseDraft(placementSchema, { ...TOP_LEFT, ...draft.placement }),
    initiative: null,
    weapons: distinct(draft.weapons ?? []).map((weapon) => ({ ...parseDraft(weaponSchema, weapon), id: weapon.id })),
    equipment: distinct(draft.equipment ?? []).map((piece) => ({
      ...parseDraft(equipmentSchema, piece),
      id: piece.id,
    })),
    officers: [],
  };
}

export interface BattleDraft {
  readonly ships: readonly ShipDraft[];
  readonly space: Pick<Space, "width" | "height"> & Partial<Space>;
  readonly fight?: Fight | null;
  readonly rules?: z.input<typeof houseRulesSchema>;
}

export function createBattle({ ships, space, fight = null, rules = {} }: BattleDraft): Battle {
  return {
    ships: Object.fromEntries(distinct(ships).map((draft) => [draft.id, createShip(draft)])),
    space: { ground: null, obstacles: [], ...space },
    fight,
    rules: parseDraft(houseRulesSchema, rules),
  };
}
