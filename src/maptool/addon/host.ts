// Every call to MapTool. What its JavaScript API lacks is asked of its macro language.
import * as z from "zod";
import type { Dice } from "../../rules/core/dice.ts";
import { draftOf, type ApiToken, type Facing, type HostToken } from "./draft.ts";
import { memory } from "./memory.ts";

export type { HostToken };

declare const MapTool: {
  readonly tokens: { getMapTokens(): ArrayLike<ApiToken>; getSelectedTokens(): ArrayLike<ApiToken> };
  readonly chat: { broadcastTo(players: string[], html: string): void };
  readonly clientInfo: { userLanguage(): string; version(): string };
};

declare const MTScript: {
  setVariable(name: string, value: string | number): void;
  evalMacro(script: string): string;
  getMTScriptCallingArgs(): ArrayLike<string>;
};

/** The macro functions that the add-on uses, with their arguments. */
interface Functions {
  addToInitiative: [allowsDuplicates: 0 | 1, value: string, token: string];
  createToken: [values: string];
  currentToken: [];
  execLink: [link: string, isDeferred: 1, players: "all" | "self"];
  findDrawings: [map: string, name: string, format: "json"];
  getAllPlayerNames: [format: "json"];
  getBar: [name: string, token: string];
  getDefaultPropertyType: [];
  getInfo: [topic: "map" | "campaign"];
  getInitiativeList: [];
  getLayer: [token: string];
  getLibProperty: [name: string, library: string];
  getPlayerName: [];
  getPropertyType: [token: string];
  getTokenFacing: [token: string];
  getTokenHeight: [token: string];
  getTokenWidth: [token: string];
  getVisible: [token: string];
  isFrameVisible: [name: string];
  isGM: [player: string];
  isOwnedByAll: [token: string];
  getOwners: [format: "json", token: string];
  nextInitiative: [];
  removeAllFromInitiative: [];
  removeDrawing: [map: string, drawing: string];
  removeFromInitiative: [token: string];
  removeToken: [token: string];
  roll: [count: 1, sides: number];
  setCurrentInitiative: [index: number];
  setInitiativeRound: [round: number];
  setLayer: [layer: string, token: string, guessesShape: 0];
  setLibProperty: [name: string, value: string, library: string];
  setPropertyType: [type: string, token: string];
  setTokenFacing: [degrees: number, token: string];
  setVisible: [isVisible: 0 | 1, token: string];
}

/** A macro function and its arguments. */
export type Call = { [Name in keyof Functions]: readonly [Name, ...Functions[Name]] }[keyof Functions];
type AnyCall = readonly [keyof Functions, ...(string | number)[]];

/** Only whole numbers and plain words are written into a script. The rest goes in variables, which are never run. */
function termOf(value: string | number, variable: string): string {
  if (Number.isInteger(value)) return String(value);
  if (typeof value === "string" && /^[\w.]+$/.test(value)) return `"${value}"`;
  MTScript.setVariable(variable, value);
  return variable;
}

const SEPARATOR = "~|~|~";

function evaluate(calls: readonly AnyCall[]): string[] {
  const rolls = calls.map(([name, ...values], rank) => {
    const terms = values.map((value, index) => termOf(value, `deimosValue${rank}_${index}`));
    // The prefix keeps the answer a string: a bare number would come back as a Java object that we may not open.
    return `[r: "=" + ${name}(${terms.join(", ")})]`;
  });
  const output = MTScript.evalMacro(rolls.join(SEPARATOR));
  const parts = calls.length > 1 ? output.split(SEPARATOR) : [output];
  // A name may hold the separator.
  return parts.length === calls.length ? parts.map((part) => part.slice(1)) : calls.flatMap((each) => evaluate([each]));
}

const isQuestion = (name: string) => /^(get|is|current)/.test(name);
/** The questions about a token whose answers play does not change. */
const STEADY: readonly string[] = ["getOwners", "getPropertyType", "getTokenHeight", "getTokenWidth", "isOwnedByAll"];
const answers = { command: memory<string>("command"), watch: memory<string>("watch") };
const answersTo = (name: string) => answers[STEADY.includes(name) ? "watch" : "command"].answers;
const tokenList = memory<readonly HostToken[]>("command");
const orders = memory<true>("command").answers;

/** `setX` outdates `getX`, and the initiative functions their list. Any other order may have changed anything. */
function forgetAfter(order: string): void {
  if (order === "roll" || order === "execLink") return;
  orders.set(order, true);
  const setter = order.startsWith("set") ? order.replace("set", "get") : "";
  const question = order.includes("Initiative") ? "getInitiativeList" : setter;
  if (!question) tokenList.answers.clear();
  for (const kept of [answers.command.answers, answers.watch.answers]) {
    for (const key of kept.keys()) if (key.startsWith(question)) kept.delete(key);
  }
}

