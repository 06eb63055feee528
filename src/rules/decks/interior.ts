import { lightPointsOf, lightRangeOf, type Deck, type Mark } from "../boarding/deck.ts";
import { diceFor, within } from "./chance.ts";
import { furnitureOf } from "./furniture.ts";
import { growthIn } from "./growth.ts";
import type { Hull } from "./hulls.ts";
import { lampsFor, markAt, missionMarks, patrolOf } from "./mission-marks.ts";
import { encloses } from "./outline.ts";
import type { Plan, Purpose } from "./plan.ts";
import { spacesIn, type WantedRoom } from "./rooms.ts";
import { boxIn, heartOf } from "./tiles.ts";
import { wallsRound } from "./walls.ts";

export type MadeDeck = Deck & { readonly plan: Plan };

const SPECIAL: Readonly<Partial<Record<Purpose, Mark["room"]>>> = {
  bridge: "control",
  reactor: "generators",
  lab: "lab",
  armoury: "armoury",
};

/** The most tiles in a room. Each attempt that fails makes rooms smaller, so that there are more. */
const LARGEST_ROOM = 18;
const SMALLEST_ROOM = 6;

/** Lays out the floor that no room or corridor of a deck covers yet. An attempt may give nothing. */
export function withInterior(
  deck: MadeDeck,
  hull: Hull,
  wanted: readonly WantedRoom[],
  seed: string,
  attempt: number,
): MadeDeck | undefined {
  const { plan } = deck;
  const dice = diceFor(seed, plan.size, plan.shifts, attempt);
  const counts = new Map<string, number>();
  const idOf = (kind: string): string => {
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const id = `${kind}${plan.shifts}-${counts.get(kind) ?? 0}`;
    return wanted.some((room) => room.id === id) ? idOf(kind) : id;
  };
  const under = (areas: Plan["corridors"]) =>
    hull.tiles.filter((tile) => areas.some(({ outline }) => encloses(outline, heartOf(tile))));
  const taken = new Set(under([...plan.rooms, ...plan.corridors]));
  const free = new Set(hull.tiles.filter((tile) => !taken.has(tile)));
  const most = Math.max(SMALLEST_ROOM, LARGEST_ROOM - (plan.size === "small" ? 6 : 0) - attempt);
  const standing = { walls: deck.walls, corridors: new Set(under(plan.corridors)) };
  const laid = spacesIn(dice, {
    hull,
    free,
    standing: standing.corridors,
    wanted,
    present: plan.rooms.map(({ purpose }) => purpose),
    most,
    longestTail: 2 + attempt,
    idOf,
  });
  const built = laid && wallsRound(dice, laid, standing, idOf);
  if (!built) return undefined;

  const { spaces, walls } = built;
  const corridors = spaces.filter(({ purpose }) => !purpose);
  const rooms = spaces.flatMap(({ purpose, name = "", ...space }) => (purpose ? [{ ...space, purpose, name }] : []));
  const pieces = spaces.flatMap((space) => furnitureOf(dice, space)).map((piece) => ({ ...piece, id: idOf("cover") }));
  const walled = { ...deck, walls: [...deck.walls, ...walls] };
  const round = patrolOf(walled, [...standing.corridors, ...corridors.flatMap(({ tiles }) => [...tiles])]);
  // A shift may leave no corridor to speak of.
  const patrol = round.length > 1 ? round : patrolOf(walled, hull.tiles);
  const marks = [
    ...deck.marks,
    ...rooms.map(({ id, tiles, purpose }) => ({
      ...markAt(id, "room", boxIn(tiles)),
      room: SPECIAL[purpose] ?? "plain",
    })),
    ...pieces.map(({ id, box }) => markAt(id, "cover", box)),
    ...patrol.map((point) => markAt(idOf("waypoint"), "waypoint", point)),
  ];
  const { min, max } = lightRangeOf(deck);
  const lamps = [
    ...deck.lamps,
    ...lampsFor(
      dice,
      spaces,
      within(dice, Math.max(15, min + 2), max - 2) - lightPointsOf(deck.lamps),
      wanted.map(({ id }) => id),
      idOf,
    ),
  ];
  return {
    ...walled,
    lamps,
    marks: [...marks, ...missionMarks(dice, spaces, marks, idOf)],
    plan: {
      ...plan,
      rooms: [...plan.rooms, ...rooms.map(({ id, outline, purpose, name }) => ({ id, outline, purpose, name }))],
      corridors: [...plan.corridors, ...corridors.map(({ id, outline }) => ({ id, outline }))],
      furniture: [...plan.furniture, ...pieces.map(({ id, kind, back }) => ({ id, kind, back }))],
      growth: [...plan.growth, ...growthIn(dice, spaces, plan.infestation)],
    },
  };
}
