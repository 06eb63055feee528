import type * as z from "zod";
import type { Change } from "../../rules/core/changes.ts";
import { rollsIn } from "../../rules/core/dice.ts";
import { fallenDice, plainFieldsOf } from "../foundry/untyped.ts";
import { attempt, Refused } from "../refusals.ts";
import { systemOf } from "../stored.ts";
import { cardSchema, type Card, type Draft, type Heading } from "./core/host.ts";
import { contentIn, contentSchema, packCard, storedCardSchema } from "./packing.ts";

// A card is a chat message.

export { cardSchema, UNDO, type Card } from "./core/host.ts";

type Content = z.output<typeof contentSchema>;

/** The cards of the moment are read again and again, so the latest to be unpacked are kept. */
const unpacked = new Map<string, Content | undefined>();
const MOST_UNPACKED = 300;

function unpack(packed: string): Content | undefined {
  try {
    return contentSchema.parse(contentIn(packed));
  } catch {
    return undefined;
  }
}

function contentOf(packed: string): Content | undefined {
  if (!unpacked.has(packed)) unpacked.set(packed, unpack(packed));
  const [oldest = ""] = unpacked.keys();
  if (unpacked.size > MOST_UNPACKED) unpacked.delete(oldest);
  return unpacked.get(packed);
}

/** A message's card, unless it is another kind of message or cannot be read. Its lists are shared: never edit them. */
export function cardOf(message: ChatMessage.Implementation | undefined): Card | undefined {
  const stored = message?.type === "card" ? attempt(() => systemOf(message, storedCardSchema)) : undefined;
  if (!stored || stored instanceof Refused) return undefined;
  const { packed, ...plain } = stored;
  const content = contentOf(packed);
  return content && { ...plain, ...content };
}

/** This runs for every card as a tab loads, so it takes the word of the card's data model, and checks nothing. */
export function headingOf(message: ChatMessage.Stored): Heading {
  const { number, request, status } = plainFieldsOf(message);
  return { id: message.id, number, request, status };
}

const undoers = new Map<string, (card: Card) => readonly Change[]>();

/** For a game whose undo puts back more than a card wrote, such as a tracker that Foundry had moved. */
export function registerUndo(gameName: string, changesOf: (card: Card) => readonly Change[]): void {
  undoers.set(gameName, changesOf);
}

export function changesToUndo(card: Card): readonly Change[] {
  return undoers.get(card.game)?.(card) ?? card.changes;
}

/** Who is shown a card. An empty list means everyone. */
export function audienceOf(message: ChatMessage.Implementation): { whisper: string[]; blind: boolean } {
  return { whisper: message.whisper.map(String), blind: message.blind };
}

/** The referee writes every card, so being its author gives no right to read it. */
export function isForThisUser(message: ChatMessage.Implementation): boolean {
  const { whisper } = audienceOf(message);
  return whisper.length === 0 || whisper.includes(game.user.id);
}

function audienceFor({ visibility, sender, follows }: Draft) {
  const earlier = follows === undefined ? undefined : game.messages.get(follows);
  // What follows from a secret card stays as secret.
  if (earlier?.whisper.length) return audienceOf(earlier);
  const gms = game.users.filter((user) => user.isGM).map(({ id }) => id);
  const whisper = { public: [], private: [...new Set([...gms, sender])], blind: gms, self: [sender] }[visibility];
  return { whisper, blind: visibility === "blind" };
}

/** What a message says of its card to whatever does not draw cards, such as a chat export or a module. */
export interface Outline {
  /** Plain text. */
  readonly headline: string;
  readonly flags?: { readonly itemUuid: string; readonly tokenUuid: string } | undefined;
}

type Outliner = (card: Card, id: string, isPublic: boolean) => Outline;

let outliner: Outliner | undefined;

export function registerOutliner(given: Outliner): void {
  outliner = given;
}

/** A card that cannot be told must still be saved. */
function outlineOf(...args: Parameters<Outliner>): Outline | undefined {
  try {
    return outliner?.(...args);
  } catch (error) {
    reportError(error);
    return undefined;
  }
}

export async function postCard(id: string, number: number, draft: Draft): Promise<void> {
  const rolls = rollsIn(draft.openEvents).map(fallenDice);
  const [card, audience] = [cardSchema.parse({ ...draft, number }), audienceFor(draft)];
  const { headline, flags } = outlineOf(card, id, audience.whisper.length === 0) ?? {};
  await ChatMessage.implementation.create(
    {
      _id: id,
      type: "card",
      // Anyone can read these two, so they give nothing away. The card itself is drawn for each viewer.
      speaker: { alias: game.users.get(draft.sender)?.name },
      content: `<p>${foundry.utils.escapeHTML(headline || "Déimos")}</p>`,
      ...(flags && { flags: { deimos: flags } }),
      ...audience,
      rolls,
      ...(rolls.length > 0 && { sound: CONFIG.sounds.dice }),
      system: packCard(card),
    },
    { keepId: true },
  );
}
