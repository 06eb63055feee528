import { isHull, markSchema, type Deck, type Opening } from "../boarding/deck.ts";
import {
  between,
  contains,
  distance,
  edgesOf,
  middleOf,
  towards,
  type Box,
  type Point,
  type Segment,
} from "../boarding/geometry.ts";
import { pick } from "../core/dice.ts";
import { diceFor } from "../decks/chance.ts";
import { isStation } from "../decks/hulls.ts";
import { makeDeck } from "../decks/make.ts";
import { DECK_STYLES, type Purpose } from "../decks/plan.ts";
import type { Ship } from "../ship/battle.ts";
import { compartmentAt, hasEffect } from "../ship/compartments.ts";
import { energyPerTurn, serving } from "../ship/performance.ts";
import type { EffectKind } from "../ship/vocabulary.ts";

// Ship → Boarding: a ship as a made deck, with a room for each compartment.

const HOLE = 3;
const FIRE = 4;

const roomId = (compartment: string) => `room.${compartment}`.slice(0, 200);

/** What a compartment's id or name says of its use, in either language. */
const HINTS: readonly (readonly [RegExp, Purpose])[] = [
  [/airlock|dock|\bsas\b/i, "airlock"],
  [/\blab/i, "lab"],
  [/sick|\bmed|infirm/i, "medbay"],
  [/hold|cargo|hangar|\bbay|store|soute|cale/i, "cargo"],
  [/quarter|quartier|cabin|crew|habitat|[eé]quipage/i, "quarters"],
  [/gun|turret|batter|magazine|armo|armur|canon|tourelle/i, "armoury"],
  [/engine|drive|react|réact|moteur|machine|propuls/i, "engines"],
  [/mess|galley|r[eé]fectoire|cantine/i, "mess"],
  [/workshop|atelier/i, "workshop"],
  [/garden|hydro|green|serre|jardin/i, "hydroponics"],
  [/cryo/i, "cryo"],
  [/\bbrig\b|prison|\bcell/i, "brig"],
  [/comm|radio|sensor|capteur|bridge|passerelle|cockpit/i, "comms"],
];

/** The deck of a ship in good order. Its build is the seed, so it is the same every time, and for a sister ship. */
export function deckOfShip(ship: Ship): Deck {
  const { helm, gun, engineering } = ship.stations;
  const stations = new Map<string, Purpose>([
    [compartmentAt(ship, gun), "armoury"],
    [compartmentAt(ship, helm), "bridge"],
    [compartmentAt(ship, serving(ship, "energy")[0]?.compartment ?? engineering), "reactor"],
  ]);
  const rooms = ship.compartments.map(({ id, name }) => {
    const purpose = stations.get(id) ?? HINTS.find(([hint]) => hint.test(`${id} ${name}`))?.[1];
    return [roomId(id), { id: roomId(id), name, purpose }] as const;
  });
  const seed = diceFor(ship.kind, ship.speed, ...ship.compartments.map(({ id }) => id))(1_000_000);
  return makeDeck({
    seed,
    size: rooms.length <= 2 ? "small" : rooms.length <= 9 ? "medium" : "large",
    style: pick(
      diceFor(seed),
      DECK_STYLES.filter((style) => isStation(style) === (ship.kind === "structure")),
    ),
    rooms: [...new Map(rooms).values()],
  });
}

/** What a fight has done to a ship, by compartment. */
export interface Scars {
  readonly breaches: readonly string[];
  readonly fires: readonly string[];
  readonly shorts: readonly string[];
  /** With less than its full power a ship lights only its rooms. */
  readonly power: "full" | "low" | "none";
}

export function scarsOf(ship: Ship): Scars {
  const where = (kind: EffectKind) => ship.compartments.map(({ id }) => id).filter((id) => hasEffect(ship, kind, id));
  // What it has left counts, and so does what its generators could still give.
  const energy = Math.min(ship.energy.value, energyPerTurn(ship));
  const power = energy >= ship.energy.max ? "full" : energy > 0 ? "low" : "none";
  return { breaches: where("breach"), fires: where("fire"), shorts: where("short"), power };
}

/** In a room's outer wall, or overhead if it has none. */
function breachIn(deck: Deck, room: Box): Opening {
  const [north, east, south, west] = edgesOf(room);
  const sites = [north, south, east, west].flatMap((side) => {
    if (!side) return [];
    const middles = [0, -1, 1].map((step) => towards(side.a, side.b, distance(side.a, side.b) / 2 + (step * HOLE) / 2));
    return middles.map((middle) => ({ a: towards(middle, side.a, HOLE / 2), b: towards(middle, side.b, HOLE / 2) }));
  });
  const isOuter = ({ a, b }: Segment) =>
    isHull(deck, { a, b: between(a, b, 0.1) }) && isHull(deck, { a: between(a, b, 0.9), b });
  const overhead = between(middleOf(room), room, 0.4);
  const { a, b } = sites.find(isOuter) ?? { a: overhead, b: overhead };
  return { a, b, base: 120, dangerous: false, by: "attacker", found: true };
}

/** Puts a ship's scars on its deck. The GM may have redrawn it: a room that is gone takes none. */
export function scarred(deck: Deck, { breaches, fires, shorts, power }: Scars): Deck {
  const rooms = (ids: readonly string[]) => deck.marks.filter((mark) => ids.some((id) => roomId(id) === mark.id));
  const isLit = (lamp: Point) =>
    power !== "none" &&
    !rooms(shorts).some((room) => contains(room, lamp)) &&
    (power === "full" || deck.marks.some((mark) => mark.kind === "room" && contains(mark, lamp)));
  const blazes = rooms(fires).map((room, index) => ({ id: `fire${index}`, ...middleOf(room) }));
  const flames = blazes.map(({ id, x, y }) =>
    markSchema.parse({ id, kind: "dangerous", x: x - FIRE / 2, y: y - FIRE / 2, width: FIRE, height: FIRE }),
  );
  return {
    ...deck,
    lamps: [...deck.lamps.filter(isLit), ...blazes.map((blaze) => ({ ...blaze, grade: 3 }))],
    marks: [...deck.marks, ...flames],
    openings: [...deck.openings, ...rooms(breaches).map((room) => breachIn(deck, room))],
  };
}
