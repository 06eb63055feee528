import { readCharacter } from "../../documents/crew/characters.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { refusalText, warn } from "../../documents/text.ts";
import type { Approach } from "../../rules/crew/vocabulary.ts";
import { wholeStory } from "./company.ts";
import { giveRoll, tickedRoll } from "./ticks.ts";

/** Rolls a character's approach with what this user has ticked, or tells them why not. Resolves to whether it was rolled. */
export async function rollApproach(actor: Actor.Implementation, approach: Approach): Promise<boolean> {
  const command = attempt(() => {
    if (actor.type !== "crew") throw new Refused({ code: "noCharacter" });
    if (actor.pack) throw new Refused("importFirst");
    return tickedRoll(wholeStory(actor), readCharacter(actor), approach);
  });
  if (!(command instanceof Refused)) return giveRoll(command);
  warn(refusalText(command.refusal));
  return false;
}
