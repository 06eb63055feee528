import { isSame } from "../core/changes.ts";
import type { Dice } from "../core/dice.ts";
import { playAll, type Refusal } from "../core/protocol.ts";
import { defineRules, record, type Played } from "../core/rule-set.ts";
import { isOpen, requireShip, shipIn, type Battle } from "../ship/battle.ts";
import type { Command } from "../ship/commands.ts";
import type { Event } from "../ship/events.ts";
import { isLinedUp } from "../ship/helm.ts";
import { placementAfter } from "../ship/manoeuvre-table.ts";
import { scoreOf } from "../ship/objectives.ts";
import { shipRules } from "../ship/rules.ts";
import { isInPlay } from "../ship/standing.ts";
import { checkTurn } from "../ship/stations.ts";
import { autopilotCommandSchema, type AutopilotCommand } from "./orders.ts";
import { followPlan, rehearsalOf, type Controls, type Step } from "./plan.ts";
import { nextChore } from "./repairs.ts";
import { situationOf, type Situation } from "./situation.ts";

/** Gives a ship's commands for one turn. */
export type Pilot = (controls: Controls, given: AutopilotCommand) => void;

function situationFor(battle: Battle, given: AutopilotCommand): Situation | undefined {
  const ship = shipIn(battle, given.ship);
  return ship && isInPlay(battle, ship) ? situationOf(battle, ship, given) : undefined;
}

/** What the pilot means to do, repairs apart. It rolls nothing, so what is shown is what it will try. */
export function propose(battle: Battle, given: AutopilotCommand): Step[] {
  const situation = situationFor(battle, given);
  if (!situation) return [];
  const rehearsal = rehearsalOf(situation.battle);
  followPlan(situation, rehearsal);
  return rehearsal.steps;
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

/** Whether a command did what it was for: the ship got there with nothing broken, lined up, or left its target fighting. */
function wentAsPlanned(before: Battle, after: Battle, command: Command): boolean {
  const ship = requireShip(after, command.ship);
  if (command.type === "lineUp") return isLinedUp(after, ship, command.target);
  if (command.type === "fire") return isInPlay(after, requireShip(after, command.target));
  if (command.type !== "manoeuvre") return true;
  const { placement, weapons, equipment, effects } = requireShip(before, command.ship);
  const isSound = ship.weapons === weapons && ship.equipment === equipment && ship.effects === effects;
  return isSound && isSame(ship.placement, placementAfter(placement, command.manoeuvre));
}

const ABANDONED: Refusal = { code: "planAbandoned" };

/** Follows one plan for as long as it holds, and says whether it held to the end. */
function tryPlan({ look, give }: Controls, situation: Situation): boolean {
  const { result } = scoreOf(look());
  let holds = true;
  followPlan(situation, {
    look,
    give(command, isPivotal) {
      const before = look();
      const refusal = holds ? give(command) : ABANDONED;
      if (!refusal) holds = !isPivotal && scoreOf(look()).result === result && wentAsPlanned(before, look(), command);
      return refusal;
    },
  });
  return holds;
}

export const autopilot: Pilot = (controls, given) => {
  const { look, give } = controls;
  const { result } = scoreOf(look());
  // Each new plan follows a command that took an action, so this ends.
  for (let isDone = false; !isDone;) {
    const situation = situationFor(look(), given);
    isDone = !situation || tryPlan(controls, situation);
    if (scoreOf(look()).result !== result) return;
  }
  for (;;) {
    const ship = shipIn(look(), given.ship);
    const chore = ship && nextChore(look(), ship);
    if (!chore || give(chore)) return;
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

/** Plays a pilot's whole turn as one decision. The rules judge each of its commands. */
export function flyTurn(start: Battle, given: AutopilotCommand, dice: Dice, pilot = autopilot): Played<Battle, Event> {
  const [refusal] = checkAutopilot(start, given);
  if (refusal) return { ok: false, refusal };
  let battle = start;
  const events: Event[] = [];
  function give(command: Command): Refusal | undefined {
    const played = shipRules.playOwn(battle, command, dice);
    if (!played.ok) return played.refusal;
    battle = played.state;
    events.push(...played.events);
    return undefined;
  }
  pilot({ look: () => battle, give }, given);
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
