import { requireShip, type Battle, type Ship } from "../ship/battle.ts";
import type { Command } from "../ship/commands.ts";
import { centreOf, type Placement } from "../ship/geometry.ts";
import { shipRules } from "../ship/rules.ts";
import type { Weapon } from "../ship/schema.ts";
import { shotAt } from "../ship/shots.ts";
import { postFor } from "../ship/stations.ts";
import { checkArc } from "../ship/weapons.ts";
import { isDisarmed } from "./arms.ts";
import { ordersFor } from "./command.ts";
import { readyWeapons, type Shot } from "./firepower.ts";
import { helmOf, type Helm } from "./helm.ts";
import { sharingOf } from "./power.ts";
import { nextChore } from "./repairs.ts";
import type { Situation } from "./situation.ts";
import {
  compartmentToHit,
  hitWorth,
  inFiringOrder,
  isHeld,
  isMineUseful,
  isToDisable,
  isWorthFiring,
} from "./traits.ts";

// A pilot's plan for one turn: a rehearsal that turns its best flight into commands.

/** A command, and where the ship should be once it is played. */
export interface Step {
  readonly command: Command;
  readonly end: Placement;
  /** Whether what comes next depends on how it turns out. */
  readonly isPivotal?: true;
}

/** A turn being rehearsed under the real rules, so that a plan holds only legal commands. */
interface Rehearsal {
  readonly situation: Situation;
  battle: Battle;
  ship: Ship;
  readonly steps: Step[];
}

/**
 * Tests succeed, shots miss and debris does its least, so that the plan counts on neither a setback nor a kill. Gives
 * the refusal, if there is one.
 */
function refusalOf(rehearsal: Rehearsal, command: Command, isPivotal = false) {
  const dice = (sides: number) => (command.type === "fire" || sides !== 100 ? 1 : sides);
  const played = shipRules.playOwn(rehearsal.battle, command, dice);
  if (!played.ok) return played.refusal;
  rehearsal.battle = played.state;
  rehearsal.ship = requireShip(played.state, command.ship);
  const end = rehearsal.ship.placement;
  rehearsal.steps.push(isPivotal ? { command, end, isPivotal } : { command, end });
  return undefined;
}

function rehearse(rehearsal: Rehearsal, command: Command, isPivotal = false): boolean {
  return refusalOf(rehearsal, command, isPivotal) === undefined;
}

/** Fires, after re-aiming if that is all that it takes and an action is left for the shot. */
function shoot(rehearsal: Rehearsal, weapon: Weapon, target: Ship): boolean {
  const { situation, battle, ship } = rehearsal;
  if (hitWorth(situation, weapon, requireShip(battle, target.id)) === 0) return false;
  if (weapon.trait === "missile" && !isWorthFiring(situation, weapon, shotAt(battle, ship, weapon, target).chance)) {
    return false;
  }
  const order = { ship: ship.id, weapon: weapon.id };
  const compartment = compartmentToHit(situation, weapon, target);
  const shot: Command = {
    type: "fire",
    ...order,
    target: target.id,
    ...(compartment !== undefined && { compartment }),
  };
  // Once the shield is down, the next shot can be called.
  const isPivotal = isToDisable(situation, target);
  const refusal = refusalOf(rehearsal, shot, isPivotal);
  if (refusal?.code !== "turretAway") return !refusal;
  const trial: Rehearsal = { ...rehearsal, steps: [...rehearsal.steps] };
  const works =
    rehearse(trial, { type: "reaim", ...order, bearing: Number(refusal.params?.bearing) }) &&
    rehearse(trial, shot, isPivotal);
  if (works) Object.assign(rehearsal, trial);
  return works;
}

/** Diverts what the shots can spare, and gives those shots. Engineering keeps an action if it has repairs to make. */
function divertPower(rehearsal: Rehearsal, planned: readonly Shot[]): readonly Shot[] {
  const { diversions, shots } = sharingOf(rehearsal.ship, planned);
  const kept = diversions.length > 0 && nextChore(rehearsal.battle, rehearsal.ship) ? 1 : 0;
  for (const diversion of diversions) {
    if (postFor(rehearsal.ship, "engineering", {}).actions > kept) rehearse(rehearsal, diversion);
  }
  return shots;
}

