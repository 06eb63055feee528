/** Plays the server's part across tabs: a lock orders the writes, and every tab applies each once, in that order. */
import { createQueue } from "../core/activity.ts";
import { overTheWire, required, type Data } from "../core/data.ts";
import { ownUserId, session } from "../core/session.ts";
import { openDatabase, type Database, type LogEntry } from "./database.ts";
import { transmit, transmitWrite } from "./network.ts";
import { applyOperation, type Operation } from "./stored-world.ts";

type Message =
  | { kind: "write"; entry: LogEntry }
  | { kind: "socket"; sequence: number; event: string; data: unknown; userId: string }
  | { kind: "replaced" };

interface Client {
  applied(operation: Operation): void;
  heard(event: string, data: unknown, userId: string): void;
}

export const worldKey = `preview-table:${session.world}`;
export const server: { sequence: number; stored: Data } = { sequence: 0, stored: {} };

const channel = new BroadcastChannel(worldKey);
const inbox = createQueue();
const opening = openDatabase(worldKey);
const early: Message[] = [];
let client: Client | undefined;

const post = (message: Message): void => channel.postMessage(message);

async function exclusively<T>(work: (database: Database) => Promise<T>): Promise<T> {
  return navigator.locks.request(worldKey, async () => work(await opening));
}

function apply({ sequence, operation }: LogEntry): void {
  if (sequence <= server.sequence) return;
  if (sequence > server.sequence + 1) return location.reload();
  server.sequence = sequence;
  applyOperation(server.stored, operation);
  client?.applied(operation);
}

async function catchUp(): Promise<void> {
  for (const entry of await (await opening).readAfter(server.sequence)) apply(entry);
}

/** A message never overtakes a write that its sender had seen. */
async function receive(message: Message): Promise<void> {
  if (message.kind === "replaced") return location.reload();
  const needed = message.kind === "write" ? message.entry.sequence - 1 : message.sequence;
  if (needed > server.sequence) await catchUp();
  if (message.kind === "write") apply(message.entry);
  else client?.heard(message.event, message.data, message.userId);
}

channel.onmessage = ({ data }: MessageEvent<Message>) => {
  if (client) void inbox(() => receive(data));
  else early.push(data);
};

export function loadStoredWorld(createWorld: () => Promise<Data>): Promise<void> {
  return exclusively(async (database) => {
    const snapshot = (await database.readSnapshot()) ?? { sequence: 0, world: await createWorld() };
    Object.assign(server, { sequence: snapshot.sequence, stored: snapshot.world });
    await catchUp();
    await database.saveSnapshot({ sequence: server.sequence, world: server.stored });
  });
}

/** Starts following other tabs. Socket messages sent before now are lost, as they are to a client still loading. */
export function connect(listener: Client): void {
  client = listener;
  for (const message of early.splice(0)) if (message.kind !== "socket") void inbox(() => receive(message));
}

/** A tab can die between storing a write and telling the others of it. A server would have told them. */
export function readMissedWrites(): Promise<void> {
  return inbox(() => exclusively(catchUp));
}

/** `check` runs on the up-to-date world and throws to refuse. */
export function write(operation: Operation, check: () => void): Promise<void> {
  required(client, "The connection to the world");
  return transmitWrite(() =>
    exclusively(async (database) => {
      await catchUp();
      check();
      const entry = { sequence: server.sequence + 1, operation };
      await database.append(entry);
      post({ kind: "write", entry });
      apply(entry);
    }),
  );
}

export function emit(event: string, payload: unknown): void {
  const data = overTheWire(payload);
  void transmit(() => post({ kind: "socket", sequence: server.sequence, event, data, userId: ownUserId }));
}

/** Stores other data, or none to start afresh. The other tabs reload; the caller reloads its own. */
export async function replaceStoredWorld(world: Data | null): Promise<void> {
  await exclusively((database) => database.replace(world));
  post({ kind: "replaced" });
}
