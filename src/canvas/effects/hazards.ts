import type { Point } from "../../rules/core/geometry.ts";
import { range } from "../../rules/core/numbers.ts";
import type { Body, Drawing } from "./effect.ts";
import { angleOf, angleTo, between, distanceTo, easeOut, mix, noise, phase, swell, toward, TURN } from "./motion.ts";
import { COLOURS, debris, fireball, flash, smoke, sparks } from "./particles.ts";
import { pointDefence } from "./trait-shots.ts";

// Mines, debris, and missiles that are shot down.

const MINE = 0xff5a48;

/** Where a missile from `source` meets its target's point defence. */
export function interceptionPoint(target: Body, source: Point): Point {
  return toward(target, angleTo(target, source), Math.min(target.radius + 2, 0.55 * distanceTo(target, source)));
}

export const interception: Drawing<"interception"> = ({ at, from, stopped }, { bodyOf }) => {
  const body = bodyOf(at);
  if (!body) return undefined;
  // A missile from nowhere is met dead ahead, which gives nothing away.
  const to = interceptionPoint(body, bodyOf(from) ?? toward(body, angleOf(body.heading), 6));
  const flak = pointDefence({ from: body, to, angle: angleTo(body, to), length: distanceTo(body, to) || 1 });
  return {
    duration: 1200,
    // One that fails must not hold back the impact.
    lead: stopped ? 400 : 0,
    draw(pen, progress) {
      if (!pen.isCalm) flak.draw(pen, phase(1200 * progress, 0, flak.duration));
      if (!stopped) return;
      fireball(pen, to, 0.65, phase(progress, 0.25, 0.9));
      debris(pen, { at: to, count: 6, reach: 1.1 }, phase(progress, 0.25, 1));
    },
  };
};

/** It drifts astern, and blinks as it arms. */
export const mineLaid: Drawing<"mineLaid"> = ({ at, from }, { bodyOf }) => {
  const [square, layer] = [bodyOf(at), bodyOf(from)];
  if (!square || !layer) return undefined;
  return {
    duration: 1300,
    lead: 500,
    draw(pen, progress) {
      const now = pen.isCalm ? square : between(layer, square, easeOut(phase(progress, 0, 0.4)));
      const alpha = Math.min(10 * progress, 5 * (1 - progress));
      pen.matter("mine", now, 0.42, COLOURS.soot, alpha);
      pen.matter("mine", now, 0.34, MINE, alpha);
      for (const start of pen.isCalm ? [] : [0.4, 0.6]) {
        const ping = phase(progress, start, start + 0.4);
        pen.matter("ring", square, mix(0.3, 1, easeOut(ping)), MINE, swell(ping));
      }
    },
  };
};

/** Eight spikes and a ring, so that it is not taken for a ship that explodes. */
export const mineBurst: Drawing<"mineBurst"> = ({ at, by }, { bodyOf }) => {
  const square = bodyOf(at);
  if (!square || !bodyOf(by)) return undefined;
  return {
    duration: 1100,
    lead: 350,
    draw(pen, progress) {
      fireball(pen, square, 0.75, phase(progress, 0, 0.8));
      if (pen.isCalm) return;
      const [reach, alpha] = [1.9 * easeOut(progress), 1.4 * (1 - progress)];
      flash(pen, square, 1.1, COLOURS.white, phase(progress, 0, 0.25));
      pen.matter("ring", square, 0.75 * reach, MINE, alpha);
      for (const spike of range(0, 7)) {
        const along = (share: number) => toward(square, (TURN * spike) / 8, share * reach);
        pen.band("streak", along(0.4), along(1), 0.24, MINE, alpha);
      }
    },
  };
};

/** Fragments stream past from ahead, and strike sparks from the bow. */
export const debrisStrike: Drawing<"debris"> = ({ at }, { bodyOf }) => {
  const body = bodyOf(at);
  if (!body) return undefined;
  const [ahead, reach] = [angleOf(body.heading), body.radius + 1];
  const bow = toward(body, ahead, 0.7 * body.radius);
  return {
    duration: 1100,
    lead: 450,
    draw(pen, progress) {
      for (const piece of range(0, 13)) {
        const age = pen.isCalm ? progress : phase(progress, 0.03 * piece, 0.03 * piece + 0.6);
        const lane = toward(body, ahead + TURN / 4, reach * mix(-0.8, 0.8, noise(3, piece)));
        const now = toward(lane, ahead, reach * (pen.isCalm ? mix(-1, 1, noise(5, piece)) : 1 - 2 * age));
        const turn = piece + (pen.isCalm ? 0 : 7 * age);
        pen.matter("shard", now, mix(0.12, 0.26, noise(4, piece)), 0xc9b79c, 2 * swell(age, 0.4), turn);
      }
      smoke(pen, { at: bow, count: 3, reach: 0.9, colour: 0xa8987e }, phase(progress, 0.2, 1));
      sparks(pen, { at: bow, count: 8, reach: 1.2, angle: ahead, spread: 4 }, phase(progress, 0.25, 0.9));
    },
  };
};
