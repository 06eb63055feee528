import * as z from "zod";
import { changeSchema } from "../../rules/core/changes.ts";
import { rollsIn, type Roll as Thrown } from "../../rules/core/dice.ts";
import { formatField } from "../../rules/core/fields.ts";
import { updateDocument } from "../foundry/untyped.ts";
import { attempt, Refused } from "../refusals.ts";
import { systemOf } from "../stored.ts";
import type { Ruling } from "./games.ts";
import type { Visibility } from "./requests.ts";

/** Someone or something that a card names, as it was then: the card outlives renaming and deletion. */
const subjectSchema = z.object({
  id: z.string(),
  name: z.string(),
  hidden: z.boolean(),
  /** The names of its weapons, compartments and the like. */
  labels: z.array(z.object({ id: z.string(), name: z.string() })),
});
export type Subject = z.output<typeof subjectSchema>;

/** A card is the record of a command. It is saved before the changes, so a write cut short can be finished. */
export const cardSchema = z.object({
  format: formatField,
  game: z.string().default(""),
  status: z.enum(["applying", "applied", "undoing", "undone", "failed"]).default("applying"),
  sender: z.string().default(""),
  events: z.array(z.record(z.string(), z.unknown())).default([]),
  changes: z.array(changeSchema).default([]),
  subjects: z.array(subjectSchema).default([]),
  /** JSON that later commands change, for a card that gathers several people's rolls. */
  state: z.string().default(""),
  /** The card's buttons that have been used. */
  settled: z.array(z.string()).default([]),
});
export type Card = z.output<typeof cardSchema>;

/** A message's card, unless it is another kind of message or cannot be read. */
export function cardOf(message: ChatMessage.Implementation | undefined): Card | undefined {
  const card = message?.type === "card" ? attempt(() => systemOf(message, cardSchema)) : undefined;
  return card instanceof Refused ? undefined : card;
}

export function cardAt(id: string): { message: ChatMessage.Implementation; card: Card } {
  const message = game.messages.get(id);
  const card = cardOf(message);
  if (!message || !card) throw new Refused("cardGone");
  return { message, card };
}

export async function setStatus(message: ChatMessage.Implementation, status: Card["status"]): Promise<void> {
  await updateDocument(message, { "system.status": status });
}

/** Who is shown a card. An empty list means everyone. */
export interface Audience {
  readonly whisper: readonly string[];
  readonly blind: boolean;
}

export function audienceFor(visibility: Visibility, sender: User.Implementation): Audience {
  const gms = game.users.filter((user) => user.isGM).map(({ id }) => id);
  const self = sender.id ?? "";
  const whisper = { public: [], private: [...new Set([...gms, self])], blind: gms, self: [self] }[visibility];
  return { whisper, blind: visibility === "blind" };
}

export function audienceOf(message: ChatMessage.Implementation): Audience {
  return { whisper: message.whisper.map(String), blind: message.blind };
}

/** Dice that have already fallen, as Foundry and its 3D dice modules expect them on a message. */
function foundryRoll({ sides, faces }: Thrown) {
  const results = faces.map((result) => ({ result, active: true }));
  return Roll.fromTerms([new foundry.dice.terms.Die({ number: faces.length, faces: sides, results })]);
}

export async function postCard(
  id: string,
  card: Pick<Card, "game" | "sender" | "changes">,
  ruling: Ruling,
  audience: Audience,
): Promise<ChatMessage.Implementation> {
  const rolls = rollsIn(ruling.openEvents).map(foundryRoll);
  const message = await ChatMessage.implementation.create(
    {
      _id: id,
      type: "card",
      // Anyone can read these two, so they give nothing away. The card itself is drawn for each viewer.
      speaker: { alias: game.users.get(card.sender)?.name },
      content: "<p>Déimos</p>",
      whisper: [...audience.whisper],
      blind: audience.blind,
      rolls,
      ...(rolls.length > 0 && { sound: CONFIG.sounds.dice }),
      system: cardSchema.parse({ ...card, events: ruling.events, subjects: ruling.subjects }),
    },
    { keepId: true },
  );
  if (!message) throw new Refused("writeFailed");
  return message;
}
