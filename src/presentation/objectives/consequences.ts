import { isFighting, type Battle } from "../../rules/ship/battle.ts";
import { isAnySet, reinforcementsIn, type Objectives } from "../../rules/ship/battlefield.ts";
import type { Command } from "../../rules/ship/commands.ts";
import { standingOf } from "../../rules/ship/standing.ts";

// What new objectives ask of a map's ships. `battle` has them all, and the objectives as they were.

/**
 * A ship is hidden as soon as it is made a reinforcement, unless it is in the fight, where the rules see to it. Only
 * those noted in `hiddenAsReinforcements` are ever shown again, so that a ship which the GM hid is never revealed.
 */
export function shipsToHideOrShow(
  battle: Battle,
  objectives: Objectives,
  isHidden: (id: string) => boolean,
  hiddenAsReinforcements: Set<string>,
) {
  const [before, after] = [reinforcementsIn(battle.objectives), reinforcementsIn(objectives)];
  return Object.values(battle.ships).flatMap((ship) => {
    const [{ id }, hidden] = [ship, after.includes(ship.id)];
    if (isFighting(battle, ship) || before.includes(id) === hidden) return [];
    if (hidden ? isHidden(id) : !hiddenAsReinforcements.delete(id)) return [];
    if (hidden) hiddenAsReinforcements.add(id);
    return [{ id, hidden }];
  });
}

/** With no objectives left to follow, nothing else would bring the waiting ships in. */
export function commandsToRecall(battle: Battle, objectives: Objectives): Command[] {
  const ships = isAnySet(objectives) ? [] : Object.values(battle.ships);
  const waiting = ships.filter((ship) => standingOf(battle, ship) === "waiting");
  return waiting.map(({ id }) => ({ type: "setStanding", ship: id, standing: "fighting" }));
}
