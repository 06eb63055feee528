import { broadcast, listen } from "./channel.ts";

// Foundry says which users are connected, but not which tabs, nor what they are doing. So the tabs ask each other.

const CALL_EVERY_MS = 1500;

const answeredHere = new Set<string>();
const calls = new Set<{ readonly name: string; readonly onAnswer: () => void }>();

/** This tab answers to a name until the returned function is called. */
export function answerTo(name: string): () => void {
  answeredHere.add(name);
  return () => void answeredHere.delete(name);
}

/** Whether another tab answers to a name. Calls are counted, not seconds, so that a pause of this tab is no silence. */
export async function isAnswered(name: string, times: number): Promise<boolean> {
  for (let made = 0; made < times; made++) {
    const isHeard = await new Promise<boolean>((resolve) => {
      const call = { name, onAnswer: () => end(true) };
      const end = (result: boolean) => void (calls.delete(call) && resolve(result));
      calls.add(call);
      setTimeout(end, CALL_EVERY_MS, false);
      broadcast({ kind: "call", name });
    });
    if (isHeard) return true;
  }
  return false;
}

export function answerCalls(): void {
  listen((message) => {
    if (message.kind === "call" && answeredHere.has(message.name)) broadcast({ kind: "here", name: message.name });
    if (message.kind === "here") for (const { name, onAnswer } of calls) if (name === message.name) onAnswer();
  });
}
