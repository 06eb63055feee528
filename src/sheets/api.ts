import * as z from "zod";
import { documentAt } from "../documents/foundry/untyped.ts";
import { chosenVisibility } from "../documents/foundry/versions.ts";
import { submitOnce } from "../documents/orders.ts";
import { cardOf, isForThisUser } from "../documents/referee/cards.ts";
import { referee } from "../documents/referee/foundry.ts";
import type { CardButton, Submission, Visibility } from "../documents/referee/requests.ts";
import { refusalText, text, warn } from "../documents/text.ts";
import { actorAt, itemAt } from "../documents/viewer.ts";
import { APPROACHES } from "../rules/crew/vocabulary.ts";

// `game.deimos`, its hooks, and the hotbar's macros that call it. All are a promise for good: see docs/api.md.

interface PlayOptions {
  readonly visibility?: Visibility;
  readonly from?: CardButton;
}

async function submitQuietly(submission: Submission) {
  const { done, refusals, card } = await submitOnce(submission);
  const told = refusals.map((refusal) => ({ code: refusal.code, message: refusalText(refusal) }));
  return { done, refusals: told, ...(card && { card }) };
}

function refuse(message: string): false {
  warn(message);
  return false;
}

export const api = Object.freeze({
  play(game: string, commands: unknown, { visibility = chosenVisibility(), from }: PlayOptions = {}) {
    return submitQuietly({ kind: "play", game, commands: [commands].flat(), visibility, ...(from && { from }) });
  },

  undo(card: string) {
    return submitQuietly({ kind: "undo", card });
  },

  async fire(uuid: unknown): Promise<boolean> {
    const weapon = itemAt(String(uuid));
    return weapon ? (await import("./ship/firing.ts")).fireWeapon(weapon) : refuse(whyMissing(String(uuid)));
  },

  async roll(uuid: unknown, name: unknown): Promise<boolean> {
    const [actor, approach] = [actorAt(String(uuid)), APPROACHES.find((each) => each === name)];
    if (!approach) return refuse(refusalText({ code: "malformed", params: { field: "approach" } }));
    return actor ? (await import("./crew/rolling.ts")).rollApproach(actor, approach) : refuse(whyMissing(String(uuid)));
  },
});

interface Announcement {
  readonly card: string;
  readonly game: string;
  readonly sender: string;
  readonly commands: readonly object[];
  readonly events: readonly object[];
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "deimos.command": (announcement: Announcement) => void;
      "deimos.undo": (announcement: Announcement) => void;
    }
  }
}

/** A card's status is the last thing written, so by then every client has the command's changes. */
function announce(id: string): void {
  const message = game.messages.get(id);
  const card = cardOf(message);
  if (!message || (card?.status !== "applied" && card?.status !== "undone")) return;
  // The record of an undo has no events of its own.
  if (card.events.length === 0 || !isForThisUser(message)) return;
  const { sender, commands, events, status } = card;
  const announcement = structuredClone({ card: id, game: card.game, sender, commands, events });
  Hooks.callAll(status === "applied" ? "deimos.command" : "deimos.undo", announcement);
}

const shortcutSchema = z.object({
  type: z.enum(["deimos.shortcut", "Item"]),
  uuid: z.string(),
  approach: z.enum(APPROACHES).optional(),
});
type Shortcut = z.output<typeof shortcutSchema>;

/** Why a shortcut's uuid leads to nothing that can be played. */
function whyMissing(uuid: string): string {
  return text(uuid.startsWith("Compendium.") ? "refusal.importFirst" : "shortcut.gone");
}

/** The script holds a uuid and a word of the rules, so no user's text is ever run. */
function macroFor({ uuid, approach }: Shortcut) {
  const document = documentAt(uuid);
  const target = JSON.stringify(uuid);
  if (document instanceof Item) {
    return { name: document.name, img: document.img, command: `await game.deimos.fire(${target});` };
  }
  if (!(document instanceof Actor) || !approach) return undefined;
  const name = text("shortcut.name", { actor: document.name, what: text(`approach.${approach}`) });
  return { name, img: document.img, command: `await game.deimos.roll(${target}, "${approach}");` };
}

async function assign(shortcut: Shortcut, slot: number): Promise<void> {
  const data = macroFor(shortcut);
  if (!data) return warn(whyMissing(shortcut.uuid));
  const macro =
    game.macros.find(({ command, isAuthor }) => isAuthor && command === data.command) ??
    (await Macro.implementation.create({ ...data, type: "script" }));
  if (macro) await game.user.assignHotbarMacro(macro, slot);
}

/** Foundry makes its own macro of any other item, which opens its sheet. */
function isMountedWeapon(uuid: string): boolean {
  const item = documentAt(uuid);
  return item instanceof Item && item.type === "weapon" && !!item.actor;
}

export function registerApi(): void {
  Object.assign(game, { deimos: api });
  referee.onStatus(announce);
  Hooks.on("hotbarDrop", (_bar, data, slot) => {
    const shortcut = shortcutSchema.safeParse(data).data;
    if (!shortcut || (shortcut.type === "Item" && !isMountedWeapon(shortcut.uuid))) return true;
    assign(shortcut, Number(slot)).catch(() => warn(text("shortcut.failed")));
    return false;
  });
}
