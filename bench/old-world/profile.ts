import type { Page } from "playwright-core";

const SAMPLE_MICROSECONDS = 250;
/** A longer gap between two samples is time that the machine gave to another process. */
const LONGEST_GAP = 8 * SAMPLE_MICROSECONDS;

/** Foundry builds each message, and its data, through these classes of the system, which have no constructor. */
const BUILT_BY_FOUNDRY = ["CardMessage", "StoredData"];

/** The milliseconds that a page spends in the system's scripts, and in all that they call, while `work` runs. */
export async function systemTimeDuring(page: Page, work: () => Promise<unknown>): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("Profiler.enable");
  await session.send("Profiler.setSamplingInterval", { interval: SAMPLE_MICROSECONDS });
  await session.send("Profiler.start");
  await work();
  const { profile } = await session.send("Profiler.stop");
  await session.detach();

  const { nodes, samples = [], timeDeltas = [] } = profile;
  const childrenOf = new Map(nodes.map(({ id, children = [] }) => [id, children]));
  const ours = nodes.filter(
    ({ callFrame: { url, functionName } }) =>
      url.includes("/systems/deimos/") && !BUILT_BY_FOUNDRY.includes(functionName),
  );
  const own = new Set(ours.map(({ id }) => id));
  for (const id of own) for (const child of childrenOf.get(id) ?? []) own.add(child);
  const gaps = timeDeltas.filter((_, index) => own.has(samples[index] ?? NaN));
  return gaps.reduce((sum, gap) => sum + Math.min(gap, LONGEST_GAP), 0) / 1000;
}
