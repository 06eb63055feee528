import * as z from "zod";
import { say } from "../../presentation/core/text.ts";
import { playPhaseFor } from "../../rules/autopilot/boarding/orders.ts";
import { ROUND_LIMIT } from "../../rules/autopilot/simulation.ts";
import type { Battle } from "../../rules/boarding/battle.ts";
import type { Mission } from "../../rules/boarding/mission.ts";
import { SIDES, type Side } from "../../rules/boarding/vocabulary.ts";
import { deckOfCombat } from "../boarding/combat.ts";
import { readBattle } from "../boarding/reading.ts";
import { missionOf } from "../boarding/scene.ts";
import { updateDocument } from "../foundry/untyped.ts";
import { chosenVisibility } from "../foundry/versions.ts";
import { submitOnce } from "../orders.ts";
import { referee } from "../referee/foundry.ts";
import { announceChange } from "../refresh.ts";
import { attempt, Refused } from "../refusals.ts";
import { storedAt } from "../stored.ts";
import { inform, refusalText, warn } from "../text.ts";
import { actorAt } from "../viewer.ts";
import { PAUSE_MS, SELF_PLAYING_SQUADS } from "./standing-orders.ts";

/** The scenes on which this GM has asked the computer to play the players' squads too. A reload takes that back. */
const lentScenes = new Set<Scene.Implementation>();
/** For each mission's combat, the moments played. Each is tried once, since players may still have to end it. */
const tried = new WeakMap<Combat.Implementation, Set<string>>();
let isBusy = false;

export function combatOfMission(scene: Scene.Implementation): Combat.Implementation | undefined {
  return game.combats.find((combat) => deckOfCombat(combat) === scene);
}

export function selfPlayingForces(combat: Combat.Implementation): readonly Side[] {
  return z.array(z.enum(SIDES)).safeParse(storedAt(combat, SELF_PLAYING_SQUADS)).data ?? [];
}

export async function setSelfPlayingForces(combat: Combat.Implementation, sides: readonly Side[]): Promise<void> {
  tried.delete(combat);
  await updateDocument(combat, { [SELF_PLAYING_SQUADS]: sides });
}

/** The ids of the characters, and of the squads that a player owns. */
export function playersSquads({ squads }: Battle): string[] {
  return squads.flatMap(({ id }) => (actorAt(id)?.type === "crew" || actorAt(id)?.hasPlayerOwner ? id : []));
}

export function isLent(scene: Scene.Implementation): boolean {
  return lentScenes.has(scene);
}

export function toggleLent(scene: Scene.Implementation): void {
  if (!lentScenes.delete(scene)) lentScenes.add(scene);
  const combat = combatOfMission(scene);
  // A phase that was waiting for the players can now be finished.
  if (combat) tried.delete(combat);
  announceChange();
}

export function sparedOn(scene: Scene.Implementation, battle: Battle): string[] {
  return isLent(scene) ? [] : playersSquads(battle);
}

export function phaseCommand(scene: Scene.Implementation, battle: Battle, side: Side) {
  return { ...playPhaseFor(battle, side), spare: sparedOn(scene, battle), scene: scene.id };
}

function momentOf({ stage, round, phase }: Mission, side: Side): string {
  return `${stage} ${round} ${phase} ${side}`;
}

/** The side that should now play by itself, if there is one. Both deploy at once. */
function sideDue(combat: Combat.Implementation, mission: Mission): Side | undefined {
  if (game.paused || !referee.isReferee()) return undefined;
  const isActing = (side: Side) => mission.stage === "deployment" || side === mission.side;
  return selfPlayingForces(combat).find((side) => isActing(side) && !tried.get(combat)?.has(momentOf(mission, side)));
}

async function playPhase(combat: Combat.Implementation, scene: Scene.Implementation): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const battle = readBattle(scene);
  const { mission } = battle;
  const isEndless = mission.round > ROUND_LIMIT;
  if (mission.stage === "over" || mission.stage === "setup" || isEndless) {
    await setSelfPlayingForces(combat, []);
    const reason = isEndless ? "tooLong" : "missionOver";
    return inform(say(`autopilot.stopped.${reason}`, { rounds: ROUND_LIMIT }));
  }
  const side = sideDue(combat, mission);
  if (!side) return;
  tried.set(combat, new Set(tried.get(combat)).add(momentOf(mission, side)));
  const commands = [phaseCommand(scene, battle, side)];
  const [refusal] = (await submitOnce({ kind: "play", game: "boarding", commands, visibility: chosenVisibility() }))
    .refusals;
  if (refusal && refusal.code !== "boarding.phaseGone") throw new Refused(refusal);
}

function isDue(combat: Combat.Implementation, scene: Scene.Implementation): boolean {
  const mission = attempt(() => missionOf(scene));
  if (mission instanceof Refused || selfPlayingForces(combat).length === 0 || !referee.isReferee()) return false;
  return mission.stage === "over" || mission.stage === "setup" || sideDue(combat, mission) !== undefined;
}

/** Plays the next phase of a side that plays itself. What that changes calls it again. */
export async function playMissionsOn(): Promise<void> {
  for (const combat of game.combats) {
    const scene = deckOfCombat(combat);
    if (isBusy || !scene || !isDue(combat, scene)) continue;
    isBusy = true;
    try {
      await playPhase(combat, scene);
    } catch (error) {
      await setSelfPlayingForces(combat, []);
      if (!(error instanceof Refused)) throw error;
      warn(refusalText(error.refusal));
    } finally {
      isBusy = false;
      announceChange();
    }
  }
}
