/** The documents this tab holds. */
import { Collection } from "./collection.ts";
import { required } from "./data.ts";
import { ownUserId } from "./session.ts";

/**
 * The document classes, by name. As with `CONFIG`, they are filled in from above (`documents/classes.ts`), so that the
 * base document and the world can speak of the classes that are built on them.
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It is extended by merging.
export interface Classes {}

class Users extends Collection<Classes["User"]> {
  /** The connected GM with the highest role. */
  get activeGM(): Classes["User"] | null {
    return this.filter((user) => user.active && user.isGM).sort((a, b) => b.role - a.role)[0] ?? null;
  }
}

/** In loading order: a collection may refer to those above it. */
export const world = {
  users: new Users(),
  settings: new Collection<Classes["Setting"]>(),
  items: new Collection<Classes["Item"]>(),
  actors: new Collection<Classes["Actor"]>(),
  scenes: new Collection<Classes["Scene"]>(),
  combats: new Collection<Classes["Combat"]>(),
  journal: new Collection<Classes["JournalEntry"]>(),
  tables: new Collection<Classes["RollTable"]>(),
  macros: new Collection<Classes["Macro"]>(),
  messages: new Collection<Classes["ChatMessage"]>(),
};

const byName: Record<string, Collection<Classes["Document"]>> = world;

export const worldCollection = (name: string): Collection<Classes["Document"]> =>
  required(byName[name], `game.${name}`);

export const currentUser = (): Classes["User"] => required(world.users.get(ownUserId), "game.user");

export const viewed: { scene: Classes["Scene"] | null } = { scene: null };

export function viewedCombat(): Classes["Combat"] | null {
  const here = world.combats.filter((combat) => combat.scene === null || combat.scene === viewed.scene);
  return here.findLast((combat) => combat.active) ?? here.at(-1) ?? null;
}