function giveOrders(rehearsal: Rehearsal, helm: Helm): void {
  const { situation } = rehearsal;
  for (const order of ordersFor(situation, helm)) {
    if (postFor(rehearsal.ship, "command", {}).actions === 0) return;
    const isPivotal = order.type === "scan" && isToDisable(situation, requireShip(situation.battle, order.target));
    rehearse(rehearsal, order, isPivotal);
  }
}

function fly(rehearsal: Rehearsal, helm: Helm): void {
  const { ship, enemies } = rehearsal.situation;
  const [[target], { speed, engine, manoeuvres }, own] = [enemies, helm, { ship: ship.id }];
  if (speed !== ship.speed && !rehearse(rehearsal, { type: "setSpeed", ...own, speed })) return;
  if (engine) rehearse(rehearsal, { type: "divert", ...own, use: engine });
  giveOrders(rehearsal, helm);
  const planned = divertPower(rehearsal, helm.shots);
  const shots = inFiringOrder(rehearsal.ship, planned);
  if (target && shots.length > 0) {
    for (let spare = postFor(ship, "helm", {}).actions - manoeuvres.length; spare > 0; spare--) {
      rehearse(rehearsal, { type: "lineUp", ...own, target: target.id });
    }
  }
  // Each manoeuvre starts where the last one ended, so a refusal drops the rest of the flight.
  for (let stop = 0; stop <= manoeuvres.length; stop++) {
    const manoeuvre = manoeuvres[stop];
    for (const { weapon, after } of shots) if (target && after === stop) shoot(rehearsal, weapon, target);
    if (manoeuvre && !rehearse(rehearsal, { type: "manoeuvre", ...own, manoeuvre })) break;
  }
}

/** With the gunners' spare actions, lays mines and turns point defence towards the missiles. */
function standGuard(rehearsal: Rehearsal): void {
  const { situation } = rehearsal;
  for (const weapon of rehearsal.ship.weapons.filter((each) => isHeld(situation, each))) {
    const order = { ship: rehearsal.ship.id, weapon: weapon.id };
    if (weapon.trait === "mine") {
      if (isMineUseful(situation, rehearsal.ship)) rehearse(rehearsal, { type: "layMine", ...order });
    } else if (situation.launcher) {
      const [away] = checkArc(rehearsal.ship, weapon, centreOf(situation.launcher));
      if (away?.code === "turretAway")
        rehearse(rehearsal, { type: "reaim", ...order, bearing: Number(away.params?.bearing) });
    }
  }
}

/** In a fight for objectives, a ship that has lost its guns and has no other part to play leaves it (T9). */
function shouldWithdraw({ ship, order, errand, isScored }: Situation): boolean {
  const hasPart = errand.goal !== undefined || errand.mustLast || order.kind !== "attack";
  return isScored && !hasPart && ship.turn.standing === "fighting" && !ship.turn.recalled && isDisarmed(ship);
}

/** The commands for the rest of the turn, repairs apart, should every test succeed. */
export function planOf(situation: Situation): Step[] {
  const { battle, ship, enemies, ward, errand } = situation;
  const [target] = enemies;
  const rehearsal: Rehearsal = { situation, battle, ship, steps: [] };
  if (shouldWithdraw(situation)) rehearse(rehearsal, { type: "setStanding", ship: ship.id, standing: "withdrawing" });
  const helm = target || ward || errand.goal ? helmOf(situation) : undefined;
  if (helm) fly(rehearsal, helm);
  // Whatever could not bear on the target takes any shot that it has.
  for (const weapon of target ? readyWeapons(situation, rehearsal.ship, target) : []) {
    enemies.some((enemy) => shoot(rehearsal, weapon, enemy));
  }
  standGuard(rehearsal);
  // Energy is not kept from one turn to the next.
  divertPower(rehearsal, []);
  return rehearsal.steps;
}
