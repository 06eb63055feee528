// Token properties as people type them.

interface HasProperties {
  readonly properties: Map<string, string>;
}

/** Letter case and spacing do not tell names apart. */
const fold = (name: string) => name.normalize("NFC").toLowerCase().replace(/\s+/g, "");

export const isSameName = (one: string, other: string): boolean => fold(one) === fold(other);

function nameIn({ properties }: HasProperties, name: string): string {
  const wanted = fold(name);
  return properties.has(name) ? name : ([...properties.keys()].find((key) => fold(key) === wanted) ?? name);
}

export function getProperty(token: HasProperties, name: string): string | undefined {
  return token.properties.get(nameIn(token, name));
}

/** Keeps the spelling of a name that the token already has. */
export function setProperty(token: HasProperties, name: string, value: string | number): void {
  token.properties.set(nameIn(token, name), String(value));
}

/**
 * Reads `6.25`, `6,25`, `+3`, `−2` or `1 200`. Gives undefined for anything else, and for `1,200`, which is
 * 1200 to some and 1.2 to others.
 */
export function parseNumber(text: string): number | undefined {
  const plain = text
    .trim()
    .replace(/^[−–]/, "-")
    .replace(/^([+-])\s+/, "$1")
    .replace(/(?<=\d)\s(?=\d{3}(?!\d))/g, "");
  if (!/^[+-]?(\d+([.,]\d*)?|[.,]\d+)$/.test(plain) || /^[+-]?[1-9]\d{0,2},\d{3}$/.test(plain)) return undefined;
  const value = Number(plain.replace(",", "."));
  return Number.isFinite(value) ? value + 0 : undefined;
}

/** Reads `12 / 40`. A lone number is a full gauge. */
export function parseGauge(text: string): { value: number; max: number } | undefined {
  const parts = text.split("/").map(parseNumber);
  const [value, max] = [parts[0], parts[parts.length - 1]];
  return parts.length > 2 || value === undefined || max === undefined ? undefined : { value, max };
}
