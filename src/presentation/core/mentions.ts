import type { Change } from "../../rules/core/changes.ts";
import type { Subject } from "./cards.ts";

// A narrator can ask only for the name of something that it meets on the card, so no other name is stored.

/** What a game adds to that rule. */
export interface Naming {
  /** Whether its subjects are everyone on the scene. A card then drops those that it does not mention, unless hidden. */
  readonly readsBystanders?: true;
  /** The labels that tell what kind of subject has them, and are kept even if nothing mentions them. */
  readonly keptLabels?: readonly string[];
}

interface Told {
  readonly commands: readonly unknown[];
  readonly events: readonly object[];
  readonly changes: readonly Change[];
}

export function subjectsMentioned(subjects: readonly Subject[], card: Told, naming: Naming): Subject[] {
  // An id may be a value or a key, at any depth.
  const text = JSON.stringify([card.commands, card.events, naming.keptLabels]);
  const isMentioned = ({ id }: { readonly id: string }) => text.includes(JSON.stringify(id));
  const isChanged = ({ id }: Subject) => card.changes.some(({ document }) => document.startsWith(id));
  return subjects
    .filter((subject) => !naming.readsBystanders || subject.hidden || isMentioned(subject) || isChanged(subject))
    .map((subject) => ({ ...subject, labels: subject.labels.filter(isMentioned) }));
}
