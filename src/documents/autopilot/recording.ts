import * as z from "zod";
import type { RecordedStep, Recording } from "../../rules/autopilot/replay.ts";
import { isSame, type Change } from "../../rules/core/changes.ts";
import { FORMAT } from "../../rules/core/fields.ts";
import { applyToShip } from "../../rules/ship/apply.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import type { Event } from "../../rules/ship/events.ts";
import { equipmentSchema, shipSchema, weaponSchema } from "../../rules/ship/schema.ts";
import { cardOf, type Card } from "../referee/cards.ts";
import { Refused } from "../refusals.ts";
import { berthAt, type Berth } from "../ship/berths.ts";
import { shipGame } from "../ship/game.ts";
import { facingAt, levelsAt, mapSizeOf, squareUnder } from "../ship/grid.ts";
import { readShip, recordsOfShip } from "../ship/reading.ts";
import { sideOf } from "./standing-orders.ts";

// The cards already hold a fight's events and what each changed, so nothing else is stored while it is played.

const tokenSchema = z.object({ x: z.number(), y: z.number(), elevation: z.number(), rotation: z.number() });

/** The events that only a fight has. What follows the last of them, such as time in dock, is no part of it. */
const FIGHTING: readonly Event["type"][] = ["turnStarted", "turnEnded", "acted"];

type EventsOf = (card: Card) => Event[];

/** A ship with the values that some changes found, the earliest last. */
function rewound(berth: Berth, ship: Ship, changes: readonly Change[]): Ship {
  const { actor, token } = berth;
  const records = structuredClone(recordsOfShip(berth, ship));
  for (const { document, path, before } of changes) {
    const record = records[document];
    if (record) foundry.utils.setProperty(record, path, structuredClone(before));
  }
  const systemAt = (uuid = ""): unknown => foundry.utils.getProperty(records[uuid] ?? {}, "system");
  const pieceAt = (id: string) => systemAt(actor.items.get(id)?.uuid);
  const [scene, place] = [token?.parent, tokenSchema.safeParse(records[berth.id]).data];
  const moved = token &&
    scene &&
    place && {
      ...squareUnder(scene, token, place),
      altitude: Math.round(levelsAt(scene, place.elevation)) || 0,
      facing: facingAt(place.rotation),
    };
  return {
    ...ship,
    ...shipSchema.parse(systemAt(actor.uuid)),
    placement: { ...ship.placement, ...moved },
    weapons: ship.weapons.map(({ id }) => ({ ...weaponSchema.parse(pieceAt(id)), id })),
    equipment: ship.equipment.map(({ id }) => ({ ...equipmentSchema.parse(pieceAt(id)), id })),
  };
}

/** The ship as it was before some cards. */
function before(berth: Berth, cards: readonly Card[]): Ship {
  return rewound(berth, readShip(berth), cards.flatMap(({ changes }) => changes).reverse());
}

/** Follows the ships through the cards. Where a card found one otherwise than the events left it, it was amended. */
function stepsOf(berths: readonly Berth[], start: readonly Ship[], cards: readonly Card[], eventsOf: EventsOf) {
  const ships = new Map(start.map((ship) => [ship.id, ship]));
  const steps = cards.map((card): RecordedStep => {
    const events = eventsOf(card).filter(({ ship }) => ships.has(ship));
    const amended = berths.flatMap((berth) => {
      const ship = events.some((event) => event.ship === berth.id) ? ships.get(berth.id) : undefined;
      const found = ship && rewound(berth, ship, card.changes);
      return found && !isSame(found, ship) ? found : [];
    });
    for (const ship of amended) ships.set(ship.id, ship);
    for (const event of events) {
      const ship = ships.get(event.ship);
      if (ship) ships.set(ship.id, applyToShip(ship, event));
    }
    return { amended, events };
  });
  return { steps, ships };
}

export function castOf(berths: readonly Berth[]): Recording["cast"] {
  const mentions = berths.map(({ id }) => ({ type: "endTurn", ship: id }) as const);
  return shipGame.read(mentions, "").subjects.map(({ id, name, labels }) => {
    const berth = berths.find((each) => each.id === id);
    return { id, name, labels, side: (berth && sideOf(berth)) ?? "" };
  });
}

/** The scene's latest ship fight, and the names of the ships that it has to leave out, as their tokens are gone. */
export function recordLatestFight(scene: Scene.Implementation, eventsOf: EventsOf) {
  const all = game.messages.contents
    .toSorted((one, other) => (one.timestamp ?? 0) - (other.timestamp ?? 0))
    .flatMap((message) => cardOf(message) ?? [])
    .filter(({ status }) => status === "applied");
  const joinsIn = (card: Card) =>
    eventsOf(card).flatMap((event) => (event.type === "fightJoined" && event.ship.startsWith(scene.uuid) ? event : []));
  const fight = all.flatMap(joinsIn).at(-1)?.fight;
  const since = all.slice(all.findIndex((card) => joinsIn(card).some((join) => join.fight === fight)));
  const ids = new Set(since.flatMap(joinsIn).map(({ ship }) => ship));
  const berths = [...ids].flatMap((id) => berthAt(id) ?? []);
  if (fight === undefined || berths.length === 0) throw new Refused({ code: "noRecordedFight" });

  const isFighting = (card: Card) => eventsOf(card).some(({ type, ship }) => FIGHTING.includes(type) && ids.has(ship));
  const length = since.findLastIndex(isFighting) + 1;
  const start = berths.map((berth) => before(berth, since));
  const { steps, ships } = stepsOf(berths, start, since.slice(0, length), eventsOf);
  const end = berths.map((berth) => before(berth, since.slice(length)));
  const lastEdits = { amended: end.filter((ship) => !isSame(ship, ships.get(ship.id))), events: [] };

  const gone = since.flatMap(({ subjects }) => subjects).filter(({ id }) => ids.has(id) && !berthAt(id));
  const absent = [...new Map(gone.map(({ id, name, labels }) => [id, { id, name, labels, side: "" }])).values()];
  const recording: Recording = {
    replay: "ship",
    format: FORMAT,
    name: scene.name,
    space: mapSizeOf(scene),
    cast: [...castOf(berths), ...absent],
    start,
    steps: [...steps, lastEdits].filter(({ amended, events }) => amended.length + events.length > 0),
    end,
  };
  return { recording, absent: absent.map(({ name }) => name) };
}
