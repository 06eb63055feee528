import { isFighting } from "../../rules/ship/battle.ts";
import { faultCount } from "../../rules/ship/markers.ts";
import { isWreck } from "../../rules/ship/performance.ts";
import { standingOf, takesTurns } from "../../rules/ship/standing.ts";
import { checkTurn, stationsOf, type Manning } from "../../rules/ship/stations.ts";
import type { Station } from "../../rules/ship/vocabulary.ts";
import { reasonOf, say, type Text } from "../core/text.ts";
import { isInsider } from "../core/viewer.ts";
import { commandView } from "./command.ts";
import { engineeringView } from "./engineering.ts";
import { gunsView } from "./guns.ts";
import { pilotView } from "./pilot.ts";
import { scannedView } from "./scanned.ts";
import { poolsView } from "./sheet.ts";
import { situationView } from "./situation.ts";
import { actionsAt, boostsAt, endTurnChoice, manningOf, speedNotice, type ShipView } from "./stations.ts";

/** A station as its holder is shown it, or undefined if the viewer does not hold it. */
function stationView<Own>(view: ShipView, station: Station, ownView: (view: ShipView, manning: Manning) => Own) {
  const { viewer, ship, boosted } = view;
  const isManned = !isWreck(ship) && stationsOf(ship).includes(station);
  const manning = isManned ? manningOf(viewer, ship, station, boosted) : undefined;
  return (
    manning && {
      title: say(`stationName.${station}`),
      actions: actionsAt(ship, station),
      boosts: boostsAt(view, station),
      fixesSpeed: station === "helm" ? undefined : speedNotice(view),
      ...ownView(view, manning),
    }
  );
}

function statusOf({ viewer, battle, ship, nameOf }: ShipView): { status: Text; isActing: boolean } {
  const [refusal] = isWreck(ship) ? [{ code: "wreck" }] : checkTurn(battle, ship);
  const { fight } = battle;
  if (!refusal && fight) return { status: say("helm.yourTurn", { round: fight.round }), isActing: true };
  const standing = standingOf(battle, ship);
  if (refusal && !takesTurns(standing)) {
    return { status: say(`standing.${standing}`), isActing: false };
  }
  if (refusal?.code === "notYourTurn" && fight?.acting && viewer.sees(fight.acting)) {
    return { status: say("helm.othersTurn", { round: fight.round, name: nameOf(fight.acting) }), isActing: false };
  }
  return { status: reasonOf(refusal ?? { code: "noFight" }), isActing: false };
}

/** The stations that a viewer holds aboard a ship, and no others. Each has a tab, in the order of `stations`. */
export function helmView(view: ShipView) {
  const { viewer, battle, ship } = view;
  const stations = {
    pilot: stationView(view, "helm", pilotView),
    guns: stationView(view, "gun", gunsView),
    engineering: ship.squadron ? undefined : stationView(view, "engineering", engineeringView),
    command: stationView(view, "command", commandView),
  };
  const held = Object.entries(stations).flatMap(([id, station]) => (station ? [{ id, ...station }] : []));
  const ownJob = viewer.isGm ? undefined : held.find(({ boosts }) => boosts.length > 0);
  const faults = faultCount(ship);
  const alarm = faults > 0 ? { count: faults, label: say("helm.faults", { count: faults }) } : undefined;
  return {
    ...statusOf(view),
    ...stations,
    situation: situationView(view),
    scanned: scannedView(view),
    pools: isInsider(viewer, ship.id) ? poolsView(ship).filter(({ pool }) => pool !== "crew") : [],
    tabs: held.map(({ id, title, actions }) => ({ id, title, actions, alarm: id === "engineering" && alarm })),
    /** A player starts where a character of theirs sits, even if they own the whole ship. */
    firstTab: (ownJob ?? held[0])?.id,
    noStation: held.length > 0 || isWreck(ship) ? undefined : say("helm.noStation"),
    endTurn: endTurnChoice(view),
    /** Whether End turn will be theirs to press, so that its place is kept. */
    takesTurns: held.length > 0 && isFighting(battle, ship),
  };
}
