import { MOST_OF_A_KIND } from "../core/goods.ts";
import type { Refusal } from "../core/protocol.ts";
import type * as core from "../core/rule-set.ts";
import { entryOf } from "../crew/story.ts";
import { refuse, refuseIf } from "./refusals.ts";
import type { Command, Event, Holder, Vessel, Voyage } from "./state.ts";

// The checks that the rules between adventures share.

export type Rule<Type extends Command["type"]> = core.Rule<Voyage, Extract<Command, { readonly type: Type }>, Event>;

/** A `givenBy` for a holder's owner, and for whoever has a character aboard it. */
export function itsPeople({ holders }: Voyage, { holder }: { readonly holder: string }, player: core.Player): boolean {
  return [holder, ...(entryOf(holders, holder)?.ship?.crew ?? [])].some((id) => player.owns(id));
}

export function checkHolder({ holders }: Voyage, id: string, more: (holder: Holder) => Refusal[]): Refusal[] {
  const holder = entryOf(holders, id);
  return holder ? more(holder) : refuse("noHolder");
}

export function checkShip(voyage: Voyage, id: string, more: (ship: Vessel, holder: Holder) => Refusal[]): Refusal[] {
  return checkHolder(voyage, id, (holder) => (holder.ship ? more(holder.ship, holder) : refuse("noHolder")));
}

export function checkCount(count: number): Refusal[] {
  return refuseIf(count < 1 || count > MOST_OF_A_KIND, "badCount", { most: MOST_OF_A_KIND });
}

export function checkTyped(text: string, most: number): Refusal[] {
  return [...refuseIf(!text.trim(), "noName"), ...refuseIf(text.trim().length > most, "tooLong", { most })];
}
