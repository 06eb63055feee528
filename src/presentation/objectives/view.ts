import { isFighting, type Battle, type Ship } from "../../rules/ship/battle.ts";
import { objectivesSchema, type Objectives, type Reinforcement } from "../../rules/ship/battlefield.ts";
import { standingOf } from "../../rules/ship/standing.ts";
import { sayUnder } from "../core/text.ts";
import { knows, type Viewer } from "../core/viewer.ts";

/** A map's ships, all of them, with its objectives and their score. */
export interface ObjectivesView {
  readonly battle: Battle;
  readonly viewer: Viewer;
  readonly nameOf: (ship: string) => string;
}

export const say = sayUnder("objectives");

export const NO_OBJECTIVES: Objectives = objectivesSchema.parse({});

/** The side of the players' ships. */
const PLAYERS = "friendly";

/** Whether a reinforcement has yet to come in, even if the fight has not begun. */
export function isToCome({ battle }: ObjectivesView, ship: Ship): boolean {
  if (isFighting(battle, ship)) return ship.turn.standing === "waiting";
  return !!battle.objectives?.reinforcements.some(({ ships }) => ships.includes(ship.id));
}

/** Whether the viewer may be told of a ship. One that has left the map was seen to go. */
export function isKnown(view: ObjectivesView, ship: Ship): boolean {
  const { battle, viewer } = view;
  if (knows(viewer, ship.id)) return true;
  const standing = standingOf(battle, ship);
  return standing === "withdrawn" || standing === "escaped" || (viewer.sees(ship.id) && !isToCome(view, ship));
}

export function shipsNamed({ battle }: ObjectivesView, ids: readonly string[]): Ship[] {
  return Object.values(battle.ships).filter(({ id }) => ids.includes(id));
}

/** The reinforcements that are still to come, and that the viewer may know of: the players know only their own. */
export function wavesToCome(view: ObjectivesView): (Reinforcement & { readonly side: string })[] {
  return (view.battle.objectives?.reinforcements ?? []).flatMap((wave) => {
    const coming = shipsNamed(view, wave.ships).filter((ship) => isToCome(view, ship));
    const [first] = coming.filter(({ side }) => view.viewer.isGm || side === PLAYERS);
    return first ? { ...wave, side: first.side } : [];
  });
}
