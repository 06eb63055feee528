import type { CueKind, CueOf, Place, Pose } from "../../presentation/core/cues.ts";
import type { Point } from "../../rules/core/geometry.ts";
import type { Pen } from "./pen.ts";

/** A token as it is shown now, or a bare point. Lengths are in squares. */
export interface Body extends Pose {
  readonly radius: number;
}

/** How a flying token is shown. `stretch` scales its width and its length. */
export interface Attitude extends Pose {
  readonly stretch?: readonly [width: number, length: number];
}

/** What a drawing may ask as its cue starts. */
export interface Surroundings {
  /** Undefined for a token that is gone, or that this user cannot see. */
  readonly bodyOf: (place: Place | undefined) => Body | undefined;
  /** Shows a token away from its stored place, until the stage is idle. */
  readonly show: (token: string, attitude: Attitude) => void;
  /** The middle of what the user has in view. */
  readonly middle: () => Point;
  /** Whether nothing may flash or fly about. The pen then leaves out flashes and particles by itself. */
  readonly isCalm: boolean;
}

/** One cue being played. It holds no display object, so it can be dropped at any moment. */
export interface Effect {
  /** In milliseconds. */
  readonly duration: number;
  /** How long the next cue waits for this one. With 0, they start together. */
  readonly lead: number;
  /** Draws the whole picture at a progress from 0 to 1. The last call is at 1. */
  readonly draw: (pen: Pen, progress: number) => void;
}

/** Gives nothing if the cue's place is gone. */
export type Drawing<Kind extends CueKind> = (cue: CueOf<Kind>, around: Surroundings) => Effect | undefined;
