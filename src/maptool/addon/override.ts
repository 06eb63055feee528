// A GM whose command goes past a limit, such as range or the turn order, is offered to give it anyway.
import { LIMITS, type Refusal } from "../../rules/core/protocol.ts";
import type { Command } from "../../rules/ship/commands.ts";
import type { Action } from "./actions.ts";
import { user, whisper } from "./host.ts";
import { escaped, linkTo } from "./html.ts";
import { ordering } from "./ship/orders.ts";
import { attempt, Refused, sayInKit } from "./text.ts";

/** A refusal that the GM may set aside, and the action that does so. */
class Limited extends Refused {
  readonly retry: Action;

  constructor(refusal: Refusal, retry: Action) {
    super(refusal);
    this.retry = retry;
  }
}

/** Plays some commands. If they go past a limit, the refusal carries them with every limit lifted. */
export function overridable(commands: readonly Command[], play: () => void): void {
  const refused = attempt(play);
  if (!(refused instanceof Refused)) return;
  if (!refused.refusal.limit) throw refused;
  const lifted = commands.map((command) => ({ ...command, override: LIMITS }));
  throw new Limited(refused.refusal, ordering({ type: "give", commands: lifted }));
}

/** A link in the chat cannot be withdrawn, so only the latest works, and only once. */
let offer: { readonly number: number; readonly action: Action } | undefined;
let offers = 0;

/** Gives whether there was anything to offer. */
export function offerOverride(error: unknown): boolean {
  if (!(error instanceof Limited) || !user().isGm) return false;
  offer = { number: ++offers, action: error.retry };
  const [question, label] = [
    sayInKit("override.question", { reason: error.reason }),
    escaped(sayInKit("override.accept")),
  ];
  whisper(
    ["self"],
    `<i>${escaped(question)}</i> <a href="${escaped(linkTo({ do: "override", offer: offer.number }))}">${label}</a>`,
  );
  return true;
}

/** The action that a link accepts. Any other command of this user's makes the offer lapse. */
export function withOfferTaken(action: Action): Action {
  const standing = offer;
  if (action.do === "override" && standing?.number !== action.offer) throw new Refused({ code: "cardSettled" });
  offer = undefined;
  return action.do === "override" && standing ? standing.action : action;
}
