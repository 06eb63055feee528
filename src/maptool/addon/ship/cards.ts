// Tells each user what they may know of what ships have done.
import { linesOf, type Button as CardButton, type Subject } from "../../../presentation/core/cards.ts";
import type { Viewer } from "../../../presentation/core/viewer.ts";
import { shipNarrator } from "../../../presentation/ship/narrator.ts";
import { isHiddenOnCard } from "../../../presentation/ship/secrecy.ts";
import { compartmentText } from "../../../presentation/ship/words.ts";
import type { Battle } from "../../../rules/ship/battle.ts";
import type { Event } from "../../../rules/ship/events.ts";
import { piecesOf } from "../../../rules/ship/performance.ts";
import { isScannedBy } from "../../../rules/ship/scans.ts";
import { hasLeft } from "../../../rules/ship/standing.ts";
import type { Action } from "../actions.ts";
import { tell } from "../html.ts";
import { written } from "../text.ts";
import { battleOrderSchema, ordering } from "./orders.ts";
import { fightOf, partName, readableShipAt, shipRefAt, type Ships } from "./ships.ts";

/** A viewer, with what the fight has shown them by now: the ships that have come, left or been scanned. */
export function inFight(ships: Ships, viewer: Viewer): Viewer {
  const shipAt = (id: string) => readableShipAt(ships, id);
  return {
    ...viewer,
    sees: (id) => (ships.shipRefs.has(id) ? viewer.isGm || !ships.hidden.has(id) : viewer.sees(id)),
    sawLeave: (id) => hasLeft(shipAt(id)?.turn.standing),
    hasScanned(id) {
      const ship = shipAt(id);
      return !!ship && isScannedBy({ fight: fightOf(ships) }, "friendly", ship);
    },
  };
}

function subjectOf(ships: Ships, id: string, hidden: boolean): Subject {
  const shipRef = shipRefAt(ships, id);
  const { ship, token } = shipRef;
  const labels = [
    ...[...piecesOf(ship), ...ship.officers].map((part) => ({ id: part.id, name: partName(ships, shipRef, part.id) })),
    ...ship.compartments.map((part) => ({ id: part.id, name: written(compartmentText(ship, part.id)) })),
  ];
  return { id, name: token.name, hidden, labels };
}

/** A ship's card offers the GM other faults, and the wounds of those aboard. */
function actionOf(button: CardButton, card: string): Action | undefined {
  if (!("commands" in button)) return undefined;
  const { game, commands, group } = button;
  const once = `${card} ${group}`;
  const { data } = battleOrderSchema.safeParse(
    game === "ship" ? { type: "give", commands, once } : { ...commands[0], once },
  );
  return data && ordering(data);
}

export function tellEvents(ships: Ships, events: readonly Event[], before: Battle, after: Battle): void {
  const subjects = Object.keys(after.ships).map((id) => subjectOf(ships, id, isHiddenOnCard(before, after, id)));
  const narrator = shipNarrator((id) => shipRefAt(ships, id).ship.squadron);
  const card = Math.random().toString(36).slice(2);
  tell(
    ships.map,
    (viewer) => linesOf({ events, subjects }, inFight(ships, viewer), narrator),
    (button) => actionOf(button, card),
  );
}
