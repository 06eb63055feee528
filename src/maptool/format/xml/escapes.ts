import { WEIGHTS, type Allowance } from "../allowance.ts";
import { MapToolError, quote } from "../errors.ts";

const NAMED = new Map([
  ["amp", "&"],
  ["lt", "<"],
  ["gt", ">"],
  ["quot", '"'],
  ["apos", "'"],
]);
const ESCAPED = new Map([...NAMED].map(([name, character]) => [character, `&${name};`]));

function characterOf(entity: string): string {
  const named = NAMED.get(entity);
  if (named) return named;
  const code = /^#(\d+|x[\da-fA-F]+)$/.test(entity) ? Number(`0${entity.slice(1)}`) : Infinity;
  if (code > 0x10ffff) throw new MapToolError("damaged", `its XML has an unknown entity, ${quote(`&${entity}`)}.`);
  return String.fromCodePoint(code);
}

export function normaliseLines(raw: string, allowance: Allowance): string {
  if (!raw.includes("\r")) return raw;
  for (let at = raw.indexOf("\r"); at >= 0; at = raw.indexOf("\r", at + 1)) allowance.spend(WEIGHTS.piece);
  allowance.spend(raw.length * WEIGHTS.character);
  return raw.replace(/\r\n?/g, "\n");
}

export function unescapeXml(raw: string, allowance: Allowance): string {
  const text = normaliseLines(raw, allowance);
  let at = text.indexOf("&");
  if (at < 0) return text;
  allowance.spend(text.length * WEIGHTS.character);
  const parts: string[] = [];
  let from = 0;
  for (; at >= 0; at = text.indexOf("&", from)) {
    allowance.spend(WEIGHTS.piece);
    const end = text.indexOf(";", at);
    parts.push(text.slice(from, at), characterOf(end < 0 ? "" : text.slice(at + 1, end)));
    from = end + 1;
  }
  parts.push(text.slice(from));
  return parts.join("");
}

const escapeCharacter = (character: string) => ESCAPED.get(character) ?? `&#x${character.charCodeAt(0).toString(16)};`;

/** Control characters become numbered entities, as XStream writes them. */
export const escapeText = (text: string): string => text.replace(/[&<>"']|(?![\t\n])[\p{Cc}\p{Cs}]/gu, escapeCharacter);
export const escapeAttribute = (text: string): string => escapeText(text).replace(/[\t\n]/g, escapeCharacter);
