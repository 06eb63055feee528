import { isSame } from "../core/changes.ts";
import type { Dice } from "../core/dice.ts";
import { playAll, type Decision } from "../core/protocol.ts";
import { apply } from "../ship/apply.ts";
import { shipIn, type Battle } from "../ship/battle.ts";
import type { Command } from "../ship/commands.ts";
import { decide } from "../ship/decide.ts";
import type { Event } from "../ship/events.ts";
import { isWreck } from "../ship/performance.ts";
import { checkTurn } from "../ship/stations.ts";
import { nextChore } from "./damage-control.ts";
import type { Mission } from "./orders.ts";
import { planOf, type Step } from "./plan.ts";
import { sightOf } from "./sight.ts";

/** Gives a ship's commands for one turn. `look` shows the battle as the last command left it. */
export type Pilot = (look: () => Battle, mission: Mission) => Iterable<Command>;

/** What the pilot means to do at the helm and the guns. It rolls nothing, so what is shown is what it will try. */
export function propose(battle: Battle, mission: Mission): Step[] {
  const ship = shipIn(battle, mission.ship);
  return ship ? planOf(sightOf(battle, ship, mission)) : [];
}

/** The battle as it will be when a ship's next turn starts, if nothing else moves first. */
export function atNextTurn(battle: Battle, id: string): Battle {
  const ship = shipIn(battle, id);
  if (!ship || !battle.fight) return battle;
  const next = { ...battle, fight: { ...battle.fight, acting: id, round: ship.turn.round + 1 } };
  return playAll({ decide, apply }, next, [{ type: "startTurn", ship: id }], (sides) => sides).state;
}

/** Whether the plan still holds after one of its steps: the ship is where it should be, and has killed nothing. */
function wentAsPlanned(battle: Battle, { command, end }: Step): boolean {
  const target = command.type === "fire" ? shipIn(battle, command.target) : undefined;
  return isSame(shipIn(battle, command.ship)?.placement, end) && !(target && isWreck(target));
}

const autopilot: Pilot = function* (look, mission) {
  // Each new plan follows a command that took an action, so this ends.
  let steps = propose(look(), mission);
  for (let step = steps.shift(); step; step = steps.shift()) {
    yield step.command;
    if (!wentAsPlanned(look(), step)) steps = propose(look(), mission);
  }
  for (;;) {
    const ship = shipIn(look(), mission.ship);
    const chore = ship && nextChore(look(), ship);
    if (!chore) return;
    yield chore;
  }
};

/** Plays a pilot's whole turn as one decision. The rules judge each of its commands, and a refusal voids them all. */
export function flyTurn(start: Battle, mission: Mission, dice: Dice, pilot = autopilot): Decision<Event> {
  const ship = shipIn(start, mission.ship);
  const [refusal] = ship ? checkTurn(start, ship) : [{ code: "noShip" }];
  if (refusal) return { ok: false, refusal };
  let battle = start;
  const events: Event[] = [];
  for (const command of pilot(() => battle, mission)) {
    const decision = decide(battle, command, dice);
    if (!decision.ok) return decision;
    battle = apply(battle, decision.events);
    events.push(...decision.events);
  }
  return { ok: true, events };
}
