import { playPhaseSchema } from "../../rules/autopilot/boarding/orders.ts";
import type { Mission } from "../../rules/boarding/mission.ts";
import type { Side } from "../../rules/boarding/vocabulary.ts";
import type { Line } from "../core/cards.ts";
import { joined, say, type Text } from "../core/text.ts";

export function momentText({ stage, phase }: Pick<Mission, "stage" | "phase">, side: Side): Text {
  const moment =
    stage === "setup" || stage === "deployment" ? (`stage.${stage}` as const) : (`phase.${phase}` as const);
  return joined([say(`boarding.side.${side}`), say(`boarding.${moment}`)], " · ");
}

/** The headline of a phase that the computer played. It is the same whatever was done, so it gives nothing away. */
export function computerLines([command]: readonly object[]): Line[] {
  const played = playPhaseSchema.safeParse(command).data;
  return played
    ? [{ text: say("autopilot.boarding.played", { moment: momentText(played, played.side) }), tone: "title" }]
    : [];
}
