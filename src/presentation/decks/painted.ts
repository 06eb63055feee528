import { isRecord } from "../../rules/core/changes.ts";

/** The art that the GM has given a scene. */
interface OwnArt {
  readonly hasBackground: boolean;
  readonly hasTiles: boolean;
}

/**
 * Whether the system paints a stored deck. A background always takes the paint's place. Tiles lie over a made deck,
 * but may be the whole map of any other, which is painted only once it has a room.
 */
export function takesPaint(deck: unknown, { hasBackground, hasTiles }: OwnArt): boolean {
  if (hasBackground || !isRecord(deck)) return false;
  const isRoom = (mark: unknown) => isRecord(mark) && mark.kind === "room";
  return isRecord(deck.plan) || (!hasTiles && Array.isArray(deck.marks) && deck.marks.some(isRoom));
}
