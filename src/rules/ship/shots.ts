import { totalOf, withoutZeros } from "../core/modifiers.ts";
import { clamp } from "../core/numbers.ts";
import { AIM } from "./aim.ts";
import { isFighting, type Battle, type Ship } from "./battle.ts";
import { hasFreshScan } from "./scans.ts";
import type { ModifierSource } from "./events.ts";
import { centreOf, distanceBetween } from "./geometry.ts";
import { lineUpBonus } from "./helm.ts";
import { effectsOn } from "./manoeuvre-table.ts";
import { outputOf, stageOf } from "./performance.ts";
import type { Turn, Weapon } from "./schema.ts";
import { isInPlay } from "./standing.ts";
import { attemptAt, bonusModifiers, pieceModifier, skillModifiers } from "./stations.ts";
import type { Attempt, Manning, ShipModifier } from "./stations.ts";
import { coverBetween } from "./terrain.ts";
import { checkArc } from "./weapons.ts";

// A shot's modifiers and odds.

export const ALWAYS_MISSES_UP_TO = 5;
export const ALWAYS_HITS_FROM = 81;
export const INTERCEPTS_FROM = 4;

/** Past this lead, either way, only the faces that always hit or always miss are left to chance. */
const WIDEST_LEAD = 100;

/** With `isEncouraged`, the attack die is the better of two, so a face f comes up 2f − 1 times in 10,000. */
function countChance(lead: number, isEncouraged: boolean): number {
  let ways = 0;
  for (let face = ALWAYS_MISSES_UP_TO + 1; face <= 100; face++) {
    ways += (isEncouraged ? 2 * face - 1 : 100) * (face >= ALWAYS_HITS_FROM ? 100 : clamp(face + lead, 0, 100));
  }
  return ways / 1_000_000;
}

const knownChances = new Float64Array(2 * (2 * WIDEST_LEAD + 1));

function chanceWith(lead: number, isEncouraged: boolean): number {
  const index = 2 * (clamp(Math.floor(lead), -WIDEST_LEAD, WIDEST_LEAD) + WIDEST_LEAD) + (isEncouraged ? 1 : 0);
  return (knownChances[index] ||= countChance(Math.floor(lead), isEncouraged));
}

/** The exact chance, 0 to 1, that d100 + `attackBonus` hits against d100 + `defence` (S24). */
export function hitChance(attackBonus: number, defence: number): number {
  if (Number.isNaN(attackBonus - defence)) throw new RangeError("The attack bonus and the Defence must be numbers");
  return chanceWith(attackBonus - defence, false);
}

/** The best Defence bonus from the turn's manoeuvres, since they do not add up (S12). */
function evasionOf(turn: Turn): ShipModifier | undefined {
  let best: ShipModifier | undefined;
  for (const { kind, defence } of effectsOn(turn)) {
    if (defence && defence > (best?.value ?? -Infinity)) best = { source: kind, value: defence };
  }
  return best;
}

export function defenceOf(battle: Battle, target: Ship): ShipModifier[] {
  const evasion = isFighting(battle, target) && evasionOf(target.turn);
  return [
    { source: "defence", value: target.defence[stageOf(target.speed)] },
    ...withoutZeros<ModifierSource>([
      { source: "speed", value: battle.rules.speeds[target.speed].defence },
      ...(evasion ? [evasion] : []),
    ]),
    ...bonusModifiers(target, "defence"),
  ];
}

/** The point defence that can still try to stop a missile from a ship in this round (T14). */
export function pointDefenceOf(battle: Battle, target: Ship, shooter: Ship): Weapon[] {
  const { fired, intercepted } = target.turn;
  const isReady = (weapon: Weapon) =>
    weapon.trait === "pointDefence" && outputOf(target, weapon) > 0 && ![...fired, ...intercepted].includes(weapon.id);
  const bears = (weapon: Weapon) => checkArc(target, weapon, centreOf(shooter.placement)).length === 0;
  return isFighting(battle, target) && isInPlay(battle, target) ? target.weapons.filter(isReady).filter(bears) : [];
}

export interface Odds {
  readonly attack: Attempt;
  readonly defence: Attempt;
  /** The attack's modifiers less the defence's. */
  readonly lead: number;
  /** That no point defence stops it. */
  readonly getsThrough: number;
  /** That it hits, and is not shot down. */
  readonly chance: number;
}

/** Who fires, and at which compartment if the shot is called. */
type Aiming = Manning & { readonly compartment?: string | undefined };

/** The modifiers and odds of a shot, whether or not it is allowed. */
export function shotAt(battle: Battle, ship: Ship, weapon: Weapon, target: Ship, aiming: Aiming = {}): Odds {
  const { speeds } = battle.rules;
  const isFar = distanceBetween(ship.placement, target.placement) > weapon.range;
  const cover = coverBetween(battle.space, ship.placement, target.placement);
  const attack = attemptAt(battle, ship, "gun", aiming, [
    ...skillModifiers(ship, "gun", aiming),
    ...withoutZeros<ModifierSource>([
      { source: "speed", value: speeds[ship.speed].aim },
      { source: "targetSpeed", value: speeds[target.speed].aimAt },
      { source: "longRange", value: isFar ? AIM.longRange : 0 },
      { source: "lineUp", value: lineUpBonus(ship, target.id) ?? 0 },
      ...effectsOn(ship.turn).map(({ kind, aim = 0 }) => ({ source: kind, value: aim })),
      pieceModifier(weapon.id, weapon.condition === "weakened" ? AIM.weakened : 0),
      { source: "cloud", value: cover.cloud ? AIM.cloud : 0 },
      { source: "debris", value: cover.debris ? AIM.debris : 0 },
      { source: "scan", value: hasFreshScan(battle, ship, target) ? AIM.scan : 0 },
      { source: "jammed", value: ship.turn.hindered.includes("jammed") ? AIM.jammed : 0 },
      { source: "calledShot", value: aiming.compartment === undefined ? 0 : AIM.calledShot },
    ]),
  ]);
  const defence = attemptAt(battle, target, "defence", {}, defenceOf(battle, target));
  const lead = totalOf(attack.modifiers) - totalOf(defence.modifiers);
  const interceptors = weapon.trait === "missile" ? pointDefenceOf(battle, target, ship).length : 0;
  const getsThrough = ((INTERCEPTS_FROM - 1) / 6) ** interceptors;
  return { attack, defence, lead, getsThrough, chance: chanceWith(lead, attack.isEncouraged) * getsThrough };
}

/** The chance of the same shot with some more points of aim. */
export function chanceWithAim({ attack, lead, getsThrough }: Odds, points: number): number {
  return chanceWith(lead + points, attack.isEncouraged) * getsThrough;
}
