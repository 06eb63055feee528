import { isSame } from "../core/changes.ts";
import type { Dice } from "../core/dice.ts";
import { applyOne } from "./apply.ts";
import { isSecret, squadIn, targetIn, type Battle, type Squad } from "./battle.ts";
import type { Command, SquadCommand } from "./commands.ts";
import type { Event, Report, StatusChange } from "./events.ts";
import type { Mission } from "./mission.ts";
import type { BoardingRefusal } from "./refusals.ts";

/** A command being resolved. Each step sees the battle as the steps before it left it. */
export interface Log {
  battle: Battle;
  readonly dice: Dice;
  readonly events: Event[];
}

/** How one kind of command is judged and played. `resolve` runs only once no refusal stands. */
export interface Rule<Given extends Command> {
  readonly check: (battle: Battle, command: Given) => BoardingRefusal[];
  readonly resolve: (log: Log, command: Given) => void;
}

export interface SquadRule<Given extends SquadCommand> {
  readonly check: (battle: Battle, squad: Squad, command: Given) => BoardingRefusal[];
  readonly resolve: (log: Log, squad: Squad, command: Given) => void;
}

export function record(log: Log, event: Event): void {
  log.events.push(event);
  log.battle = applyOne(log.battle, event);
}

/** A squad or generator as it is by now. */
export function now(log: Log, { id }: { readonly id: string }): Squad {
  const squad = targetIn(log.battle, id);
  if (!squad) throw new RangeError(`No squad has the id ${id}`);
  return squad;
}

/** What happens to a squad that the enemy has not found is told to its own side alone. */
export function tell(log: Log, report: Report): void {
  const unseen = [report.squad, report.other].flatMap((id) => squadIn(log.battle, id ?? "") ?? []).filter(isSecret);
  const audiences = new Set([...unseen.map(({ side }) => side), ...(report.secret ? [report.secret] : [])]);
  const [secret] = audiences.size > 1 ? (["gm"] as const) : audiences;
  log.events.push(secret ? { ...report, secret } : report);
}

export function change(log: Log, { id }: { readonly id: string }, status: StatusChange): void {
  const before = squadIn(log.battle, id)?.status;
  if (!before || isSame(before, { ...before, ...status, turn: { ...before.turn, ...status.turn } })) return;
  record(log, { type: "squadChanged", squad: id, status });
}

export function progress(log: Log, mission: Partial<Mission>): void {
  record(log, { type: "missionChanged", mission });
}

/** How many ends of its own turns make "until the end of its next turn". */
export function untilNextTurnEnds({ mission }: Battle, { side }: Squad): number {
  return mission.side === side ? 2 : 1;
}
