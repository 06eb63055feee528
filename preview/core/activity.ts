/** Counts work in progress, so that a test can wait for the table to come to rest. */
export const activity = { pending: 0, started: 0 };

export async function track<T>(work: Promise<T>): Promise<T> {
  activity.pending++;
  activity.started++;
  try {
    return await work;
  } finally {
    activity.pending--;
  }
}

/** Runs tasks one at a time, in order. A failure reaches its own caller and spares the next task. */
export function createQueue(): <T>(task: () => T | Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = track(last.then(task));
    last = result.catch(() => undefined);
    return result.then((value) => value);
  };
}

export async function fetchText(path: string): Promise<string> {
  const response = await track(fetch(path));
  if (!response.ok) throw new Error(`Cannot load ${path} (${response.status})`);
  return track(response.text());
}

export const fetchJson = async (path: string): Promise<unknown> => JSON.parse(await fetchText(path));
