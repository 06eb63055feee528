import { FIGHTER } from "../boarding/secrecy.ts";
import { updateDocument } from "../foundry/untyped.ts";
import { storedAt } from "../stored.ts";
import { isNpc } from "./npcs.ts";

const FILLED = "system.clock.value";

/** A new token brings nothing of another's fight. */
export function watchNewTokens(): void {
  Hooks.on("preCreateToken", (token, _data, options) => {
    // A token that keeps its id is a deleted one put back.
    if (options.keepId || token.actor?.type !== "crew" || !storedAt(token, `${FIGHTER}.joins`)) return;
    token.updateSource(foundry.utils.expandObject({ [`${FIGHTER}.joins`]: false }));
  });
  // A copy would otherwise start with the clock of its model.
  Hooks.on("createToken", (token, _options, userId) => {
    const { actor } = token;
    if (userId !== game.user.id || !actor?.isToken || !isNpc(actor)) return;
    if (storedAt(actor, FILLED) && !storedAt(token, `delta.${FILLED}`)) void updateDocument(actor, { [FILLED]: 0 });
  });
}
