// Tokens as one command sees them. Each value is read once, and what has changed is written once, when it ends.
import { TERRAIN_PROPERTY } from "../exchange/battlefield.ts";
import { DATA_PROPERTY, FACING_PROPERTY, SIDE_PROPERTY } from "../exchange/properties.ts";
import { memory, type Span } from "./memory.ts";

/** A token of MapTool's JavaScript API. */
export interface ApiToken {
  getId(): string;
  getName(): string;
  getX(): number;
  getY(): number;
  setX(x: number): void;
  setY(y: number): void;
  /** The stored text, never evaluated. */
  getRawProperty(name: string): string | null;
  setProperty(name: string, value: string): void;
  getActiveStates(): ArrayLike<string>;
  setState(name: string, isOn: boolean): void;
  setBar(name: string, share: number): void;
  isOwner(player: string): boolean;
  isPC(): boolean;
}

/** In MapTool's degrees. Only the macro language has it. */
export interface Facing {
  getFacing(): number | null;
  setFacing(degrees: number): void;
}

export type HostToken = ApiToken & Facing;

type Value = string | number | boolean | null;

export interface Change {
  readonly token: string;
  readonly kind: "property" | "state" | "bar" | "x" | "y" | "facing";
  /** That of the property, the state or the bar. */
  readonly name: string;
  /** Undefined for a bar, which a script cannot read. */
  readonly before: Value | undefined;
  readonly after: Value;
}

/** The properties that say what a token is, and that play does not change. */
const STEADY = new Set([
  ...["Recharge", "Propulsion", "Retro", "Defence", "Piloting", "Gunnery", "Engineering", "Gunners"],
  ...[SIDE_PROPERTY, TERRAIN_PROPERTY],
]);

const texts = { command: memory<string | null>("command"), watch: memory<string | null>("watch") };
const [pixels, states] = [memory<number>("command"), memory<readonly string[]>("command")];
const [names, flags] = [memory<string>("watch"), memory<boolean>("watch")];
const apiTokens = memory<ApiToken>("command").answers;
const pending = memory<Change & { readonly send: () => void }>("command").answers;

/** All that this command has written so far. */
export const pendingChanges = (): Change[] => [...pending.values()];

export const hasChanges = (id: string): boolean =>
  pendingChanges().some(({ token, kind }) => token === id && kind === "property");

/**
 * Gives whether there was anything to send. Other computers get the writes one by one, and must never see a facing
 * that differs from its note, which they would take for a turn by hand. So notes go first, blank while a ship turns.
 */
export function sendChanges(): boolean {
  const changes = [...pending.values()];
  pending.clear();
  const turning = changes.flatMap(({ token, kind }) => (kind === "facing" ? [token] : []));
  const notes = changes.filter(({ kind, name }) => kind === "property" && name === FACING_PROPERTY);
  const late = notes.filter(({ token }) => turning.includes(token));
  for (const note of notes) {
    if (late.includes(note)) apiTokens.get(note.token)?.setProperty(FACING_PROPERTY, "");
    else note.send();
  }
  for (const { send } of [...changes.filter((change) => !notes.includes(change)), ...late]) send();
  return changes.length > 0;
}

export function draftOf(api: ApiToken, id: string, facing: Facing): HostToken {
  apiTokens.set(id, api);
  const keyOf = (kind: Change["kind"], name = "") => `${id} ${kind} ${name}`;
  const held = (kind: Change["kind"], name?: string) => pending.get(keyOf(kind, name))?.after;

  function hold(kind: Change["kind"], name: string, before: Value | undefined, after: Value, send: () => void): void {
    // To MapTool's users, a blank property and none are the same.
    if ((before === null ? "" : before) === after) pending.delete(keyOf(kind, name));
    else pending.set(keyOf(kind, name), { token: id, kind, name, before, after, send });
  }

  function storedText(name: string): string | null {
    const key = keyOf("property", name);
    if (texts.watch.answers.has(key)) return texts.watch.answers.get(key) ?? null;
    const text = texts.command.recall(key, () => api.getRawProperty(name));
    const span: Span = STEADY.has(name) || (name === DATA_PROPERTY && text === null) ? "watch" : "command";
    texts[span].answers.set(key, text);
    return text;
  }

  function sendText(name: string, text: string): void {
    api.setProperty(name, text);
    texts.watch.answers.delete(keyOf("property", name));
    texts.command.answers.set(keyOf("property", name), text);
  }

  const storedAt = (axis: "x" | "y") => pixels.recall(keyOf(axis), () => (axis === "x" ? api.getX() : api.getY()));
  const storedStates = () => states.recall(id, () => Array.from(api.getActiveStates()));

  function move(axis: "x" | "y", to: number): void {
    hold(axis, "", storedAt(axis), to, () => {
      if (axis === "x") api.setX(to);
      else api.setY(to);
      pixels.answers.set(keyOf(axis), to);
    });
  }

  return {
    getId: () => id,
    getName: () => names.recall(id, () => api.getName()),
    isPC: () => flags.recall(id, () => api.isPC()),
    isOwner: (player) => flags.recall(`${id} ${player}`, () => api.isOwner(player)),
    getX: () => Number(held("x") ?? storedAt("x")),
    getY: () => Number(held("y") ?? storedAt("y")),
    setX: (x) => move("x", x),
    setY: (y) => move("y", y),
    getFacing: () => (held("facing") === undefined ? facing.getFacing() : Number(held("facing"))),
    setFacing: (degrees) => hold("facing", "", facing.getFacing(), degrees, () => facing.setFacing(degrees)),
    getRawProperty: (name) => held("property", name)?.toString() ?? storedText(name),
    setProperty: (name, text) => hold("property", name, storedText(name), text, () => sendText(name, text)),
    getActiveStates() {
      const changes = pendingChanges().filter(({ token, kind }) => token === id && kind === "state");
      const kept = storedStates().filter((name) => held("state", name) === undefined);
      return [...kept, ...changes.flatMap(({ name, after }) => (after ? [name] : []))];
    },
    setState: (name, isOn) => hold("state", name, storedStates().includes(name), isOn, () => api.setState(name, isOn)),
    setBar: (name, share) => hold("bar", name, undefined, share, () => api.setBar(name, share)),
  };
}
