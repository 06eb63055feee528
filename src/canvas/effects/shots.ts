import type { CueOf } from "../../presentation/core/cues.ts";
import { clamp } from "../../rules/core/numbers.ts";
import type { Body, Drawing, Effect } from "./effect.ts";
import { interceptionPoint } from "./hazards.ts";
import { shieldRadiusOf } from "./hits.ts";
import { angleTo, between, distanceTo, easeOut, mix, noise, phase, seedAt, swell, toward, TURN } from "./motion.ts";
import { COLOURS, flash, sparks, TRAIT_COLOURS } from "./particles.ts";
import { incendiary, ion, piercing, pointDefence, radiation, tractor, type Path } from "./trait-shots.ts";

/** Far from the blue of shields and the orange of fire. */
const BEAM = 0xff3fa4;
const SHELL = 0xffb347;
/** How far a miss flies past its target, in squares. */
const OVERSHOOT = 2.2;

function pathOf(shooter: Body, target: Body, { hit, isShielded, isStopped }: CueOf<"shot">): Path {
  const [aim, side] = [angleTo(shooter, target), Math.random() < 0.5 ? -1 : 1];
  const from = toward(shooter, aim, 0.7 * shooter.radius);
  const beside = toward(target, aim + (side * TURN) / 4, target.radius + 0.35);
  const depth = Math.min(isShielded ? 0.9 * shieldRadiusOf(target) : 0.5 * target.radius, distanceTo(from, target));
  const end = hit ? toward(target, aim, -depth) : toward(beside, angleTo(from, beside), OVERSHOOT);
  const to = isStopped ? interceptionPoint(target, shooter) : end;
  return { from, to, hit, side, target, angle: angleTo(from, to), length: distanceTo(from, to) };
}

/** Gathers at the muzzle, then joins the two ships at once, and thins away. */
function beam({ from, to, angle, length, hit }: Path): Effect {
  return {
    duration: 900,
    lead: 290,
    draw(pen, progress) {
      const [charge, burn] = [phase(progress, 0, 0.24), phase(progress, 0.22, 1)];
      const head = between(from, to, easeOut(phase(burn, 0, 0.14)));
      const power = burn > 0 ? 1 - phase(burn, 0.45, 1) ** 2 : 0;
      const width = power * (1 + 0.12 * Math.sin(40 * progress));
      const [shape, start, end] = hit ? (["line", from, head] as const) : (["streak", head, from] as const);
      pen.light("ring", from, mix(0.6, 0.1, charge), BEAM, swell(charge, 0.6));
      pen.band(shape, start, end, 0.5 * width, BEAM, power);
      pen.stroke(shape, start, end, 0.17 * width, COLOURS.white, power);
      pen.light("glow", from, 0.45 * charge, BEAM, burn > 0 ? power : charge);
      pen.light("star", from, 0.7 * charge, COLOURS.white, burn > 0 ? power : charge, angle + TURN / 8);
      if (!hit || burn < 0.1) return;
      const pulse = (3 * burn) % 1;
      const tail = between(from, to, Math.max(0, pulse - 1 / length));
      pen.stroke("streak", tail, between(from, to, pulse), 0.3, BEAM, power);
      pen.light("star", to, 0.8 * width, COLOURS.white, power, angle + TURN / 8);
    },
  };
}

/** A burst of three tracers, each with its own muzzle flash. */
function shell({ from, to, angle, length, hit }: Path): Effect {
  const [flight, gap] = [clamp(55 * length, 220, 520), 110];
  const duration = flight + 2 * gap + 200;
  return {
    duration,
    lead: hit ? flight : 0.75 * flight,
    draw(pen, progress) {
      for (const round of [0, 1, 2]) {
        const time = progress * duration - round * gap;
        const [flown, fired] = [phase(time, 0, flight), phase(time, 0, 200)];
        const end = toward(to, angle + TURN / 4, 0.13 * (round - 1));
        flash(pen, from, 0.45, SHELL, fired);
        sparks(pen, { at: from, count: 3, reach: 0.8, angle, spread: 0.9 }, fired);
        if (hit) flash(pen, end, 0.4, SHELL, phase(time, flight, flight + 200));
        if (flown <= 0 || flown >= 1) continue;
        const [head, tail] = [between(from, end, flown), between(from, end, Math.max(0, flown - 1.4 / length))];
        const alpha = hit ? 1 : 1 - phase(flown, 0.75, 1);
        pen.band("streak", tail, head, 0.36, 0xff7a1c, alpha);
        pen.stroke("streak", between(tail, head, 0.4), head, 0.13, COLOURS.white, alpha);
        pen.light("glow", head, 0.2, SHELL, alpha);
      }
    },
  };
}

