import { SIDES } from "../../rules/autopilot/orders.ts";
import type { Objective } from "../../rules/ship/battlefield.ts";
import { holdersOf, progressOf, scoreOf, shipsConcerned } from "../../rules/ship/objectives.ts";
import { joined, listOf, type Text } from "../core/text.ts";
import { sideText, winnerText } from "../ship/side-names.ts";
import { isKnown, NO_OBJECTIVES, say, shipsNamed, wavesToCome, type ObjectivesView } from "./view.ts";

// What the table is told of the objectives: each side's, how far it has come, and who has won.

export function namesOf(view: ObjectivesView, ids: readonly string[]): Text {
  const ships = shipsNamed(view, ids);
  const names = ships.filter((ship) => isKnown(view, ship)).map(({ id }) => view.nameOf(id));
  const count = ships.length - names.length;
  return ships.length === 0 ? say("nobody") : listOf(count > 0 ? [...names, say("unseen", { count })] : names);
}

function goalOf(view: ObjectivesView, objective: Objective | null | undefined): Text {
  if (!objective) return say("goal.none");
  const ships = "ships" in objective && objective.ships.length > 0 ? namesOf(view, objective.ships) : undefined;
  switch (objective.kind) {
    case "destroy":
    case "disable":
      return ships ? say(`goal.${objective.kind}`, { ships }) : say(`goal.${objective.kind}All`);
    case "hold":
      return say("goal.hold", { count: objective.rounds });
    case "reach":
      return ships ? say("goal.reach", { ships }) : say("goal.reachAny", { count: objective.count });
    case "survive":
      return say("goal.survive", { round: objective.rounds });
    case "protect":
      return say(ships ? "goal.protect" : "goal.protectAll", { round: objective.rounds, ...(ships && { ships }) });
  }
}

/** The battle without the ships that the viewer does not know of, whom a count would give away. */
function knownBattle(view: ObjectivesView) {
  const known = Object.entries(view.battle.ships).filter(([, ship]) => isKnown(view, ship));
  return { ...view.battle, ships: Object.fromEntries(known) };
}

function standingWith(view: ObjectivesView, side: string, objective: Objective) {
  const { state, ...whole } = progressOf(view.battle, side, objective);
  if (state !== "open") return { state, progress: say(`state.${state}`) };
  const known = knownBattle(view);
  const isAboutAll = (objective.kind === "destroy" || objective.kind === "disable") && objective.ships.length === 0;
  if (isAboutAll && shipsConcerned(known, side, objective).length === 0) return { state };
  const { done, needed } = isAboutAll ? progressOf(known, side, objective) : whole;
  return { state, progress: joined([`${done}/${needed}`, holdersOf(known).includes(side) && say("holding")], " · ") };
}

export function scoreboardOf(view: ObjectivesView) {
  const { objectives = NO_OBJECTIVES, fight } = view.battle;
  const { result } = scoreOf(view.battle);
  const sides = SIDES.map((side) => {
    const objective = objectives.sides.find((terms) => terms.side === side)?.objective;
    const standing = objective ? standingWith(view, side, objective) : undefined;
    const [name, goal] = [sideText(side, objectives.sides), goalOf(view, objective)];
    return { side, name, goal, state: standing?.state, progress: standing?.progress };
  });
  if (result) return { sides, notes: [], verdict: winnerText(result, objectives.sides) };
  const count = Math.max(1, objectives.lastRound + 1 - Math.max(1, fight?.round ?? 1));
  const rounds = [...new Set(wavesToCome(view).map(({ round }) => round))].sort((one, other) => one - other);
  const waves = rounds.map((round) => say("wave", { round }));
  return { sides, notes: objectives.lastRound > 0 ? [say("roundsLeft", { count }), ...waves] : waves };
}
