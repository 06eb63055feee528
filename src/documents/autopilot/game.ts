import { missionSchema, type Mission } from "../../rules/autopilot/orders.ts";
import { flyTurn } from "../../rules/autopilot/pilot.ts";
import type { Battle } from "../../rules/ship/battle.ts";
import type { Command } from "../../rules/ship/commands.ts";
import type { Event } from "../../rules/ship/events.ts";
import type { Game } from "../referee/games.ts";
import { Refused } from "../refusals.ts";
import { berthAt } from "../ship/berths.ts";
import { shipGame } from "../ship/game.ts";

/** Commands that involve the same documents as a mission may: the ship, what is in its way, its enemies and its ward. */
function reachOf({ ship, order, enemies }: Mission): Command[] {
  const ward = order.kind === "escort" && berthAt(order.target) ? [order.target] : [];
  return [
    { type: "fly", ship, to: {} },
    ...enemies.map((target): Command => ({ type: "lineUp", ship, target })),
    ...ward.map((other): Command => ({ type: "endTurn", ship: other })),
  ];
}

/** A whole turn is one command, so it makes one card and is undone at once. Its events are the ship game's own. */
export const autopilotGame: Game<Battle, Mission, Event> = {
  rules: { decide: flyTurn, apply: shipGame.rules.apply },
  commandSchema: missionSchema,
  authorise(_mission, sender) {
    if (!sender.isGM) throw new Refused("gmOnly");
  },
  read: (missions, card) => shipGame.read(missions.flatMap(reachOf), card),
  subjectOf: shipGame.subjectOf,
};
