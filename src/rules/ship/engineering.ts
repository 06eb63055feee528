import { roll, sumOf } from "../core/dice.ts";
import type { Refusal } from "../core/protocol.ts";
import { isFighting, type Battle, type Ship } from "./battle.ts";
import type { Job } from "./commands.ts";
import { compartmentNamed } from "./compartments.ts";
import { addEffect, conditionAfter, smotherFires } from "./faults.ts";
import { record, type Log, type Rule } from "./log.ts";
import { armourCeiling, outputOf, pieceNamed, piecesOf, serving, usesAmmunition } from "./performance.ts";
import { refuse, refuseIf } from "./refusals.ts";
import type { Effect, Equipment, Piece } from "./schema.ts";
import { act, byStation, challengeAt, checkAction, checkChore, pieceModifier, rollTest } from "./stations.ts";
import { skillModifiers, type Challenge, type Manning } from "./stations.ts";
import { CONDITIONS } from "./vocabulary.ts";

const ARMOUR_REPAIRS_PER_FIGHT = 3;
const WEAKENED_MODULE_PENALTY = -20;
const POINTS_PER_SUPPLY = 10;

/** S30. */
export const seal: Rule<"seal"> = {
  givenBy: byStation,
  check(battle, ship, command) {
    const compartment = compartmentNamed(ship, command.compartment);
    if (ship.squadron) return refuse("squadron");
    if (!compartment) return refuse("noCompartment");
    if (compartment.sealed === command.sealed) return refuse("nothingToDo");
    return checkChore(battle, ship, "engineering", command);
  },
  resolve(log, { compartment, sealed, by }) {
    act(log, "engineering", { by });
    record(log, { type: "sealed", compartment, sealed });
    smotherFires(log);
  },
};

/** The repair modules that work this turn, in the order of their use: the soundest first. */
function modulesOf(ship: Ship): Equipment[] {
  return serving(ship, "repairs")
    .filter((module) => outputOf(ship, module) > 0)
    .sort((one, other) => outputOf(ship, other) - outputOf(ship, one));
}

export function repairsLeft(ship: Ship): number {
  return Math.max(0, 1 + modulesOf(ship).length - ship.turn.repairs);
}

export function armourRepairsLeft(ship: Ship): number {
  return Math.max(0, ARMOUR_REPAIRS_PER_FIGHT - ship.armourRepairs);
}

export function repairChallenge(battle: Battle, ship: Ship, manning: Manning): Challenge {
  // The turn's first try is the crew's own, and each later one is a module's.
  const module = isFighting(battle, ship) ? modulesOf(ship)[ship.turn.repairs - 1] : undefined;
  const penalty = module?.condition === "weakened" ? [pieceModifier(module.id, WEAKENED_MODULE_PENALTY)] : [];
  const modifiers = [...skillModifiers(ship, "engineering", manning), ...penalty];
  return challengeAt(battle, ship, "engineering", manning, modifiers, battle.rules.difficulties.repair);
}

export function effectNamed(ship: Ship, id: number): Effect | undefined {
  return ship.effects.find((effect) => effect.id === id);
}

function isWorseThanWear({ condition, wear }: Piece): boolean {
  return CONDITIONS.indexOf(condition) > CONDITIONS.indexOf(wear);
}

function checkJob(ship: Ship, job: Job): Refusal[] {
  if (job.kind === "armour") {
    if (ship.armour.value >= armourCeiling(ship)) return refuse("nothingToDo");
    return armourRepairsLeft(ship) > 0 ? [] : refuse("noArmourRepairs");
  }
  if (job.kind === "effect") {
    const effect = effectNamed(ship, job.effect);
    if (!effect) return refuse("noFault");
    if (effect.wear) return refuse("lastingWear");
    return effect.kind === "generator" || effect.kind === "patch" ? refuse("needsDock") : [];
  }
  const piece = pieceNamed(ship, job.piece);
  if (!piece || piece.condition === "working") return refuse("noFault");
  if (!isWorseThanWear(piece)) return refuse("lastingWear");
  return piece.condition === "destroyed" ? refuse("needsDock") : [];
}

