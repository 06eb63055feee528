import { documentAt } from "../../documents/foundry/untyped.ts";
import { cardOf, registerOutliner, type Card, type Outline } from "../../documents/referee/cards.ts";
import { written } from "../../documents/text.ts";
import { actorAt } from "../../documents/viewer.ts";
import { readerOf } from "../../presentation/core/cards.ts";
import { onlooker, outlineOf } from "../../presentation/core/folding.ts";
import { shotSeenBy } from "../../presentation/ship/shot-seen.ts";
import { narrate } from "./card-message.ts";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "aa.getRequiredData": (data: { readonly workflow?: unknown }) => void;
    }
  }
}

// A message's content and flags are the same for everyone, so they hold what an onlooker may know.

/** Under token vision, the referee cannot tell what each player sees. */
const ONLOOKER = onlooker((id) => {
  const token = documentAt(id);
  return !(token instanceof TokenDocument && (token.hidden || token.parent?.tokenVision));
});

/** Automated Animations plays a weapon's animation for everyone, from these two flags. */
function animationFlags(card: Card): Outline["flags"] {
  const shot = shotSeenBy(readerOf(card, ONLOOKER));
  const itemUuid = shot && actorAt(shot.ship)?.items.get(shot.weapon)?.uuid;
  return itemUuid ? { itemUuid, tokenUuid: shot.ship } : undefined;
}

/** Left alone, that module would aim at the targets of the message's author, who is the referee. */
function aimAnimation(data: { readonly workflow?: unknown }): void {
  const card = data.workflow instanceof ChatMessage ? cardOf(data.workflow) : undefined;
  const shot = card && shotSeenBy(readerOf(card, ONLOOKER));
  if (!shot) return;
  const [token, target] = [shot.ship, shot.target]
    .map(documentAt)
    .map((each) => each instanceof TokenDocument && each.object);
  const aim = { token, targets: [target], hitTargets: shot.hit ? [target] : [], playOnMiss: true };
  Object.assign(data, token && target ? aim : { stopWorkflow: true });
}

export function registerOutlines(): void {
  registerOutliner((card, id, isPublic) => ({
    headline: written(outlineOf(narrate(card, ONLOOKER, id))),
    flags: isPublic ? animationFlags(card) : undefined,
  }));
  Hooks.on("aa.getRequiredData", aimAnimation);
}
