// The system's sounds. Each is synthesised from its recipe here, the same at every build.
// A recipe's times follow its cue's drawing, which starts at the same moment.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Sound } from "../../src/presentation/core/sounds.ts";
import { after, crackle, echo, filter, glide, layer, mix, noise, render, steady, struck } from "./synthesis.ts";
import { swell, tone, waver, wavOf, type Signal } from "./synthesis.ts";

interface Recipe {
  readonly seconds: number;
  /** Decibels added, so that all measure about as loud as a shot, with engines below and explosions above. */
  readonly emphasis?: number;
  readonly signal: () => Signal;
}

const SHOT_DECIBELS = -22;

const BUZZ = [1, 0.5, 0.33, 0.25, 0.2, 0.12, 0.08];
const HOLLOW = [1, 0, 0.33, 0, 0.15];

/** The body of a shot or a blow: a low tone that drops. */
const thump = (gain: number, hertz: number, decay: number) =>
  layer(gain, struck(decay), tone(glide(2.5 * hertz, hertz, decay), [1, 0.3]));

/** Noise that starts bright and dulls as it dies away. */
const burst = (gain: number, seed: number, bright: number, decay: number) =>
  layer(gain, struck(decay), filter("low", noise(seed), glide(bright, bright / 14, 2.5 * decay)));

/** Struck metal, whose overtones are not multiples of its pitch. The higher ones die first. */
const clang = (gain: number, hertz: number, decay: number) =>
  mix(
    ...[1, 1.59, 2.14, 2.65, 3.52, 4.83].map((ratio) =>
      layer(gain / ratio, struck(decay / Math.sqrt(ratio), 0.001), tone(steady(ratio * hertz))),
    ),
  );

/** One sound at each of these times. */
const repeated = (times: readonly number[], sound: (index: number) => Signal) =>
  mix(...times.map((time, index) => after(time, sound(index))));

