import * as z from "zod";
import { eventsOf, settingOf, shipTrack, type Heading, type Step } from "../../rules/autopilot/replay.ts";
import { isSame } from "../../rules/core/changes.ts";
import { FORMAT } from "../../rules/core/fields.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import { battlefieldSchema } from "../../rules/ship/battlefield.ts";
import type { Event } from "../../rules/ship/events.ts";
import { equipmentSchema, shipSchema, weaponSchema } from "../../rules/ship/schema.ts";
import type { Card } from "../referee/cards.ts";
import { battlefieldOf } from "../ship/battlefield.ts";
import { isFightOver } from "../ship/fight-end.ts";
import { readingOf } from "../ship/game.ts";
import { facingAt, levelsAt, squareUnder } from "../ship/grid.ts";
import { objectivesOf } from "../ship/objectives.ts";
import { readShip, recordsOfShip } from "../ship/reading.ts";
import { shipRefAt, type ShipRef } from "../ship/ship-refs.ts";
import { castWith, type ChatCard, type ChatFight } from "./chat-fight.ts";
import { recordsBefore } from "./records-before.ts";
import { sideOfShip } from "./standing-orders.ts";

const tokenSchema = z.object({ x: z.number(), y: z.number(), elevation: z.number(), rotation: z.number() });

function placementIn({ token }: ShipRef, record: unknown): Partial<Ship["placement"]> {
  const place = tokenSchema.safeParse(record).data;
  if (!token?.parent || !place) return {};
  const altitude = Math.round(levelsAt(token.parent, place.elevation)) || 0;
  return { ...squareUnder(token.parent, token, place), altitude, facing: facingAt(place.rotation) };
}

export function shipBefore(shipRef: ShipRef, ship: Ship, cards: readonly Card[]): Ship {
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
const FIGHTING: readonly Event["type"][] = ["fightJoined", "turnStarted", "turnEnded", "acted", "fightDecided"];

export function castOf(shipRefs: readonly ShipRef[]): Heading["cast"] {
  const sides = new Map(shipRefs.map((shipRef) => [shipRef.id, sideOfShip(shipRef)]));
  return readingOf(shipRefs, false).subjects.map(({ id, name, labels }) => ({
    id,
    name,
    labels,
    side: sides.get(id) ?? "",
  }));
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

interface Followed {
  readonly scene: Scene.Implementation;
  readonly combat: string;
  readonly ships: Set<string>;
  /** The rolls of initiative that came before its ships joined. */
  readonly preamble: Set<ChatCard>;
  readonly cards: ChatCard[];
  /** How many of the cards it had at its last turn or action. */
  length: number;
}

/** A ship whose token is gone is in the cast alone. */
function recordFight({ scene, ships }: Followed, cards: readonly Card[], all: readonly Card[]) {
  const [first = 0, last = 0] = [cards[0], cards.at(-1)].map((end) => all.findIndex((card) => card === end));
  const shipRefs = [...ships].flatMap((id) => shipRefAt(id) ?? []);
  const shipsBefore = (place: number) =>
    shipRefs.map((shipRef) => shipBefore(shipRef, readShip(shipRef), all.slice(place)));
  const [start, end] = [shipsBefore(first), shipsBefore(last + 1)];
  const heading: Heading = {
    replay: "ship",
    format: FORMAT,
    name: scene.name,
    cast: castWith(cards, castOf(shipRefs)),
    ...settingBefore(scene, all.slice(first)),
  };
  return { ...heading, start, steps: stepsOf(start, cards, end), end };
}

/** Gives each card to the fight that its ships last joined. */
function followFights(all: readonly ChatCard[]): Followed[] {
  const fights: Followed[] = [];
  const fightOf = new Map<string, Followed>();
  const lastRollOf = new Map<string, ChatCard>();
  function join(ship: string, combat: string): void {
    const scene = game.scenes.find(({ uuid }) => ship.startsWith(`${uuid}.`));
    if (!scene) return;
    const known = fights.find((each) => each.scene === scene && each.combat === combat);
    const fight = known ?? {
      scene,
      combat,
      ships: new Set<string>(),
      preamble: new Set<ChatCard>(),
      cards: [],
      length: 0,
    };
    if (!known) fights.push(fight);
    const roll = lastRollOf.get(ship);
    if (roll) fight.preamble.add(roll);
    lastRollOf.delete(ship);
    fight.ships.add(ship);
    fightOf.set(ship, fight);
  }
  for (const card of all) {
    const events = eventsOf(shipTrack, card);
    for (const event of events) if (event.type === "fightJoined") join(event.ship, event.fight);
    for (const { type, ship } of events) if (type === "initiativeRolled") lastRollOf.set(ship, card);
    const fighters = events.filter(({ type }) => FIGHTING.includes(type)).map(({ ship }) => ship);
    for (const ship of fighters) lastRollOf.delete(ship);
    const [fight] = [...fighters, ...card.subjects.map(({ id }) => id)].flatMap((id) => fightOf.get(id) ?? []);
    fight?.cards.push(card);
    if (fight && fighters.some((id) => fightOf.has(id))) fight.length = fight.cards.length;
  }
  return fights;
}

export function shipFightsIn(all: readonly ChatCard[]): ChatFight[] {
  return followFights(all).map((fight) => {
    const [{ scene, combat }, cards] = [fight, fight.cards.slice(0, fight.length)];
    return {
      place: scene.uuid,
      name: scene.name,
      tracker: `Combat.${combat}`,
      isOver: isFightOver(scene, combat),
      cards: [...new Set([...fight.preamble, ...cards])]
        .filter((card) => card.game === "ship" || card.game === "autopilot")
        .sort((one, other) => one.number - other.number),
      record: () => recordFight(fight, cards, all),
    };
  });
}
