import { roll, sumOf, type Dice, type Roll } from "../core/dice.ts";
import type { Battle } from "./battle.ts";
import type { Event } from "./events.ts";
import { addEffect, irradiate, randomCompartment, rollFault, strike } from "./faults.ts";
import { logFor, noteWreck, record, type Log } from "./log.ts";
import { isFailing, isWreck } from "./performance.ts";
import type { Trait } from "./vocabulary.ts";

const FAULT_FROM = 3;
const SHORT_FROM = 3;
const HEAVY_HIT = { faults: 2, bonus: 2 };
const SQUADRON = { damagePerCraft: 15, mostLostPerHit: 2 };

/** How a hit differs from a plain shot. */
interface Blow {
  readonly cause?: "shot" | "debris";
  readonly isHalved?: boolean;
  readonly trait?: Trait;
  /** That of a called shot (T13). */
  readonly compartment?: string | undefined;
}

/** Everything that damage from outside does to a ship (S25–S28, S32, T14). */
export function sufferHit(log: Log, damage: Roll, blow: Blow = {}): void {
  const before = log.ship;
  const points = blow.isHalved ? Math.ceil(sumOf(damage) / 2) : sumOf(damage);
  // A squadron has no shield and no circuits to tell of, so an ion shot does nothing to it.
  if (before.squadron) loseCraft(log, damage, blow.trait === "ion" ? 0 : points);
  else sufferWithin(log, loseLayers(log, damage, points, blow), blow);
  noteWreck(log, before);
}

/** The events of a hit that comes from another game, such as a mass battle. */
export function eventsOfHit(battle: Battle, ship: string, damage: Roll, dice: Dice): Event[] {
  const log = logFor(battle, ship, dice);
  sufferHit(log, damage);
  return log.whole.events;
}

function loseCraft(log: Log, damage: Roll, points: number): void {
  const { damagePerCraft, mostLostPerHit } = SQUADRON;
  const total = log.ship.carried + points;
  const lost = Math.min(Math.floor(total / damagePerCraft), mostLostPerHit, log.ship.craft.value);
  const carried = Math.min(total - lost * damagePerCraft, damagePerCraft - 1);
  record(log, { type: "craftLost", roll: damage, lost, carried, ...(points !== sumOf(damage) && { points }) });
}

/** Empties the shield, then the armour, then the hull. Gives the damage that passed the shield. */
function loseLayers(log: Log, damage: Roll, points: number, { cause = "shot", trait = "none" }: Blow): number {
  const total = trait === "ion" ? 2 * points : points;
  const shield = Math.min(trait === "piercing" ? Math.ceil(total / 2) : total, log.ship.shield.value);
  const passed = total - shield;
  const structural = trait === "ion" || trait === "radiation" ? 0 : passed;
  const armour = Math.min(structural, log.ship.armour.value);
  const hull = Math.min(structural - armour, log.ship.hull.value);
  const unusual = { ...(points !== sumOf(damage) && { points }), ...(trait !== "none" && { trait }) };
  record(log, { type: "damaged", cause, compartment: null, roll: damage, shield, armour, hull, ...unusual });
  return passed;
}

function sufferWithin(log: Log, passed: number, blow: Blow): void {
  if (passed === 0 || isWreck(log.ship)) return;
  const { trait, compartment } = blow;
  if (trait === "radiation") irradiate(log, passed, compartment);
  if (log.state.rules.faults === "off") return;
  if (trait === "ion") testShort(log, compartment);
  if (compartment !== undefined) sufferFault(log, blow);
  else if (trait !== "ion" && trait !== "radiation") testFaults(log, passed, blow);
}

function testShort(log: Log, compartment: string | undefined): void {
  const test = roll(log.dice, 1, 6);
  const shorts = sumOf(test) >= SHORT_FROM;
  record(log, { type: "shortTested", roll: test, shorts });
  if (shorts) addEffect(log, "short", compartment ?? randomCompartment(log));
}

function testFaults(log: Log, passed: number, blow: Blow): void {
  if (passed * 2 >= log.ship.hull.max) {
    for (let fault = 0; fault < HEAVY_HIT.faults && !isWreck(log.ship); fault++)
      sufferFault(log, blow, HEAVY_HIT.bonus);
    return;
  }
  if (isFailing(log.ship)) return sufferFault(log, blow);
  const test = roll(log.dice, 1, 6);
  const fault = sumOf(test) >= FAULT_FROM;
  record(log, { type: "faultTested", roll: test, fault });
  if (fault) sufferFault(log, blow);
}

/** A fault from a hit: it strikes, or waits for the GM, as the house rules say. */
function sufferFault(log: Log, { trait, compartment }: Blow, bonus = 0): void {
  const fault =
    trait === "incendiary"
      ? ({ compartment: compartment ?? randomCompartment(log), result: "fire", score: null } as const)
      : rollFault(log, bonus, compartment);
  if (log.state.rules.faults === "proposed") record(log, { type: "faultProposed", ...fault });
  else strike(log, fault);
}
