import { readCharacter } from "../../documents/crew/characters.ts";
import { createWithIds } from "../../documents/foundry/untyped.ts";
import { text } from "../../documents/text.ts";
import { usualBars } from "../../presentation/campaign/token-bars.ts";
import { openSheet } from "../forms/windows.ts";

/** Foundry's `CONST.TOKEN_DISPLAY_MODES.HOVER`. */
const NAMED_ON_HOVER = 30;

/** Makes a person or a creature, and opens its sheet. Resolves to whether it was made. */
export async function createNpc(
  given: { readonly system?: object; readonly [field: string]: unknown } = {},
): Promise<boolean> {
  const data = {
    type: "squad",
    name: text("people.new"),
    img: "systems/deimos/assets/crew/unknown.svg",
    prototypeToken: { lockRotation: true, displayName: NAMED_ON_HOVER, ...usualBars("squad") },
    ...given,
    system: { npc: true, side: "defender", ...given.system },
  };
  const [npc] = await createWithIds<Actor.Implementation>(Actor.implementation, [data]);
  await openSheet(npc);
  return !!npc;
}

/** Becoming one replaces the actor, so nothing may depend on it yet. */
export function mayBecomeNpc(actor: Actor.Implementation): boolean {
  const isPlaced = game.scenes.some(({ tokens }) => tokens.some(({ actorId }) => actorId === actor.id));
  return game.user.isGM && !actor.pack && !actor.hasPlayerOwner && actor.items.size === 0 && !isPlaced;
}

/** For a GM who has made a character, and meant one of their own. */
export async function becomeNpc(actor: Actor.Implementation): Promise<void> {
  if (!mayBecomeNpc(actor)) return;
  const [{ name, img, folder }, { notes, notesHtml }] = [actor.toObject(), readCharacter(actor)];
  if (await createNpc({ name, img, folder, system: { notes, notesHtml } })) await actor.delete();
}
