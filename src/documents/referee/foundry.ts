import { say } from "../../presentation/core/text.ts";
import { documentAt } from "../foundry/untyped.ts";
import { onWrite, valueAt, writeChanges } from "../foundry/writes.ts";
import { inform, refusalText, warn } from "../text.ts";
import { cardOf, headingOf, postCard } from "./cards.ts";
import type { Storage, Transport, Users } from "./core/host.ts";
import { createReferee } from "./core/referee.ts";
import { games } from "./games.ts";
import { messageSchema } from "./requests.ts";

// Foundry, as the referee's host.

const CHANNEL = "system.deimos";

function wholeOf(name: string): string {
  const document = name.includes(".") ? documentAt(name) : game.scenes.get(name);
  if (document instanceof TokenDocument || document instanceof Combatant) return document.actor?.uuid ?? name;
  if (document instanceof Actor) return name;
  return (document?.parent ?? document)?.uuid ?? name;
}

const storage: Storage = {
  exists: (uuid) => documentAt(uuid) !== undefined,
  valueAt,
  mayWrite(id, uuid) {
    const user = id === null ? undefined : game.users.get(id);
    return !!user && documentAt(uuid)?.canUserModify(user, "update") !== false;
  },
  wholeOf,
  headings: () => game.messages.filter(({ type }) => type === "card").map(headingOf),
  cardAt(id) {
    const message = game.messages.get(id);
    const card = cardOf(message);
    return card && { ...card, author: message?.author?.id ?? null };
  },
  createCard: postCard,
  deleteCard: async (id) => game.messages.get(id)?.delete(),
  write: writeChanges,
  onWrite,
};

const transport: Transport = {
  broadcast: (message) => void game.socket.emit(CHANNEL, message),
  onMessage(listener) {
    game.socket.on(CHANNEL, (data: unknown, sender: string) => {
      const message = messageSchema.safeParse(data).data;
      if (message && game.users.has(sender)) listener(message, sender);
    });
  },
};

const users: Users = {
  self: () => game.user.id,
  activeGm: () => game.users.activeGM?.id ?? undefined,
  isGm: (id) => !!game.users.get(id)?.isGM,
  isOnline: (id) => id !== null && !!game.users.get(id)?.active,
  electedTabOf: (id) => game.users.get(id)?.getFlag("deimos", "tab"),
  elect: (tab) => game.user.setFlag("deimos", "tab", tab),
  onChange(listener) {
    Hooks.on("userConnected", listener);
    Hooks.on("updateUser", (_user, changed) => {
      if (foundry.utils.getProperty(changed, "flags.deimos.tab") !== undefined) listener();
    });
  },
};

export const referee = createReferee({
  tab: `${Date.now()}-${Math.random()}`,
  storage,
  transport,
  users,
  games,
  sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
  newId: () => foundry.utils.randomID(),
  tellLate({ done, refusals }) {
    if (done) inform(say("referee.playedLate"));
    for (const refusal of refusals) warn(refusalText(refusal));
  },
  logFailure: (error) => console.warn("Déimos: a write failed", error),
  logBug: (error) => console.error(error),
});

/** The chat's cards, the oldest first. */
export function cardsInOrder(): ChatMessage.Implementation[] {
  return referee.cardIds().flatMap((id) => game.messages.get(id) ?? []);
}
