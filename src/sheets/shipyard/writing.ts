import { Refused } from "../../documents/refusals.ts";
import { refusalText, text, warn } from "../../documents/text.ts";

let underWay: Promise<void> = Promise.resolve();

/** Makes one change to the world at a time, each from what is stored by then, and tells of one that fails. */
export function inTurn(change: () => Promise<unknown>): Promise<void> {
  const tell = (error: unknown) =>
    warn(error instanceof Refused ? refusalText(error.refusal) : text("refusal.writeFailed"));
  return (underWay = underWay.then(change).then(() => undefined, tell));
}
