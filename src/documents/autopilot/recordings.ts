import * as z from "zod";
import type { Subject } from "../../presentation/core/cards.ts";
import { massTrack, settingOf, shipTrack, type Heading, type Step, type Track } from "../../rules/autopilot/replay.ts";
import { fieldOf, type CombinedBattle, type Event as MassEvent } from "../../rules/campaign/combined-battle.ts";
import { isRecord, isSame } from "../../rules/core/changes.ts";
import { FORMAT } from "../../rules/core/fields.ts";
import type { Battle } from "../../rules/mass/battle.ts";
import { battleSchema, massSchema } from "../../rules/mass/schema.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import { battlefieldSchema } from "../../rules/ship/battlefield.ts";
import type { Event } from "../../rules/ship/events.ts";
import { equipmentSchema, shipSchema, weaponSchema } from "../../rules/ship/schema.ts";
import { battleItems, readCombinedBattle, recordsOfCombinedBattle } from "../mass/reading.ts";
import { cardOf, UNDO, type Card } from "../referee/cards.ts";
import { cardsInOrder } from "../referee/foundry.ts";
import { Refused } from "../refusals.ts";
import { battlefieldOf } from "../ship/battlefield.ts";
import { readingOf } from "../ship/game.ts";
import { facingAt, levelsAt, squareUnder } from "../ship/grid.ts";
import { objectivesOf } from "../ship/objectives.ts";
import { readShip, recordsOfShip } from "../ship/reading.ts";
import { shipRefAt, type ShipRef } from "../ship/ship-refs.ts";
import { actorAt } from "../viewer.ts";
import { latestMission } from "./mission-recording.ts";
import { recordsBefore } from "./records-before.ts";
import { sideOfShip } from "./standing-orders.ts";

// The cards already hold a battle's events and what each changed, so nothing more is stored while it is played.

const tokenSchema = z.object({ x: z.number(), y: z.number(), elevation: z.number(), rotation: z.number() });

function placementIn({ token }: ShipRef, record: unknown): Partial<Ship["placement"]> {
  const place = tokenSchema.safeParse(record).data;
  if (!token?.parent || !place) return {};
  const altitude = Math.round(levelsAt(token.parent, place.elevation)) || 0;
  return { ...squareUnder(token.parent, token, place), altitude, facing: facingAt(place.rotation) };
}

function shipBefore(shipRef: ShipRef, ship: Ship, cards: readonly Card[]): Ship {
  const { at, systemAt } = recordsBefore(recordsOfShip(shipRef, ship), cards);
  const pieceAt = (id: string) => systemAt(shipRef.actor.items.get(id)?.uuid);
  return {
    ...ship,
    ...shipSchema.parse(systemAt(shipRef.actor.uuid)),
    placement: { ...ship.placement, ...placementIn(shipRef, at(shipRef.id)) },
    weapons: ship.weapons.map(({ id }) => ({ ...weaponSchema.parse(pieceAt(id)), id })),
    equipment: ship.equipment.map(({ id }) => ({ ...equipmentSchema.parse(pieceAt(id)), id })),
  };
}

/** The events that only a fight has. What follows the last of them, such as time in dock, is no part of it. */
const FIGHTING: readonly Event["type"][] = ["turnStarted", "turnEnded", "acted"];

function eventsOf<State, Told extends object>(track: Track<State, Told>, { events }: Card): Told[] {
  return events.flatMap((event) => track.eventSchema.safeParse(event).data ?? []);
}

function castMember({ id, name, labels }: Subject, side = "") {
  return { id, name, labels, side };
}

export function castOf(shipRefs: readonly ShipRef[]): Heading["cast"] {
  const sides = new Map(shipRefs.map((shipRef) => [shipRef.id, sideOfShip(shipRef)]));
  return readingOf(shipRefs, false).subjects.map((subject) => castMember(subject, sides.get(subject.id)));
}

function amendment(followed: readonly Ship[], found: readonly Ship[]) {
  const amended = found.filter((ship, index) => !isSame(ship, followed[index]));
  return amended.length > 0 ? { amended } : {};
}

/** Follows the ships through the cards. A ship that differs from what the events made of it was edited by hand. */
function stepsOf(start: readonly Ship[], cards: readonly Card[], end: readonly Ship[]): Step<readonly Ship[], Event>[] {
  let ships = start;
  const steps = cards.map((card) => {
    const found = ships.map((ship) => {
      const shipRef = card.subjects.some(({ id }) => id === ship.id) ? shipRefAt(ship.id) : undefined;
      return shipRef ? shipBefore(shipRef, ship, [card]) : ship;
    });
    const step = { ...amendment(ships, found), events: eventsOf(shipTrack, card) };
    ships = shipTrack.advance(ships, step);
    return step;
  });
  return [...steps, { ...amendment(ships, end), events: [] }].filter((step) => step.amended ?? step.events.length > 0);
}

/** The terrain as it is now, with the mines as they lay before the cards. */
function settingBefore(scene: Scene.Implementation, cards: readonly Card[]) {
  const { at } = recordsBefore({ [scene.uuid]: { flags: { deimos: battlefieldOf(scene) } } }, cards);
  const stored = z.object({ flags: z.object({ deimos: battlefieldSchema }) }).safeParse(at(scene.uuid)).data;
  return settingOf(stored?.flags.deimos ?? battlefieldOf(scene), objectivesOf(scene));
}