/** Whether this command has had a macro function change anything. */
export const hasGivenOrders = (): boolean => orders.size > 0;

const keyOf = (question: AnyCall) => question.join("\n");

function assume(question: Call, answer: string): void {
  answersTo(question[0]).set(keyOf(question), answer);
}

/** For the rest of the command, the list is what MapTool is about to make it. */
export function expectInitiative(list: object): void {
  forgetAfter("nextInitiative");
  assume(["getInitiativeList"], JSON.stringify(list));
}

/** Asks in one script those of the questions that are still open, so that `call` finds their answers ready. */
export function askAhead(questions: readonly Call[]): void {
  const open = questions.filter((question) => !answersTo(question[0]).has(keyOf(question)));
  const found = open.length > 0 ? evaluate(open) : [];
  open.forEach((question, index) => assume(question, found[index] ?? ""));
}

/** A question is asked once in a command. An order is carried out at once. */
export function call<Name extends keyof Functions>(name: Name, ...values: Functions[Name]): string {
  const whole: AnyCall = [name, ...values];
  const answer = answersTo(name).get(keyOf(whole)) ?? evaluate([whole]).join();
  if (isQuestion(name)) answersTo(name).set(keyOf(whole), answer);
  else forgetAfter(name);
  return answer;
}

export function callForJson<Value, Name extends keyof Functions>(
  schema: z.ZodType<Value>,
  name: Name,
  ...values: Functions[Name]
): Value {
  return schema.parse(JSON.parse(call(name, ...values)));
}

export const namesSchema = z.array(z.coerce.string());

/** What the calling macro was given. It adds a prefix too, or JSON would arrive as a Java object. */
export const macroArgument = (): string => (MTScript.getMTScriptCallingArgs()[0] ?? "").slice(1).trim();

export const dice: Dice = (sides) => Number(call("roll", 1, sides));

function facingOf(id: string): Facing {
  return {
    getFacing: () => (call("getTokenFacing", id) === "" ? null : Number(call("getTokenFacing", id))),
    setFacing(degrees) {
      evaluate([["setTokenFacing", degrees, id]]);
      assume(["getTokenFacing", id], String(degrees));
    },
  };
}

function drafted(token: ApiToken): HostToken {
  const id = token.getId();
  return draftOf(token, id, facingOf(id));
}

export function mapTokens(): readonly HostToken[] {
  return tokenList.recall("", () => Array.from(MapTool.tokens.getMapTokens(), drafted));
}

const selection = memory<readonly string[]>("command");

export function selectedIds(): readonly string[] {
  return selection.recall("", () => Array.from(MapTool.tokens.getSelectedTokens(), (token) => token.getId()));
}

let language: string | undefined;

/** MapTool changes language only on a restart. */
export const userLanguage = (): string => (language ??= MapTool.clientInfo.userLanguage());

let isRecent = false;

/** Whether this is MapTool 1.16 or later. A build from source has no number, so its tokens are looked at too. */
export function isRecentEnough(): boolean {
  if (isRecent) return true;
  if (/^1\.(\d|1[0-5])\./.test(MapTool.clientInfo.version())) return false;
  const token = MapTool.tokens.getMapTokens()[0];
  isRecent = typeof token?.getRawProperty === "function";
  return isRecent || !token;
}

/** MapTool reads this once the macro that it called about a drag has ended. */
export function denyMove(): void {
  MTScript.setVariable("tokens.denyMove", 1);
}

/** MapTool reads some names as groups: "gm" is every GM, and "self" whoever is at this computer. */
export function whisper(players: string[], html: string): void {
  MapTool.chat.broadcastTo(players, html);
}

export function showFrame(name: string, html: string): void {
  const [title, body] = [termOf(name, "deimosTitle"), termOf(html, "deimosPage")];
  MTScript.evalMacro(`[frame5(${title}, "width=420; height=720"): {[r: ${body}]}]`);
  assume(["isFrameVisible", name], "1");
}

export interface User {
  readonly name: string;
  readonly isGm: boolean;
}

const userNamed = (name: string): User => ({ name, isGm: call("isGM", name) === "1" });

/** Whoever is at this computer. */
export const user = (): User => userNamed(call("getPlayerName"));

export function userNames(): string[] {
  return [...new Set([call("getPlayerName"), ...callForJson(namesSchema, "getAllPlayerNames", "json")])];
}

export const users = (): User[] => userNames().map(userNamed);
