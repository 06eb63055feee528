import type { Deck } from "../boarding/deck.ts";
import { distance, type Point } from "../boarding/geometry.ts";
import { isClear } from "../boarding/walls.ts";
import { remembered } from "../core/memory.ts";
import { range } from "../core/numbers.ts";
import { record } from "../core/rule-set.ts";
import { boxAround, encloses, isNearSide } from "../decks/outline.ts";
import { areaAt, TILE, type Area } from "../decks/plan.ts";
import { roomNameOf } from "./events.ts";
import { areasOf, partyOf, roomIn, type Expedition } from "./expedition.ts";
import { checkPeace, refuse, refuseIf, type Log, type Rule } from "./refusals.ts";
import { stockAll, unstocked } from "./stocking.ts";

/** How far a character sees, in inches. */
const SIGHT = 12;

const SPACING = TILE / 2;
const OFF_THE_WALL = 0.5;
const knownSpots = new WeakMap<Area, Point[]>();

/** Points spread over an area's floor. It is seen when one of them is. */
export function spotsIn(area: Area): Point[] {
  return remembered(knownSpots, area, () => {
    const { x, y, width, height } = boxAround(area.outline);
    const along = (start: number, length: number) =>
      range(1, Math.ceil(length / SPACING)).map((step) => start + (step - 0.5) * SPACING);
    return along(x, width)
      .flatMap((x) => along(y, height).map((y) => ({ x, y })))
      .filter((spot) => encloses(area.outline, spot) && !isNearSide(area.outline, spot, OFF_THE_WALL));
  });
}

function isSeenFrom(deck: Deck, eye: Point, area: Area): boolean {
  return (
    encloses(area.outline, eye) ||
    spotsIn(area).some((spot) => distance(eye, spot) <= SIGHT && isClear(deck, eye, spot))
  );
}

/** The covered areas that are entered or seen from some points. */
function newlySeen({ deck, seen }: Expedition, eyes: readonly Point[]): string[] {
  const covered = areasOf(deck).filter(({ id }) => !seen.includes(id));
  return covered.filter((area) => eyes.some((eye) => isSeenFrom(deck, eye, area))).map(({ id }) => id);
}

function uncover(log: Log, areas: readonly string[], by: string | null): void {
  const rooms = areas.flatMap((id) => roomIn(log.state, id) ?? []).map(roomNameOf);
  if (areas.length > 0) record(log, { type: "uncovered", areas, rooms, by });
}

export function lookFrom(log: Log, eyes: readonly Point[], by: string): void {
  uncover(log, newlySeen(log.state, eyes), by);
}

export function lookAround(log: Log): void {
  for (const { id, at } of partyOf(log.state)) lookFrom(log, [at], id);
}

/** Catches up with what no command did: a new deck, a token put down, a door opened by hand. */
export const look: Rule<"look"> = {
  givenBy: () => true,
  check(state) {
    const eyes = partyOf(state).map(({ at }) => at);
    return [
      ...checkPeace(state),
      ...refuseIf(unstocked(state).length + newlySeen(state, eyes).length === 0, "nothingNew"),
    ];
  },
  resolve(log) {
    stockAll(log);
    lookAround(log);
  },
};

export const show: Rule<"show"> = {
  givenBy: "gm",
  check(state, { room, shown }) {
    if (!areasOf(state.deck).some(({ id }) => id === room)) return refuse("noRoom");
    if (state.seen.includes(room) === shown) return refuse("nothingNew");
    return refuseIf(!shown && partyOf(state).some(({ at }) => areaAt(state.deck, at)?.id === room), "occupied");
  },
  resolve(log, { room, shown }) {
    if (shown) uncover(log, [room], null);
    else record(log, { type: "covered", areas: [room] });
  },
};
