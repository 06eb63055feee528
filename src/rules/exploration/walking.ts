import type { Deck, Wall } from "../boarding/deck.ts";
import { between, crossing, distance, middleOf, type Point } from "../boarding/geometry.ts";
import { firstWall, shortOf, stopsMoves } from "../boarding/walls.ts";
import { range } from "../core/numbers.ts";
import { record } from "../core/rule-set.ts";
import { boxAround } from "../decks/outline.ts";
import type { Area, Room } from "../decks/plan.ts";
import { roomNameOf } from "./events.ts";
import { figureIn, partyOf, type Expedition } from "./expedition.ts";
import { checkPeace, itsPlayer, refuse, refuseIf, type Rule } from "./refusals.ts";
import { lookAround, lookFrom, spotsIn } from "./sight.ts";

/** What a character keeps between themselves and the wall that stops them, in inches. */
const ELBOW_ROOM = 0.6;
/** They look around this often as they go. */
const STRIDE = 1;
const SHORTEST_STEP = 0.05;

interface Course {
  /** Each ends where the next starts. The last may be cut short. */
  readonly legs: readonly { readonly from: Point; readonly to: Point }[];
  readonly stoppedBy?: Wall;
}

/** How far a path can be followed. A shut door is no obstacle, since it opens. */
export function courseOf(deck: Deck, start: Point, path: readonly Point[]): Course {
  const legs = path.map((to, index) => ({ from: path[index - 1] ?? start, to }));
  for (const [index, { from, to }] of legs.entries()) {
    const impact = firstWall(deck, from, to, stopsMoves);
    if (!impact) continue;
    const last = { from, to: shortOf(from, to, impact.share, impact.wall, ELBOW_ROOM) };
    return { legs: [...legs.slice(0, index), last], stoppedBy: impact.wall };
  }
  return { legs };
}

export const walk: Rule<"walk"> = {
  givenBy: itsPlayer,
  check(state, { token, path }) {
    const figure = figureIn(state, token);
    if (!figure?.character) return refuse("notInParty");
    const { legs, stoppedBy } = courseOf(state.deck, figure.at, path);
    const isStuck = stoppedBy && legs.every(({ from, to }) => distance(from, to) < SHORTEST_STEP);
    return [...checkPeace(state), ...refuseIf(isStuck, stoppedBy?.door === "locked" ? "locked" : "wall")];
  },
  resolve(log, { token, path }) {
    const start = figureIn(log.state, token)?.at;
    const { legs } = start ? courseOf(log.state.deck, start, path) : { legs: [] };
    for (const { from, to } of legs) {
      const doors = log.state.deck.walls.filter(
        (wall) => wall.door === "shut" && crossing(from, to, wall) !== undefined,
      );
      for (const { id } of doors) record(log, { type: "doorOpened", wall: id });
      record(log, { type: "moved", token, to });
    }
    const eyes = legs.flatMap(({ from, to }) => {
      const strides = Math.ceil(distance(from, to) / STRIDE) || 1;
      return range(1, strides).map((stride) => between(from, to, stride / strides));
    });
    lookFrom(log, eyes, token);
    // The others may see through a door that has opened.
    lookAround(log);
  },
};

/** Gives each of some figures a spot of its own in some areas, the nearest to where it wants to be. */
export function spotsFor(areas: readonly Area[], wishes: readonly Point[]): Point[] {
  const free = new Set(areas.flatMap(spotsIn));
  return wishes.map((wish) => {
    const [spot = wish] = [...free].sort((one, other) => distance(one, wish) - distance(other, wish));
    free.delete(spot);
    return spot;
  });
}

export function entranceOf({ deck: { plan } }: Pick<Expedition, "deck">): Room | undefined {
  return plan?.rooms.find(({ purpose }) => purpose === "airlock") ?? plan?.rooms[0];
}

export function spotsAtEntrance(entrance: Area, count: number): Point[] {
  const middle = middleOf(boxAround(entrance.outline));
  return spotsFor(
    [entrance],
    range(1, count).map(() => middle),
  );
}

export const gather: Rule<"gather"> = {
  givenBy: "gm",
  check: (state) => [
    ...checkPeace(state),
    ...refuseIf(!entranceOf(state), "noRoom"),
    ...refuseIf(partyOf(state).length === 0, "noParty"),
  ],
  resolve(log) {
    const [entrance, party] = [entranceOf(log.state), partyOf(log.state)];
    if (!entrance) return;
    const spots = spotsAtEntrance(entrance, party.length);
    record(log, { type: "gathered", room: roomNameOf(entrance) });
    party.forEach(({ id, at }, index) => record(log, { type: "moved", token: id, to: spots[index] ?? at }));
    lookAround(log);
  },
};
