// Which MapTool a file says that it is for. An older one asks its user before opening it.
import type { GameMap, Token } from "./types.ts";

/** Old enough for any recent MapTool, and new enough that it rewrites nothing in the file. */
export const WRITTEN_VERSION = "1.15.0";
export const VERSION_116 = "1.16.0";
export const NEWEST_KNOWN = "1.18";

/** By the first two numbers. */
export function isAfter(version: string, other: string): boolean {
  const numbersOf = (text: string) => text.match(/\d+/g)?.map(Number) ?? [];
  const [[major = 0, minor = 0], [otherMajor = 0, otherMinor = 0]] = [numbersOf(version), numbersOf(other)];
  return (major - otherMajor || minor - otherMinor) > 0;
}

interface Contents {
  readonly maps: readonly GameMap[];
  readonly tokens: readonly Token[];
  /** The add-ons' namespaces. */
  readonly addOns: readonly string[];
}

const isStretched = ({ image, imageScaleX, imageScaleY }: GameMap) =>
  image !== null && (imageScaleX !== 1 || imageScaleY !== 1);

/** What MapTool 1.15 would drop or get wrong in silence. Any add-on counts, since we cannot tell what its code calls. */
export function needing116({ maps, tokens, addOns }: Contents): string[] {
  return [
    ...(maps.some(({ walls }) => walls.length > 0) ? ["walls"] : []),
    ...(maps.some(isStretched) ? ["a scaled map image"] : []),
    ...(tokens.some(({ lightSources }) => lightSources.length > 0) ? ["a token's own lights"] : []),
    ...addOns.map((namespace) => `the add-on ${namespace}`),
  ];
}
