// A JavaScript engine like MapTool's: ES2021, with MapTool's objects and no globals of Node or a browser.
import { getQuickJS } from "quickjs-emscripten";

const quickJs = await getQuickJS();

const NEWER_THAN_2021 = `
  const strip = (owner, names) => names.split(" ").forEach((name) => delete owner[name]);
  const lists = "at findLast findLastIndex toReversed toSorted toSpliced with";
  strip(Array.prototype, lists);
  strip(Object.getPrototypeOf(Int8Array.prototype), lists);
  strip(Array, "fromAsync");
  strip(String.prototype, "at isWellFormed toWellFormed");
  strip(Object, "hasOwn groupBy");
  strip(Map, "groupBy");
  strip(Map.prototype, "getOrInsert getOrInsertComputed");
  strip(Promise, "withResolvers try");
  strip(RegExp, "escape");
  strip(Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom");
  strip(Object.getPrototypeOf(Object.getPrototypeOf([].keys())), "map filter take drop flatMap reduce toArray forEach some every find");
  strip(globalThis, "Iterator Float16Array");`;

/** Java's lists have a length and items, and none of an array's methods. Its objects have only their methods. */
const API = `
  const ask = globalThis.askHost;
  delete globalThis.askHost;
  const host = (path, ...values) => JSON.parse(ask(JSON.stringify([path, ...values])))[0];
  const list = (items) => Object.freeze({ ...items, length: items.length });
  const api = (owner, members, ...first) =>
    new Proxy(members, {
      get: (_, name) =>
        members[name] ??
        (paths.includes(owner + "." + name) ? (...values) => host(owner + "." + name, ...first, ...values) : undefined),
    });
  const token = (id) => api("token", { getActiveStates: () => list(host("token.getActiveStates", id)) }, id);
  const tokens = (name) => () => list(host("tokens." + name).map(token));
  globalThis.MapTool = {
    tokens: { getMapTokens: tokens("getMapTokens"), getSelectedTokens: tokens("getSelectedTokens") },
    chat: api("chat", {}),
    clientInfo: api("clientInfo", {}),
  };
  globalThis.MTScript = api("MTScript", { getMTScriptCallingArgs: () => list(host("MTScript.getMTScriptCallingArgs")) });`;

/** `paths` are the methods that this version of MapTool has, such as `token.getX`. */
export function createEngine(paths: readonly string[], answer: (path: string, values: unknown[]) => unknown) {
  const context = quickJs.newContext();
  const ask = context.newFunction("askHost", (question) => {
    const [path, ...values] = JSON.parse(context.getString(question)) as [string, ...unknown[]];
    return context.newString(JSON.stringify([answer(path, values)]));
  });
  context.setProp(context.global, "askHost", ask);
  ask.dispose();
  const run = (script: string): unknown =>
    context
      .unwrapResult(context.evalCode(script, "script.js", { type: "global" }))
      .consume((value) => context.dump(value));
  run(`{ const paths = ${JSON.stringify(paths)}; ${NEWER_THAN_2021} ${API} } undefined`);
  return run;
}
