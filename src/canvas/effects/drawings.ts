import type { CueKind, CueOf } from "../../presentation/core/cues.ts";
import { alarm, wall } from "./deck.ts";
import type { Drawing, Effect, Surroundings } from "./effect.ts";
import { ending, jump } from "./fight.ts";
import { flight } from "./flight.ts";
import { debrisStrike, interception, mineBurst, mineLaid } from "./hazards.ts";
import { explosion, impact, shield } from "./hits.ts";
import { shot } from "./shots.ts";
import { aura, signal } from "./signals.ts";
import { label, lock, repair } from "./signs.ts";
import { blast, casualties, charge, flame, march, melee, rout, volley } from "./troops.ts";

/** A new kind of cue does not compile until it has a drawing. */
const DRAWINGS: { readonly [Kind in CueKind]: Drawing<Kind> } = {
  shot,
  shield,
  impact,
  explosion,
  lock,
  repair,
  label,
  flight,
  interception,
  mineLaid,
  mineBurst,
  debris: debrisStrike,
  signal,
  aura,
  jump,
  ending,
  volley,
  blast,
  flame,
  march,
  charge,
  melee,
  casualties,
  rout,
  wall,
  alarm,
};

export function effectOf<Kind extends CueKind>(cue: CueOf<Kind>, around: Surroundings): Effect | undefined {
  return DRAWINGS[cue.kind](cue, around);
}
