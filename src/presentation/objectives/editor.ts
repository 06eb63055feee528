import { SIDES } from "../../rules/autopilot/orders.ts";
import { range } from "../../rules/core/numbers.ts";
import { isFighting, type Ship } from "../../rules/ship/battle.ts";
import { OBJECTIVE_KINDS, WAYS_TO_GIVE_UP, type Objective, type Reinforcement } from "../../rules/ship/battlefield.ts";
import { entrantsOf, progressOf } from "../../rules/ship/objectives.ts";
import { HIGHEST_MARKER } from "../../rules/ship/vocabulary.ts";
import { listOf, type KeyUnder, type Text } from "../core/text.ts";
import { sideText } from "../ship/side-names.ts";
import { contentsOf, isAgainstEnemies, isOffMap, termsOf, ZONE_FIELDS, type Part } from "./edits.ts";
import { namesOf, scoreboardOf } from "./scoreboard.ts";
import { NO_OBJECTIVES, say, shipsNamed, type ObjectivesView } from "./view.ts";

// The GM's window.

/** One input. Its `path` is a part, a field and, for a tick, a ship. */
export interface Setting {
  readonly path: readonly [Part, string, string?];
  readonly label: Text;
  readonly value: string | number | boolean;
  readonly options?: readonly { readonly value: string; readonly label: Text }[] | undefined;
}

function setting(
  part: Part,
  field: KeyUnder<"objectives.field">,
  value: string | number,
  options?: Setting["options"],
): Setting {
  return { path: [part, field], label: say(`field.${field}`), value, options };
}

/** The ships that a part may name. */
export function candidatesFor({ battle }: ObjectivesView, part: Part): Ship[] {
  const ships = Object.values(battle.ships);
  if (typeof part === "number") return ships;
  const kind = termsOf(battle.objectives ?? NO_OBJECTIVES, part).objective?.kind;
  return ships.filter(({ side }) => (side === part) !== isAgainstEnemies(kind));
}

/** `unnamed` says what naming no ship means. A named ship stays in the list though it changes side or is deleted. */
function contentsView(view: ObjectivesView, part: Part, unnamed: Text) {
  const { ships, zone } = contentsOf(view.battle.objectives ?? NO_OBJECTIVES, part);
  const listed = new Set([...candidatesFor(view, part).map(({ id }) => id), ...(ships ?? [])]);
  const tickOf = (id: string): Setting => ({
    path: [part, "ships", id],
    label: namesOf(view, [id]),
    value: !!ships?.includes(id),
  });
  return {
    part,
    summary: ships && say("ships", { ships: ships.length > 0 ? namesOf(view, ships) : unnamed }),
    ticks: ships ? [...listed].map(tickOf) : [],
    zone: zone ? ZONE_FIELDS.map((field) => setting(part, field, zone[field])) : [],
    problems: zone && isOffMap(zone, view.battle.space) ? [say("problem.offMap")] : [],
  };
}

function problemsOf({ battle }: ObjectivesView, side: string, objective: Objective): Text[] {
  const { state } = progressOf(battle, side, objective);
  if (state === "void") return [say("problem.void")];
  const entrants = entrantsOf(battle).map(({ id }) => id);
  const count = "ships" in objective ? objective.ships.filter((id) => !entrants.includes(id)).length : 0;
  if (count > 0) return [say("problem.missing", { count })];
  return state === "failed" && objective.kind === "reach" ? [say("problem.tooFew")] : [];
}

function amountsOf(side: string, objective: Objective | null): Setting[] {
  if (objective?.kind === "reach") return objective.ships.length > 0 ? [] : [setting(side, "count", objective.count)];
  return objective && "rounds" in objective ? [setting(side, "rounds", objective.rounds)] : [];
}

function sideView(view: ObjectivesView, side: string) {
  const { name, objective, givesUpAt, givesUpBy } = termsOf(view.battle.objectives ?? NO_OBJECTIVES, side);
  const kinds = (["none", ...OBJECTIVE_KINDS] as const).map((value) => ({ value, label: say(`kind.${value}`) }));
  const markers = range(0, HIGHEST_MARKER).map((marker) => ({
    value: String(marker),
    label: marker > 0 ? marker : say("never"),
  }));
  const ways = WAYS_TO_GIVE_UP.map((value) => ({ value, label: say(`way.${value}`) }));
  const contents = contentsView(view, side, say(objective?.kind === "reach" ? "anyShip" : "allShips"));
  return {
    ...contents,
    title: sideText(side),
    settings: [
      setting(side, "name", name),
      setting(side, "givesUpAt", givesUpAt, markers),
      ...(givesUpAt > 0 ? [setting(side, "givesUpBy", givesUpBy, ways)] : []),
    ],
    goal: [setting(side, "kind", objective?.kind ?? "none", kinds), ...amountsOf(side, objective)],
    problems: [...contents.problems, ...(objective ? problemsOf(view, side, objective) : [])],
  };
}

function waveView(view: ObjectivesView, wave: Reinforcement, index: number) {
  const { battle } = view;
  const contents = contentsView(view, index, say("noShip"));
  const early = (battle.fight?.round ?? 0) < wave.round ? shipsNamed(view, wave.ships) : [];
  const played = early.flatMap((ship) => (isFighting(battle, ship) && ship.turn.round > 0 ? ship.id : []));
  return {
    ...contents,
    title: say("reinforcements", { number: index + 1 }),
    settings: [],
    goal: [setting(index, "round", wave.round)],
    problems: [
      ...contents.problems,
      ...(played.length > 0 ? [say("problem.played", { ships: namesOf(view, played) })] : []),
    ],
  };
}

/** Reinforcements that a fight under way has left out. */
export function unlistedWarning(view: ObjectivesView): Text | undefined {
  const { battle, nameOf } = view;
  const ids = battle.fight ? (battle.objectives?.reinforcements.flatMap(({ ships }) => ships) ?? []) : [];
  const names = shipsNamed(view, ids).flatMap((ship) => (isFighting(battle, ship) ? [] : nameOf(ship.id)));
  return names.length > 0 ? say("problem.unlisted", { ships: listOf(names) }) : undefined;
}

export function editorOf(view: ObjectivesView) {
  const { reinforcements, lastRound } = view.battle.objectives ?? NO_OBJECTIVES;
  return {
    sides: SIDES.map((side) => sideView(view, side)),
    waves: reinforcements.map((wave, index) => waveView(view, wave, index)),
    lastRound: setting("", "lastRound", lastRound),
    unlisted: unlistedWarning(view),
    verdict: scoreboardOf(view).verdict,
    hasObjectives: !!view.battle.objectives,
  };
}
