import { roll } from "../core/dice.ts";
import type { Battle, Ship } from "./battle.ts";
import { lookOf, type Mine, type TerrainLook } from "./battlefield.ts";
import type { Placement } from "./geometry.ts";
import { sufferHit } from "./hits.ts";
import { record, type Log } from "./log.ts";
import { isWreck, stageOf } from "./performance.ts";
import type { Weapon } from "./schema.ts";
import { pilotingChallenge, rollTest, type Challenge, type Manning } from "./stations.ts";
import { debrisInTheWay } from "./terrain.ts";

const DIFFICULTY = 60;
const DICE_AT = { slow: 1, medium: 2, fast: 4 };

/** Something that a manoeuvre runs into. */
export interface Hazard {
  readonly look: TerrainLook;
  readonly damage: Weapon["damage"];
  readonly mine?: Mine;
}

/** What a straight flight would suffer at the ship's speed (T3, T15). */
export function hazardsOf({ space }: Battle, ship: Ship, from: Placement, to: Placement): Hazard[] {
  if (!space.terrain && !space.mines) return [];
  const { field, mines } = debrisInTheWay(space, from, to);
  const damage = { dice: DICE_AT[stageOf(ship.speed)], sides: 10 };
  return [
    ...(field ? [{ look: lookOf(field), damage }] : []),
    ...mines.map((mine): Hazard => ({ look: "minefield", damage: mine.damage, mine })),
  ];
}

/** The test that halves the damage. */
export function debrisChallenge(battle: Battle, ship: Ship, { by, isFollowUp }: Manning): Challenge {
  return pilotingChallenge(battle, ship, { by, isFollowUp }, DIFFICULTY);
}

/** Plays what the ship has just flown through. */
export function sufferDebris(log: Log, from: Placement, manning: Manning): void {
  for (const { look, damage, mine } of hazardsOf(log.state, log.ship, from, log.ship.placement)) {
    if (isWreck(log.ship)) return;
    const test = rollTest(log, debrisChallenge(log.state, log.ship, manning));
    record(log, { type: "debrisMet", look, test, ...(mine && { mine }) });
    sufferHit(log, roll(log.dice, damage.dice, damage.sides), { cause: "debris", isHalved: test.success });
  }
}
