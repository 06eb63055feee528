import type { Dice } from "../core/dice.ts";
import { applyToShip } from "./apply.ts";
import type { Battle, Ship } from "./battle.ts";
import type { Command } from "./commands.ts";
import type { Event, Happening } from "./events.ts";
import type { ShipRefusal } from "./refusals.ts";

/** One ship's part in a command being resolved. Each step sees the ship as the steps before it left it. */
export interface Log {
  /** The battle as it was before the command. */
  readonly battle: Battle;
  readonly dice: Dice;
  readonly events: Event[];
  ship: Ship;
}

export function record(log: Log, happening: Happening): void {
  log.events.push({ ship: log.ship.id, ...happening });
  log.ship = applyToShip(log.ship, happening);
}

/** How one kind of command is judged and played. `resolve` runs only once no refusal stands. */
export interface Rule<Given extends Command> {
  readonly check: (battle: Battle, ship: Ship, command: Given) => ShipRefusal[];
  readonly resolve: (log: Log, command: Given) => void;
}
