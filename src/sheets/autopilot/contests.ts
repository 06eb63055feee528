import { battlesUnderWay } from "../../documents/autopilot/commander.ts";
import { fleetsOn } from "../../documents/autopilot/missions.ts";
import { castOf } from "../../documents/autopilot/ship-recording.ts";
import { orderOf, sideOf, SIDES } from "../../documents/autopilot/standing-orders.ts";
import { readTheatre } from "../../documents/mass/reading.ts";
import { Refused } from "../../documents/refusals.ts";
import { berthOfToken } from "../../documents/ship/berths.ts";
import { actorAt } from "../../documents/sight.ts";
import { text } from "../../documents/text.ts";
import { massContest } from "../../rules/autopilot/mass-contest.ts";
import { recordingOf } from "../../rules/autopilot/replay-tracks.ts";
import type { Heading } from "../../rules/autopilot/replay.ts";
import { shipContest, shipFight, type PlayedTurn } from "../../rules/autopilot/ship-contest.ts";
import type { Contest } from "../../rules/autopilot/simulation.ts";
import type { Dice } from "../../rules/core/dice.ts";
import { isWreck } from "../../rules/ship/performance.ts";

/** A fight of the table's, copied as it stands so that it can be simulated while play goes on. */
export interface TableContest extends Contest {
  readonly name: string;
  /** The players' side. */
  readonly ours: string;
  readonly labelOf: (side: string) => string;
  /** Plays it once for the replay window. */
  readonly record?: (dice: Dice) => Generator<unknown, Heading>;
}

function sceneContest(): TableContest | undefined {
  if (!canvas.scene?.tokens.some((token) => !!berthOfToken(token))) return undefined;
  const { berths, battle } = fleetsOn(canvas.scene);
  const entries = berths.flatMap((berth) => {
    const [side, ship] = [sideOf(berth), battle.ships[berth.id]];
    return side && ship && !isWreck(ship) ? { ship: berth.id, side, order: orderOf(berth) } : [];
  });
  const contest = shipContest(battle, entries);
  if (contest.sides.length < 2) return undefined;
  const heading = { name: canvas.scene.name, cast: castOf(berths) };
  return {
    ...contest,
    sides: SIDES,
    name: heading.name,
    ours: "friendly",
    labelOf: (side) => text(`autopilot.side.${side}`),
    *record(dice) {
      const turns: PlayedTurn[] = [];
      for (const turn of shipFight(battle, entries, dice)) yield turns.push(turn);
      return recordingOf(heading, battle, turns);
    },
  };
}

/** The players' side is the one where they run or own a unit, or else blue, where friendly tokens are mustered. */
function battleContest(item: Item.Implementation): TableContest | undefined {
  const theatre = readTheatre(item);
  const contest = massContest(theatre);
  const ours = theatre.battle.forces.find(({ id, player }) => player || actorAt(id)?.hasPlayerOwner)?.side ?? "blue";
  if (contest.sides.length < 2) return undefined;
  return { ...contest, name: item.name, ours, labelOf: (side) => text(`mass.side.${side}`) };
}

/** A mass battle that is being fought on this scene, or else the scene's ships, or else any mass battle under way. */
export function contestInHand(): TableContest {
  const battles = battlesUnderWay().reverse();
  const isHere = (item: Item.Implementation) =>
    readTheatre(item).battle.forces.some(({ id }) => canvas.scene?.tokens.some(({ uuid }) => uuid === id));
  const firstOf = (items: readonly Item.Implementation[]) => items.flatMap((item) => battleContest(item) ?? [])[0];
  const contest = firstOf(battles.filter(isHere)) ?? sceneContest() ?? firstOf(battles);
  if (!contest) throw new Refused({ code: "oneSide" });
  return contest;
}
