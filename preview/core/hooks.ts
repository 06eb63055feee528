import { invoke } from "./data.ts";

type Callback = (...args: never[]) => unknown;

interface Listener {
  id: number;
  callback: Callback;
  once: boolean;
}

const listeners = new Map<string, Listener[]>();
let lastId = 0;

function add(name: string, callback: Callback, once: boolean): number {
  listeners.set(name, [...(listeners.get(name) ?? []), { id: ++lastId, callback, once }]);
  return lastId;
}

/** As in Foundry, a listener is not awaited, and one that throws does not stop the others. */
function run(name: string, listener: Listener, args: unknown[]): unknown {
  if (listener.once) Hooks.off(name, listener.id);
  try {
    return invoke(listener.callback, undefined, ...args);
  } catch (error) {
    reportError(error);
    return undefined;
  }
}

export const Hooks = {
  on: (name: string, callback: Callback): number => add(name, callback, false),
  once: (name: string, callback: Callback): number => add(name, callback, true),

  off(name: string, which: number | Callback): void {
    const others = (listeners.get(name) ?? []).filter(({ id, callback }) => id !== which && callback !== which);
    listeners.set(name, others);
  },

  call(name: string, ...args: unknown[]): boolean {
    return (listeners.get(name) ?? []).every((listener) => run(name, listener, args) !== false);
  },

  callAll(name: string, ...args: unknown[]): true {
    for (const listener of listeners.get(name) ?? []) run(name, listener, args);
    return true;
  },
};
