import { isFighting, type Battle, type Ship } from "./battle.ts";
import { scoreSchema, type FightScore, type Objective, type Result } from "./battlefield.ts";
import { isWreck, pointsAt } from "./performance.ts";
import { isInPlay } from "./standing.ts";
import { isInside } from "./terrain.ts";
import { STAGES } from "./vocabulary.ts";

// How each side stands with its objective, and who has won (T7, T10).

const NO_SCORE: FightScore = scoreSchema.parse({});

/** What an earlier fight on the same map left does not count. */
export function scoreOf({ score, fight }: Pick<Battle, "score" | "fight">): FightScore {
  return score && score.fight === fight?.id ? score : NO_SCORE;
}

/** The ships of the fight, or before it every ship. */
export function entrantsOf(battle: Battle): Ship[] {
  return Object.values(battle.ships).filter((ship) => !battle.fight?.round || isFighting(battle, ship));
}

const hasStanding = (battle: Battle, ship: Ship, standing: Ship["turn"]["standing"]) =>
  isFighting(battle, ship) && ship.turn.standing === standing;

/** In play, or still to come. The GM may strike a ship out by hand. */
function remains(battle: Battle, ship: Ship): boolean {
  return !battle.fight?.out?.includes(ship.id) && (isInPlay(battle, ship) || hasStanding(battle, ship, "waiting"));
}

function isDestroyed(battle: Battle, ship: Ship): boolean {
  return isWreck(ship) || hasStanding(battle, ship, "surrendered") || !!battle.fight?.out?.includes(ship.id);
}

/** Only what a ship has lost counts, or a freighter and a station would start out disabled. */
function isDisabled(ship: Ship): boolean {
  const { weapons, propulsion, crew } = ship;
  const isDisarmed = weapons.every(({ condition }) => condition === "malfunctioning" || condition === "destroyed");
  const isAdrift = STAGES.every((stage) => pointsAt(ship, stage).propulsion === 0);
  const hadEngines = STAGES.some((stage) => propulsion[stage] > 0);
  return (weapons.length > 0 && isDisarmed) || (hadEngines && isAdrift) || (crew.max > 0 && crew.value === 0);
}

/** The ships that an objective is about. One that was deleted, or is not in the fight, is left out. */
export function shipsConcerned(battle: Battle, side: string, objective: Objective): Ship[] {
  const named = "ships" in objective ? objective.ships : [];
  const isAgainstEnemies = objective.kind === "destroy" || objective.kind === "disable";
  return entrantsOf(battle).filter((ship) => {
    if (named.length > 0) return named.includes(ship.id);
    return isAgainstEnemies ? ship.side !== "" && ship.side !== side : ship.side === side;
  });
}

export interface Progress {
  /** In ships or in rounds. */
  readonly done: number;
  readonly needed: number;
  /** `failed` can no longer be met, and `void` has no ship left to be about. */
  readonly state: "open" | "met" | "failed" | "void";
}

function countsOf(battle: Battle, side: string, objective: Objective, ships: readonly Ship[]) {
  const { round, held } = scoreOf(battle);
  const left = ships.filter((ship) => remains(battle, ship)).length;
  switch (objective.kind) {
    case "destroy":
    case "disable": {
      const isDone = (ship: Ship) => isDestroyed(battle, ship) || (objective.kind === "disable" && isDisabled(ship));
      const isPossible = ships.every((ship) => isDone(ship) || remains(battle, ship));
      return { done: ships.filter(isDone).length, needed: ships.length, isPossible };
    }
    case "hold":
      return { done: held.filter((holder) => holder === side).length, needed: objective.rounds, isPossible: true };
    case "reach": {
      const done = ships.filter((ship) => hasStanding(battle, ship, "escaped")).length;
      const needed = objective.ships.length > 0 ? ships.length : objective.count;
      return { done, needed, isPossible: done + left >= needed };
    }
    case "survive":
      return { done: round, needed: objective.rounds, isPossible: left > 0 };
    case "protect":
      return { done: round, needed: objective.rounds, isPossible: left === ships.length };
  }
}

export function progressOf(battle: Battle, side: string, objective: Objective): Progress {
  const ships = shipsConcerned(battle, side, objective);
  const { done, needed, isPossible } = countsOf(battle, side, objective, ships);
  const state = ships.length === 0 ? "void" : !isPossible ? "failed" : done >= needed ? "met" : "open";
  return { done: Math.min(done, needed), needed, state };
}

/** The sides that would score their zone if the round ended now. */
export function holdersOf(battle: Battle): string[] {
  const ships = entrantsOf(battle).filter((ship) => ship.side !== "" && isInPlay(battle, ship));
  return (battle.objectives?.sides ?? []).flatMap(({ side, objective }) => {
    const inside = objective?.kind === "hold" ? ships.filter((ship) => isInside(objective.zone, ship.placement)) : [];
    return inside.length > 0 && inside.every((ship) => ship.side === side) ? side : [];
  });
}

/** How the fight ends, if it does now. */
export function resultOf(battle: Battle): Omit<Result, "round"> | undefined {
  const { sides = [], lastRound = 0 } = battle.objectives ?? {};
  const [winner, rival] = sides.filter(
    ({ side, objective }) => objective && progressOf(battle, side, objective).state === "met",
  );
  if (winner) return rival ? { winner: null, reason: "tie" } : { winner: winner.side, reason: "objective" };

  const ships = entrantsOf(battle).filter(({ side }) => side !== "");
  const [last, other] = new Set(ships.filter((ship) => remains(battle, ship)).map(({ side }) => side));
  const wasContested = ships.some(({ side }) => side !== ships[0]?.side);
  if (wasContested && !other) return last ? { winner: last, reason: "lastSide" } : { winner: null, reason: "tie" };
  return lastRound > 0 && scoreOf(battle).round >= lastRound ? { winner: null, reason: "lastRound" } : undefined;
}
