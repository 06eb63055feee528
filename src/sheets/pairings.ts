import { sees } from "../documents/sight.ts";
import { text } from "../documents/text.ts";

/** For each attacker, the kinds of target that have a sentence of their own. Any other is out of its game's reach. */
const EXPLAINED = {
  ship: ["mass"],
  crew: ["ship", "crew", "squad", "mass"],
  squad: ["ship", "squad"],
  mass: ["ship", "mass"],
} as const;

/**
 * Why an attacker's window offers nothing against the token that this user is targeting, and where that fight is
 * played instead. `isOffered` tells the tokens that the window does deal with.
 */
export function pairingNote(
  attacker: keyof typeof EXPLAINED,
  isOffered: (token: TokenDocument.Implementation) => boolean,
): string | undefined {
  const token = [...game.user.targets].map(({ document }) => document).findLast(sees);
  if (!token || isOffered(token)) return undefined;
  const kind = EXPLAINED[attacker].find((type) => type === token.actor?.type) ?? "other";
  return text(`pairing.${attacker}.${kind}`, { name: token.name });
}
