import { documentAt } from "../../documents/foundry/untyped.ts";
import type { Card } from "../../documents/referee/cards.ts";
import { actorAt, knows, sees } from "../../documents/sight.ts";
import { text } from "../../documents/text.ts";

/** What this user may be told of a card's subjects. */
export interface Witness {
  readonly sees: (id: string) => boolean;
  readonly knows: (id: string) => boolean;
  readonly name: (id: string) => string;
  /** The name of one of a subject's weapons, compartments and the like. */
  readonly label: (id: string, part: string) => string;
}

/** Whether this user saw each subject when last asked. A deleted token keeps its answer, or deleting would reveal it. */
const sightings = new Map<string, boolean>();
let hasChanged = false;

function isInSight(id: string): boolean {
  const [token, last] = [documentAt(id), sightings.get(id)];
  const now = token instanceof TokenDocument ? sees(token) : (last ?? true);
  hasChanged ||= last !== undefined && last !== now;
  sightings.set(id, now);
  return now;
}

/** Whether any card's subject has come into this user's sight, or left it, since this was last asked. */
export function hasSightChanged(): boolean {
  for (const id of sightings.keys()) isInSight(id);
  const answer = hasChanged;
  hasChanged = false;
  return answer;
}

export function witnessOf({ subjects }: Card): Witness {
  const subjectOf = (id: string) => subjects.find((subject) => subject.id === id);
  const isSeen = (id: string) => game.user.isGM || (!subjectOf(id)?.hidden && isInSight(id));
  return {
    sees: isSeen,
    knows: (id) => knows(actorAt(id)),
    name: (id) => (isSeen(id) ? subjectOf(id)?.name : undefined) ?? text("card.unseen"),
    label: (id, part) => subjectOf(id)?.labels.find((label) => label.id === part)?.name ?? "?",
  };
}