/** A scene's latest ship fight, with the place of its last card. A ship whose token is gone is in the cast alone. */
function latestShipFight(scene: Scene.Implementation, all: readonly Card[]) {
  const eventsIn = (card: Card) => eventsOf(shipTrack, card);
  const joinsIn = (card: Card) =>
    eventsIn(card).flatMap((event) => (event.type === "fightJoined" && event.ship.startsWith(scene.uuid) ? event : []));
  const fight = all.flatMap(joinsIn).at(-1)?.fight;
  const first = all.findIndex((card) => joinsIn(card).some((join) => join.fight === fight));
  const ids = new Set(all.slice(first).flatMap((card) => joinsIn(card).map(({ ship }) => ship)));
  const shipRefs = [...ids].flatMap((id) => shipRefAt(id) ?? []);
  if (shipRefs.length === 0) return undefined;

  const isFighting = (card: Card) => eventsIn(card).some(({ type, ship }) => FIGHTING.includes(type) && ids.has(ship));
  const last = Math.max(first, all.findLastIndex(isFighting));
  const cards = all.slice(first, last + 1).filter(({ subjects }) => subjects.some(({ id }) => ids.has(id)));
  const shipsBefore = (place: number) =>
    shipRefs.map((shipRef) => shipBefore(shipRef, readShip(shipRef), all.slice(place)));
  const [start, end] = [shipsBefore(first), shipsBefore(last + 1)];
  const named = cards.flatMap(({ subjects }) => subjects.map((subject) => castMember(subject)));
  const cast = [...new Map([...named, ...castOf(shipRefs)].map((member) => [member.id, member])).values()];
  const heading: Heading = {
    replay: "ship",
    format: FORMAT,
    name: scene.name,
    cast,
    ...settingBefore(scene, all.slice(first)),
  };
  return { recording: { ...heading, start, steps: stepsOf(start, cards, end), end }, last };
}

function mapValues<Value>(entries: Readonly<Record<string, Value>>, change: (value: Value) => Value) {
  return Object.fromEntries(Object.entries(entries).map(([id, value]) => [id, change(value)]));
}

function combinedBefore(item: Item.Implementation, combined: CombinedBattle, card: Card): CombinedBattle {
  const { systemAt } = recordsBefore(recordsOfCombinedBattle(item, combined), [card]);
  const units = mapValues(combined.battle.units, (unit) => {
    const stored = systemAt(actorAt(unit.id)?.uuid);
    return { ...unit, ...massSchema.parse({ ...unit, ...(isRecord(stored) && stored) }) };
  });
  const ships = mapValues(combined.fleet.ships, (ship) => {
    const shipRef = shipRefAt(ship.id);
    return shipRef ? shipBefore(shipRef, ship, [card]) : ship;
  });
  const battle = { ...battleSchema.parse(systemAt(item.uuid)), units };
  return { ...combined, battle, fleet: { ...combined.fleet, ships } };
}

/** The mass battle that was last played, with the place of its last card. */
function latestMassBattle(all: readonly Card[]) {
  const isOf = (item: Item.Implementation) => (card: Card) =>
    card.changes.some(({ document }) => document === item.uuid);
  const lastOf = (item: Item.Implementation) => all.findLastIndex(isOf(item));
  const [item] = battleItems().sort((one, other) => lastOf(other) - lastOf(one));
  if (!item || lastOf(item) < 0) return undefined;
  const own = all.filter(isOf(item));
  const subjects = new Map(own.flatMap((card) => card.subjects).map((subject) => [subject.id, subject]));

  // Going back from the present gives the field as each card found it.
  let combined = readCombinedBattle(item, [...subjects.keys()]);
  let end = fieldOf(combined);
  const found = new Map<Card, Battle>();
  for (const card of all.slice(all.findIndex(isOf(item))).reverse()) {
    if (card === own.at(-1)) end = fieldOf(combined);
    combined = combinedBefore(item, combined, card);
    found.set(card, fieldOf(combined));
  }

  const start = fieldOf(combined);
  let field = start;
  const stepTo = (before: Battle, events: readonly MassEvent[]) => {
    const step = { ...(!isSame(before, field) && { amended: before }), events };
    field = massTrack.advance(field, step);
    return step;
  };
  const steps = own.map((card) => stepTo(found.get(card) ?? field, eventsOf(massTrack, card)));
  if (!isSame(field, end)) steps.push(stepTo(end, []));
  const cast = [...subjects.values()].map((subject) => castMember(subject));
  const heading: Heading = { replay: "mass", format: FORMAT, name: item.name, cast };
  return { recording: { ...heading, start, steps, end }, last: lastOf(item) };
}

/** The scene's latest ship fight or mission, or the latest mass battle, whichever was played last. */
export function latestRecording(): Heading {
  const cards = cardsInOrder()
    .flatMap((message) => cardOf(message) ?? [])
    .filter(({ status, game }) => status === "applied" && game !== UNDO);
  const fight = canvas.scene ? latestShipFight(canvas.scene, cards) : undefined;
  const mission = canvas.scene ? latestMission(canvas.scene, cards) : undefined;
  const found = [fight, mission, latestMassBattle(cards)].filter((each) => each !== undefined);
  const [latest] = found.sort((one, other) => other.last - one.last);
  if (!latest) throw new Refused({ code: "noRecordedFight" });
  return latest.recording;
}
