import type { EventsFrom, Refusal } from "../core/protocol.ts";
import type { Force, Order } from "./schema.ts";
import type { Test, Throw } from "./trials.ts";
import type { Manoeuvre, Phase, Side } from "./vocabulary.ts";

export type Attack = "offensive" | "ranged" | "melee";

/** Damage that has been rolled. `parry` is the defender's half of a melee's opposed roll. */
export interface Blow {
  readonly by: string;
  readonly roll: Throw;
  readonly parry: Throw | null;
  readonly damage: number;
}

/** What each kind of event carries. */
interface Details {
  overridden: { refusal: Refusal };
  enlisted: { side: Side };
  arranged: Pick<Force, "side" | "player" | "nearLand">;
  dismissed: object;
  declared: { order: Order; revised: boolean };
  readied: { ready: boolean };
  locked: { turn: number };
  commandTested: { test: Test; steps: number };
  initiativeRolled: { roll: Throw };
  tieRerolled: { roll: Throw };
  /** `ranking` has every unit on the field, and `queue` those with a manoeuvre to make. */
  ranked: { ranking: readonly string[]; queue: readonly string[] };
  inspired: { hero: string; steps: number };
  cancelled: { manoeuvre: Manoeuvre; target: string; refusal: Refusal };
  attacked: { attack: Attack; target: string; test: Test };
  retreatTried: { test: Test };
  reported: { report: Force["report"] };
  exposed: { steps: number; enemies: readonly string[] };
  hit: Blow & { wound: boolean; moraleTests: number };
  /** The campaign passes this on to the ship's own rules. */
  vesselHit: Blow;
  damageSet: { from: number; damage: number };
  destroyed: object;
  moraleTested: { test: Test };
  fled: { declined: boolean };
  followed: { pursuing: boolean };
  pursued: { roll: Throw };
  /** `test` is null when nobody follows. */
  chased: { test: Test | null; gap: number };
  bonusGranted: { steps: number };
  phaseBegan: { phase: Phase };
  turnBegan: { turn: number; lastTurn?: number };
  /** `lastTurn` is there when it was time that ended the battle, with several sides still on the field. */
  ended: { winner: Side | null; lastTurn?: number };
}

/** `unit` is blank in an event about the whole battle. */
export type Event = EventsFrom<Details> & { readonly unit: string };
