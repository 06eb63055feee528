/** A world in IndexedDB: one snapshot and the numbered operations since, so a write costs only its own size. */
import type { Data } from "../core/data.ts";
import type { Operation } from "./stored-world.ts";

export interface Snapshot {
  sequence: number;
  world: Data;
}

export interface LogEntry {
  sequence: number;
  operation: Operation;
}

/** Operations kept behind a snapshot, for tabs that have yet to read them. */
const LOG_MARGIN = 500;

const resultOf = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function openDatabase(name: string) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("snapshot");
    request.result.createObjectStore("log", { keyPath: "sequence" });
  };
  const database = await resultOf(request);
  const read = (store: string): IDBObjectStore => database.transaction(store).objectStore(store);
  const write = (work: (snapshot: IDBObjectStore, log: IDBObjectStore) => void): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const transaction = database.transaction(["snapshot", "log"], "readwrite", { durability: "relaxed" });
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      work(transaction.objectStore("snapshot"), transaction.objectStore("log"));
    });

  return {
    readSnapshot: () => resultOf<Snapshot | undefined>(read("snapshot").get("latest")),
    readAfter: (sequence: number) => resultOf<LogEntry[]>(read("log").getAll(IDBKeyRange.lowerBound(sequence, true))),
    append: (entry: LogEntry) => write((_snapshot, log) => log.add(entry)),
    saveSnapshot: (latest: Snapshot) =>
      write((snapshot, log) => {
        snapshot.put(latest, "latest");
        log.delete(IDBKeyRange.upperBound(latest.sequence - LOG_MARGIN));
      }),
    replace: (world: Data | null) =>
      write((snapshot, log) => {
        log.clear();
        if (world) snapshot.put({ sequence: 0, world }, "latest");
        else snapshot.clear();
      }),
  };
}

export type Database = Awaited<ReturnType<typeof openDatabase>>;
