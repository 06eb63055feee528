import { pick, roll, sumOf } from "../core/dice.ts";
import { compartmentAt, compartmentNamed, hasEffect, openNeighboursOf } from "./compartments.ts";
import { damageHull, hurtCrew, randomCompartment } from "./damage.ts";
import { addEffect } from "./faults.ts";
import { record, type Log } from "./log.ts";
import { isFailing, isWreck, serviceLevel } from "./performance.ts";
import type { Effect } from "./schema.ts";

const SPREADS_FROM = 5;

/** A fire dies in a sealed compartment that has lost its pressure (S30). */
export function smotherFires(log: Log): void {
  const { ship } = log;
  for (const effect of ship.effects) {
    const compartment = compartmentAt(ship, effect.compartment);
    const isAirless = compartmentNamed(ship, compartment)?.sealed && hasEffect(ship, "breach", compartment);
    if (effect.kind === "fire" && isAirless) record(log, { type: "effectRemoved", effect });
  }
}

/** What a damaged ship suffers at the end of its turn. What has just spread waits for the next, so this always ends. */
export function sufferHazards(log: Log): void {
  smotherFires(log);
  const { effects, compartments } = log.ship;
  for (const effect of effects) {
    const compartment = compartmentAt(log.ship, effect.compartment);
    if (effect.kind === "fire") {
      damageHull(log, "fire", compartment, 1, 6);
      if (isWreck(log.ship)) return;
      hurtCrew(log, "fire", compartment);
    }
    if (effect.kind === "fire" || effect.kind === "short") spread(log, effect, compartment);
  }
  const hasAir = serviceLevel(log.ship, "air") > 0;
  for (const { id, sealed } of compartments) {
    if (!hasAir) hurtCrew(log, "air", id);
    else if (!sealed && hasEffect(log.ship, "breach", id)) hurtCrew(log, "breach", id);
  }
  if (isFailing(log.ship)) damageHull(log, "explosion", randomCompartment(log), 1, 10);
}

function spread(log: Log, effect: Effect, from: string): void {
  const ways = openNeighboursOf(log.ship, from).filter((id) => !hasEffect(log.ship, effect.kind, id));
  if (ways.length === 0) return;
  const test = roll(log.dice, 1, 6);
  const spreads = sumOf(test) >= SPREADS_FROM;
  record(log, { type: "spreadTested", effect, roll: test, spreads });
  const to = spreads ? pick(log.dice, ways) : undefined;
  if (to !== undefined) addEffect(log, effect.kind, to);
}
