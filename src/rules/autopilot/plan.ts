import type { Refusal } from "../core/protocol.ts";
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

// A pilot's plan for one turn: the commands that carry out its best flight.

/** Where a plan's commands go: to the real fight, or to a rehearsal of it. */
export interface Controls {
  /** The battle as the last command left it. */
  readonly look: () => Battle;
  /** Plays a command, or says why not. `isPivotal` says that what comes next depends on how it turns out. */
  readonly give: (command: Command, isPivotal?: boolean) => Refusal | undefined;
}

/** A command, and where the ship should be once it is played. */
export interface Step {
  readonly command: Command;
  readonly end: Placement;
}

/** Tests succeed, shots miss and debris does its least, so that it counts on neither a setback nor a kill. */
export function rehearsalOf(start: Battle): Controls & { readonly steps: Step[] } {
  let battle = start;
  const steps: Step[] = [];
  return {
    steps,
    look: () => battle,
    give(command) {
      const dice = (sides: number) => (command.type === "fire" || sides !== 100 ? 1 : sides);
      const played = shipRules.playOwn(battle, command, dice);
      if (!played.ok) return played.refusal;
      battle = played.state;
      steps.push({ command, end: requireShip(battle, command.ship).placement });
      return undefined;
    },
  };
}

/** The pilot's own ship, as it is now. Of the enemies, it goes only by what its situation tells. */
function shipNow({ ship }: Situation, { look }: Controls): Ship {
  return requireShip(look(), ship.id);
}

/** Fires, after re-aiming if that is all that it takes and an action is left for the shot. */
function shoot(situation: Situation, controls: Controls, weapon: Weapon, target: Ship): boolean {
  if (hitWorth(situation, weapon, target) === 0) return false;
  if (weapon.trait === "missile") {
    const { chance } = shotAt(controls.look(), shipNow(situation, controls), weapon, target);
    if (!isWorthFiring(situation, weapon, chance)) return false;
  }
  const order = { ship: situation.ship.id, weapon: weapon.id };
  const compartment = compartmentToHit(situation, weapon, target);
  const shot: Command = {
    type: "fire",
    ...order,
    target: target.id,
    ...(compartment !== undefined && { compartment }),
  };
  // Once the shield is down, the next shot can be called.
  const isPivotal = isToDisable(situation, target);
  const refusal = controls.give(shot, isPivotal);
  if (refusal?.code !== "turretAway") return !refusal;
  const reaim: Command = { type: "reaim", ...order, bearing: Number(refusal.params?.bearing) };
  const trial = rehearsalOf(controls.look());
  if (trial.give(reaim) || shipRules.checkOwn(trial.look(), shot)) return false;
  return !controls.give(reaim) && !controls.give(shot, isPivotal);
}

/** Diverts what the shots can spare, and gives those shots. Engineering keeps an action if it has repairs to make. */
function divertPower(situation: Situation, controls: Controls, planned: readonly Shot[]): readonly Shot[] {
  const ship = shipNow(situation, controls);
  const { diversions, shots } = sharingOf(ship, planned);
  const kept = diversions.length > 0 && nextChore(controls.look(), ship) ? 1 : 0;
  for (const diversion of diversions) {
    if (postFor(shipNow(situation, controls), "engineering", {}).actions > kept) controls.give(diversion);
  }
  return shots;
}

function giveOrders(situation: Situation, controls: Controls, helm: Helm): void {
  for (const order of ordersFor(situation, helm)) {
    if (postFor(shipNow(situation, controls), "command", {}).actions === 0) return;
    const isPivotal = order.type === "scan" && isToDisable(situation, requireShip(situation.battle, order.target));
    controls.give(order, isPivotal);
  }
}

function fly(situation: Situation, controls: Controls, helm: Helm): void {
  const { ship, enemies } = situation;
  const [[target], { speed, engine, manoeuvres }, own] = [enemies, helm, { ship: ship.id }];
  if (speed !== ship.speed && controls.give({ type: "setSpeed", ...own, speed })) return;
  if (engine) controls.give({ type: "divert", ...own, use: engine });
  giveOrders(situation, controls, helm);
  const planned = divertPower(situation, controls, helm.shots);
  const shots = inFiringOrder(shipNow(situation, controls), planned);
  if (target && shots.length > 0) {
    for (let spare = postFor(ship, "helm", {}).actions - manoeuvres.length; spare > 0; spare--) {
      controls.give({ type: "lineUp", ...own, target: target.id });
    }
  }
  // Each manoeuvre starts where the last one ended, so a refusal drops the rest of the flight.
  for (let stop = 0; stop <= manoeuvres.length; stop++) {
    const manoeuvre = manoeuvres[stop];
    for (const { weapon, after } of shots) if (target && after === stop) shoot(situation, controls, weapon, target);
    if (manoeuvre && controls.give({ type: "manoeuvre", ...own, manoeuvre })) break;
  }
}

/** With the gunners' spare actions, lays mines and turns point defence towards the missiles. */
function standGuard(situation: Situation, controls: Controls): void {
  for (const weapon of shipNow(situation, controls).weapons.filter((each) => isHeld(situation, each))) {
    const order = { ship: situation.ship.id, weapon: weapon.id };
    if (weapon.trait === "mine") {
      if (isMineUseful(situation, shipNow(situation, controls))) controls.give({ type: "layMine", ...order });
    } else if (situation.launcher) {
      const [away] = checkArc(shipNow(situation, controls), weapon, centreOf(situation.launcher));
      if (away?.code === "turretAway")
        controls.give({ type: "reaim", ...order, bearing: Number(away.params?.bearing) });
    }
  }
}

/** In a fight for objectives, a ship that has lost its guns and has no other part to play leaves it (T9). */
function shouldWithdraw({ ship, order, errand, isScored }: Situation): boolean {
  const hasPart = errand.goal !== undefined || errand.mustLast || order.kind !== "attack";
  return isScored && !hasPart && ship.turn.standing === "fighting" && !ship.turn.recalled && isDisarmed(ship);
}

/** Gives the commands for the rest of the turn, repairs apart. */
export function followPlan(situation: Situation, controls: Controls): void {
  const { ship, enemies, ward, errand } = situation;
  const [target] = enemies;
  if (shouldWithdraw(situation)) controls.give({ type: "setStanding", ship: ship.id, standing: "withdrawing" });
  const helm = target || ward || errand.goal ? helmOf(situation) : undefined;
  if (helm) fly(situation, controls, helm);
  // Whatever could not bear on the target takes any shot that it has.
  for (const weapon of target ? readyWeapons(situation, shipNow(situation, controls), target) : []) {
    enemies.some((enemy) => shoot(situation, controls, weapon, enemy));
  }
  standGuard(situation, controls);
  // Energy is not kept from one turn to the next.
  divertPower(situation, controls, []);
}
