import type { CueOf } from "../../presentation/core/cues.ts";
import { range } from "../../rules/core/numbers.ts";
import type { Body, Drawing } from "./effect.ts";
import { angleOf, angleTo, between, easeIn, mix, noise, phase, swell, toward, TURN } from "./motion.ts";
import { COLOURS, lightning, TRAIT_COLOURS } from "./particles.ts";
import type { Pen } from "./pen.ts";

// What a ship's Command and Engineering do, and the states in which they leave a ship.

const SIGNALS = { scan: 0x5fe0d0, jam: 0xffd166 };
const POWER = { engines: 0x5fe0d0, shield: COLOURS.shield, weapon: 0xffb347 };

/** A scan goes out in clean waves, and jamming in ragged bars. */
export const signal: Drawing<"signal"> = ({ look, from, to }, { bodyOf }) => {
  const [sender, target] = [bodyOf(from), bodyOf(to)];
  if (!sender || !target) return undefined;
  const [angle, colour] = [angleTo(sender, target), SIGNALS[look]];
  return {
    duration: 900,
    lead: 520,
    draw(pen, progress) {
      if (pen.isCalm) return pen.band("line", sender, target, 0.14, colour, 0.7 * swell(progress, 0.35));
      for (const wave of [0, 1, 2]) {
        const flown = phase(progress, 0.15 * wave, 0.15 * wave + 0.7);
        const [at, size, alpha] = [between(sender, target, flown), mix(0.4, 1, flown), 1.5 * swell(flown, 0.5)];
        const end = (side: number) => toward(at, angle + (side * TURN) / 4, size);
        if (look === "scan") pen.matter("ring", at, 0.6 * size, colour, alpha);
        else lightning(pen, end(-1), end(1), colour, alpha, wave + Math.floor(12 * progress));
      }
    },
  };
};

/** Draws around a ship, within a radius. `progress` stands still when nothing may move. */
type Aura = (pen: Pen, body: Body, radius: number, progress: number, alpha: number) => void;

/** Motes are drawn in from all round, to the part that takes the power. */
function powerTo(use: keyof typeof POWER, along: number): Aura {
  return (pen, body, radius, progress, alpha) => {
    const [colour, core] = [POWER[use], toward(body, angleOf(body.heading), along * body.radius)];
    for (const mote of range(0, 9)) {
      const drawn = easeIn(phase(progress, 0.03 * mote, 0.03 * mote + 0.55));
      const at = (share: number) => toward(core, 2.4 * mote, 1.5 * radius * Math.max(0, 1 - share));
      if (drawn > 0 && drawn < 1) pen.band("streak", at(drawn - 0.35), at(drawn), 0.2, colour, 1.4 * alpha);
    }
    if (use === "shield") pen.matter("ring", body, radius, colour, alpha);
    pen.light("glow", core, mix(0.3, 0.9, progress), colour, alpha);
    pen.light("star", core, mix(0.2, 1, progress), COLOURS.white, alpha);
  };
}

const AURAS: Record<CueOf<"aura">["look"], Aura> = {
  /** A radar's sweep. */
  scanned(pen, body, radius, progress, alpha) {
    for (const share of [0.55, 1]) pen.matter("ring", body, share * radius, SIGNALS.scan, alpha);
    for (const lag of range(0, 5)) {
      const tip = toward(body, 2 * TURN * progress - 0.14 * lag, 0.92 * radius);
      pen.band("line", body, tip, 0.16, SIGNALS.scan, alpha / (1 + 0.7 * lag));
    }
  },
  /** Lines of static. */
  jammed(pen, body, radius, progress, alpha) {
    for (const line of range(0, 6)) {
      const chance = (index: number) => noise(Math.floor(14 * progress) + index, line);
      const [x, y] = [body.x + radius * (chance(0) - 0.5), body.y + (radius * (line - 3)) / 3.5];
      const half = radius * mix(0.3, 0.8, chance(1));
      pen.band("line", { x: x - half, y }, { x: x + half, y }, 0.16, line % 2 ? COLOURS.white : SIGNALS.jam, alpha);
    }
  },
  /** Four jaws close. */
  held(pen, body, radius, progress, alpha) {
    const reach = radius * mix(1.5, 0.9, phase(progress, 0, 0.4));
    for (const jaw of range(0, 3)) {
      const angle = (TURN * (jaw + 0.5)) / 4;
      pen.matter("arc", toward(body, angle, 0.4 * reach), 0.7 * reach, TRAIT_COLOURS.tractor, 1.4 * alpha, angle);
    }
  },
  /** The white flag goes up. */
  surrendered(pen, body, radius, progress, alpha) {
    const at = { x: body.x, y: body.y - 0.4 * radius * progress };
    pen.light("ring", body, radius * mix(0.8, 1.4, progress), COLOURS.white, alpha);
    pen.matter("flag", at, 0.8 * radius, COLOURS.white, 1.5 * alpha);
  },
  engines: powerTo("engines", -0.8),
  shield: powerTo("shield", 0),
  weapon: powerTo("weapon", 0.8),
};

export const aura: Drawing<"aura"> = ({ look, at }, { bodyOf }) => {
  const body = bodyOf(at);
  if (!body) return undefined;
  return {
    duration: 1200,
    lead: 300,
    draw: (pen, progress) =>
      AURAS[look](pen, body, body.radius + 0.55, pen.isCalm ? 0.5 : progress, swell(progress, 0.4)),
  };
};
