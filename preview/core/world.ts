/** The documents this tab holds. Only types are imported, so every other module can import this one. */
import type { Actor } from "../documents/actor.ts";
import type { ChatMessage } from "../documents/chat-message.ts";
import type { Combat } from "../documents/combat.ts";
import type { ClientDocument } from "../documents/document.ts";
import type { Macro } from "../documents/macro.ts";
import type { Item, JournalEntry, Setting, User } from "../documents/plain.ts";
import type { Scene } from "../documents/scene.ts";
import { Collection } from "./collection.ts";
import { required } from "./data.ts";
import { ownUserId } from "./session.ts";

class Users extends Collection<User> {
  /** The connected GM with the highest role. */
  get activeGM(): User | null {
    return this.filter((user) => user.active && user.isGM).sort((a, b) => b.role - a.role)[0] ?? null;
  }
}

/** In loading order: a collection may refer to those above it. */
export const world = {
  users: new Users(),
  settings: new Collection<Setting>(),
  items: new Collection<Item>(),
  actors: new Collection<Actor>(),
  scenes: new Collection<Scene>(),
  combats: new Collection<Combat>(),
  journal: new Collection<JournalEntry>(),
  macros: new Collection<Macro>(),
  messages: new Collection<ChatMessage>(),
};

const byName: Record<string, Collection<ClientDocument>> = world;

export const worldCollection = (name: string): Collection<ClientDocument> => required(byName[name], `game.${name}`);

export const currentUser = (): User => required(world.users.get(ownUserId), "game.user");

export const viewed: { scene: Scene | null } = { scene: null };

export function viewedCombat(): Combat | null {
  const here = world.combats.filter((combat) => combat.scene === null || combat.scene === viewed.scene);
  return here.findLast((combat) => combat.active) ?? here.at(-1) ?? null;
}
