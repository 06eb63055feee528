// Calls into MapTool are slow and hold up its window, so no answer is asked for twice.

/**
 * How long an answer is kept. `command`: until the next command. `watch`: for as long as an open panel reports no
 * change to a token. A panel misses what happens while it loads, so `watch` is only for what play never overwrites.
 */
export type Span = "command" | "watch";

const memories: { readonly span: Span; readonly answers: Map<string, unknown> }[] = [];

export interface Memory<Value> {
  /** The answer that was kept, or else a fresh one. */
  recall(key: string, read: () => Value): Value;
  readonly answers: Map<string, Value>;
}

export function memory<Value>(span: Span): Memory<Value> {
  const answers = new Map<string, Value>();
  memories.push({ span, answers });
  return {
    answers,
    recall(key, read) {
      const kept = answers.get(key);
      if (kept !== undefined) return kept;
      const answer = read();
      answers.set(key, answer);
      return answer;
    },
  };
}

export function forget(span: Span): void {
  for (const each of memories) if (each.span === span) each.answers.clear();
}
