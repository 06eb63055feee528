import { eventsOf, massTrack, type Heading } from "../../rules/autopilot/replay.ts";
import { fieldOf, type CombinedBattle, type Event as MassEvent } from "../../rules/campaign/combined-battle.ts";
import { isRecord, isSame } from "../../rules/core/changes.ts";
import { FORMAT } from "../../rules/core/fields.ts";
import type { Battle } from "../../rules/mass/battle.ts";
import { battleSchema, massSchema } from "../../rules/mass/schema.ts";
import { battleItems, nameAt, readCombinedBattle, recordsOfCombinedBattle } from "../mass/reading.ts";
import type { Card } from "../referee/cards.ts";
import { shipRefAt } from "../ship/ship-refs.ts";
import { storedAt } from "../stored.ts";
import { actorAt } from "../viewer.ts";
import { castWith, type ChatCard, type ChatFight } from "./chat-fight.ts";
import { shipBefore } from "./recordings.ts";
import { recordsBefore } from "./records-before.ts";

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

function recordBattle(item: Item.Implementation, own: readonly Card[], all: readonly Card[]) {
  const named = castWith(own);

  // Going back from the present gives the field as each card found it.
  let combined = readCombinedBattle(
    item,
    named.map(({ id }) => id),
  );
  let end = fieldOf(combined);
  const found = new Map<Card, Battle>();
  for (const card of all.slice(all.findIndex((card) => card === own[0])).reverse()) {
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
  // A card need not name a unit to which nothing happened.
  const unnamed = Object.keys(end.units).filter((unit) => !named.some(({ id }) => id === unit));
  const cast = [...named, ...unnamed.map((id) => ({ id, name: nameAt(id), labels: [], side: "" }))];
  const heading: Heading = { replay: "mass", format: FORMAT, name: item.name, cast };
  return { ...heading, start, steps, end };
}

export function massBattlesIn(all: readonly ChatCard[]): ChatFight[] {
  return battleItems().map((item) => {
    const own = all.filter(({ changes }) => changes.some(({ document }) => document === item.uuid));
    return {
      place: item.uuid,
      name: item.name,
      isOver: storedAt(item, "system.phase") === "over",
      cards: own.filter((card) => card.game === "mass"),
      record: () => recordBattle(item, own, all),
    };
  });
}
