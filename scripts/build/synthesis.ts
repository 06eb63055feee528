// A small synthesiser. Sources and filters keep state, so each is asked once for every sample, in order.
import { seededDice } from "../../src/rules/core/dice.ts";

const SAMPLE_RATE = 24_000;

/** A value over time, in seconds: a wave, a pitch or a volume. */
export type Signal = (time: number) => number;

const TURN = 2 * Math.PI;

export const steady =
  (value: number): Signal =>
  () =>
    value;

/** Goes most of the way from one value to the other in that many seconds. */
export const glide =
  (from: number, to: number, seconds: number): Signal =>
  (time) =>
    to + (from - to) * Math.exp((-3 * time) / seconds);

/** Rises, then dies away. Even the sharpest attack takes a moment, or it would click. */
export const struck =
  (decay: number, attack = 0.002): Signal =>
  (time) =>
    (1 - Math.exp(-time / attack)) * Math.exp(-time / decay);

/** Swells from silence to its peak, and is silent again at its end. */
export const swell =
  (peak: number, end: number): Signal =>
  (time) =>
    time >= end ? 0 : Math.sin((Math.PI / 2) * (time < peak ? time / peak : (end - time) / (end - peak))) ** 2;

/** A sine and its overtones, each given by its strength. Keep them under half the sample rate. */
export function tone(pitch: Signal, overtones: readonly number[] = [1]): Signal {
  let phase = 0;
  return (time) => {
    phase += (TURN * pitch(time)) / SAMPLE_RATE;
    return overtones.reduce((sum, gain, index) => sum + gain * Math.sin(phase * (index + 1)), 0);
  };
}

export function noise(seed: number): Signal {
  const dice = seededDice(seed);
  return () => (dice(0x10000) - 0x8000) / 0x8000;
}

/** Pops at random, about so many a second. */
export function crackle(seed: number, rate: number): Signal {
  const [dice, hiss] = [seededDice(seed), noise(seed + 1)];
  let level = 0;
  return (time) => {
    level = dice(SAMPLE_RATE) <= rate ? dice(100) / 100 : level * 0.985;
    return level * hiss(time);
  };
}

/** A state-variable filter, which stays stable while its cutoff moves. */
export function filter(pass: "low" | "band", source: Signal, cutoff: Signal, resonance = 0.7): Signal {
  let [bandState, lowState] = [0, 0];
  return (time) => {
    const step = Math.tan((Math.PI * cutoff(time)) / SAMPLE_RATE);
    const band = (bandState + step * (source(time) - lowState)) / (1 + step * (step + 1 / resonance));
    const low = lowState + step * band;
    [bandState, lowState] = [2 * band - bandState, 2 * low - lowState];
    return pass === "low" ? low : band / resonance;
  };
}

export const layer =
  (gain: number, envelope: Signal, source: Signal): Signal =>
  (time) =>
    gain * envelope(time) * source(time);

export const mix =
  (...signals: readonly Signal[]): Signal =>
  (time) =>
    signals.reduce((sum, signal) => sum + signal(time), 0);

export const after =
  (seconds: number, signal: Signal): Signal =>
  (time) =>
    time < seconds ? 0 : signal(time - seconds);

/** Wavers around a value, by a share of it. */
export const waver =
  (signal: Signal, share: number, hertz: number): Signal =>
  (time) =>
    signal(time) * (1 + share * Math.sin(TURN * hertz * time));

/** Adds a room's echoes, each duller than the last. */
export function echo(gain: number, source: Signal): Signal {
  const loops = [0.0371, 0.0533, 0.0719, 0.0977].map((seconds) => ({
    samples: new Float64Array(Math.round(seconds * SAMPLE_RATE)),
    dulled: 0,
  }));
  let count = 0;
  return (time) => {
    const dry = source(time);
    count += 1;
    return loops.reduce((sum, loop) => {
      const index = count % loop.samples.length;
      loop.dulled += 0.4 * ((loop.samples[index] ?? 0) - loop.dulled);
      loop.samples[index] = dry + 0.55 * loop.dulled;
      return sum + gain * loop.dulled;
    }, dry);
  };
}

/** Takes out what is below a pitch. */
function above(hertz: number, source: Signal): Signal {
  let input = 0;
  const low = filter("low", () => input, steady(hertz), 0.5);
  return (time) => (input = source(time)) - low(time);
}

const sampled = (count: number, signal: Signal) =>
  new Float64Array(count).map((_, index) => signal(index / SAMPLE_RATE));

/** The ear adds up about this many samples. */
const LOUDNESS_WINDOW = 0.3 * SAMPLE_RATE;

/** The strength of the loudest stretch, without the bass that small speakers lose. */
function loudnessOf(samples: Float64Array): number {
  const heard = sampled(
    samples.length,
    above(250, (time) => samples[Math.round(time * SAMPLE_RATE)] ?? 0),
  );
  let [energy, most] = [0, 0];
  for (const [index, sample] of heard.entries()) {
    energy += sample ** 2 - (heard[index - LOUDNESS_WINDOW] ?? 0) ** 2;
    most = Math.max(most, energy);
  }
  return Math.sqrt(most / LOUDNESS_WINDOW);
}

/** Peaks are rounded off below this, which leaves room for several sounds at once. */
const CEILING = 0.7;
/** The share of a sound over which it fades to silence. */
const FADE = 0.25;

/** The samples of a sound, at a loudness in decibels below full scale. */
export function render(signal: Signal, seconds: number, decibels: number): Float64Array {
  const samples = sampled(Math.round(seconds * SAMPLE_RATE), above(20, signal));
  const gain = 10 ** (decibels / 20) / loudnessOf(samples);
  return samples.map((sample, index) => {
    const left = Math.min(1, (1 - index / samples.length) / FADE);
    return CEILING * Math.tanh((gain * sample) / CEILING) * Math.sin((Math.PI / 2) * left) ** 2;
  });
}

/** A mono 16-bit WAV file, which every browser plays. */
export function wavOf(samples: Float64Array): Buffer {
  const file = Buffer.alloc(44 + 2 * samples.length);
  file.write("RIFF", 0);
  file.writeUInt32LE(file.length - 8, 4);
  file.write("WAVEfmt ", 8);
  file.writeUInt32LE(16, 16); // The length of the format
  file.writeUInt16LE(1, 20); // Uncompressed
  file.writeUInt16LE(1, 22); // Channels
  file.writeUInt32LE(SAMPLE_RATE, 24);
  file.writeUInt32LE(2 * SAMPLE_RATE, 28); // Bytes a second
  file.writeUInt16LE(2, 32); // Bytes a sample
  file.writeUInt16LE(16, 34); // Bits a sample
  file.write("data", 36);
  file.writeUInt32LE(2 * samples.length, 40);
  samples.forEach((sample, index) => file.writeInt16LE(Math.round(sample * 0x7fff), 44 + 2 * index));
  return file;
}
