import { isAboard } from "../boarding/deck.ts";
import { distance } from "../boarding/geometry.ts";
import { record } from "../core/rule-set.ts";
import { checkAble } from "../crew/refusals.ts";
import { figureIn } from "./expedition.ts";
import { itsPlayer, refuse, refuseIf, type Rule } from "./refusals.ts";

/** In inches, through any wall. */
export const SCANNER_RANGE = 18;

export const scan: Rule<"scan"> = {
  givenBy: itsPlayer,
  check(state, { token }) {
    const who = figureIn(state, token)?.character;
    if (!who) return refuse("notInParty");
    return [
      ...refuseIf(state.isFighting, "fighting"),
      ...checkAble(state.story, who, ({ resources }) => refuseIf(resources === 0, "noResource", { who })),
    ];
  },
  resolve(log, { token }) {
    const { at: centre, character } = figureIn(log.state, token) ?? {};
    if (!centre || !character) return;
    const { deck, figures } = log.state;
    // Tokens outside the hull are waiting for the GM to bring them on.
    const creatures = figures.filter(({ stirs, at }) => stirs && isAboard(deck, at));
    const blips = creatures.map(({ at }) => at).filter((at) => distance(centre, at) <= SCANNER_RANGE);
    const nearest = blips.length > 0 ? Math.round(Math.min(...blips.map((at) => distance(centre, at)))) : null;
    record(log, { type: "scanned", character, blips, nearest });
  },
};
