import { showSquadProposals } from "../../canvas/autopilot/squad-proposals.ts";
import * as turns from "../../documents/autopilot/boarding-turns.ts";
import { addressOf } from "../../documents/boarding/orders.ts";
import { readableMission, viewedMission, type SceneBattle } from "../../documents/boarding/reading.ts";
import { sidesOf } from "../../documents/boarding/secrecy.ts";
import { give } from "../../documents/orders.ts";
import { Refused } from "../../documents/refusals.ts";
import { refusalText, text } from "../../documents/text.ts";
import { thisViewer } from "../../documents/viewer.ts";
import { proposalsView } from "../../presentation/autopilot/boarding-proposal.ts";
import { phasesView, viewOf } from "../../presentation/boarding/view.ts";
import { isUnderWay } from "../../rules/boarding/mission.ts";
import { SIDES } from "../../rules/boarding/vocabulary.ts";
import { isSame } from "../../rules/core/changes.ts";
import { isRepeat, presented } from "../forms/controls.ts";

// The Autopilot window's part for a scene with a boarding mission.

type Question = Parameters<typeof proposalsView>;

/** The window is drawn again at every change and selection, and a phase takes some thought. */
let last: { readonly question: Question; readonly answer: ReturnType<typeof proposalsView> } | undefined;

function proposalsFor({ scene, battle }: SceneBattle) {
  const question: Question = [battle, sidesOf(scene), turns.sparedOn(scene, battle)];
  if (!last || !isSame(last.question, question)) last = { question, answer: proposalsView(...question) };
  return last.answer;
}

/** It also draws the proposals on the map. */
export function missionView() {
  const viewed = viewedMission();
  const proposals = !viewed || viewed instanceof Refused ? [] : proposalsFor(viewed);
  showSquadProposals(proposals.flatMap(({ strokes }) => strokes));
  if (viewed instanceof Refused) return { problem: refusalText(viewed.refusal) };
  if (!viewed) return undefined;
  const { scene, battle } = viewed;
  const { stage } = battle.mission;
  const combat = isUnderWay(stage) ? turns.combatOfMission(scene) : undefined;
  const playing = combat ? turns.selfPlayingForces(combat) : [];
  return {
    ...presented({ proposals }),
    turn: stage !== "play" && presented(phasesView(viewOf(battle, thisViewer())), addressOf(scene)),
    hasPlayers: stage !== "over" && turns.playersSquads(battle).length > 0,
    isLent: turns.isLent(scene),
    sides:
      combat && SIDES.map((side) => ({ side, label: text(`boarding.side.${side}`), pressed: playing.includes(side) })),
  };
}

export const MISSION_ACTIONS = {
  async acceptPhase(event: PointerEvent, { dataset }: HTMLElement) {
    const [viewed, side] = [readableMission(), SIDES.find((each) => each === dataset.side)];
    // The command is for the moment that was shown, and the second click of a double click would accept the next unseen.
    if (!viewed || !side || !last || isRepeat(event)) return;
    await give("boarding", [turns.phaseCommand(viewed.scene, last.question[0], side)]);
  },

  async toggleForce(_event: PointerEvent, { dataset }: HTMLElement) {
    const combat = canvas.scene && turns.combatOfMission(canvas.scene);
    if (!combat) return;
    const playing = turns.selfPlayingForces(combat);
    const toggled = SIDES.filter((side) => playing.includes(side) !== (side === dataset.side));
    await turns.setSelfPlayingForces(combat, toggled);
  },

  togglePlayersSquads() {
    if (canvas.scene) turns.toggleLent(canvas.scene);
  },
};
