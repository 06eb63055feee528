import { shipIn, type Battle, type Ship } from "../ship/battle.ts";
import type { Objective, Zone } from "../ship/battlefield.ts";
import type { Placement } from "../ship/geometry.ts";
import { progressOf, scoreOf } from "../ship/objectives.ts";
import { isInPlay } from "../ship/standing.ts";
import { HIGHEST_ALTITUDE, LOWEST_ALTITUDE } from "../ship/vocabulary.ts";

// What the objectives of both sides ask of one ship. They are shown to the whole table, so a pilot knows them all.

export interface Errand {
  /** Where to end the turn, and why. */
  readonly goal?: { readonly zone: Zone; readonly purpose: "reach" | "hold" | "deny" | "search" };
  /** The enemies to attack before any other. */
  readonly quarry: readonly string[];
  /** Whether the quarry is to be disabled, and whether it is running for a zone. */
  readonly disables: boolean;
  readonly chases: boolean;
  /** The friend whose nearest enemy comes first. */
  readonly guarded?: Placement;
  /** The side wins if this ship lasts, or loses if it is lost. */
  readonly mustLast: boolean;
  readonly isPrized: boolean;
  /** Whether time is on the enemy's side. */
  readonly isPressed: boolean;
  /** The zone that the enemy is making for. */
  readonly rivalZone?: Zone;
}

export const NO_ERRAND: Errand = {
  quarry: [],
  disables: false,
  chases: false,
  mustLast: false,
  isPrized: false,
  isPressed: false,
};

function guarding(battle: Battle, ids: readonly string[]): Partial<Errand> {
  const friend = ids.flatMap((id) => shipIn(battle, id) ?? []).find((each) => isInPlay(battle, each));
  return friend ? { guarded: friend.placement } : {};
}

function pursuing(battle: Battle, { id }: Ship, objective: Objective): Partial<Errand> {
  const isMeant = !("ships" in objective) || objective.ships.length === 0 || objective.ships.includes(id);
  switch (objective.kind) {
    case "destroy":
    case "disable":
      return { disables: objective.kind === "disable", ...(objective.ships.length > 0 && { quarry: objective.ships }) };
    case "hold":
      return { goal: { zone: objective.zone, purpose: "hold" } };
    case "reach":
      return isMeant ? { goal: { zone: objective.zone, purpose: "reach" } } : guarding(battle, objective.ships);
    case "survive":
      return { mustLast: true };
    case "protect":
      return isMeant ? { mustLast: true } : guarding(battle, objective.ships);
  }
}

function thwarting(battle: Battle, { id }: Ship, objective: Objective): Partial<Errand> {
  switch (objective.kind) {
    case "destroy":
    case "disable":
      return objective.ships.includes(id) ? { isPrized: true } : guarding(battle, objective.ships);
    case "hold":
      return { goal: { zone: objective.zone, purpose: "deny" }, rivalZone: objective.zone };
    case "reach":
      return { quarry: objective.ships, chases: true, isPressed: true, rivalZone: objective.zone };
    case "survive":
      return { isPressed: true };
    case "protect":
      return { quarry: objective.ships, isPressed: true };
  }
}

/** The side's own objective comes before spoiling another's. One that is met, failed or void asks nothing. */
export function errandOf(battle: Battle, ship: Ship): Errand {
  if (!battle.objectives || ship.side === "" || scoreOf(battle).result) return NO_ERRAND;
  let [own, against]: Partial<Errand>[] = [{}, {}];
  for (const { side, objective } of battle.objectives.sides) {
    if (!objective || progressOf(battle, side, objective).state !== "open") continue;
    if (side === ship.side) own = pursuing(battle, ship, objective);
    else against = { ...thwarting(battle, ship, objective), ...against };
  }
  return { ...NO_ERRAND, ...against, ...own };
}

/** The middle of the map and then each quarter, in shares of its sides. */
const BEAT = [
  [0.5, 0.5],
  [0.2, 0.2],
  [0.8, 0.2],
  [0.8, 0.8],
  [0.2, 0.8],
] as const;
const ROUNDS_PER_LEG = 3;

/** Sweeps the map for enemies that are out of sight. It goes by the round, so it betrays no knowledge of them. */
export function searching({ space, fight }: Battle): Errand {
  const [across, down] = BEAT[Math.floor((fight?.round ?? 0) / ROUNDS_PER_LEG) % BEAT.length] ?? BEAT[0];
  const [x, y] = [Math.floor(across * space.width) - 1, Math.floor(down * space.height) - 1];
  const zone = { x, y, width: 3, height: 3, bottom: LOWEST_ALTITUDE, top: HIGHEST_ALTITUDE };
  return { ...NO_ERRAND, goal: { zone, purpose: "search" } };
}
