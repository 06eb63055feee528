import type { Player } from "../../rules/core/rule-set.ts";

/** Whoever is being told or offered something. For them, `sees` also follows the map's walls and light. */
export interface Viewer extends Player {
  /** Whether they may read its sheet, as an owner may. */
  readonly observes: (id: string) => boolean;
  /** Whether a character of theirs holds one of its stations. */
  readonly crews: (id: string) => boolean;
  /** Whether their side has scanned it in its present fight (T11). */
  readonly hasScanned?: (id: string) => boolean;
  /** Whether it is out of sight only because it has left its fight, so that its past cards are still told. */
  readonly sawLeave?: (id: string) => boolean;
}

/** Whether a viewer knows something from within: its crew's posts and plans, as well as its numbers. */
export function isInsider(viewer: Viewer, id: string): boolean {
  return viewer.isGm || viewer.observes(id) || viewer.crews(id);
}

/** Whether a viewer is shown something's numbers, and not only its markers (S37, T11). */
export function knows(viewer: Viewer, id: string): boolean {
  return isInsider(viewer, id) || !!viewer.hasScanned?.(id);
}
