// What the add-on keeps for a whole campaign. MapTool sends it to every computer, and saves it in the campaign's file.
import { inertJson, parseRecord } from "../exchange/stored-json.ts";
import { call, type Call } from "./host.ts";
import { memory } from "./memory.ts";
import { NAMESPACE } from "./names.ts";

const KEYS = ["houseRules", "history"] as const;
type Key = (typeof KEYS)[number];

/** Nearly every command reads both. */
export const KEPT_QUESTIONS = KEYS.map((key): Call => ["getLibProperty", key, NAMESPACE]);

/** It keeps the value a plain text, which MapTool would otherwise parse. */
const PREFIX = "json:";

/** MapTool stores a value on another thread, so a command cannot read back its own. */
const texts = memory<string>("command");

export function readKept(key: Key): Record<string, unknown> | undefined {
  return parseRecord(texts.recall(key, () => call("getLibProperty", key, NAMESPACE)).slice(PREFIX.length));
}

export function keep(key: Key, value: object): void {
  const text = PREFIX + inertJson(value);
  texts.answers.set(key, text);
  call("setLibProperty", key, text, NAMESPACE);
}
