import { clamp } from "../core/numbers.ts";
import type { Event } from "./events.ts";
import { refuse, type CrewRefusal } from "./refusals.ts";
import type { Threat } from "./schema.ts";
import { entryOf, type Story } from "./story.ts";
import type { Outcome } from "./vocabulary.ts";

/** A success at a cost is still a success (C14). */
export const SEGMENTS: Readonly<Record<Outcome, number>> = { miss: 0, cost: 1, success: 1, style: 2 };

export function isOvercome({ clock }: Threat): boolean {
  return clock.value >= clock.max;
}

export function checkThreat(story: Story, id: string | undefined): CrewRefusal[] {
  if (id === undefined) return [];
  const threat = entryOf(story.threats, id);
  if (!threat) return refuse("noThreat");
  return isOvercome(threat) ? refuse("threatOvercome") : [];
}

export function moveClock(story: Story, id: string | null | undefined, segments: number): Event[] {
  const clock = entryOf(story.threats, id)?.clock;
  if (!clock || !id) return [];
  const filled = clamp(clock.value + segments, 0, clock.max);
  return filled === clock.value
    ? []
    : [{ type: "clockMoved", threat: id, by: filled - clock.value, filled, segments: clock.max }];
}

/** What an outcome earns: style to use, and progress against a threat. */
export function rewardsOf(
  story: Story,
  character: string,
  outcome: Outcome,
  threat: string | null | undefined,
): Event[] {
  const style: Event[] = outcome === "style" ? [{ type: "styleEarned", character }] : [];
  return [...style, ...moveClock(story, threat, SEGMENTS[outcome])];
}
