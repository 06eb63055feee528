import { proceed } from "../../documents/boarding/orders.ts";
import type { View } from "../../documents/boarding/reading.ts";
import { sidesOf } from "../../documents/boarding/secrecy.ts";
import { lastRoundOf } from "../../rules/boarding/mission.ts";
import { PHASES } from "../../rules/boarding/vocabulary.ts";
import { isRepeat } from "../forms/controls.ts";
import { say } from "./words.ts";

/** The round, the phase and the button that moves on, as the `phases` partial draws them. */
export function phasesView({ scene, battle: { mission } }: View) {
  const { stage, round, side, phase, alarm, verdict } = mission;
  const last = lastRoundOf(mission);
  const isPlaying = stage === "play";
  const turn = say(last ? "tracker.roundOf" : "tracker.round", { round, last: last ?? 0, side: say(`side.${side}`) });
  const mayProceed = game.user.isGM || (isPlaying && sidesOf(scene).includes(side));
  return {
    title: isPlaying ? turn : say(stage === "over" ? `verdict.${verdict}` : `stage.${stage}`),
    alarm: isPlaying && alarm > 0 && say("tracker.alarm"),
    phases: isPlaying ? PHASES.map((each) => ({ label: say(`phase.${each}`), isNow: each === phase })) : [],
    proceed: mayProceed && stage !== "over" && say(`proceed.${isPlaying ? phase : stage}`),
  };
}

export function proceedHere(event: MouseEvent): void {
  if (!isRepeat(event) && canvas.scene) void proceed(canvas.scene);
}
