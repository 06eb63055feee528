/** Work is cut into slices shorter than a frame, so the page stays alive. */
const SLICE_MS = 12;

/** Gives a pause to await after each slice of work, and nothing in between. */
export function breather(): () => Promise<void> | undefined {
  let due = performance.now() + SLICE_MS;
  return () => {
    if (performance.now() < due) return undefined;
    return new Promise((resolve) => setTimeout(resolve)).then(() => void (due = performance.now() + SLICE_MS));
  };
}
