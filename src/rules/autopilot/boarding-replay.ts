import * as z from "zod";
import { applyOne } from "../boarding/apply.ts";
import type { Battle } from "../boarding/battle.ts";
import { deckSchema, pointSchema } from "../boarding/deck.ts";
import { isReport, type Event } from "../boarding/events.ts";
import { missionSchema } from "../boarding/mission.ts";
import { squadSchema } from "../boarding/schema.ts";
import { FORMAT, idField, nameField } from "../core/fields.ts";
import { eventsShaped, type Recording, type Track } from "./replay.ts";

/** In inches. Painting a made deck takes time with its area, and no deck is made this long. */
const LONGEST_MADE_DECK = 500;

/** Every change is an event, so a mission's steps have no amendment. */
export const boardingTrack: Track<Battle, Event> = {
  stateSchema: z.object({
    mission: missionSchema,
    deck: deckSchema.refine(({ plan, width, height }) => !plan || Math.max(width, height) <= LONGEST_MADE_DECK),
    squads: z.array(squadSchema.extend({ id: idField, name: nameField, at: pointSchema })),
  }),
  eventSchema: eventsShaped(z.object({ type: z.string() })),
  advance: (battle, { events }) => events.reduce(applyOne, battle),
};

interface Played {
  readonly events: readonly Event[];
}

/** A phase in which nothing was done joins the next step. */
function withoutLulls(played: readonly Played[]): Played[] {
  const steps: Event[][] = [[]];
  for (const { events } of played) {
    steps.at(-1)?.push(...events);
    if (events.some((event) => isReport(event) && event.type !== "phase")) steps.push([]);
  }
  return steps.filter((events) => events.length > 0).map((events) => ({ events }));
}

export function recordingOfMission(name: string, start: Battle, played: readonly Played[]): Recording<Battle, Event> {
  const cast = start.squads.map(({ id, name, side, models, guns }) => ({
    id,
    name,
    side,
    labels: [...models, ...guns].map(({ id, name }) => ({ id, name })),
  }));
  const steps = withoutLulls(played);
  return {
    replay: "boarding",
    format: FORMAT,
    name,
    cast,
    start,
    steps,
    end: steps.reduce(boardingTrack.advance, start),
  };
}
