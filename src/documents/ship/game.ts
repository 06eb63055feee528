import type { Subject } from "../../presentation/core/cards.ts";
import { isHiddenIn, isHiddenOnCard } from "../../presentation/ship/secrecy.ts";
import { requireShip, shipIn, type Battle, type Fight } from "../../rules/ship/battle.ts";
import type { Command } from "../../rules/ship/commands.ts";
import type { Event } from "../../rules/ship/events.ts";
import { shipRules } from "../../rules/ship/rules.ts";
import { comingShips } from "../../rules/ship/turn-order.ts";
import type { Game, Reading } from "../referee/games.ts";
import { Refused } from "../refusals.ts";
import { storedAt } from "../stored.ts";
import { MOVES, NEED_ROOM, shipAt, shipRefsOf } from "./involved.ts";
import { hasObjectives, objectivesOf } from "./objectives.ts";
import {
  fightOf,
  idOfRow,
  labelsOf,
  readableShip,
  readBattle,
  recordsOfShip,
  shipRefsIn,
  withWholeFight,
} from "./reading.ts";
import { combatantOf, combatOf, nameOf, shipRefAt, type ShipRef } from "./ship-refs.ts";

function subjectOf(shipRef: ShipRef, before: Battle, after = before): Subject {
  const hidden = isHiddenOnCard(before, after, shipRef.id, !!(shipRef.token?.hidden || combatantOf(shipRef)?.hidden));
  return { id: shipRef.id, name: nameOf(shipRef), hidden, labels: labelsOf(requireShip(before, shipRef.id)) };
}

function mayChangeIn(command: Command): string[] {
  const [own, target] = shipRefsOf(command);
  // Lining up only looks at its target.
  const ships = [own, command.type === "lineUp" ? undefined : target].flatMap((shipRef) => shipRef?.actor.uuid ?? []);
  const scene = own?.token?.parent;
  const usesMines = command.type === "layMine" || (MOVES.includes(command.type) && !!scene && hasMines(scene));
  const officer = "boost" in command && command.boost ? command.by : undefined;
  return [...ships, ...(scene && usesMines ? [scene.uuid] : []), ...(officer ? [officer] : [])];
}

function hasMines(scene: Scene.Implementation): boolean {
  const mines = storedAt(scene, "flags.deimos.mines");
  return Array.isArray(mines) && mines.length > 0;
}

/** A ship's records, with whether it is on the map. Foundry hides the row of a hidden token, so an arrival shows both. */
function recordsOnMap(shipRef: ShipRef, before: Battle, battle: Battle): Record<string, object> {
  const records = recordsOfShip(shipRef, requireShip(battle, shipRef.id));
  const { token } = shipRef;
  if (!token) return records;
  const [row, hidden] = [combatantOf(shipRef), isHiddenIn(battle, shipRef.id)];
  const isRowHidden = !!row?.hidden && (hidden || !isHiddenIn(before, shipRef.id));
  return {
    ...records,
    [token.uuid]: { ...records[token.uuid], hidden },
    ...(row && { [row.uuid]: { ...records[row.uuid], hidden: isRowHidden } }),
  };
}

/** Only a GM can follow objectives. While none does, or a ship cannot be read, they wait and the fight goes on. */
function widened(battle: Battle, shipRefs: readonly ShipRef[]): { state: Battle; others: ShipRef[] } {
  const scene = shipRefs[0]?.token?.parent;
  const combat = battle.fight && game.user.isGM && hasObjectives(scene) && game.combats.get(battle.fight.id);
  const whole = scene && combat && withWholeFight(battle, combat, scene);
  if (!whole || whole instanceof Refused) return { state: battle, others: [] };
  return { state: whole, others: shipRefsIn(combat, scene).filter(({ id }) => !shipIn(battle, id)) };
}

type ShipReading = Reading<Battle, Event>;

/** Some ships, with whatever is in their way if `withObstacles`, and with their whole fight if it has objectives. */
export function readingOf(involved: readonly ShipRef[], withObstacles: boolean): Omit<ShipReading, "mayChange"> {
  const shipRefs = [...new Map(involved.map((shipRef) => [shipRef.id, shipRef])).values()];
  const scene = shipRefs[0]?.token?.parent;
  // Reinforcements look for a free place, whatever the command that brings them in.
  const needsRoom = withObstacles || !!objectivesOf(scene)?.reinforcements.length;
  const { state, others } = widened(readBattle(shipRefs, needsRoom ? () => true : undefined), shipRefs);
  const concerned = (events: readonly Event[]) => others.filter(({ id }) => events.some(({ ship }) => ship === id));
  const recordsOf = (battle: Battle) => ({
    ...Object.fromEntries(
      [...shipRefs, ...others].flatMap((shipRef) => Object.entries(recordsOnMap(shipRef, state, battle))),
    ),
    ...(scene && { [scene.uuid]: { flags: { deimos: { mines: battle.space.mines ?? [], score: battle.score } } } }),
  });
  return {
    state,
    recordsOf,
    subjects: shipRefs.map((shipRef) => subjectOf(shipRef, state)),
    subjectsAfter: (next, events) =>
      [...shipRefs, ...concerned(events)].map((shipRef) => subjectOf(shipRef, state, next)),
  };
}

function comingShipRefs(fight: Fight, order: readonly string[]): ShipRef[] {
  const readableAt = (id: string) => readableShip(shipRefAt(id));
  return comingShips(fight, order, readableAt).flatMap((id) => shipRefAt(id) ?? []);
}

/** Passing the turn also involves the tracker, and the ship whose turn comes next. */
function readWithTracker(combat: Combat.Implementation, involved: readonly ShipRef[], withObstacles: boolean) {
  const order = combat.turns.map(idOfRow);
  const fight = { ...fightOf(combat, combat.turns), order };
  const reading = readingOf([...involved, ...comingShipRefs(fight, order)], withObstacles);
  const trackerIn = ({ fight: now }: Battle) => ({
    round: now?.round,
    turn: order.findIndex((id) => id === now?.acting),
  });
  return {
    ...reading,
    state: { ...reading.state, fight },
    recordsOf: (battle: Battle) => ({ ...reading.recordsOf(battle), [combat.uuid]: trackerIn(battle) }),
  };
}

function read(commands: readonly Command[]): ShipReading {
  const [involved, mayChange] = [commands.flatMap(shipRefsOf), commands.flatMap(mayChangeIn)];
  const withObstacles = commands.some(({ type }) => NEED_ROOM.includes(type));
  const passing = commands.find(({ type }) => type === "passTurn");
  const combat = passing && combatOf(shipAt(passing.ship));
  if (!combat) return { ...readingOf(involved, withObstacles), mayChange };
  // Only a GM can write both the tracker and the next ship.
  if (!game.user.isGM) throw new Refused("noReferee");
  return { ...readWithTracker(combat, involved, withObstacles), mayChange };
}

/** How the fight stands is everyone's news, whichever ship's command it follows. */
export function isSecret({ type, ship }: Event, isHidden: (subject: string) => boolean): boolean {
  return type !== "fightDecided" && type !== "roundScored" && isHidden(ship);
}

export const shipGame: Game<Battle, Command, Event> = {
  rules: shipRules,
  commandSchema: shipRules.schema,
  read,
  isSecret,
};
