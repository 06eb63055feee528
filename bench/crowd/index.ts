import { openTable } from "../../tests/browser/table.ts";
import { inTurns, type Benchmark, type Measure } from "../benchmark.ts";

const CROWD = 200;
const FEW = 20;
const SAMPLES = 41;

interface Crowd {
  readonly call: (action: string, argument?: unknown) => Promise<number>;
  readonly close: () => Promise<void>;
}

/** A GM's tab on a scene of ships, with the actions of `page.js`. */
async function openCrowd(ships: number): Promise<Crowd> {
  const table = await openTable({ world: "empty" });
  const { page } = await table.join("gm");
  await page.addScriptTag({ path: "bench/crowd/page.js", type: "module" });
  await page.waitForFunction("globalThis.crowd");
  const call = async (action: string, argument?: unknown) => {
    const result = Number(await page.evaluate(`crowd.${action}(${JSON.stringify(argument)})`));
    await table.settle();
    return result;
  };
  // Each ship joins the fight by a write of its own, and painting all those frames in full would take minutes.
  await call("paintAt", 0.125);
  await call("populate", ships);
  await call("paintAt", 1);
  return { call, close: table.close };
}

async function inCrowd(ships: number, measure: (crowd: Crowd) => Promise<Measure>): Promise<Measure> {
  const crowd = await openCrowd(ships);
  return measure(crowd).finally(crowd.close);
}

async function timeCommand({ call }: Crowd, sample: number): Promise<number> {
  await call("ready");
  return call("command", sample % 2 === 0 ? "Advance 1" : "Reverse 1");
}

function counted(name: string, action: string, most: number, argument?: number): Benchmark {
  const run = () =>
    inCrowd(CROWD, async ({ call }) => {
      const count = await call(action, argument);
      // Fewer than expected would mean that the count sees nothing.
      return { ratio: count < most ? NaN : count, detail: `a count, among ${CROWD} ships` };
    });
  return { name, target: { atMost: most }, run };
}

export const crowdBenchmarks: readonly Benchmark[] = [
  counted("Markers rebuilt while idle", "rebuiltWhileIdle", 0),
  counted("Markers rebuilt by one ship's change", "rebuiltByOneChange", 1),
  counted("Markers rebuilt by panning and zooming", "rebuiltByPanning", 0),
  counted("Display objects leaked by 20 scene changes", "leakedOver", 0, 20),
  {
    name: `A frame of ${CROWD} ships against one without markers`,
    target: { atMost: 1.15 },
    run: () =>
      inCrowd(CROWD, ({ call }) =>
        inTurns(
          SAMPLES,
          () => call("frame", true),
          () => call("frame", false),
        ),
      ),
  },
  {
    name: `A command among ${CROWD} ships against one among ${FEW}`,
    target: { atMost: 2 },
    run: () =>
      inCrowd(CROWD, (crowd) =>
        inCrowd(FEW, (few) =>
          inTurns(
            SAMPLES,
            (sample) => timeCommand(crowd, sample),
            (sample) => timeCommand(few, sample),
          ),
        ),
      ),
  },
];
