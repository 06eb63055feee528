// A token's states and bars follow its properties.
import { marksOf, STATE_NAMES } from "../exchange/markers.ts";
import type { TokenSheet } from "../exchange/properties.ts";
import { hasChanges } from "./draft.ts";
import { askAhead, call, type Call } from "./host.ts";
import type { CurrentMap } from "./map.ts";
import { attempt, Refused } from "./text.ts";
import { sheetOf, untouchedSheetOf, type GameToken } from "./token-data.ts";

type Marks = ReturnType<typeof marksOf>;
const known = new WeakMap<TokenSheet, Marks>();

function marksIn(sheet: TokenSheet): Marks {
  const marks = known.get(sheet) ?? marksOf(sheet);
  known.set(sheet, marks);
  return marks;
}

/** The markers that tokens should have. One that cannot be read keeps its own. */
function wanted(tokens: readonly GameToken[]): (Marks & { readonly token: GameToken })[] {
  return tokens.flatMap((token) => {
    const sheet = attempt(() => sheetOf(token));
    return sheet instanceof Refused ? [] : [{ ...marksIn(sheet), token }];
  });
}

function showStates({ host }: GameToken, states: readonly string[]): void {
  const stale = Array.from(host.getActiveStates()).filter((state) => STATE_NAMES.includes(state));
  for (const state of [...stale, ...states]) host.setState(state, states.includes(state));
}

/** For the tokens that this command has read or changed. Bars cannot be read for free, so they follow changes only. */
export function followChanges(map: CurrentMap): void {
  for (const { token, states, bars } of wanted(
    map.tokens.filter((each) => hasChanges(each.id) || untouchedSheetOf(each)),
  )) {
    const before = untouchedSheetOf(token);
    const shown = new Map(before && Object.entries(marksIn(before).bars));
    showStates(token, states);
    for (const [name, share] of Object.entries(bars)) if (shown.get(name) !== share) token.host.setBar(name, share);
  }
}

/** A bar that is not shown is told as no text. */
const isAt = (text: string, share: number) => text !== "" && Math.abs(Number(text) - share) < 1e-6;

/** For every token, whatever people have done to its properties or its markers. */
export function followAll(map: CurrentMap): void {
  const all = wanted(map.tokens);
  for (const { token, states } of all) showStates(token, states);
  try {
    askAhead(all.flatMap(({ token, bars }) => Object.keys(bars).map((name): Call => ["getBar", name, token.id])));
  } catch {
    // MapTool refuses to read a bar that the campaign does not define, and does not draw it either.
    return;
  }
  for (const { token, bars } of all) {
    for (const [name, share] of Object.entries(bars)) {
      if (!isAt(call("getBar", name, token.id), share)) token.host.setBar(name, share);
    }
  }
}
