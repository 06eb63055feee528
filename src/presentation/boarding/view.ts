import { squadIn, type Battle, type Squad } from "../../rules/boarding/battle.ts";
import type { Command } from "../../rules/boarding/commands.ts";
import { marksOf } from "../../rules/boarding/deck.ts";
import { lastRoundOf, type Mission } from "../../rules/boarding/mission.ts";
import { standInsFor } from "../../rules/boarding/reserves.ts";
import { boardingRules } from "../../rules/boarding/rules.ts";
import { knownTo, sidesOf } from "../../rules/boarding/secrecy.ts";
import { PHASES, type Side } from "../../rules/boarding/vocabulary.ts";
import type { Player } from "../../rules/core/rule-set.ts";
import { choiceMaker, type Choice, type ChoiceMaker } from "../core/choices.ts";
import { sayUnder, type Text } from "../core/text.ts";

/** A battle as one viewer knows it. The board, the orders and the map read nothing else, so they give nothing away. */
export interface View {
  readonly viewer: Player;
  /** The sides whose secrets the viewer is shown. */
  readonly sides: readonly Side[];
  readonly battle: Battle;
  readonly offer: ChoiceMaker<Command>;
}

/** Given a squad, the view is narrowed to what its side knows, so that a neutral GM's odds are the player's. */
export function viewOf(whole: Battle, viewer: Player, squad?: Pick<Squad, "side">): View {
  const played = sidesOf(whole, viewer);
  const sides = squad && played.includes(squad.side) ? [squad.side] : played;
  return { viewer, sides, battle: knownTo(whole, ...sides), offer: choiceMaker(viewer, boardingRules, whole) };
}

const say = sayUnder("boarding");

/** The one step that comes next: deploying, starting, or ending the phase. */
export function nextStep({ stage, round, side, phase }: Mission): Command {
  if (stage === "setup") return { type: "deploy" };
  return stage === "deployment" ? { type: "start" } : { type: "endPhase", round, side, phase };
}

function titleOf(mission: Mission): Text {
  const { stage, round, verdict } = mission;
  if (stage === "over") return say(`verdict.${verdict === "none" ? "draw" : verdict}`);
  if (stage !== "play") return say(`stage.${stage}`);
  const [side, last] = [say(`side.${mission.side}`), lastRoundOf(mission)];
  return last ? say("tracker.roundOf", { round, last, side }) : say("tracker.round", { round, side });
}

/** The defender's choice of who answers a sensor's signal, for as long as it can be changed. */
function signalView({ battle, sides, offer }: View) {
  const { called, patrol } = battle.mission;
  const choices = (sides.includes("defender") ? standInsFor(battle) : []).flatMap(({ id, name }) =>
    offer({ type: "answerSignal", squad: id }, say(id === patrol.squad ? "signal.patrol" : "signal.send", { name })),
  );
  const name = squadIn(battle, called)?.name;
  return name !== undefined && choices.length > 0 ? { question: say("signal.question", { name }), choices } : undefined;
}

/** The same choices, for the card that told of a sensor's signal. A later signal closes them. */
export function answersTo(view: View, sensor: number): Choice<Command>[] {
  const { deck, mission } = view.battle;
  const isLatest = marksOf(deck, "sensor")[sensor - 1]?.id === mission.signals.at(-1);
  return (isLatest && signalView(view)?.choices) || [];
}

/** The round, the phase and the button that moves on. The board, the orders and the tracker all show it. */
export function phasesView(view: View) {
  const [{ mission }, { offer }] = [view.battle, view];
  const { stage, phase, alarm } = mission;
  const isPlaying = stage === "play";
  const [proceed] = stage === "over" ? [] : offer(nextStep(mission), say(`proceed.${isPlaying ? phase : stage}`));
  return {
    title: titleOf(mission),
    goal: stage !== "over" && say(`objectiveHint.${mission.objective}`),
    alarm: isPlaying && alarm > 0 && say("tracker.alarm"),
    phases: isPlaying ? PHASES.map((each) => ({ label: say(`phase.${each}`), isNow: each === phase })) : [],
    signal: signalView(view),
    proceed,
  };
}
