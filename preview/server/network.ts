/** The way from a tab to the server: slow if asked, and breakable by tests. */
import { createQueue } from "../core/activity.ts";
import { session } from "../core/session.ts";

export const network = {
  delay: Number(session.delay),
  writes: 0,
  /** What goes wrong, by the number of the write it happens to. */
  faults: new Map<number, "fail" | "hang">(),
  /** How many writes have failed, and a way to send on each that hangs. */
  failed: 0,
  hanging: new Array<() => void>(),
};

const outbox = createQueue();

/** One tab's messages keep their order, as on a socket; the jitter interleaves them with other tabs'. */
export function transmit<T>(deliver: () => T | Promise<T>): Promise<T> {
  const latency = network.delay * (0.5 + Math.random());
  const arrival = latency > 0 ? new Promise((resolve) => setTimeout(resolve, latency)) : undefined;
  return outbox(async () => {
    await arrival;
    return deliver();
  });
}

export function transmitWrite<T>(deliver: () => Promise<T>): Promise<T> {
  const fault = network.faults.get(++network.writes);
  if (fault === "hang") return new Promise<void>((send) => network.hanging.push(send)).then(() => transmit(deliver));
  if (fault !== "fail") return transmit(deliver);
  network.failed++;
  return transmit(() => Promise.reject(new Error("The server refused the write")));
}
