import * as z from "zod";
import { isSame } from "../core/changes.ts";
import { FORMAT, formatField, idField, type Shape } from "../core/fields.ts";
import type { Refusal } from "../core/protocol.ts";
import { apply } from "../ship/apply.ts";
import { createBattle, type Battle } from "../ship/battle.ts";
import type { Event } from "../ship/events.ts";
import { equipmentSchema, shipSchema, weaponSchema } from "../ship/schema.ts";
import { STATIONS } from "../ship/vocabulary.ts";

const size = z.int().min(1);
const named = z.object({ id: z.string(), name: z.string() });

const recordedShip = shipSchema.extend({
  id: idField,
  player: z.boolean(),
  placement: z.object({
    x: z.int(),
    y: z.int(),
    altitude: z.int(),
    facing: z.int().min(0).max(7),
    width: size,
    height: size,
  }),
  initiative: z.number().nullable(),
  weapons: z.array(weaponSchema.extend({ id: idField })),
  equipment: z.array(equipmentSchema.extend({ id: idField })),
  officers: z.array(z.object({ id: idField, station: z.enum(STATIONS), skill: z.number(), resources: z.number() })),
});

/** An event's details are checked by playing it. */
const recordedEvent = z.custom<Event>((event) => z.object({ type: z.string(), ship: idField }).safeParse(event).success);

export const recordingSchema = z.object({
  replay: z.literal("ship"),
  format: formatField,
  name: z.string(),
  space: z.object({ width: size, height: size }),
  /** Each ship's name and side, and the names of its weapons, compartments and the like. */
  cast: z.array(named.extend({ side: z.string(), labels: z.array(named) })),
  start: z.array(recordedShip),
  /** `amended` has the ships that were changed outside the rules, such as on a sheet, just before the events. */
  steps: z.array(z.object({ amended: z.array(recordedShip), events: z.array(recordedEvent) })),
  /** What the steps must lead to. */
  end: z.array(recordedShip),
});
export type Recording = Shape<typeof recordingSchema>;
export type RecordedStep = Recording["steps"][number];

/** The battle after one step. The first frame is the start. */
export interface Frame extends RecordedStep {
  readonly round: number;
  readonly battle: Battle;
}

export interface Replay {
  readonly recording: Recording;
  readonly frames: readonly Frame[];
}

export const REPLAY_REFUSALS = ["notAReplay", "replayTooNew", "replayField", "replayStep", "replayDiffers"] as const;
type ReplayRefusal = Refusal<(typeof REPLAY_REFUSALS)[number]>;

function withShips(battle: Battle, ships: Recording["start"]): Battle {
  return { ...battle, ships: { ...battle.ships, ...Object.fromEntries(ships.map((ship) => [ship.id, ship])) } };
}

function frameAfter({ battle, round }: Frame, step: RecordedStep): Frame | undefined {
  try {
    const next = apply(withShips(battle, step.amended), step.events);
    for (const id of new Set(step.events.map(({ ship }) => ship))) recordedShip.parse(next.ships[id]);
    const started = step.events.findLast((event) => event.type === "turnStarted");
    return { ...step, battle: next, round: started?.round ?? round };
  } catch {
    // Only a damaged file holds an event that cannot be applied, or that leaves a ship invalid.
    return undefined;
  }
}

/** Plays a recording again from its start. Nothing is rolled, and it must end as it did. */
export function replayOf(given: unknown): Replay | ReplayRefusal {
  const heading = recordingSchema.pick({ replay: true, format: true }).safeParse(given).data;
  if (!heading) return { code: "notAReplay" };
  if (heading.format > FORMAT) return { code: "replayTooNew" };
  const { data: recording, error } = recordingSchema.safeParse(given);
  if (error) return { code: "replayField", params: { field: error.issues[0]?.path.join(".") ?? "" } };

  const battle = withShips(createBattle({ ships: [], space: recording.space }), recording.start);
  let frame: Frame = { round: 0, battle, amended: [], events: [] };
  const frames = [frame];
  for (const step of recording.steps) {
    const next = frameAfter(frame, step);
    if (!next) return { code: "replayStep", params: { step: frames.length } };
    frames.push((frame = next));
  }
  return isSame(Object.values(frame.battle.ships), Object.values(withShips(battle, recording.end).ships))
    ? { recording, frames }
    : { code: "replayDiffers" };
}

/** Records a fight in which the rules made every change. */
export function recordingOf(
  { name, cast }: Pick<Recording, "name" | "cast">,
  start: Battle,
  turns: readonly Pick<Frame, "events" | "battle">[],
): Recording {
  const { width, height } = start.space;
  return {
    replay: "ship",
    format: FORMAT,
    name,
    space: { width, height },
    cast,
    start: Object.values(start.ships),
    steps: turns.map(({ events }) => ({ amended: [], events })),
    end: Object.values((turns.at(-1)?.battle ?? start).ships),
  };
}
