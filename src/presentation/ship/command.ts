import { commandChallenge } from "../../rules/ship/command-station.ts";
import { AIM } from "../../rules/ship/aim.ts";
import { chanceOf, type Manning } from "../../rules/ship/stations.ts";
import { USUAL_STATIONS } from "../../rules/ship/vocabulary.ts";
import { joined, percent, reasonOf, say, signed, type Text } from "../core/text.ts";
import { offer, targetText, type ShipView } from "./stations.ts";

// The fourth station's console (T11).

function withChance({ battle, ship }: ShipView, manning: Manning, label: Text): Text {
  return joined([label, percent(chanceOf(commandChallenge(battle, ship, manning)))], " · ");
}

/** What Command can do to the viewer's target, if they have one. */
function commandChoices(view: ShipView, manning: Manning) {
  const { ship, target } = view;
  const choiceOf = (type: "scan" | "jam") => {
    if ("code" in target) return undefined;
    const name = say(`helm.${type}`);
    return offer(view, { type, ship: ship.id, target: target.id, ...manning }, withChance(view, manning, name), name);
  };
  return { scan: choiceOf("scan"), jam: choiceOf("jam") };
}

const ORDERS = [
  { id: "scan", icon: "scan", hint: say("helm.scanHint", { bonus: signed(AIM.scan) }) },
  { id: "jam", icon: "jammed", hint: say("helm.jamHint", { penalty: signed(AIM.jammed) }) },
] as const;

export function commandView(view: ShipView, manning: Manning) {
  const { ship, target } = view;
  const choices = commandChoices(view, manning);
  const stations = USUAL_STATIONS.filter((station) => station !== "engineering" || !ship.squadron);
  return {
    target: targetText(view),
    orders: ORDERS.map((order) => {
      const [choice, name] = [choices[order.id], say(`helm.${order.id}`)];
      const refusal = choice?.refusal;
      return {
        ...order,
        choice,
        withoutTarget: "code" in target && { name, label: withChance(view, manning, name), reason: reasonOf(target) },
        // The status line says whose turn it is.
        reason: refusal && refusal.limit !== "turn" ? reasonOf(refusal) : undefined,
      };
    }),
    encourageLabel: withChance(view, manning, say("helm.encourage")),
    encourage: stations.flatMap((station) => {
      const command = { type: "encourage", ship: ship.id, station, ...manning } as const;
      return offer(view, command, say(`stationName.${station}`), say("helm.encourageAt", { station })) ?? [];
    }),
  };
}
