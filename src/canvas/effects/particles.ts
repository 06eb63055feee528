import type { Point } from "../../rules/core/geometry.ts";
import { angleTo, between, distanceTo, easeOut, mix, noise, phase, seedAt, swell, toward, TURN } from "./motion.ts";
import type { Pen } from "./pen.ts";

// What many drawings share. Each is a function of its own progress, and draws nothing at 0 or 1.

export const COLOURS = {
  white: 0xffffff,
  spark: 0xffd98a,
  flame: 0xff9a3c,
  ember: 0xff4a1c,
  smoke: 0x6c717c,
  soot: 0x23252b,
  shield: 0x58b4ff,
} as const;

export const TRAIT_COLOURS = {
  ion: 0x7df3ff,
  piercing: 0xe8eeff,
  incendiary: COLOURS.ember,
  radiation: 0xa6f02c,
  pointDefence: 0xfff27a,
  tractor: 0xb48cff,
} as const;

/** Particles thrown from a point, all round unless given an `angle` and a `spread` about it. */
export interface Spray {
  readonly at: Point;
  readonly count: number;
  readonly reach: number;
  readonly angle?: number;
  readonly spread?: number;
  readonly colour?: number;
}

function eachOf(
  { at, count, reach, angle = 0, spread = TURN }: Spray,
  progress: number,
  draw: (placeAt: (share: number) => Point, age: number, chance: number) => void,
): void {
  const seed = seedAt(at) + count;
  for (let index = 0; index < count; index++) {
    const age = phase(progress, 0, mix(0.55, 1, noise(seed + 1, index)));
    const direction = angle + spread * ((index + noise(seed, index)) / count - 0.5);
    const length = reach * mix(0.35, 1, noise(seed + 2, index));
    if (age > 0 && age < 1) draw((share) => toward(at, direction, length * share), age, noise(seed + 3, index));
  }
}

export function flash(pen: Pen, at: Point, radius: number, colour: number, progress: number): void {
  if (pen.isCalm) return;
  const strength = swell(progress, 0.12);
  pen.light("glow", at, radius, colour, strength);
  pen.light("star", at, radius * mix(0.9, 1.5, progress), COLOURS.white, strength, 0.3);
}

export function sparks(pen: Pen, spray: Spray, progress: number): void {
  if (pen.isCalm) return;
  eachOf(spray, progress, (placeAt, age) => {
    const head = easeOut(age);
    const tail = Math.max(0, head - 0.3 * (1 - age) - 0.04);
    pen.stroke("streak", placeAt(tail), placeAt(head), 0.08, spray.colour ?? COLOURS.spark, 2 * (1 - age));
  });
}

export function smoke(pen: Pen, spray: Spray, progress: number): void {
  if (pen.isCalm) return;
  eachOf(spray, progress, (placeAt, age, chance) => {
    const radius = spray.reach * mix(0.35, 0.85, easeOut(age));
    const colour = spray.colour ?? COLOURS.smoke;
    pen.matter("cloud", placeAt(easeOut(age)), radius, colour, 0.55 * swell(age, 0.3), TURN * chance + age);
  });
}

export function debris(pen: Pen, spray: Spray, progress: number): void {
  if (pen.isCalm) return;
  eachOf(spray, progress, (placeAt, age, chance) => {
    const [at, size] = [placeAt(easeOut(age)), mix(0.05, 0.12, chance)];
    pen.matter("shard", at, size, spray.colour ?? 0xaab3c0, 3 * (1 - age), TURN * (chance + 2 * age));
    pen.light("glow", at, 1.8 * size, COLOURS.flame, 1 - 1.4 * age);
  });
}

/** Billows that cool from white through orange to red. When calm, it is one soft glow. */
export function fireball(pen: Pen, at: Point, radius: number, progress: number): void {
  if (pen.isCalm) return pen.light("glow", at, radius, COLOURS.flame, 0.7 * swell(progress, 0.4));
  eachOf({ at, count: radius > 0.8 ? 6 : 3, reach: 0.55 * radius }, progress, (placeAt, age, chance) => {
    const [middle, size] = [placeAt(easeOut(age)), radius * mix(0.3, 0.8, easeOut(age))];
    pen.matter("cloud", middle, size, COLOURS.ember, 1.3 * swell(age), TURN * chance + age);
    pen.light("cloud", middle, 0.7 * size, COLOURS.flame, swell(phase(age, 0, 0.8)), TURN * chance - age);
  });
  pen.light("cloud", at, radius * mix(0.3, 0.55, easeOut(progress)), COLOURS.spark, swell(phase(progress, 0, 0.5)));
}

/** A jagged line, whose shape is set by `seed`. */
export function lightning(pen: Pen, from: Point, to: Point, colour: number, alpha: number, seed: number): void {
  const [length, across] = [distanceTo(from, to), angleTo(from, to) + TURN / 4];
  const joints = Math.min(14, Math.ceil(3 + 1.2 * length));
  let last = from;
  for (let joint = 1; joint <= joints; joint++) {
    const stray = joint < joints ? Math.min(0.4, 0.2 * length) * (2 * noise(seed, joint) - 1) : 0;
    const next = toward(between(from, to, joint / joints), across, stray);
    pen.band("line", last, next, 0.2, colour, alpha);
    pen.stroke("line", last, next, 0.06, COLOURS.white, alpha);
    last = next;
  }
}
