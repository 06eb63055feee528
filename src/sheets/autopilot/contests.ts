import { fleetsOn } from "../../documents/autopilot/missions.ts";
import { castOf } from "../../documents/autopilot/recording.ts";
import { orderOf, sideOf, SIDES } from "../../documents/autopilot/standing-orders.ts";
import { Refused } from "../../documents/refusals.ts";
import { text } from "../../documents/text.ts";
import { recordingOf, type Recording } from "../../rules/autopilot/replay.ts";
import { shipContest, shipFight, type PlayedTurn } from "../../rules/autopilot/ship-contest.ts";
import type { Contest } from "../../rules/autopilot/simulation.ts";
import type { Dice } from "../../rules/core/dice.ts";
import { isWreck } from "../../rules/ship/performance.ts";

/** A fight of the table's, copied as it stands so that it can be simulated while play goes on. */
export interface TableContest extends Contest {
  readonly name: string;
  /** The players' side, if they have one. */
  readonly ours: string | undefined;
  readonly labelOf: (side: string) => string;
  /** Plays it once for the replay window. */
  readonly record?: (dice: Dice) => Generator<unknown, Recording>;
}

export function sceneContest(): TableContest {
  const { berths, battle } = fleetsOn(canvas.scene);
  const entries = berths.flatMap((berth) => {
    const [side, ship] = [sideOf(berth), battle.ships[berth.id]];
    return side && ship && !isWreck(ship) ? { ship: berth.id, side, order: orderOf(berth) } : [];
  });
  const contest = shipContest(battle, entries);
  if (contest.sides.length < 2) throw new Refused({ code: "oneSide" });
  const heading = { name: canvas.scene?.name ?? "", cast: castOf(berths) };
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
