import type { Wall } from "../boarding/deck.ts";
import { between, distance, distanceTo, type Point, type Segment } from "../boarding/geometry.ts";
import type { Dice } from "../core/dice.ts";
import { least, tenths } from "../core/numbers.ts";
import type { Space } from "./rooms.ts";
import { bendOf, borderOf, isWhole, outlineOf, type Edge, type Tile, type Tiles } from "./tiles.ts";

/** A space with its border, and what stands on it. */
export interface Walled extends Space {
  readonly outline: readonly Point[];
  /** Its edges that have neither a door nor an open way. */
  readonly blind: readonly Edge[];
  readonly bevels: readonly Point[];
}

interface Contact {
  readonly one: Space;
  readonly other: Space;
  readonly edges: Edge[];
}

const middle = ({ a, b }: Segment) => between(a, b, 0.5);
const keyOf = ({ a, b }: Segment) => (a.x + b.x) * 1000 + a.y + b.y;
const isCorridor = (space: Space | undefined) => !!space && !space.purpose;
/** One room in this many has its corners walled off. */
const BEVELLED = 3;
const BEVEL = 0.4;

/** Where two spaces could have a door between them. */
function contactsOf(borders: ReadonlyMap<Space, readonly Edge[]>, owners: ReadonlyMap<Tile, Space>): Contact[] {
  const contacts = new Map<string, Contact>();
  for (const [one, border] of borders) {
    for (const edge of border) {
      const other = edge.beyond && owners.get(edge.beyond);
      if (!other || other.id < one.id || !isWhole(edge.tile) || !edge.beyond || !isWhole(edge.beyond)) continue;
      const key = `${one.id} ${other.id}`;
      if (!contacts.get(key)?.edges.push(edge)) contacts.set(key, { one, other, edges: [edge] });
    }
  }
  return [...contacts.values()];
}

/** Joins all spaces that touch, by a corridor where it can, then adds ways round.  */
function doorsFor(dice: Dice, contacts: readonly Contact[]): Edge[] {
  const leaders = new Map<Space, Space>();
  const leaderOf = (space: Space): Space => {
    const leader = leaders.get(space);
    return leader ? leaderOf(leader) : space;
  };
  const doors = new Map<Space, Edge[]>();
  const ranked = contacts.map((contact) => {
    const rooms = [contact.one, contact.other].filter((space) => !isCorridor(space));
    return { ...contact, rooms, rank: 100 * rooms.length + dice(90) - 10 * Math.min(3, contact.edges.length) };
  });
  for (const { one, other, edges, rooms } of ranked.sort((first, second) => first.rank - second.rank)) {
    const isApart = leaderOf(one) !== leaderOf(other);

    if (rooms.length > 0) {
      const known = rooms.flatMap((room) => doors.get(room) ?? []);
      const gap = (edge: Edge) => Math.min(9, ...known.map((door) => distance(middle(door), middle(edge))));
      const door = least(edges, (edge) => dice(3) - gap(edge));
      // Neither side should be shut in at its end, so those rooms take up to three doors.
      const lacks = (room: Space) =>
        (doors.get(room)?.length ?? 0) <
        (room.purpose === "airlock" || room.purpose === "bridge" ? 3 : dice(3) > 1 && room.tiles.size > 4 ? 2 : 1);
      if (!door || (!isApart && (gap(door) < 4 || !rooms.some(lacks)))) continue;
      for (const room of rooms) doors.set(room, [...(doors.get(room) ?? []), door]);
    }
    if (isApart) leaders.set(leaderOf(one), leaderOf(other));
  }
  return [...doors.values()].flat();
}

/** The cuts across a room's square corners, but for those by a door or on the hull. */
function bevelsOf(border: readonly Edge[], blind: readonly Edge[]): Map<Point, Segment> {
  const isPlain = (edge: Edge) => blind.includes(edge) && isWhole(edge.tile);
  return new Map(
    border.flatMap((edge, index): [Point, Segment][] => {
      const before = border.at(index - 1) ?? edge;
      if (before.tile !== edge.tile || !isPlain(before) || !isPlain(edge) || !(edge.beyond ?? before.beyond)) return [];
      const round = ({ x, y }: Point) => ({ x: tenths(x), y: tenths(y) });
      return [[edge.a, { a: round(between(before.b, before.a, BEVEL)), b: round(between(edge.a, edge.b, BEVEL)) }]];
    }),
  );
}

/**
 * Walls the spaces in, with doors. A wall never runs past the two spaces that it parts, so a room can keep its own when
 * its neighbours go. `standing` is what a shift has kept: a room built across the end of such a corridor has a door there.
 */
export function wallsRound(
  dice: Dice,
  spaces: readonly Space[],
  standing: { readonly walls: readonly Wall[]; readonly corridors: Tiles },
  idOf: (kind: string) => string,
): { spaces: Walled[]; walls: Wall[] } | undefined {
  const owners = new Map(spaces.flatMap((space) => [...space.tiles].map((tile) => [tile, space] as const)));
  const borders = new Map(spaces.map((space) => [space, borderOf(space.tiles) ?? []]));
  if ([...borders.values()].some(({ length }) => length === 0)) return undefined;
  const doors = new Set(doorsFor(dice, contactsOf(borders, owners)).map(keyOf));
  const walls: Wall[] = [];
  const build = ({ a, b }: Segment, door: Wall["door"]) =>
    walls.push({ id: idOf("wall"), a, b, door, stopsMoves: true, stopsSight: true, stopsLight: true });

  const walled = [...borders].map(([space, border]): Walled => {
    const blind: Edge[] = [];
    let run: { readonly from: Edge; readonly other: Space | undefined; to: Point } | undefined;
    const finish = () => {
      if (run) build({ a: run.from.a, b: run.to }, "none");
      run = undefined;
    };
    const start = border.findIndex((edge, index) => bendOf(border.at(index - 1) ?? edge, edge) !== 0);
    for (const edge of [...border.slice(start), ...border.slice(0, start)]) {
      const other = edge.beyond && owners.get(edge.beyond);
      const isOld = !!edge.beyond && !other;
      const old = isOld ? standing.walls.find((wall) => distanceTo(wall, middle(edge)) < 0.2) : undefined;
      const isGap = isOld && !old;
      const isOpen = isCorridor(space)
        ? isCorridor(other) || isGap
        : isGap && !(edge.beyond && standing.corridors.has(edge.beyond));
      const isDoor = doors.has(keyOf(edge)) || (isOld && old?.door !== "none");
      if (!isOpen && !isDoor) blind.push(edge);
      const isMine = !isOpen && !old && (!other || space.id < other.id);
      if (!isMine || isDoor || (run && (run.other !== other || bendOf(run.from, edge) !== 0))) finish();
      if (isMine && isDoor) build(edge, "shut");
      else if (isMine) run = { from: run?.from ?? edge, other, to: edge.b };
    }
    finish();
    const isBevelled =
      space.purpose && space.purpose !== "airlock" && (space.purpose === "reactor" || dice(BEVELLED) === 1);
    const bevels = isBevelled ? bevelsOf(border, blind) : new Map<Point, Segment>();
    for (const bevel of bevels.values()) build(bevel, "none");
    const outline = outlineOf(border).flatMap((corner) => {
      const bevel = bevels.get(corner);
      return bevel ? [bevel.a, bevel.b] : [corner];
    });
    return { ...space, outline, blind, bevels: [...bevels.keys()] };
  });
  return { spaces: walled, walls };
}
