import { clamp } from "../../rules/core/numbers.ts";
import { say, sayUnder } from "../core/text.ts";
import { bandText, type Patch } from "./patches.ts";

const ROWS_A_PAGE = 6;

/** The patches in reading order. A patch keeps its key when its band changes, so its row keeps the keyboard's focus. */
export function keyedPatches(patches: readonly Patch[]): Map<string, Patch> {
  const keyed = new Map<string, Patch>();
  const inOrder = patches.toSorted(
    (one, other) =>
      one.bounds.y - other.bounds.y || one.bounds.x - other.bounds.x || one.look.localeCompare(other.look),
  );
  for (const patch of inOrder) {
    let key = `${patch.look} ${patch.bounds.x} ${patch.bounds.y}`;
    while (keyed.has(key)) key += "+";
    keyed.set(key, patch);
  }
  return keyed;
}

/** One page of the list of what is on the map, counted from 0. A page past the end gives the last. */
export function listingOf(patches: readonly Patch[], wanted: number) {
  const pages = Math.max(1, Math.ceil(patches.length / ROWS_A_PAGE));
  const page = clamp(wanted, 0, pages - 1);
  const rows = [...keyedPatches(patches)].slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE).map(([key, patch]) => ({
    key,
    patch,
    band: bandText(patch),
    name: say("battlefield.patch", {
      look: sayUnder("battlefield.look")(patch.look),
      x: patch.bounds.x,
      y: patch.bounds.y,
    }),
  }));
  return { page, pages, rows };
}
