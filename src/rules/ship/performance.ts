import { clamp } from "../core/numbers.ts";
import type { Ship } from "./battle.ts";
import { compartmentAt, hasEffect } from "./compartments.ts";
import { MOST_POINTS, type Equipment, type Piece, type ShipData, type Weapon } from "./schema.ts";
import type { Bonus, Cost, EffectKind, Service, Speed, Stage } from "./vocabulary.ts";

const ARMOUR_PER_BREACH = 5;
export const DIVERTED_POINTS = 2;

export function isWreck(ship: Pick<ShipData, "squadron" | "craft" | "hull">): boolean {
  return (ship.squadron ? ship.craft : ship.hull).value === 0;
}

/** At a third of its hull or less (S28). */
export function isFailing({ hull }: Pick<ShipData, "hull">): boolean {
  return hull.value * 3 <= hull.max;
}

export function piecesOf(ship: Ship): Piece[] {
  return [...ship.weapons, ...ship.equipment];
}

export function pieceNamed(ship: Ship, id: string): Piece | undefined {
  return piecesOf(ship).find((piece) => piece.id === id);
}

/** Whether the piece must pass a roll to work, by its own condition or through a short circuit around it. */
export function malfunctions(ship: Ship, piece: Piece): boolean {
  if (piece.condition === "destroyed") return false;
  return piece.condition === "malfunctioning" || hasEffect(ship, "short", compartmentAt(ship, piece.compartment));
}

/** How much of its job a piece does now: all, half or none. */
export function outputOf(ship: Ship, piece: Piece): number {
  if (piece.condition === "destroyed") return 0;
  if (ship.turn.stalled.includes(piece.id) && malfunctions(ship, piece)) return 0;
  return piece.condition === "weakened" ? 0.5 : 1;
}

export function serving(ship: Ship, service: Service): Equipment[] {
  return ship.equipment.filter(({ serves }) => serves === service);
}

/** A ship's figures assume sound equipment. Pieces share a service equally, and a ship with none has it in full. */
export function serviceLevel(ship: Ship, service: Service): number {
  let pieces = 0;
  let output = 0;
  for (const piece of ship.equipment) {
    if (piece.serves !== service) continue;
    pieces++;
    output += outputOf(ship, piece);
  }
  return pieces === 0 ? 1 : output / pieces;
}

/** What a piece adds to a figure now. The bonus is lost as the piece breaks (T16). */
export function bonusFrom(ship: Ship, piece: Equipment, figure: Bonus): number {
  return piece.bonus.figure === figure ? Math.floor(piece.bonus.amount * outputOf(ship, piece)) : 0;
}

export function bonusTo(ship: Ship, figure: Bonus): number {
  let sum = 0;
  for (const piece of ship.equipment) sum += bonusFrom(ship, piece, figure);
  return sum;
}

export function usesAmmunition({ trait }: Pick<Weapon, "trait">): boolean {
  return trait === "missile" || trait === "mine";
}

function countOf({ effects }: ShipData, kind: EffectKind): number {
  let count = 0;
  for (const effect of effects) if (effect.kind === kind) count++;
  return count;
}

/** The column of the ship's figures in use. A stopped ship reads the slow one. */
export function stageOf(speed: Speed): Stage {
  return speed === "stopped" ? "slow" : speed;
}

/** A whole turn's points at a speed. */
export function pointsAt(ship: Ship, speed: Speed): Cost {
  const stage = stageOf(speed);
  const propulsion = ship.propulsion[stage] + bonusTo(ship, "propulsion") - countOf(ship, "propulsion");
  const retro = ship.retro[stage] + bonusTo(ship, "retro") - countOf(ship, "retro");
  return {
    propulsion: speed === "stopped" ? 0 : clamp(propulsion, 0, MOST_POINTS.propulsion),
    retro: clamp(retro, 0, MOST_POINTS.retro),
  };
}

/** This turn's points: less what a tractor beam takes (T14), and with any diverted power (T12). */
export function pointsThisTurn(ship: Ship): Cost {
  const { propulsion, retro } = pointsAt(ship, ship.speed);
  const { hindered, diverted } = ship.turn;
  const extra = (name: keyof Cost) => (diverted.includes(name) ? DIVERTED_POINTS : 0);
  const own = hindered.includes("held") ? Math.ceil(propulsion / 2) : propulsion;
  return { propulsion: own + extra("propulsion"), retro: retro + extra("retro") };
}

export function pointsLeft(ship: Ship): Cost {
  const { propulsion, retro } = pointsThisTurn(ship);
  return { propulsion: Math.max(0, propulsion - ship.turn.propulsion), retro: Math.max(0, retro - ship.turn.retro) };
}

/** The most armour that the ship can have until it docks. */
export function armourCeiling(ship: ShipData): number {
  return Math.max(0, ship.armour.max - ARMOUR_PER_BREACH * (countOf(ship, "breach") + countOf(ship, "patch")));
}

export function energyCeiling(ship: ShipData): number {
  return Math.max(0, ship.energy.max - countOf(ship, "generator"));
}

export function energyPerTurn(ship: Ship): number {
  return Math.ceil(energyCeiling(ship) * serviceLevel(ship, "energy"));
}

export function rechargePerTurn(ship: Ship): number {
  return Math.ceil(ship.recharge * serviceLevel(ship, "recharge")) + bonusTo(ship, "recharge");
}
