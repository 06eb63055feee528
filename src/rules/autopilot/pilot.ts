import { isSame } from "../core/changes.ts";
import type { Dice } from "../core/dice.ts";
import { playAll, type Refusal } from "../core/protocol.ts";
import { defineRules, record, type Played } from "../core/rule-set.ts";
import { isOpen, requireShip, shipIn, type Battle } from "../ship/battle.ts";
import type { Command } from "../ship/commands.ts";
import type { Event } from "../ship/events.ts";
import { isLinedUp } from "../ship/helm.ts";
import { scoreOf } from "../ship/objectives.ts";
import { shipRules } from "../ship/rules.ts";
import { isInPlay } from "../ship/standing.ts";
import { checkTurn } from "../ship/stations.ts";
import { hasTerrain } from "./cover.ts";
import { autopilotCommandSchema, type AutopilotCommand } from "./orders.ts";
import { planOf, type Step } from "./plan.ts";
import { nextChore } from "./repairs.ts";
import { situationOf } from "./situation.ts";

/** Gives a ship's commands for one turn. `look` shows the battle as the last command left it. */
export type Pilot = (look: () => Battle, given: AutopilotCommand) => Iterable<Command>;

/** What the pilot means to do, repairs apart. It rolls nothing, so what is shown is what it will try. */
export function propose(battle: Battle, given: AutopilotCommand): Step[] {
  const ship = shipIn(battle, given.ship);
  return ship && isInPlay(battle, ship) ? planOf(situationOf(battle, ship, given)) : [];
}

/** The battle as it will be when a ship's next turn starts, if nothing else moves first. */
export function atNextTurn(battle: Battle, id: string): Battle {
  const ship = shipIn(battle, id);
  if (!ship || !battle.fight) return battle;
  // A ship that acted early is still in its turn, which cannot start twice.
  const round = ship.turn.round + (isOpen(ship.turn) ? 0 : 1);
  // The round is only supposed, so it must not be scored.
  const next = { ...battle, objectives: undefined, fight: { ...battle.fight, acting: id, round } };
  const { state } = playAll(shipRules, next, [{ type: "startTurn", ship: id }], (sides) => sides);
  return { ...state, objectives: battle.objectives };
}

/** Whether the plan still holds after one of its steps: the ship is where it should be, lined up if it tried, and its target fights on. */
function wentAsPlanned(battle: Battle, { command, end, isPivotal }: Step): boolean {
  const ship = requireShip(battle, command.ship);
  if (isPivotal) return false;
  if (command.type === "lineUp") return isLinedUp(battle, ship, command.target);
  return command.type === "fire" ? isInPlay(battle, requireShip(battle, command.target)) : isSame(ship.placement, end);
}

export const autopilot: Pilot = function* (look, given) {
  const { result } = scoreOf(look());
  const isAllowed = (step: Step | undefined): step is Step => !!step && !shipRules.checkOwn(look(), step.command);
  // Each new plan follows a command that took an action, so this ends.
  let steps = propose(look(), given);
  for (let step = steps.shift(); isAllowed(step); step = steps.shift()) {
    yield step.command;
    if (scoreOf(look()).result !== result) return;
    // Debris may have broken what the next step needs.
    const isBroken = hasTerrain(look().space) && steps.length > 0 && !isAllowed(steps[0]);
    if (isBroken || !wentAsPlanned(look(), step)) steps = propose(look(), given);
  }
  for (;;) {
    const ship = shipIn(look(), given.ship);
    const chore = ship && nextChore(look(), ship);
    if (!chore) return;
    yield chore;
  }
};

function checkAutopilot(battle: Battle, given: AutopilotCommand): Refusal[] {
  const ship = shipIn(battle, given.ship);
  if (!ship) return [{ code: "noShip" }];
  // Two GMs may both have accepted the turn, or one may have left between flying it and ending it.
  return ship.turn.autopiloted ? [{ code: "turnFlown" }] : checkTurn(battle, ship);
}

/** Whether the autopilot was refused only because the turn has nothing left to fly, so that it should just be ended. */
export function leavesNothingToFly({ code }: Refusal): boolean {
  return ["turnFlown", "struckOut", "outOfPlay"].includes(code);
}

/** Plays a pilot's whole turn as one decision. The rules judge each of its commands, and a refusal voids them all. */
export function flyTurn(start: Battle, given: AutopilotCommand, dice: Dice, pilot = autopilot): Played<Battle, Event> {
  const [refusal] = checkAutopilot(start, given);
  if (refusal) return { ok: false, refusal };
  let battle = start;
  const events: Event[] = [];
  for (const command of pilot(() => battle, given)) {
    const played = shipRules.playOwn(battle, command, dice);
    if (!played.ok) return played;
    battle = played.state;
    events.push(...played.events);
  }
  return { ok: true, events, state: battle };
}

/** At the table a whole turn is one command, so it makes one card and is undone at once. */
export const autopilotRules = defineRules<Battle, AutopilotCommand, Event>({
  schema: autopilotCommandSchema,
  rules: {
    autopilot: {
      givenBy: "gm",
      check: checkAutopilot,
      resolve(log, given) {
        const flown = flyTurn(log.state, given, log.dice);
        if (!flown.ok) throw new Error(`The rules refused the autopilot's command: ${flown.refusal.code}`);
        if (flown.events.length > 0) record(log, ...flown.events, { type: "autopiloted", ship: given.ship });
      },
    },
  },
  applyOne: (battle, event) => shipRules.apply(battle, [event]),
  overridden: (refusal, { ship }) => ({ type: "overridden", ship, refusal }),
});
