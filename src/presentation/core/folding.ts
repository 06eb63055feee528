import { isSame } from "../../rules/core/changes.ts";
import type { Line, Tag } from "./cards.ts";
import { joined, say, type Text } from "./text.ts";
import type { Viewer } from "./viewer.ts";

// A narrator tells everything. A folded card shows its headline, its results and its harms, and no dice.

/** Marks a line that a folded card leaves out, unless it needs it for a headline. */
export const DETAIL = { brief: false } as const;

/** Marks the line that says which rule the GM overrode. A folded card only says that they did. */
export const OVERRIDE = {
  ...DETAIL,
  tone: "note",
  tags: [{ text: say("card.overridden"), tone: "note" }],
} as const satisfies Partial<Line>;

export const MISS: Tag = { text: say("card.miss"), tone: "note" };

/** How many lines a folded card shows when all are details, such as the legs of one flight. */
const MOST_DETAILS = 3;

/** Neither a harm nor a button that waits for an answer is ever folded away. */
function isKept({ brief, victim, buttons = [], menu }: Line): boolean {
  return brief !== false || victim !== undefined || (buttons.length > 0 && !menu);
}

/** The lines that a folded card shows. Unless they open with a title, the card's first sentence leads them. */
function keptOf(lines: readonly Line[]): Line[] {
  const isOutdated = ({ topic }: Line, index: number) =>
    !!topic && lines.findLastIndex((line) => line.topic === topic) > index;
  const current = lines.filter((line, index) => !isOutdated(line, index));
  const kept = current.filter(isKept);
  if (kept[0]?.tone === "title" && !kept[0].victim) return kept;
  const sentences = current.filter((line) => line.text && (isKept(line) || !line.tags));
  const leading = (sentences.length > 0 ? sentences : current).slice(0, kept.length > 0 ? 1 : MOST_DETAILS);
  return [...leading, ...kept];
}

function briefOf(line: Line): Line {
  const { brief = line.text, text, buttons = [] } = line;
  return { ...line, text: brief === false ? text : brief, rolls: [], buttons: isKept(line) ? buttons : [] };
}

/** Puts each listed harm in the row of an earlier one that is in the same state, if only harms lie between. */
function withLists(rows: readonly Line[]): Line[] {
  const merged: Line[] = [];
  for (const row of rows) {
    const { listed, victim } = row;
    const start = merged.findLastIndex((each) => each.victim !== victim);
    const place = merged.findIndex(
      (each, index) => index > start && listed && isSame(each.listed?.state, listed.state),
    );
    const earlier = merged[place];
    if (!listed || !earlier?.listed) {
      merged.push(row);
      continue;
    }
    const [item, { state }] = [joined([earlier.listed.item, listed.item], ", "), listed];
    merged[place] = { ...earlier, listed: { item, state }, text: say("card.listed", { items: item, state }) };
  }
  return merged;
}

/** A card's lines, folded. The first is its headline. */
export function folded(lines: readonly Line[]): Line[] {
  const kept = new Set(keptOf(lines));
  const rows: Line[] = [];
  let tags: Tag[] = [];
  for (const line of lines) {
    const row = briefOf(line);
    const title = rows.findLast(({ tone }) => tone === "title");
    // Shots at one target share their title.
    const isRepeat = row.tone === "title" && !row.tags && isSame(row.text, title?.text);
    if (kept.has(line) && !isRepeat) rows.push(row);
    else tags = [...tags, ...(line.tags ?? [])];
    const last = tags.length > 0 && rows.pop();
    if (!last) continue;
    rows.push({ ...last, tags: [...(last.tags ?? []), ...tags] });
    tags = [];
  }
  return withLists(rows);
}

/** Whether unfolding a card would show anything more. */
export function hasDetails(lines: readonly Line[]): boolean {
  const contentOf = ({ text, rolls = [], buttons = [] }: Line) => [text, rolls.length, buttons.length];
  return !isSame(lines.map(contentOf), folded(lines).map(contentOf));
}

/** Lines that are drawn together. */
export interface Block {
  /** For harms, whether they are the viewer's own. */
  readonly harm?: "own" | "other";
  readonly lines: readonly Line[];
}

/** Whether something is a viewer's own. A GM owns everything, so theirs is what no player plays. */
export function isOwnTo(viewer: Viewer, isPlayed: (id: string) => boolean): (id: string) => boolean {
  return (id) => (viewer.isGm ? !isPlayed(id) : viewer.owns(id) || viewer.crews(id));
}

/** Gathers the harms that follow one another. */
export function blocksOf(lines: readonly Line[], isOwn: (id: string) => boolean): Block[] {
  const blocks: (Block & { lines: Line[] })[] = [];
  for (const line of lines) {
    const harm = line.victim === undefined ? undefined : isOwn(line.victim) ? "own" : "other";
    const last = blocks.at(-1);
    if (last && last.harm === harm) last.lines.push(line);
    else blocks.push({ lines: [line], ...(harm && { harm }) });
  }
  return blocks;
}

/** How many lines of a folded card its outline has. It is stored with every message, so it stays short. */
const OUTLINE_LINES = 3;

/** A card in one line of text. Notes under the headline are left out, as what they say does not last. */
export function outlineOf(lines: readonly Line[]): Text {
  const rows = folded(lines).filter(({ tone }, index) => index === 0 || tone !== "note");
  const parts = rows.slice(0, OUTLINE_LINES).flatMap(({ text, tags = [] }) => [text, ...tags.map((tag) => tag.text)]);
  return joined(parts, " · ");
}

/** Someone with no part in the game, who is told only what everyone may know. */
export function onlooker(sees: Viewer["sees"]): Viewer {
  const nothing = () => false;
  return { id: "", isGm: false, owns: nothing, observes: nothing, crews: nothing, sees };
}
