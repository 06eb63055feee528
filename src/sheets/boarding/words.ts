import type { View } from "../../documents/boarding/reading.ts";
import { sidesOf } from "../../documents/boarding/secrecy.ts";
import { text, type Params } from "../../documents/text.ts";
import { knownTo } from "../../rules/boarding/battle.ts";
import type { Command } from "../../rules/boarding/commands.ts";
import { check } from "../../rules/boarding/decide.ts";
import { lastRoundOf } from "../../rules/boarding/mission.ts";
import { PHASES } from "../../rules/boarding/vocabulary.ts";
import { choice, type Choice } from "../forms/controls.ts";

export function say(key: string, params?: Params): string {
  return text(`boarding.${key}`, params);
}

/** A button for a command, greyed by what this user's side knows and no more. */
export function offer({ scene, battle }: View, command: Command, label: string, name = label): Choice {
  const [side, other] = sidesOf(scene);
  const known = side && !other && battle.mission.stage === "play" ? knownTo(battle, side) : battle;
  return choice("boarding", { ...command, scene: scene.id }, check(known, command), label, name);
}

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
