import type { Dice } from "../core/dice.ts";
import { malformed, standingRefusal, type Decision, type Refusal } from "../core/protocol.ts";
import { shipIn, type Battle, type Ship } from "./battle.ts";
import { addFault, clearFault, swapFault } from "./chosen-faults.ts";
import { commandSchema, type Command, type CommandOf } from "./commands.ts";
import { noteWreck } from "./damage.ts";
import { dock, repair, seal } from "./engineering.ts";
import type { Event } from "./events.ts";
import { fire } from "./gunnery.ts";
import { fly, lineUp, manoeuvre, place, setSpeed } from "./helm.ts";
import { record, type Log, type Rule } from "./log.ts";
import { setMarker } from "./rough-tracking.ts";
import { endTurn, joinFight, rollInitiative, startTurn } from "./turn.ts";
import { reaim } from "./turrets.ts";

const RULES: { readonly [Type in Command["type"]]: Rule<CommandOf<Type>> } = {
  rollInitiative,
  joinFight,
  startTurn,
  endTurn,
  setSpeed,
  manoeuvre,
  fly,
  lineUp,
  reaim,
  fire,
  seal,
  repair,
  place,
  dock,
  setMarker,
  addFault,
  swapFault,
  clearFault,
};

function ruleFor<Type extends Command["type"]>(type: Type): Rule<CommandOf<Type>> {
  return RULES[type];
}

type Verdict =
  | { readonly refusal: Refusal }
  | { readonly ship: Ship; readonly command: Command; readonly overridden: readonly Refusal[] };

function judge(battle: Battle, given: Command): Verdict {
  // Commands come from sockets and other people's programs, where the types promise nothing.
  const parsed = commandSchema.safeParse(given);
  if (!parsed.success) return { refusal: malformed(parsed.error) };
  const command = parsed.data;
  const ship = shipIn(battle, command.ship);
  if (!ship) return { refusal: { code: "noShip" } };
  const refusals = ruleFor(command.type).check(battle, ship, command);
  const refusal = standingRefusal(refusals, command.override);
  return refusal ? { refusal } : { ship, command, overridden: refusals };
}

/** Why `decide` would refuse the command, or undefined if it would play it. Nothing is rolled. */
export function check(battle: Battle, command: Command): Refusal | undefined {
  const verdict = judge(battle, command);
  return "refusal" in verdict ? verdict.refusal : undefined;
}

/** Judges a command, rolls its dice and gives what happened. The battle is left untouched: see `apply`. */
export function decide(battle: Battle, given: Command, dice: Dice): Decision<Event> {
  const verdict = judge(battle, given);
  if ("refusal" in verdict) return { ok: false, refusal: verdict.refusal };
  const { ship, command, overridden } = verdict;
  const log: Log = { battle, dice, ship, events: [] };
  for (const refusal of overridden) record(log, { type: "overridden", refusal });
  ruleFor(command.type).resolve(log, command);
  noteWreck(log, ship);
  return { ok: true, events: log.events };
}
