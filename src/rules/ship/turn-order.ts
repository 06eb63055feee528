import * as z from "zod";
import { isFighting, isOpen, type Battle, type Fight, type Ship } from "./battle.ts";
import type { Objectives } from "./battlefield.ts";
import type { Command } from "./commands.ts";
import type { Turn } from "./schema.ts";
import { isInPlay, takesTurns } from "./standing.ts";

// Whose turn it is, and what that asks of ships and of a host's tracker. A ship has one turn a round (S1).

/** A moment of a fight. */
type Moment = Pick<Fight, "round" | "acting">;

/** The turn after the present one in a host's order. Those who are out of the fight are passed over. */
export function turnAfter({ round, acting, out = [] }: Fight, order: readonly string[]): Moment {
  const firstFrom = (place: number) => order.slice(place).find((id) => !out.includes(id));
  const next = firstFrom(acting === null ? 0 : order.indexOf(acting) + 1);
  return next ? { round, acting: next } : { round: round + 1, acting: firstFrom(0) ?? acting };
}

/** The next turn. With no order from a host, it goes by initiative to the first ship that has yet to play this round. */
export function nextMoment(battle: Battle, fight: Fight): Moment {
  const ships = Object.values(battle.ships);
  const out = [...(fight.out ?? []), ...ships.filter((ship) => !isInPlay(battle, ship)).map(({ id }) => id)];
  if (fight.order) return turnAfter({ ...fight, out }, fight.order);
  const ranked = ships
    .filter((ship) => isFighting(battle, ship) && !out.includes(ship.id))
    .sort((one, other) => (other.initiative ?? 0) - (one.initiative ?? 0));
  const { round } = fight;
  const waiting = ranked.find(({ turn }) => turn.round < round || (turn.round === round && isOpen(turn)));
  return waiting ? { round, acting: waiting.id } : { round: round + 1, acting: ranked[0]?.id ?? null };
}

/**
 * The ship whose turn comes next, after those that the rules must read to pass over them. `shipAt` gives nothing for
 * what is no ship or cannot be read, which must not stop the others from ending their turns.
 */
export function comingShips(
  fight: Fight,
  order: readonly string[],
  shipAt: (id: string) => Ship | undefined,
): string[] {
  const coming: string[] = [];
  for (let { acting } = turnAfter(fight, order); acting !== null; { acting } = turnAfter({ ...fight, acting }, order)) {
    const ship = coming.includes(acting) ? undefined : shipAt(acting);
    if (!ship) break;
    coming.push(acting);
    if (isInPlay({ fight }, ship)) break;
  }
  return coming;
}

/**
 * The one row through which a ship fights, when several fights list it or one lists it twice. A fight that it has never
 * been in comes first, so that a new one takes it from a forgotten one for good; then its own; then the last that it left.
 */
export function rowInPlay<Row extends { readonly fight: string }>(
  { fight, formerFights }: Pick<Turn, "fight" | "formerFights">,
  rows: readonly Row[],
): Row | undefined {
  const known = [fight, ...formerFights];
  return rows.toSorted((one, other) => known.indexOf(one.fight) - known.indexOf(other.fight))[0];
}

/** A ship's place in the turn order. */
export interface Entrant {
  readonly id: string;
  readonly turn: Pick<Turn, "fight" | "holder" | "round" | "ended">;
  /** Whether it comes before whoever is acting. */
  readonly passed: boolean;
  /** The ground of its own map, in a fight that spans several. */
  readonly ground?: number | null;
}

/**
 * The commands that bring ships up to date with the turn order. Asking twice gives nothing the second time, so
 * rewinding and advancing repeats no effect, and a host that was away simply catches up.
 */
export function dueCommands(fight: Fight, entrants: readonly Entrant[]): Command[] {
  const isIn = (entrant: Entrant) => isFighting({ fight }, entrant);
  const isOver = ({ turn, passed }: Entrant) => turn.round < fight.round || (turn.round === fight.round && passed);
  const isDue = (entrant: Entrant) => (isIn(entrant) ? entrant.turn.round : 0) < fight.round;
  const isActing = ({ id }: Entrant) => id === fight.acting && !fight.out?.includes(id);
  const give = (type: "endTurn" | "startTurn", when: (entrant: Entrant) => boolean) =>
    entrants.filter(when).map(({ id }) => ({ type, ship: id }));
  return [
    ...entrants
      .filter((entrant) => !isIn(entrant))
      .map(({ id, ground }): Command => ({ type: "joinFight", ship: id, ...(ground !== undefined && { ground }) })),
    ...give("endTurn", (entrant) => isIn(entrant) && isOpen(entrant.turn) && isOver(entrant)),
    ...give("startTurn", (entrant) => isActing(entrant) && isDue(entrant)),
  ];
}

/** Whether a ship has no turn in this round: it has given up, has left, or is still to come. */
export function isAbsent(
  fight: Pick<Fight, "id" | "round">,
  { id, turn }: { readonly id: string; readonly turn: Pick<Turn, "fight" | "standing"> | undefined },
  objectives: Objectives | undefined,
): boolean {
  if (turn?.fight === fight.id && turn.standing !== "waiting") {
    return !takesTurns(turn.standing);
  }
  const wave = objectives?.reinforcements.find(({ ships }) => ships.includes(id));
  return !!wave && wave.round > fight.round;
}

/** An order that has moved forward onto an absent ship moves on. One that was rewound stays, or it could go no further back. */
export function passingOver(absent: string, due: readonly Command[]): Command[] {
  const others = due.filter(({ type }) => type !== "startTurn");
  return others.length > 0 ? [...others, { type: "passTurn", ship: absent }] : [];
}

/** As much of an event as tells of the turn order. */
export const turnEventSchema = z.object({
  type: z.enum(["fightJoined", "turnStarted", "turnEnded"]),
  ship: z.string(),
  round: z.number().optional(),
  early: z.boolean().optional(),
});
export type TurnEvent = Omit<z.output<typeof turnEventSchema>, "type"> & { readonly type: string };

/** What a tracker must become for some events to stay undone. */
interface Rewind {
  /** Where it goes back to, unless it is there or earlier already. Round 0 is before the fight. */
  readonly to: Moment | undefined;
  /** Late arrivals, who leave it again. */
  readonly leaving: readonly string[];
}

/**
 * Undoing the start or the end of a turn must take the tracker back too, or `dueCommands` would play it again.
 * `fighting` are the ships of the tracker that have joined its fight.
 */
export function rewindFor(
  events: readonly TurnEvent[],
  now: Moment,
  order: readonly string[],
  fighting: readonly string[],
): Rewind {
  const joined = events.flatMap(({ type, ship }) => (type === "fightJoined" ? ship : []));
  if (joined.length > 0 && fighting.every((id) => joined.includes(id)))
    return { to: { round: 0, acting: null }, leaving: [] };

  const rankOf = ({ round, acting }: Moment) => round * order.length + (acting === null ? 0 : order.indexOf(acting));
  // A ship that acted early started its turn by the GM's order, which nothing repeats.
  const limits = events.flatMap(({ type, ship, round, early }) => {
    if (round === undefined || joined.includes(ship) || !order.includes(ship)) return [];
    if (type === "turnEnded") return rankOf({ round, acting: ship });
    return type === "turnStarted" && !early ? rankOf({ round, acting: ship }) - 1 : [];
  });
  const rank = Math.min(...limits);
  if (rank >= rankOf(now)) return { to: undefined, leaving: joined };
  const round = Math.floor(rank / order.length);
  return { to: { round, acting: round > 0 ? (order[rank % order.length] ?? null) : null }, leaving: joined };
}
