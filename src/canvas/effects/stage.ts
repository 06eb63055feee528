import type { Cue } from "../../presentation/core/cues.ts";
import { startSound } from "./cue-sounds.ts";
import { effectOf } from "./drawings.ts";
import type { Attitude, Body, Effect, Surroundings } from "./effect.ts";
import { createSheet, type Sheet } from "./pen.ts";
import { effectsLevel } from "./settings.ts";
import { createTimeline } from "./timeline.ts";

/** Somewhere to play cues: the live map, or a replay's own picture. */
export interface Stage {
  /** Its unit is a square, and its origin the map's top left corner. */
  readonly layer: PIXI.Container;
  readonly ticker: PIXI.Ticker;
  /** How many pixels of the screen a square takes now. */
  readonly squareSize: () => number;
  readonly middle: Surroundings["middle"];
  readonly bodyOf: (token: string) => Body | undefined;
  /** Shows a token away from its stored place. From then on, `bodyOf` gives that pose. */
  readonly show: (token: string, attitude: Attitude) => void;
  /** Called when the last cue has ended, or all were stopped. */
  readonly onIdle?: () => void;
}

export interface CuePlayer {
  /** Plays them in order, after any that are waiting. It resolves when another cue could start, or at `stop`. */
  play(cues: readonly Cue[]): Promise<void>;
  /** Drops all cues, and leaves nothing on the layer or the ticker. It can play again afterwards. */
  stop(): void;
  /** Stops, and destroys the stage's layer. */
  destroy(): void;
  readonly isIdle: boolean;
}

/** The radius of a place that is only a point. */
const POINT_RADIUS = 0.5;

export function createPlayer(stage: Stage): CuePlayer {
  let sheet: Sheet | undefined;
  let level = effectsLevel();
  /** Each ends a call of `play`, and waits in the timeline behind that call's cues. */
  const endings = new Set<() => void>();

  const bodyOf: Surroundings["bodyOf"] = (place) =>
    typeof place === "string" ? stage.bodyOf(place) : place && { heading: 0, radius: POINT_RADIUS, ...place };

  const timeline = createTimeline<Cue | (() => void), Effect>((next) => {
    if (typeof next === "function") {
      endings.delete(next);
      return void next();
    }
    const effect = effectOf(next, { bodyOf, show: stage.show, middle: stage.middle, isCalm: level !== "full" });
    if (effect) startSound(next);
    return effect;
  });

  function stop(): void {
    timeline.clear();
    stage.ticker.remove(tick);
    sheet?.destroy();
    sheet = undefined;
    for (const ending of endings) ending();
    endings.clear();
    stage.onIdle?.();
  }

  function advance(milliseconds: number): void {
    // With the pictures off, the cues still keep time for their sounds.
    if (!sheet && level === "off") return timeline.advance(milliseconds, () => undefined);
    sheet ??= createSheet(stage.layer);
    sheet.redraw(1 / stage.squareSize(), level !== "full", (pen) =>
      timeline.advance(milliseconds, (effect, progress) => effect.draw(pen, progress)),
    );
  }

  function tick(): void {
    try {
      advance(stage.ticker.elapsedMS);
    } catch (error) {
      // An error that left a ticker's listener would stop the whole map for good.
      timeline.clear();
      reportError(error);
    }
    if (timeline.isIdle) stop();
  }

  return {
    stop,
    destroy() {
      stop();
      if (!stage.layer.destroyed) stage.layer.destroy();
    },
    get isIdle() {
      return timeline.isIdle;
    },
    play(cues) {
      level = effectsLevel();
      // A hidden tab gets no frames, and would play everything at once on its return.
      if (document.hidden) return Promise.resolve(stop());
      // Before the frame's tokens are refreshed, so that a ship and its exhaust move together.
      if (timeline.isIdle) stage.ticker.add(tick, undefined, PIXI.UPDATE_PRIORITY.HIGH);
      return new Promise((resolve) => {
        endings.add(resolve);
        timeline.add([...cues, resolve]);
      });
    },
  };
}
