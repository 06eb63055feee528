import { record } from "../core/rule-set.ts";
import { reveal } from "./alarm.ts";
import { chiefOf, generatorsIn, isArmoured, isGenerator, isOnDeck, onDeck, sizeOf, sumOver } from "./battle.ts";
import { untilNextTurnEnds, type Battle, type Squad } from "./battle.ts";
import type { Area } from "./events.ts";
import { distance, type Point } from "./geometry.ts";
import { current, tell, updateMission, updateStatus, type Log } from "./log.ts";
import { rollerOf, rollInches } from "./rolls.ts";
import { statusSchema } from "./schema.ts";
import { baseRadiusOf, coverOf, modelsOf } from "./terrain.ts";
import { DAMAGE } from "./vocabulary.ts";
import { isClear, stopsBlasts } from "./walls.ts";
import { afterHit, effectiveDamage, faceTowards, healthOf, rollHit, woundOrderOf, woundsLeft } from "./wounds.ts";
import type { Hit, Outcome } from "./wounds.ts";

/** The squads and generators on the deck. */
export function bodiesIn(battle: Battle): Squad[] {
  return [...onDeck(battle), ...generatorsIn(battle).filter(isOnDeck)];
}

/** The bases that a circle touches. A model behind a wall from its centre is spared (B1). */
export function modelsUnder({ deck }: Battle, squad: Squad, centre: Point, radius: number): number {
  const reach = radius + baseRadiusOf(squad);
  const isHit = (model: Point) =>
    distance(model, centre) <= reach &&
    // A ring of models can overlap a wall, but they are all on the side of the squad's centre.
    isClear(deck, centre, model, stopsBlasts) &&
    isClear(deck, squad.at, model, stopsBlasts);
  return modelsOf(squad).filter(isHit).length;
}

/** The hits that an explosion deals to a squad. */
export function burstOn(battle: Battle, squad: Squad, { at, radius }: Area, strength: number, hasCover = true): Hit[] {
  const hit = { strength, piercing: 0, face: faceTowards(squad, at) };
  const count = modelsUnder(battle, squad, at, radius);
  return count === 0 ? [] : Array<Hit>(count).fill(hasCover ? { ...hit, cover: coverOf(battle, squad, at) } : hit);
}

export function dropArtefact(log: Log, squad: Squad): void {
  if (log.state.mission.carrier !== squad.id) return;
  // The artefact shows where it falls, and so gives its carrier away.
  if (current(log, squad).status.hidden) reveal(log, squad);
  updateMission(log, { carrier: "", artefact: current(log, squad).at });
  tell(log, { type: "dropped", squad: squad.id });
}

export function disengage(log: Log, squad: Squad): void {
  updateStatus(log, squad, { engaged: [] });
  for (const other of log.state.squads) {
    updateStatus(log, other, { engaged: other.status.engaged.filter((id) => id !== squad.id) });
  }
}

/** Brings a squad back to full strength, and clears everything that it has been through. */
export function restore(log: Log, squad: Squad): void {
  if (squad.person !== "character")
    record(log, { type: "rosterChanged", squad: squad.id, models: squad.models.map(() => ({ lost: 0, hurt: 0 })) });
  updateStatus(log, squad, statusSchema.parse({}));
}

export function takeOffDeck(log: Log, squad: Squad): void {
  dropArtefact(log, squad);
  disengage(log, squad);
  updateStatus(log, squad, { place: "gone", fleeing: false, watching: false, ambushing: false });
}

/** The attacker scores for killing the target, and loses as much if the target kills its main HQ (B17). */
function scoreKill(log: Log, squad: Squad, by: Squad | undefined, isInstant: boolean): void {
  const battle = log.state;
  if (battle.mission.objective !== "assassination" || chiefOf(battle, squad.side)?.id !== squad.id) return;
  const isTarget = squad.side === "defender";
  if (!isTarget && (!by || by.id !== chiefOf(battle, "defender")?.id)) return;
  const score = battle.mission.score + (isTarget ? 1 : -1) * (isInstant ? 2 : 1);
  updateMission(log, { score });
  tell(log, { type: "scored", count: score });
}

export function destroy(log: Log, squad: Squad, by?: Squad, isInstant = false): void {
  const models = squad.models.map(({ count }) => ({ lost: count, hurt: 0 }));
  record(log, { type: "rosterChanged", squad: squad.id, models });
  tell(log, { type: "destroyed", squad: squad.id });
  takeOffDeck(log, squad);
  scoreKill(log, squad, by, isInstant);
}

function explode(log: Log, { id, at }: Squad): void {
  const { count: radius, throws } = rollInches(log.dice);
  const area = { shape: "blast", from: at, at, radius } as const;
  tell(log, { type: "damaged", squad: id, word: "exploded", area, throws });
  const caught = bodiesIn(log.state).map((squad) => ({ squad, hits: burstOn(log.state, squad, area, 3) }));
  for (const { squad, hits } of caught) inflict(log, squad, hits);
}

/** Rolls a batch of hits and removes the casualties. Gives the wounds that count towards a melee's result. */
export function inflict(log: Log, victim: Squad, hits: readonly Hit[], by?: Squad): number {
  const target = current(log, victim);
  if (hits.length === 0 || !isOnDeck(target)) return 0;
  const [roller, queue, squad] = [rollerOf(log.dice), woundOrderOf(target), target.id];
  const outcomes: Outcome[] = [];
  let health = healthOf(target);
  for (const hit of hits) {
    const index = queue[health.dealt % queue.length] ?? 0;
    const profile = target.models[index];
    const outcome = profile ? effectiveDamage(target, health, rollHit(target, profile, hit, roller)) : "harmless";
    outcomes.push(outcome);
    health = afterHit(target, health, index, outcome);
  }
  const striker = isGenerator(target) && by ? { other: by.id } : {};
  tell(log, { type: "hits", squad, count: hits.length, throws: roller.throws(), ...striker });
  if (isGenerator(target)) {
    if (!outcomes.includes("wrecked")) return 0;
    updateMission(log, { wrecked: [...log.state.mission.wrecked, squad] });
    tell(log, { type: "generatorWrecked", squad, ...striker });
    return 1;
  }

  record(log, { type: "rosterChanged", squad, models: health.models });
  const after = current(log, target);
  const [lost, wait] = [sizeOf(target) - sizeOf(after), untilNextTurnEnds(log.state, target)];
  const damage = outcomes.flatMap((outcome) => DAMAGE.find((each) => each === outcome) ?? []);
  updateStatus(log, target, {
    weaponsLost: health.weaponsLost,
    immobilised: health.immobilised,
    ...(damage.includes("shaken") && { shaken: wait }),
    ...(damage.includes("stunned") && { stunned: wait }),
    ...(!hits[0]?.isMelee && { turn: { losses: target.status.turn.losses + lost } }),
  });
  for (const word of new Set(damage)) if (word !== "exploded") tell(log, { type: "damaged", squad, word });
  const isSlain = outcomes.includes("slain");
  if (isSlain && target.models.some(({ wounds }) => wounds > 1)) tell(log, { type: "slain", squad });
  const wounds = outcomes.includes("wounded") ? sumOver(after.models, ({ hurt }) => hurt) : 0;
  const losses = { squad, count: lost, need: sizeOf(after), ...(wounds > 0 && { wounds }) };
  if (sizeOf(after) === 0) destroy(log, after, by, isSlain);
  else if (!isArmoured(target)) tell(log, { type: "casualties", ...losses });
  if (damage.includes("exploded")) explode(log, after);
  return isArmoured(target) ? damage.length : woundsLeft(target) - woundsLeft(after);
}
