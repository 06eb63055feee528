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

export function witnessOf({ subjects }: Card): Witness {
  const subjectOf = (id: string) => subjects.find((subject) => subject.id === id);
  const isSeen = (id: string) => {
    const token = documentAt(id);
    return game.user.isGM || (!subjectOf(id)?.hidden && (!(token instanceof TokenDocument) || sees(token)));
  };
  return {
    sees: isSeen,
    knows: (id) => knows(actorAt(id)),
    name: (id) => (isSeen(id) ? subjectOf(id)?.name : undefined) ?? text("card.unseen"),
    label: (id, part) => subjectOf(id)?.labels.find((label) => label.id === part)?.name ?? "?",
  };
}
