import type { Approach } from "../../rules/crew/vocabulary.ts";

/** What a row becomes when it is dropped on the hotbar. */
type Shortcut =
  | { readonly kind: "weapon"; readonly uuid: string }
  | { readonly kind: "approach"; readonly uuid: string; readonly approach: Approach };

/** The value of a row's `data-shortcut`. */
export function shortcutOf(shortcut: Shortcut): string {
  return JSON.stringify(shortcut);
}
