import type * as core from "../core/rule-set.ts";
import { isSame } from "../core/changes.ts";
import type { Refusal } from "../core/protocol.ts";
import { record } from "../core/rule-set.ts";
import { generatorsIn, isSecret, squadIn, targetIn, untilNextTurnEnds, type Battle, type Squad } from "./battle.ts";
import type { Command, CommandOf, SquadCommand } from "./commands.ts";
import type { Event, Report, StatusChange } from "./events.ts";
import type { Mission } from "./mission.ts";

export type Log = core.Log<Battle, Event>;
export type Rule<Type extends Command["type"]> = core.Rule<Battle, CommandOf<Type>, Event>;

/** The rule for an order to one squad. It is handed the squad, which `rules.ts` has already found. */
export interface RuleOnSquad<Given extends SquadCommand> {
  readonly check: (battle: Battle, squad: Squad, command: Given) => Refusal[];
  readonly resolve: (log: Log, squad: Squad, command: Given) => void;
}
export type SquadRule<Type extends SquadCommand["type"]> = RuleOnSquad<CommandOf<Type>>;

/** A squad or generator as it now is. */
export function current(log: Log, { id }: { readonly id: string }): Squad {
  const squad = targetIn(log.state, id);
  if (!squad) throw new RangeError(`No squad has the id ${id}`);
  return squad;
}

function isNamedIn(report: Report, { id }: Squad): boolean {
  return ("squad" in report && report.squad === id) || ("other" in report && report.other === id);
}

export function squadsNamedIn(battle: Battle, report: Report): Squad[] {
  return battle.squads.filter((squad) => isNamedIn(report, squad));
}

/** What happens to a squad that the enemy has not found is told to its own side alone. */
export function tell(log: Log, report: Report): void {
  let { secret } = report;
  for (const squad of log.state.squads) {
    if (isSecret(squad) && isNamedIn(report, squad)) secret = secret && secret !== squad.side ? "gm" : squad.side;
  }
  const generator = generatorsIn(log.state).findIndex((each) => isNamedIn(report, each)) + 1;
  record(
    log,
    secret === report.secret && generator === 0
      ? report
      : { ...report, ...(secret && { secret }), ...(generator > 0 && { generator }) },
  );
}

/** Whether something already has each of these values. Those of a `turn` are compared apart. */
function holds(whole: Readonly<Record<string, unknown>>, part: Readonly<Record<string, unknown>>): boolean {
  for (const key in part) if (key !== "turn" && !isSame(whole[key], part[key])) return false;
  return true;
}

/** Records nothing if nothing would change, or for a generator. */
export function updateStatus(log: Log, { id }: { readonly id: string }, status: StatusChange): void {
  const before = squadIn(log.state, id)?.status;
  if (!before || (holds(before, status) && holds(before.turn, status.turn ?? {}))) return;
  record(log, { type: "squadChanged", squad: id, status });
}

export function updateMission(log: Log, mission: Partial<Mission>): void {
  record(log, { type: "missionChanged", mission });
}

export function ground(log: Log, squad: Squad): void {
  updateStatus(log, squad, { grounded: untilNextTurnEnds(log.state, squad), watching: false, ambushing: false });
}
