// As much of MapTool's macro language as the kit may use. Anything else throws, so no rule can hide in a macro.

export type Value = string | number;

export interface Scope {
  readonly variables: Map<string, Value>;
  readonly call: (name: string, values: Value[]) => Value;
  readonly runMacro: (name: string, argument: string) => void;
  readonly showFrame: (name: string, html: string) => void;
}

export class Aborted extends Error {}

/** Splits at a mark, except inside quotes and parentheses. */
function split(source: string, mark: string): string[] {
  const parts = [""];
  let [depth, isQuoted] = [0, false];
  for (const character of source) {
    if (character === '"') isQuoted = !isQuoted;
    if (!isQuoted) depth += Number(character === "(") - Number(character === ")");
    if (character === mark && depth === 0 && !isQuoted) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim());
}

function evaluate(source: string, scope: Scope): Value {
  const [, variable, assigned] = /^([\w.]+) = (.*)$/s.exec(source) ?? [];
  if (variable && assigned) {
    const value = evaluate(assigned, scope);
    scope.variables.set(variable, value);
    return value;
  }
  const [, left, right] = /^(\w+) == (.*)$/.exec(source) ?? [];
  if (left && right) return Number(evaluate(left, scope) === evaluate(right, scope));
  const terms = split(source, "+");
  if (terms.length > 1) return terms.map((term) => evaluate(term, scope)).join("");
  if (/^"[^"]*"$/.test(source)) return source.slice(1, -1);
  if (/^-?\d+$/.test(source)) return Number(source);
  const [, name, list] = /^([\w.]+)\((.*)\)$/s.exec(source) ?? [];
  if (name === "abort") throw new Aborted();
  if (name) return scope.call(name, list ? split(list, ",").map((each) => evaluate(each, scope)) : []);
  const value = scope.variables.get(source);
  if (value === undefined) throw new Error(`MapTool would ask the user for "${source}"`);
  return value;
}

export function runScript(script: string, scope: Scope): string {
  const [, title, inner] = /^\[frame5\((\w+|"\w+"), "[^"]*"\): \{(.*)\}\]$/.exec(script) ?? [];
  if (title && inner) {
    scope.showFrame(String(evaluate(title, scope)), runScript(inner, scope));
    return "";
  }
  return script.replace(/\[([^\]]*)\]/g, (_, roll: string) => {
    const [options = "", body = ""] = split(roll, ":");
    const [, option, parameter = ""] = /^h, (if|macro)\((.*)\)$/.exec(options) ?? [];
    if (options === "r") return String(evaluate(body, scope));
    if (option === "macro") scope.runMacro(String(evaluate(parameter, scope)), String(evaluate(body, scope)));
    else if (!option && options !== "h") throw new Error(`Unknown roll options: ${options}`);
    else if (!option || evaluate(parameter, scope)) evaluate(body, scope);
    return "";
  });
}