function mend(log: Log, job: Job): void {
  const { ship } = log;
  const effect = job.kind === "effect" ? effectNamed(ship, job.effect) : undefined;
  const piece = job.kind === "piece" ? pieceNamed(ship, job.piece) : undefined;
  if (effect) {
    record(log, { type: "effectRemoved", effect });
    if (effect.kind === "breach") addEffect(log, "patch", effect.compartment);
  } else if (piece) {
    const condition = conditionAfter(piece.condition, -1);
    record(log, { type: "pieceChanged", piece: piece.id, condition, wear: piece.wear });
  } else {
    const thrown = roll(log.dice, 2, 10);
    const armour = Math.min(sumOf(thrown), armourCeiling(ship) - ship.armour.value);
    record(log, { type: "armourRestored", roll: thrown, armour });
  }
}

/** S31. Between fights a state or an effect can be tried as often as needed, but armour needs a dock. */
export const repair: Rule<"repair"> = {
  givenBy: byStation,
  check(battle, ship, command) {
    if (ship.squadron) return refuse("squadron");
    return [
      ...checkJob(ship, command.job),
      ...(command.job.kind === "armour" ? checkAction : checkChore)(battle, ship, "engineering", command),
      ...(isFighting(battle, ship) && repairsLeft(ship) === 0 ? refuse("noRepairsLeft") : []),
    ];
  },
  resolve(log, command) {
    const test = rollTest(log, repairChallenge(log.state, log.ship, command));
    act(log, "engineering", command);
    const { job } = command;
    const effect = job.kind === "effect" && effectNamed(log.ship, job.effect);
    record(log, { type: "repairTried", job, test, ...(effect && { effect }) });
    if (test.success) mend(log, job);
  },
};

/** One supply for ten points of hull and armour, and one for each fault, step of damage, craft and reload. */
function suppliesToMend(ship: Ship): number {
  const worn = ship.effects.filter(({ wear }) => wear);
  const armour = Math.max(0, armourCeiling({ ...ship, effects: worn }) - ship.armour.value);
  const points = armour + Math.max(0, ship.hull.max - ship.hull.value);
  const craft = Math.max(0, ship.craft.max - ship.craft.value);
  const steps = piecesOf(ship)
    .filter(isWorseThanWear)
    .reduce((sum, { condition, wear }) => sum + CONDITIONS.indexOf(condition) - CONDITIONS.indexOf(wear), 0);
  const reloads = ship.weapons.filter(usesAmmunition).filter(({ ammunition }) => ammunition.value < ammunition.max);
  const faults = ship.effects.length - worn.length;
  return (ship.squadron ? craft : Math.ceil(points / POINTS_PER_SUPPLY)) + faults + steps + reloads.length;
}

/** A table's house rules hold more than those of a fight. */
type DockRules = Battle["rules"] & { readonly dockCostsSupplies?: boolean };

/** What a dock would charge. Only the players' ship pays, and only under the house rule. */
export function dockCostOf({ rules }: { readonly rules: DockRules }, ship: Ship): number {
  return ship.player && rules.dockCostsSupplies ? suppliesToMend(ship) : 0;
}

/** Time in dock mends everything but lasting wear (S29, S31). */
export const dock: Rule<"dock"> = {
  givenBy: "gm",
  check(battle, ship) {
    const [cost, { supplies }] = [dockCostOf(battle, ship), ship];
    return [
      ...refuseIf(isFighting(battle, ship), "dockInFight"),
      ...refuseIf(cost > supplies, "noSupplies", { cost, supplies }),
    ];
  },
  resolve(log) {
    const { effects, compartments, shield, hull, craft, crew, supplies } = log.ship;
    const paid = Math.min(supplies, dockCostOf(log.state, log.ship));
    for (const effect of effects.filter(({ wear }) => !wear)) record(log, { type: "effectRemoved", effect });
    for (const { id, wear } of piecesOf(log.ship).filter(isWorseThanWear)) {
      record(log, { type: "pieceChanged", piece: id, condition: wear, wear });
    }
    for (const { id, sealed } of compartments) {
      if (sealed) record(log, { type: "sealed", compartment: id, sealed: false });
    }
    for (const { id, ammunition } of log.ship.weapons.filter(usesAmmunition)) {
      if (ammunition.value < ammunition.max) record(log, { type: "reloaded", weapon: id });
    }
    const armour = armourCeiling(log.ship);
    record(log, { type: "poolsSet", shield: shield.max, armour, hull: hull.max, craft: craft.max });
    record(log, { type: "docked", crew: crew.max, ...(paid > 0 && { supplies: { paid, left: supplies - paid } }) });
  },
};
