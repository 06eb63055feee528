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

/** The tokens that this user could not see when last asked, so that deleting one does not give it away. */
const unseen = new Set<string>();

function isInSight(id: string): boolean {
  const token = documentAt(id);
  if (token instanceof TokenDocument) unseen[sees(token) ? "delete" : "add"](id);
  return !unseen.has(id);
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
