import type { Dice } from "../core/dice.ts";
import { apply } from "./apply.ts";
import { fighterIn, type Battle, type Fighter } from "./battle.ts";
import type { FullCommand } from "./commands.ts";
import type { Event, Happening } from "./events.ts";
import type { MassRefusal } from "./refusals.ts";

/** A command being resolved. Each step sees the battle as the steps before it left it. */
export interface Log {
  battle: Battle;
  readonly dice: Dice;
  readonly events: Event[];
}

export function record(log: Log, happening: Happening, unit = ""): void {
  const event = { unit, ...happening };
  log.events.push(event);
  log.battle = apply(log.battle, [event]);
}

/** A unit as it now is. Only for one that a check has already found. */
export function current({ battle }: Log, id: string): Fighter {
  const fighter = fighterIn(battle, id);
  if (!fighter) throw new Error(`The unit "${id}" is not in the battle`);
  return fighter;
}

/** How one kind of command is judged and played. `resolve` runs only once no refusal stands. */
export interface Rule<Given extends FullCommand> {
  readonly check: (battle: Battle, command: Given) => MassRefusal[];
  readonly resolve: (log: Log, command: Given) => void;
}
