import type { Event } from "../../rules/ship/events.ts";
import type { GmModifier } from "../../rules/ship/schema.ts";
import { AIM } from "../../rules/ship/aim.ts";
import { diceOf, type Line } from "../core/cards.ts";
import { DETAIL } from "../core/folding.ts";
import { joined, say, signed, type Text } from "../core/text.ts";
import { changeText, outcomeTag, testOf, type SomeTellers, type Telling } from "./telling.ts";

// What is told of the Command station, of diverted power and of the GM's modifiers.

function modifierText({ name, value }: GmModifier): Text {
  return joined([name || say("card.gmModifier"), signed(value)]);
}

function rollsText({ on }: GmModifier): Text {
  if (on === "all") return say("event.everyStation");
  return say(on === "defence" ? "modifier.defence" : `stationName.${on}`);
}

const hasStationRoll = (event: Event) => event.type === "fired" || ("test" in event && event.test !== null);

/** An encouraged roll's worse die is recorded before the roll, and told after it, so that it is never a headline. */
export function droppedDieLines(event: Event, earlier: () => readonly Event[], { known, told }: Telling): Line[] {
  if (!known || !hasStationRoll(event)) return [];
  const last = earlier().findLast((each) => each.type === "rolledTwice" || hasStationRoll(each));
  if (last?.type !== "rolledTwice") return [];
  return [{ ...DETAIL, tone: "note", text: told("rolledTwice"), rolls: [diceOf(say("card.dropped"), last.dropped)] }];
}

export const TACTICS_TELLERS = {
  commandTried: ({ ship, action, test, target, station }, { reader, known, told }) =>
    (known || action !== "encourage") && {
      text: told(`tried.${action}`, {
        ...(target !== undefined && { target: reader.name(target) }),
        ...(station && { station: say(`station.${station}`) }),
      }),
      tags: [outcomeTag(test)],
      rolls: [testOf(reader, ship, test)],
    },
  // These two name no enemy, so a crew is told of them even when it cannot see who did it.
  scanned: ({ ship }, { told }) => ({ victim: ship, text: told("scanned") }),
  hindered: ({ ship, hindrance }, { told }) => ({
    victim: ship,
    text: told(`hindered.${hindrance}`, { aim: signed(AIM.jammed) }),
  }),
  encouraged: ({ station }, { known, told }) =>
    known && { ...DETAIL, tone: "good", text: told("encouraged", { station: say(`stationName.${station}`) }) },
  rolledTwice: () => false,
  powerDiverted: ({ use, shield, weapon }, { known, told, label }) =>
    known && {
      text: told(`diverted.${use}`, weapon === undefined ? {} : { weapon: label(weapon) }),
      tags: shield > 0 ? [{ text: changeText("shield", shield), tone: "good" }] : [],
    },
  modifierAdded: ({ modifier }, { known, told }) =>
    known && {
      text: told(modifier.once ? "modifierAddedOnce" : "modifierAdded", {
        modifier: modifierText(modifier),
        rolls: rollsText(modifier),
      }),
    },
  modifierRemoved: ({ modifier }, { known, told }) =>
    known && { text: told("modifierRemoved", { modifier: modifierText(modifier) }) },
  // The roll lists them.
  modifiersSpent: () => false,
} satisfies SomeTellers;
