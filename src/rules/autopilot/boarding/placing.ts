import { assassinationTargetIn, onDeck, type Battle, type Squad } from "../../boarding/battle.ts";
import type { Command } from "../../boarding/commands.ts";
import { zonesOf } from "../../boarding/deployment.ts";
import { contains, distance, inset, nearestIn, type Box, type Point } from "../../boarding/geometry.ts";
import { SHORTEST_MOVE } from "../../boarding/movement.ts";
import { isDangerous } from "../../boarding/terrain.ts";
import type { Side } from "../../boarding/vocabulary.ts";
import { least } from "../../core/numbers.ts";
import { approachOf, floorOfSquad, NO_WAY, prizeFor } from "./errands.ts";
import { cellsIn, pointOf } from "./floor.ts";
import { fieldTo, inchesAt } from "./ways.ts";

const SPACING = 3;
/** The inches that standing in cover is worth. */
const COVER = 1.5;

/** The scout keeps its corner, which the text would have far from the objective. */
function zonesFor(battle: Battle, squad: Squad): Box[] {
  const zones = zonesOf(battle, squad);
  if (squad.side === "defender" || battle.mission.type !== "infiltration") return zones;
  const own = least(zones, (zone) => distance(nearestIn(zone, squad.at), squad.at));
  return own ? [own] : [];
}

/** As near the objective as its zone allows. The target of an assassination is farthest from the enemy, and its guards nearest. */
function spotFor(battle: Battle, squad: Squad, taken: readonly Point[]): Point | undefined {
  const zones = zonesFor(battle, squad).map((zone) => inset(zone, 1));
  if (zones.length === 0) return undefined;
  const floor = floorOfSquad(battle, squad);
  const isTarget = assassinationTargetIn(battle)?.id === squad.id;
  const facesEnemy = squad.side === "defender" && battle.mission.objective === "assassination";
  const approach = approachOf(battle);
  // The prize is reckoned from one place for all, so that deploying twice changes nothing.
  const field = fieldTo(floor, facesEnemy ? approach : prizeFor(battle, { ...squad, at: approach }));
  const covers = battle.deck.marks.filter(({ kind }) => kind === "cover");
  const spots = zones
    .flatMap((zone) => cellsIn(floor, zone))
    .flatMap((cell) => {
      const [at, inches] = [pointOf(floor, cell), Math.min(NO_WAY, inchesAt(field, cell))];
      if ((inches === NO_WAY && !isTarget) || isDangerous(battle.deck, at)) return [];
      if (taken.some((other) => distance(other, at) < SPACING)) return [];
      return [{ at, cost: (isTarget ? -inches : inches) - (covers.some((mark) => contains(mark, at)) ? COVER : 0) }];
    });
  return least(spots, ({ cost }) => cost)?.at;
}

/** The moves that deploy a side. */
export function placingsOf(battle: Battle, side: Side): Command[] {
  const taken: Point[] = [];
  return onDeck(battle, side).flatMap((squad) => {
    const spot = spotFor(battle, squad, taken) ?? squad.at;
    taken.push(spot);
    return distance(spot, squad.at) > SHORTEST_MOVE ? [{ type: "move", squad: squad.id, path: [spot] }] : [];
  });
}
