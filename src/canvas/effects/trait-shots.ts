import type { Point } from "../../rules/core/geometry.ts";
import { clamp, range } from "../../rules/core/numbers.ts";
import type { Body, Effect } from "./effect.ts";
import { between, easeOut, mix, noise, phase, seedAt, swell, toward, TURN } from "./motion.ts";
import { COLOURS, fireball, flash, lightning, sparks, TRAIT_COLOURS } from "./particles.ts";

// The shots of weapons that have a trait. Each has its own shape and movement, so that colour is never needed.

/** A shot's way. One that misses passes beside its target, and dies out beyond it. */
export interface Path {
  readonly from: Point;
  readonly to: Point;
  readonly angle: number;
  readonly length: number;
  readonly hit: boolean;
  /** −1 or 1: the side to which it strays or curves. */
  readonly side: number;
  readonly target: Body;
}

/** A forked bolt, whose arcs then crawl over the hull. */
export function ion({ from, to, hit, target }: Path): Effect {
  const colour = TRAIT_COLOURS.ion;
  return {
    duration: 1200,
    lead: 300,
    draw(pen, progress) {
      const [power, flicker] = [swell(phase(progress, 0, 0.6), 0.2), Math.floor(14 * progress)];
      pen.light("glow", from, 0.5, colour, power);
      for (const fork of [0, 20]) lightning(pen, from, to, colour, power, flicker + fork);
      if (!hit) return;
      const crawl = swell(phase(progress, 0.2, 1), 0.2);
      const rim = (index: number) => toward(target, TURN * noise(flicker, index), 1.1 * target.radius);
      for (const arc of [0, 2, 4]) lightning(pen, rim(arc), rim(arc + 1), colour, crawl, flicker + arc);
    },
  };
}

/** A needle that leaves rings of shock behind it, and comes out on the far side. */
export function piercing({ from, to, angle, length, hit, target }: Path): Effect {
  const colour = TRAIT_COLOURS.piercing;
  const exit = hit ? toward(target, angle, target.radius + 1.2) : to;
  const rings = Math.ceil(clamp(length / 1.2, 2, 10));
  return {
    duration: 900,
    lead: 160,
    draw(pen, progress) {
      const [head, fade] = [between(from, exit, phase(progress, 0, 0.18)), 1 - phase(progress, 0.3, 1)];
      flash(pen, from, 0.5, colour, phase(progress, 0, 0.3));
      pen.band("line", from, head, 0.2, colour, fade);
      pen.stroke("line", from, head, 0.08, COLOURS.white, fade);
      for (const ring of range(1, rings)) {
        const share = ring / (rings + 1);
        const age = phase(progress, 0.15 * share, 0.15 * share + 0.7);
        pen.matter("ring", between(from, to, share), mix(0.1, 0.42, easeOut(age)), colour, swell(age, 0.1));
      }
      const spray = { at: toward(target, angle, target.radius), count: 9, reach: 1.8, angle, spread: 0.8 };
      if (hit) sparks(pen, spray, phase(progress, 0.15, 0.9));
    },
  };
}

/** A ball of fire, with a trail that goes on burning. */
export function incendiary({ from, to, length, hit }: Path): Effect {
  const [flight, burn] = [clamp(90 * length, 400, 800), 650];
  const flames = Math.ceil(clamp(2.5 * length, 5, 16));
  return {
    duration: flight + burn,
    lead: flight,
    draw(pen, progress) {
      const time = progress * (flight + burn);
      for (const flame of range(1, flames)) {
        const born = (flight * flame) / flames;
        const [at, age] = [between(from, to, flame / flames), phase(time, born, born + burn)];
        pen.matter("cloud", at, mix(0.45, 0.2, age), TRAIT_COLOURS.incendiary, 1.3 * swell(age, 0.05), flame);
        pen.light("cloud", at, mix(0.32, 0.08, age), COLOURS.flame, swell(age, 0.05), -flame);
      }
      if (hit) fireball(pen, to, 0.95, phase(time, flight, flight + burn));
      if (time >= flight) return;
      const head = between(from, to, time / flight);
      pen.matter("glow", head, 0.55, COLOURS.flame, 1);
      pen.light("glow", head, 0.35, COLOURS.spark, 1);
    },
  };
}

/** Widening waves, and a trefoil that glows on the target. */
export function radiation({ from, to, angle, hit, target }: Path): Effect {
  const colour = TRAIT_COLOURS.radiation;
  return {
    duration: 1500,
    lead: 560,
    draw(pen, progress) {
      for (const wave of range(0, 5)) {
        const flown = phase(progress, 0.05 * wave, 0.05 * wave + 0.38);
        const radius = mix(0.3, 0.95, flown);
        const at = toward(between(from, to, flown), angle, -0.8 * radius);
        if (flown > 0 && flown < 1) pen.matter("arc", at, radius, colour, 1.2, angle);
      }
      if (!hit) return;
      const glow = swell(phase(progress, 0.35, 1), 0.3);
      pen.light("glow", target, 1.7 * target.radius, colour, 0.6 * glow);
      pen.matter("trefoil", target, target.radius + 0.45, colour, 0.85 * glow, progress);
    },
  };
}

/** A hose of small tracers, which burst in puffs. */
export function pointDefence({ from, to, angle, length }: Omit<Path, "target" | "side" | "hit">): Effect {
  const [rounds, gap, flight, puff] = [12, 35, clamp(45 * length, 160, 360), 300];
  const [duration, colour] = [rounds * gap + flight + puff, TRAIT_COLOURS.pointDefence];
  return {
    duration,
    lead: flight + 4 * gap,
    draw(pen, progress) {
      for (const round of range(0, rounds - 1)) {
        const time = progress * duration - round * gap;
        const end = toward(to, angle + TURN / 4, 1.1 * (noise(seedAt(from), round) - 0.5));
        const [flown, burst] = [phase(time, 0, flight), phase(time, flight, flight + puff)];
        pen.matter("cloud", end, mix(0.1, 0.28, burst), COLOURS.smoke, swell(burst), round);
        pen.light("star", end, 0.25, colour, swell(phase(burst, 0, 0.5)));
        if (flown <= 0 || flown >= 1) continue;
        pen.light("star", from, 0.35, colour, 0.4, round);
        pen.band(
          "streak",
          between(from, end, Math.max(0, flown - 0.5 / length)),
          between(from, end, flown),
          0.2,
          colour,
          1.5,
        );
      }
    },
  };
}

/** A cone, whose waves run back to the ship that pulls. */
export function tractor({ from, to, angle, hit, target }: Path): Effect {
  const [colour, end, mouth] = [TRAIT_COLOURS.tractor, hit ? target : to, target.radius + 0.3];
  return {
    duration: 1400,
    lead: 600,
    draw(pen, progress) {
      const power = swell(progress, 0.3);
      for (const edge of [-1, 1])
        pen.band("line", from, toward(end, angle + (edge * TURN) / 4, mouth), 0.12, colour, power);
      pen.stroke("streak", from, end, 2 * mouth, colour, 0.55 * power);
      for (const wave of range(0, 4)) {
        const share = 1 - ((wave / 5 + 1.5 * progress) % 1);
        pen.matter("arc", between(from, end, share), 1.3 * mouth * share, colour, 1.3 * power, angle + TURN / 2);
      }
    },
  };
}
