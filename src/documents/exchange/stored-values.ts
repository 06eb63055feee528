import { storedAt, type Sourced } from "../stored.ts";

export const numberAt = (document: Sourced, path: string, otherwise = 0): number =>
  Number(storedAt(document, path) ?? otherwise);

export function textAt(document: Sourced, path: string): string {
  const value = storedAt(document, path);
  return typeof value === "string" ? value : "";
}

export const colourOf = (value: unknown): string | undefined =>
  typeof value === "string" && value ? value.toLowerCase() : undefined;

/** The order in which Foundry paints documents of one kind. */
export const lowestFirst = (one: Sourced, other: Sourced): number =>
  numberAt(one, "elevation") - numberAt(other, "elevation") || numberAt(one, "sort") - numberAt(other, "sort");