/** Swings out, gathers speed, and leaves a trail of smoke that hangs. */
function missile({ from, to, angle, length, hit, side }: Path): Effect {
  const [flight, hang] = [clamp(130 * length, 650, 1100), 650];
  const bend = toward(between(from, to, 0.3), angle + (side * TURN) / 4, Math.min(2, 0.32 * length));
  const placeAt = (share: number) => between(between(from, bend, share), between(bend, to, share), share);
  const [puffs, seed] = [Math.ceil(clamp(4 * length, 8, 30)), seedAt(from)];
  const PICKUP = 1.6;
  return {
    duration: flight + hang,
    lead: hit ? flight : flight - 300,
    draw(pen, progress) {
      const time = progress * (flight + hang);
      for (let puff = 0; puff < puffs; puff++) {
        const born = flight * (puff / puffs) ** (1 / PICKUP);
        const age = phase(time, born, born + hang);
        const [at, radius] = [placeAt(puff / puffs), mix(0.14, 0.3, easeOut(age))];
        pen.matter("cloud", at, radius, 0xaeb4c0, 0.7 * swell(age, 0.08), TURN * noise(seed, puff));
      }
      flash(pen, from, 0.5, COLOURS.flame, phase(time, 0, 250));
      if (!hit) flash(pen, to, 0.35, COLOURS.ember, phase(time, flight, flight + 300));
      if (time >= flight) return;
      const flown = (time / flight) ** PICKUP;
      const head = placeAt(flown);
      const heading = angleTo(head, placeAt(flown + 0.01));
      const nozzle = toward(head, heading, -0.28);
      pen.band("streak", toward(nozzle, heading, -0.85), nozzle, 0.34, COLOURS.ember, 1);
      pen.stroke("streak", toward(nozzle, heading, -0.45), nozzle, 0.17, COLOURS.spark, 1);
      pen.light("glow", nozzle, 0.2, COLOURS.flame, 0.9);
      pen.matter("missile", head, 0.34, COLOURS.soot, 1, heading);
      pen.matter("missile", head, 0.28, COLOURS.white, 1, heading);
    },
  };
}

const LOOKS: Record<CueOf<"shot">["look"], { readonly effect: (path: Path) => Effect; readonly colour: number }> = {
  beam: { effect: beam, colour: BEAM },
  shell: { effect: shell, colour: SHELL },
  missile: { effect: missile, colour: COLOURS.ember },
  ion: { effect: ion, colour: TRAIT_COLOURS.ion },
  piercing: { effect: piercing, colour: TRAIT_COLOURS.piercing },
  incendiary: { effect: incendiary, colour: TRAIT_COLOURS.incendiary },
  radiation: { effect: radiation, colour: TRAIT_COLOURS.radiation },
  pointDefence: { effect: pointDefence, colour: TRAIT_COLOURS.pointDefence },
  tractor: { effect: tractor, colour: TRAIT_COLOURS.tractor },
};

/** A still line that fades in and out. */
function trace({ from, to }: Path, colour: number): Effect {
  return {
    duration: 1100,
    lead: 300,
    draw: (pen, progress) => pen.band("line", from, to, 0.22, colour, 0.8 * swell(progress, 0.35)),
  };
}

export const shot: Drawing<"shot"> = (cue, { bodyOf, isCalm }) => {
  const [shooter, target] = [bodyOf(cue.from), bodyOf(cue.to)];
  if (!shooter || !target) return undefined;
  const [path, { effect, colour }] = [pathOf(shooter, target, cue), LOOKS[cue.look]];
  return isCalm ? trace(path, colour) : effect(path);
};
