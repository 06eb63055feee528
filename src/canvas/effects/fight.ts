import { written } from "../../documents/text.ts";
import { range } from "../../rules/core/numbers.ts";
import type { Drawing } from "./effect.ts";
import { angleOf, easeIn, easeOut, mix, noise, phase, swell, toward, TURN } from "./motion.ts";
import { COLOURS, flash, sparks } from "./particles.ts";

// Ships that come into a fight or leave it, and its end.

const JUMP = 0xb9d8ff;
/** How far the streaks of a jump reach, in squares. */
const RUN = 6;
const GOLD = 0xffd166;

/** Streaks brake into the ship from astern, or draw away ahead of where it was. */
export const jump: Drawing<"jump"> = ({ way, at }, { bodyOf }) => {
  const body = bodyOf(at);
  if (!body) return undefined;
  const [ahead, isIn] = [angleOf(body.heading), way === "in"];
  return {
    duration: 1300,
    lead: 600,
    draw(pen, progress) {
      const size = body.radius + 0.4;
      if (pen.isCalm) return pen.matter("ring", body, size, JUMP, swell(progress, 0.4));
      const runAt = (time: number) => RUN * (isIn ? easeOut(phase(time, 0, 0.4)) - 1 : easeIn(phase(time, 0.1, 0.6)));
      const [head, tail, alpha] = [runAt(progress), runAt(progress - 0.3), 1 - phase(progress, 0.55, 0.9)];
      for (const lane of range(-2, 2)) {
        const start = toward(body, ahead + TURN / 4, 0.4 * lane * body.radius);
        const along = (run: number) => toward(start, ahead, run - 0.4 * Math.abs(lane));
        pen.band("streak", along(tail), along(head), lane === 0 ? 0.5 : 0.22, JUMP, alpha);
      }
      // The token of a ship that leaves is already gone, so a dart stands for it.
      if (!isIn) pen.matter("dart", toward(body, ahead, head), 1.1 * body.radius, COLOURS.white, alpha, ahead);
      const wave = isIn ? phase(progress, 0.25, 1) : phase(progress, 0, 0.6);
      pen.matter("ring", body, size * (isIn ? mix(0.6, 2, easeOut(wave)) : mix(2, 0.3, wave)), JUMP, swell(wave));
      flash(pen, body, size, JUMP, phase(wave, 0, 0.6));
    },
  };
};

/** A banner across the middle of the view, with fireworks for a winner. Its sizes are in pixels of the screen. */
export const ending: Drawing<"ending"> = ({ text, isWon }, { middle }) => {
  const [words, colour] = [written(text), isWon ? GOLD : JUMP];
  return {
    duration: 3600,
    lead: 1200,
    draw(pen, progress) {
      const centre = middle();
      const at = (x: number, y: number) => ({ x: centre.x + x * pen.pixel, y: centre.y + y * pen.pixel });
      const alpha = Math.min(phase(progress, 0, 0.08), 1 - phase(progress, 0.85, 1));
      const half = 280 * (pen.isCalm ? 1 : easeOut(phase(progress, 0, 0.15)));
      pen.band("line", at(-half, 0), at(half, 0), 150 * pen.pixel, COLOURS.soot, alpha);
      for (const y of [-36, 36]) pen.band("line", at(-half, y), at(half, y), 8 * pen.pixel, colour, alpha);
      pen.write(words, at(0, 26), 38, colour, alpha);
      for (const rocket of isWon ? range(0, 5) : []) {
        const spot = at(mix(-240, 240, noise(7, rocket)), rocket % 2 ? 100 : -100);
        const age = phase(progress, 0.08 + 0.1 * rocket, 0.4 + 0.1 * rocket);
        sparks(pen, { at: spot, count: 14, reach: 80 * pen.pixel, colour }, age);
      }
    },
  };
};
