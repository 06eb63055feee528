import type { Dice } from "../core/dice.ts";
import type { Refusal } from "../core/protocol.ts";
import * as core from "../core/rule-set.ts";
import { applyInPlace, workingCopyOf } from "./apply.ts";
import { requireShip, type Battle, type Ship } from "./battle.ts";
import type { Command, CommandOf } from "./commands.ts";
import type { Event, Happening } from "./events.ts";
import { isWreck } from "./performance.ts";

/** The log of a command, turned to one ship. `state` and `ship` are always the present ones. */
export class Log {
  readonly whole: core.Log<Battle, Event>;
  readonly id: string;
  readonly dice: Dice;

  constructor(whole: core.Log<Battle, Event>, id: string) {
    this.whole = whole;
    this.id = id;
    this.dice = whole.dice;
  }

  get state(): Battle {
    return this.whole.state;
  }

  get ship(): Ship {
    return this.whole.state.ships[this.id] ?? requireShip(this.whole.state, this.id);
  }
}

/** A log for playing part of a rule outside any command. */
export function logFor(state: Battle, ship: string, dice: Dice): Log {
  return new Log({ state: workingCopyOf(state), dice, events: [], applyOne: applyInPlace }, ship);
}

export function record(log: Log, happening: Happening): void {
  core.record(log.whole, Object.assign({ ship: log.id }, happening));
}

/** Says so, once, if the ship has just become a wreck (S25). */
export function noteWreck(log: Log, before: Ship): void {
  if (!isWreck(log.ship) || isWreck(before)) return;
  const isSaid = log.whole.events.some(({ type, ship }) => type === "wrecked" && ship === log.id);
  if (!isSaid) record(log, { type: "wrecked", hulk: log.ship.player });
}

/** A rule as `core/rule-set.ts` describes it, which is also handed the command's ship. */
export interface Rule<Type extends Command["type"]> {
  readonly givenBy:
    "gm" | ((ship: Ship, command: CommandOf<Type>, player: core.Player, battle: Battle) => boolean | Refusal);
  readonly check: (battle: Battle, ship: Ship, command: CommandOf<Type>) => readonly Refusal[];
  readonly resolve: (log: Log, command: CommandOf<Type>) => void;
}
