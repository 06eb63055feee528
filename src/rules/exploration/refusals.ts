import { refusers, type Refusal } from "../core/protocol.ts";
import type * as core from "../core/rule-set.ts";
import type { Command, CommandOf } from "./commands.ts";
import type { Event } from "./events.ts";
import { figureIn, type Expedition } from "./expedition.ts";

/** Every refusal of exploring. The GM can override none. */
export const REFUSALS = {
  notExplored: null,
  noPlan: null,
  fighting: null,
  notInParty: null,
  noParty: null,
  noRoom: null,
  wall: null,
  locked: null,
  nothingNew: null,
  occupied: null,
  empty: null,
  alreadyRevealed: null,
  alreadyTaken: null,
  noTaker: null,
  noTable: null,
  allSeen: null,
  noResource: null,
} as const;

export const { refuse, refuseIf } = refusers(REFUSALS, "exploration.");

export type Log = core.Log<Expedition, Event>;
export type Rule<Type extends Command["type"]> = core.Rule<Expedition, CommandOf<Type>, Event>;

/** A `givenBy` for the commands that come from the player of the token that they name. */
export function itsPlayer(state: Expedition, { token }: { token: string }, player: core.Player): boolean | Refusal {
  return figureIn(state, token) ? player.owns(token) : (refuse("notInParty")[0] ?? false);
}

/** For what moves tokens or walls, which a mission under way does by its own rules. */
export function checkPeace({ deck, isFighting }: Expedition): Refusal[] {
  return [...refuseIf(!deck.plan, "noPlan"), ...refuseIf(isFighting, "fighting")];
}
