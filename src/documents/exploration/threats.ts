import * as z from "zod";
import { say } from "../../presentation/exploration/words.ts";
import { threatSchema } from "../../rules/crew/schema.ts";
import { contentsSchema } from "../../rules/exploration/schema.ts";
import { createWithIds } from "../foundry/untyped.ts";
import type { Card } from "../referee/cards.ts";
import { storedAt } from "../stored.ts";
import { written } from "../text.ts";

// A card cannot make a document of the world, so the threat of a hazard follows its card, and has an id from it.

const hazardEvent = z.object({ type: z.literal("revealed"), feature: z.literal("hazard"), contents: contentsSchema });

/** Makes the threats of a card that has been applied. Once it is undone, removes those that nobody has worn down. */
export async function followHazards(cardId: string, { events, status }: Card): Promise<void> {
  const hazards = events.flatMap((event) => hazardEvent.safeParse(event).data?.contents.hazard ?? []);
  for (const [index, { name, text, harm, segments }] of hazards.entries()) {
    const _id = cardId.slice(0, -2) + index.toString(36).padStart(2, "0");
    const made = game.items.get(_id);
    if (made && status === "undone" && !storedAt(made, "system.clock.value")) await made.delete();
    if (made || status !== "applied") continue;
    const system = threatSchema.parse({ harm, clock: { max: segments }, revealed: true, notes: text });
    const threat = { _id, type: "threat", name: name.trim() || written(say("feature.hazard")), system };
    await createWithIds(Item.implementation, [threat]);
  }
}