const RECIPES: Record<Sound, Recipe> = {
  beam: {
    seconds: 0.85,
    signal: () =>
      echo(
        0.12,
        mix(
          layer(0.12, swell(0.17, 0.22), tone(glide(400, 2000, 0.4))),
          after(
            0.2,
            mix(
              layer(0.5, struck(0.16, 0.006), tone(glide(1900, 330, 0.28), HOLLOW)),
              layer(0.35, struck(0.16, 0.006), tone(glide(1960, 337, 0.28), HOLLOW)),
              layer(0.3, swell(0.04, 0.45), tone(waver(steady(110), 0.03, 31), BUZZ)),
              layer(0.35, struck(0.07), filter("band", noise(1), glide(6000, 1800, 0.2), 2)),
            ),
          ),
        ),
      ),
  },
  shell: {
    seconds: 0.8,
    signal: () =>
      echo(
        0.2,
        repeated([0, 0.11, 0.22], (index) =>
          mix(burst(1.6, 90 + index, 7000, 0.045), thump(0.5, 70, 0.06), clang(0.08, 410, 0.06)),
        ),
      ),
  },
  missile: {
    seconds: 0.9,
    signal: () =>
      mix(
        thump(0.3, 90, 0.05),
        burst(0.5, 3, 4000, 0.03),
        layer(1.2, swell(0.18, 0.9), filter("band", noise(4), glide(450, 2800, 1.1), 2.2)),
        layer(0.7, waver(swell(0.1, 0.8), 0.3, 37), filter("low", noise(5), steady(420))),
      ),
  },
  shield: {
    seconds: 0.7,
    emphasis: 2,
    signal: () =>
      echo(
        0.2,
        mix(
          ...[392, 587, 790, 1181].map((hertz, index) =>
            layer(0.4 / (index + 1), waver(struck(0.17, 0.008), 0.45, 23), tone(glide(0.7 * hertz, hertz, 0.09))),
          ),
          layer(0.45, struck(0.09), filter("band", noise(6), glide(1500, 5200, 0.25), 3)),
          thump(0.2, 98, 0.08),
        ),
      ),
  },
  hull: {
    seconds: 0.7,
    emphasis: 1,
    signal: () =>
      echo(
        0.15,
        mix(
          burst(1.2, 7, 5500, 0.06),
          thump(0.45, 62, 0.1),
          clang(0.35, 187, 0.2),
          layer(0.7, struck(0.17, 0.03), filter("band", crackle(8, 90), steady(2600))),
        ),
      ),
  },
  explosion: {
    seconds: 2.1,
    emphasis: 3,
    signal: () =>
      echo(
        0.2,
        mix(
          repeated([0, 0.13, 0.26], (index) => burst(0.7, 95 + index, 5000, 0.05)),
          after(0.44, mix(burst(1.3, 10, 6500, 0.1), burst(1.8, 11, 3000, 0.42), thump(0.5, 42, 0.3))),
          after(0.7, burst(0.7, 12, 2200, 0.25)),
          after(0.44, layer(0.8, struck(0.5, 0.15), filter("band", crackle(13, 60), glide(3000, 900, 2)))),
        ),
      ),
  },
  engine: {
    seconds: 0.9,
    emphasis: -3,
    signal: () =>
      mix(
        layer(
          1.6,
          swell(0.3, 0.9),
          filter("low", noise(15), mix(steady(220), layer(650, swell(0.35, 0.9), steady(1)))),
        ),
        layer(0.1, swell(0.3, 0.9), tone(glide(62, 104, 0.8), BUZZ)),
        layer(0.015, swell(0.4, 0.9), tone(glide(620, 1040, 0.8))),
      ),
  },
  volley: {
    seconds: 0.8,
    signal: () =>
      echo(
        0.16,
        repeated([0, 0.075, 0.135, 0.23, 0.29, 0.385], (index) =>
          mix(burst(1.3 - 0.25 * (index % 3), 20 + index, 8000 - 900 * (index % 2), 0.028), thump(0.25, 130, 0.022)),
        ),
      ),
  },
  blast: {
    seconds: 1,
    emphasis: 2,
    signal: () =>
      echo(
        0.25,
        mix(
          burst(1.8, 30, 5000, 0.16),
          thump(0.55, 52, 0.15),
          layer(0.55, struck(0.22, 0.08), filter("band", crackle(31, 70), steady(2200))),
        ),
      ),
  },
  flame: {
    seconds: 1,
    signal: () =>
      mix(
        layer(1.6, waver(swell(0.12, 1), 0.25, 17), filter("low", noise(33), glide(350, 1300, 0.3))),
        layer(0.22, swell(0.06, 0.7), filter("band", noise(34), steady(4200))),
        layer(0.6, swell(0.4, 1), filter("band", crackle(35, 45), steady(2400))),
      ),
  },
  cutting: {
    seconds: 1.1,
    emphasis: -2,
    signal: () =>
      mix(
        layer(0.7, waver(swell(0.1, 1), 0.5, 50), filter("band", noise(37), waver(steady(3100), 0.12, 3), 4)),
        layer(0.1, swell(0.1, 1), tone(waver(steady(100), 0.02, 7), BUZZ)),
        layer(0.7, swell(0.3, 1.1), filter("band", crackle(38, 110), steady(5200))),
      ),
  },
  alarm: {
    seconds: 2.4,
    signal: () =>
      echo(
        0.08,
        repeated([0, 1.1], () => layer(1, swell(0.45, 0.95), tone(glide(290, 610, 0.9), [1, 0.35, 0.3, 0.1, 0.08]))),
      ),
  },
  charge: {
    seconds: 0.9,
    emphasis: 1,
    signal: () =>
      mix(
        repeated([0, 0.13, 0.21, 0.33, 0.4, 0.5, 0.56, 0.64], (index) =>
          mix(burst(0.9 + 0.12 * index, 40 + index, 1500, 0.035), thump(0.12, 85 + 9 * (index % 3), 0.035)),
        ),
        layer(0.45, swell(0.6, 0.9), filter("band", noise(49), glide(380, 900, 1), 1.6)),
      ),
  },
  clash: {
    seconds: 0.8,
    signal: () =>
      echo(
        0.14,
        repeated([0, 0.14, 0.31], (index) =>
          mix(
            clang(0.3, 930 + 215 * ((2 * index) % 3), 0.09),
            burst(0.9, 50 + index, 8000, 0.02),
            thump(0.2, 110, 0.03),
          ),
        ),
      ),
  },
  rout: {
    seconds: 1.1,
    emphasis: -2,
    signal: () =>
      echo(
        0.14,
        mix(
          layer(0.5, swell(0.05, 0.3), tone(steady(294), BUZZ)),
          after(0.26, layer(0.5, swell(0.08, 0.7), tone(glide(220, 185, 1.2), BUZZ))),
          repeated([0.1, 0.2, 0.33, 0.42, 0.56, 0.7], (index) => burst(1.2 - 0.17 * index, 60 + index, 1500, 0.03)),
        ),
      ),
  },
  door: {
    seconds: 0.6,
    emphasis: -6,
    signal: () =>
      mix(
        layer(0.9, swell(0.06, 0.4), filter("band", noise(70), glide(3200, 900, 0.5), 1.5)),
        after(0.34, mix(thump(0.3, 85, 0.04), clang(0.08, 310, 0.05))),
      ),
  },
  lock: {
    seconds: 0.55,
    emphasis: -6,
    signal: () =>
      repeated([0, 0.13, 0.26], (index) =>
        layer(1, swell(0.015, index < 2 ? 0.08 : 0.26), tone(steady(index < 2 ? 880 : 1320), [1, 0.15])),
      ),
  },
  repair: {
    seconds: 0.8,
    emphasis: -5,
    signal: () =>
      mix(
        repeated([0, 0.06, 0.12, 0.18], (index) => mix(clang(0.3, 1250, 0.015), burst(0.5, 80 + index, 7000, 0.008))),
        repeated([0.3, 0.42], (index) => layer(0.25, struck(0.12, 0.005), tone(steady(523 + 261 * index), HOLLOW))),
      ),
  },
  ion: {
    seconds: 1.1,
    signal: () =>
      mix(
        layer(0.5, waver(swell(0.08, 0.7), 0.6, 43), tone(glide(180, 95, 0.7), BUZZ)),
        layer(1.2, swell(0.15, 1.05), filter("band", crackle(100, 220), steady(4200))),
        burst(0.6, 101, 9000, 0.03),
      ),
  },
  piercing: {
    seconds: 0.8,
    signal: () =>
      echo(
        0.2,
        mix(
          burst(1.4, 102, 9000, 0.025),
          layer(0.4, struck(0.1), tone(glide(4200, 700, 0.2))),
          after(0.16, clang(0.3, 1480, 0.12)),
        ),
      ),
  },
  radiation: {
    seconds: 1.4,
    emphasis: -2,
    signal: () =>
      mix(
        layer(0.25, swell(0.3, 0.9), tone(waver(steady(520), 0.12, 13), HOLLOW)),
        after(0.5, layer(1.6, swell(0.25, 0.85), filter("band", crackle(103, 45), steady(3000)))),
      ),
  },
  flak: {
    seconds: 0.8,
    signal: () =>
      repeated(
        Array.from({ length: 12 }, (_, round) => 0.035 * round),
        (index) => mix(burst(1, 104 + index, 6000, 0.012), thump(0.2, 170, 0.012)),
      ),
  },
  tractor: {
    seconds: 1.4,
    signal: () =>
      mix(
        ...[82, 123, 166].map((hertz) =>
          layer(0.3, waver(swell(0.4, 1.35), 0.5, 6), tone(glide(1.5 * hertz, hertz, 1.2), HOLLOW)),
        ),
      ),
  },
  mine: {
    seconds: 1.1,
    emphasis: -4,
    signal: () =>
      mix(
        thump(0.5, 75, 0.06),
        clang(0.2, 240, 0.1),
        repeated([0.52, 0.78], () => layer(0.25, swell(0.01, 0.12), tone(steady(1760)))),
      ),
  },
  debris: {
    seconds: 1,
    signal: () =>
      mix(
        repeated([0.1, 0.26, 0.33, 0.47, 0.62], (index) =>
          mix(clang(0.25, 260 + 170 * ((2 * index) % 5), 0.05), burst(0.6, 120 + index, 4000, 0.02)),
        ),
        layer(0.7, swell(0.35, 0.95), filter("band", crackle(126, 140), steady(1500))),
      ),
  },
  scan: {
    seconds: 1,
    emphasis: -5,
    signal: () =>
      echo(
        0.3,
        repeated([0, 0.135, 0.27], () => layer(0.5, struck(0.1, 0.004), tone(glide(1180, 1245, 0.1)))),
      ),
  },
  jam: {
    seconds: 0.9,
    emphasis: -4,
    signal: () =>
      mix(
        layer(0.9, waver(swell(0.08, 0.85), 0.8, 14), filter("band", noise(127), steady(2400), 1.2)),
        layer(0.12, swell(0.2, 0.85), tone(waver(steady(900), 0.45, 9), HOLLOW)),
      ),
  },
  power: {
    seconds: 1,
    emphasis: -4,
    signal: () =>
      mix(layer(0.4, swell(0.6, 0.95), tone(glide(90, 480, 0.8), BUZZ)), after(0.62, thump(0.3, 120, 0.05))),
  },
  arrival: {
    seconds: 1.1,
    signal: () =>
      echo(
        0.2,
        mix(
          layer(1, swell(0.25, 0.5), filter("band", noise(128), glide(5000, 400, 0.45), 2)),
          after(0.33, mix(thump(0.5, 55, 0.14), burst(0.7, 129, 2500, 0.1))),
        ),
      ),
  },
  departure: {
    seconds: 1.1,
    signal: () =>
      mix(
        layer(1, swell(0.55, 1.05), filter("band", noise(130), glide(300, 5000, 0.9), 2)),
        layer(0.15, swell(0.5, 1), tone(glide(110, 1500, 0.9), HOLLOW)),
      ),
  },
  fanfare: {
    seconds: 2,
    signal: () =>
      echo(
        0.2,
        mix(
          repeated([0, 0.18, 0.36], (index) => layer(0.4, swell(0.03, 0.22), tone(steady(131 * (2 + index)), BUZZ))),
          after(0.56, mix(...[262, 392, 524].map((hertz) => layer(0.25, swell(0.08, 1.2), tone(steady(hertz), BUZZ))))),
        ),
      ),
  },
};

/** Writes a file for each sound into a built system. */
export function buildSounds(system: string): void {
  const folder = join(system, "assets/sounds");
  mkdirSync(folder, { recursive: true });
  for (const [name, { seconds, emphasis = 0, signal }] of Object.entries(RECIPES)) {
    writeFileSync(join(folder, `${name}.wav`), wavOf(render(signal(), seconds, SHOT_DECIBELS + emphasis)));
  }
}
