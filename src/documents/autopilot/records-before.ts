import type { Change } from "../../rules/core/changes.ts";
import type { Card } from "../referee/cards.ts";

/** Gives a way to read some documents' records as they were before the cards. The documents are left alone. */
export function recordsBefore(current: Readonly<Record<string, object>>, cards: readonly Card[]) {
  const records = structuredClone(current);
  const restore = ({ document, path, before }: Change) =>
    records[document] && foundry.utils.setProperty(records[document], path, structuredClone(before));
  for (const card of cards.toReversed()) card.changes.forEach(restore);
  return {
    at: (uuid = ""): unknown => records[uuid],
    systemAt: (uuid = ""): unknown => foundry.utils.getProperty(records[uuid] ?? {}, "system"),
  };
}
