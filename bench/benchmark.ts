/** A ratio measured in one run, so that it means the same on any machine. */
export interface Benchmark {
  readonly name: string;
  readonly target: { readonly atLeast: number } | { readonly atMost: number };
  readonly run: () => Measure | Promise<Measure>;
}

export interface Measure {
  readonly ratio: number;
  /** The figures behind the ratio. */
  readonly detail: string;
}

/** One batch of work. It gives a number drawn from its results, so that the engine cannot skip it. */
export type Batch = () => number;

const WARM_UP_MS = 2000;
const SAMPLE_MS = 40;
const SAMPLES = 21;

export function median(values: readonly number[]): number {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)] ?? NaN;
}

/** Repeats a batch for a while, and gives the milliseconds that one took. */
function timeOf(batch: Batch, duration: number): number {
  const start = performance.now();
  let batches = 0;
  do {
    if (Number.isNaN(batch())) throw new Error("A batch gave no result");
    batches++;
  } while (performance.now() - start < duration);
  return (performance.now() - start) / batches;
}

/** How many times faster our batch is than the peer's. They take turns, so that a busy machine slows both alike. */
export function race(ours: Batch, peer: Batch, operationsPerBatch: number): Measure {
  for (const batch of [ours, peer]) timeOf(batch, WARM_UP_MS);
  const samples = Array.from({ length: SAMPLES }, () => ({
    ours: timeOf(ours, SAMPLE_MS),
    peer: timeOf(peer, SAMPLE_MS),
  }));
  const microseconds = (side: "ours" | "peer") =>
    ((1000 * median(samples.map((sample) => sample[side]))) / operationsPerBatch).toFixed(2);
  return {
    ratio: median(samples.map((sample) => sample.peer / sample.ours)),
    detail: `${microseconds("ours")} µs against ${microseconds("peer")} µs`,
  };
}

type Timing = (sample: number) => Promise<number>;

/** How many times longer one takes than the other. They take turns, so that a busy machine slows both alike. */
export async function inTurns(samples: number, one: Timing, other: Timing): Promise<Measure> {
  const [ones, others]: [number[], number[]] = [[], []];
  for (let sample = 0; sample < samples; sample++) {
    ones.push(await one(sample));
    others.push(await other(sample));
  }
  return {
    ratio: median(ones.map((time, sample) => time / (others[sample] ?? NaN))),
    detail: `${median(ones).toFixed(1)} ms against ${median(others).toFixed(1)} ms`,
  };
}
