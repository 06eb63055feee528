/** Fills in `Classes`. Nothing imports this file: the compiler merges the declarations. */
import type { Token } from "../canvas/token.ts";
import type { Actor } from "./actor.ts";
import type { ChatMessage } from "./chat-message.ts";
import type { Combat } from "./combat.ts";
import type { Combatant } from "./combatant.ts";
import type { ClientDocument } from "./document.ts";
import type { Macro } from "./macro.ts";
import type { Item, JournalEntry, RollTable, Setting, User } from "./plain.ts";
import type { Scene } from "./scene.ts";

declare module "../core/world.ts" {
  interface Classes {
    DocumentClass: typeof ClientDocument;
    Document: ClientDocument;
    Actor: Actor;
    ChatMessage: ChatMessage;
    Combat: Combat;
    Combatant: Combatant;
    Item: Item;
    JournalEntry: JournalEntry;
    Macro: Macro;
    RollTable: RollTable;
    Scene: Scene;
    Setting: Setting;
    User: User;
    Placeable: Token;
  }
}
