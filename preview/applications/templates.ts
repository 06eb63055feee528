/** `foundry.applications.handlebars`, and the helpers that both versions supply. */
import Handlebars from "handlebars";
import { fetchText } from "../core/activity.ts";
import { dataOf, isData, numberOf, textOf, type Data } from "../core/data.ts";
import { i18n, labelFrom } from "../core/i18n.ts";
import { escapeHTML } from "../core/utils.ts";

const templates = new Map<string, Promise<Handlebars.TemplateDelegate>>();

async function getTemplate(path: string, name = path): Promise<Handlebars.TemplateDelegate> {
  const loading =
    templates.get(path) ?? fetchText(path).then((text) => Handlebars.compile(text, { preventIndent: true }));
  templates.set(path, loading);
  Handlebars.registerPartial(name, await loading);
  return loading;
}

export function loadTemplates(paths: string[] | Record<string, string>): Promise<unknown[]> {
  if (Array.isArray(paths)) return Promise.all(paths.map((path) => getTemplate(path)));
  return Promise.all(Object.entries(paths).map(([name, path]) => getTemplate(path, name)));
}

export async function renderTemplate(path: string, context: unknown = {}): Promise<string> {
  const template = await getTemplate(path);
  try {
    return template(context, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
  } catch (cause) {
    // Handlebars' own exceptions name no file, and reach a test without their message.
    throw new Error(`${path}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}

function selectOptions([choices]: unknown[], hash: Data): Handlebars.SafeString {
  const selected = [hash.selected].flat().map(String);
  const options = Object.entries(choices ?? {}).map(([key, choice]: [string, unknown]) => {
    if (!isData(choice)) return { value: key, label: String(choice) };
    return { value: choice[textOf(hash.valueAttr, "value")] ?? key, label: choice[textOf(hash.labelAttr, "label")] };
  });
  if (typeof hash.blank === "string") options.unshift({ value: "", label: hash.blank });
  const html = options.map(({ value, label }) => {
    const text = escapeHTML(hash.localize ? labelFrom(String(label)) : label);
    return `<option value="${escapeHTML(value)}"${selected.includes(String(value)) ? " selected" : ""}>${text}</option>`;
  });
  return new Handlebars.SafeString(html.join(""));
}

function numberFormat([value]: unknown[], { decimals, sign }: Data): string {
  if (Number.isNaN(Number(value))) throw new Error(`numberFormat was given ${String(value)}`);
  return (sign && Number(value) >= 0 ? "+" : "") + Number(value).toFixed(numberOf(decimals));
}

const HELPERS: Record<string, (args: unknown[], hash: Data) => unknown> = {
  localize: ([key], hash) => i18n.format(String(key), hash),
  checked: ([value]) => (value ? "checked" : ""),
  disabled: ([value]) => (value ? "disabled" : ""),
  concat: (args) => new Handlebars.SafeString(args.join("")),
  ifThen: ([test, yes, no]) => (test ? yes : no),
  object: (_args, hash) => hash,
  eq: ([a, b]) => a === b,
  ne: ([a, b]) => a !== b,
  gt: ([a, b]) => Number(a) > Number(b),
  gte: ([a, b]) => Number(a) >= Number(b),
  lt: ([a, b]) => Number(a) < Number(b),
  lte: ([a, b]) => Number(a) <= Number(b),
  and: (args) => args.every(Boolean),
  or: (args) => args.some(Boolean),
  not: ([value]) => !value,
  numberFormat,
  selectOptions,
};

export function registerHelpers(): void {
  for (const [name, helper] of Object.entries(HELPERS)) {
    Handlebars.registerHelper(name, (...args: unknown[]) =>
      helper(args.slice(0, -1), dataOf(dataOf(args.at(-1)).hash)),
    );
  }
}
