// What a command notes as it goes, for its entry in the history.
import type { Text } from "../../../presentation/core/text.ts";
import type { Point } from "../../../rules/core/geometry.ts";
import { memory } from "../memory.ts";

/** In MapTool's pixels and degrees. */
type Place = Partial<Point & { readonly facing: number }>;

interface Journal {
  /** The commands that the rules played, and their events. */
  readonly played: unknown[];
  /** Where tokens were before a user dragged or turned them, which MapTool does before the add-on hears of it. */
  readonly formerPlaces: Map<string, Place>;
  /** The first line that the GM was told. */
  headline?: Text | undefined;
  isUndoing?: boolean;
}

const journals = memory<Journal>("command");

export const journal = (): Journal => journals.recall("", () => ({ played: [], formerPlaces: new Map() }));

/** Takes commands and events alike. */
export function notePlayed(...played: readonly unknown[]): void {
  journal().played.push(...played);
}

export function noteHeadline(text: Text | undefined): void {
  journal().headline ??= text;
}

export function noteFormerPlace(token: string, place: Place): void {
  const { formerPlaces } = journal();
  formerPlaces.set(token, { ...place, ...formerPlaces.get(token) });
}
