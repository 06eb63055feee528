import * as z from "zod";
import type { Event as CombinedEvent } from "../campaign/combined-battle.ts";
import { isRecord, isSame } from "../core/changes.ts";
import { FORMAT, formatField, idField, type Shape } from "../core/fields.ts";
import type { Refusal } from "../core/protocol.ts";
import { upgraded } from "../core/upgrade.ts";
import type { Battle as Field } from "../mass/battle.ts";
import { apply as applyMass } from "../mass/index.ts";
import { battleSchema, massSchema } from "../mass/schema.ts";
import { applyToShip } from "../ship/apply.ts";
import { wholeShipSchema, type Battle, type Ship } from "../ship/battle.ts";
import { battlefieldSchema, objectivesSchema, type Battlefield, type Objectives } from "../ship/battlefield.ts";
import type { Event } from "../ship/events.ts";
import type { PlayedTurn } from "./ship-matchup.ts";

const named = z.object({ id: z.string(), name: z.string() });

const headingSchema = z.object({
  replay: z.enum(["ship", "mass", "boarding"]),
  format: formatField,
  name: z.string(),
  /** Each ship's or unit's name and side, and the names of its weapons, compartments and the like. */
  cast: z.array(named.extend({ side: z.string(), labels: z.array(named) })),
  /** A ship fight's terrain and mines as it began, and what it was fought for. */
  battlefield: battlefieldSchema.pick({ terrain: true, mines: true }).optional(),
  objectives: objectivesSchema.optional(),
});
export type Heading = Shape<typeof headingSchema>;

export interface Step<State, Event> {
  /** What was changed outside the rules, such as on a sheet, just before the events. */
  readonly amended?: State | undefined;
  readonly events: readonly Event[];
}

/** A battle as it is exported. */
export interface Recording<State, Event> extends Heading {
  readonly start: State;
  readonly steps: readonly Step<State, Event>[];
  /** What the steps must lead to. */
  readonly end: State;
}

/** How one rule set's battles are recorded. */
export interface Track<State, Event> {
  readonly stateSchema: z.ZodType<State>;
  readonly eventSchema: z.ZodType<Event>;
  readonly advance: (state: State, step: Step<State, Event>) => State;
}

/** Those of a card's events that are a track's own. */
export function eventsOf<State, Event>(
  track: Track<State, Event>,
  card: { readonly events: readonly object[] },
): Event[] {
  return card.events.flatMap((event) => track.eventSchema.safeParse(event).data ?? []);
}

/** The battle after one step. The first frame is the start. */
export interface Frame<State, Event> extends Step<State, Event> {
  readonly state: State;
}

export interface Replay<State, Event> {
  readonly recording: Recording<State, Event>;
  readonly frames: readonly Frame<State, Event>[];
}

type ReplayRefusal = Refusal<"notAReplay" | "replayTooNew" | "replayField" | "replayStep" | "replayDiffers">;

function stateAfter<State, Event>(track: Track<State, Event>, state: State, step: Step<State, Event>) {
  try {
    const next = track.advance(state, step);
    return track.stateSchema.safeParse(next).success ? next : undefined;
  } catch {
    // An event's details are checked only by playing it, so a damaged file can hold one that cannot be applied.
    return undefined;
  }
}

/** Plays a recording again from its start. Nothing is rolled, and it must end as it did. */
export function replayOf<State, Event>(
  track: Track<State, Event>,
  given: unknown,
): Replay<State, Event> | ReplayRefusal {
  const heading = headingSchema.pick({ replay: true, format: true }).safeParse(given).data;
  if (!heading || !isRecord(given)) return { code: "notAReplay" };
  if (heading.format > FORMAT) return { code: "replayTooNew" };
  const { stateSchema, eventSchema } = track;
  const steps = z.array(z.object({ amended: stateSchema.optional(), events: z.array(eventSchema) }));
  const schema = headingSchema.extend({ start: stateSchema, steps, end: stateSchema });
  const { data, error } = schema.safeParse(upgraded("replay", given));
  if (error) return { code: "replayField", params: { field: error.issues[0]?.path.join(".") ?? "" } };

  let state: State = data.start;
  const frames: Frame<State, Event>[] = [{ state, events: [] }];
  for (const step of data.steps) {
    const next = stateAfter(track, state, step);
    if (next === undefined) return { code: "replayStep", params: { step: frames.length } };
    state = next;
    frames.push({ ...step, state });
  }
  return isSame(state, data.end) ? { recording: data, frames } : { code: "replayDiffers" };
}

const recordedUnit = massSchema.extend({
  id: idField,
  vessel: z.object({ grounded: z.boolean() }).nullable(),
  carrier: z.object({ id: idField, speed: z.number(), grounded: z.boolean() }).nullable(),
});

export function eventsShaped<Given>(shape: z.ZodType): z.ZodType<Given> {
  return z.custom<Given>((event) => shape.safeParse(event).success);
}

/** An amendment lists only the ships that it changes. */
export const shipTrack: Track<readonly Ship[], Event> = {
  stateSchema: z.array(wholeShipSchema),
  eventSchema: eventsShaped(z.object({ type: z.string(), ship: idField })),
  advance: (ships, { amended = [], events }) =>
    ships.map((ship) =>
      events
        .filter((event) => event.ship === ship.id)
        .reduce(applyToShip, amended.find(({ id }) => id === ship.id) ?? ship),
    ),
};

/** Ships and characters are recorded as the mass rules see them, so their own events are only told. */
export const massTrack: Track<Field, CombinedEvent> = {
  stateSchema: battleSchema.extend({ units: z.record(z.string(), recordedUnit) }),
  eventSchema: eventsShaped(z.object({ type: z.string() })),
  advance(field, { amended = field, events }) {
    const own = events.filter((event) => "unit" in event);
    return applyMass(amended, own);
  },
};

/** What a recording keeps of a map. A plain one adds nothing to it. */
export function settingOf({ terrain = [], mines = [] }: Battlefield, objectives: Objectives | undefined) {
  return {
    ...(terrain.length + mines.length > 0 && { battlefield: { terrain, mines } }),
    ...(objectives && { objectives }),
  };
}

/** Records a simulated fight, in which the rules made every change. */
export function recordingOf(
  heading: Pick<Heading, "name" | "cast">,
  start: Battle,
  turns: readonly PlayedTurn[],
): Recording<readonly Ship[], Event> {
  return {
    replay: "ship",
    format: FORMAT,
    ...heading,
    ...settingOf(start.space, start.objectives),
    start: Object.values(start.ships),
    steps: turns.map(({ events }) => ({ events })),
    end: Object.values((turns.at(-1)?.battle ?? start).ships),
  };
}
