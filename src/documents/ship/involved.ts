import { stationOf, type Command } from "../../rules/ship/commands.ts";
import { documentAt } from "../foundry/untyped.ts";
import { Refused } from "../refusals.ts";
import { requireSquareGrid } from "./grid.ts";
import { shipRefAt, twinInFight, type ShipRef } from "./ship-refs.ts";

export const MOVES: readonly Command["type"][] = ["manoeuvre", "fly"];
export const NEED_ROOM: readonly Command["type"][] = [...MOVES, "layMine"];
const ON_THE_MAP: readonly Command["type"][] = [...NEED_ROOM, "place", "lineUp", "fire", "scan", "jam"];

export function shipAt(id: string): ShipRef {
  const shipRef = shipRefAt(id);
  if (!shipRef) throw new Refused({ code: "noShip" });
  return shipRef;
}

function targetAt(id: string, shooter: ShipRef): ShipRef {
  const target = shipRefAt(id);
  if (!target && documentAt(id)) throw new Refused("notAShip");
  if (!target?.token || target.token.parent !== shooter.token?.parent) throw new Refused({ code: "noTarget" });
  // Two tokens of one linked actor are one ship.
  if (target.actor === shooter.actor) throw new Refused({ code: "selfTarget" });
  return target;
}

/** The ships that a command involves, its own first. */
export function shipRefsOf(command: Command): ShipRef[] {
  const shipRef = shipAt(command.ship);
  if (command.type === "rollInitiative") return [{ ...shipRef, combat: command.fight }];
  // Through a token that is not fighting, the ship would change speed and make repairs for free.
  const twin = (stationOf(command) ?? command.type === "dock") && twinInFight(shipRef);
  if (twin) throw new Refused("fightsElsewhere", { scene: twin.parent?.name ?? twin.name });
  if (ON_THE_MAP.includes(command.type)) {
    if (!shipRef.token?.parent) throw new Refused("notOnScene");
    requireSquareGrid(shipRef.token.parent);
  }
  return "target" in command ? [shipRef, targetAt(command.target, shipRef)] : [shipRef];
}
