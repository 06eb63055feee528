import { fieldOf, type CombinedBattle, type Event } from "../campaign/combined-battle.ts";
import { combinedRules } from "../campaign/combined-rules.ts";
import type { Dice } from "../core/dice.ts";
import { sidesOf, standingIn, type Battle, type Fighter } from "../mass/battle.ts";
import type { FullCommand } from "../mass/commands.ts";
import { commandTrial } from "../mass/figures.ts";
import type { Order } from "../mass/schema.ts";
import { chancesOfTotals, thresholdOf } from "../mass/steps.ts";
import { stepOf } from "../mass/trials.ts";
import { winnerOf } from "../mass/turn.ts";
import { SIDES, type Side } from "../mass/vocabulary.ts";
import { bestAttack, isLegal } from "./mass-attacks.ts";
import { HOLD, oddsOf } from "./mass-harm.ts";
import { bestRetreat, isHopeless } from "./mass-retreat.ts";
import { ROUND_LIMIT, type Matchup, type Outcome } from "./simulation.ts";

/** A commander's test gains at least a step if it succeeds, and loses one only if it is Poor (M14). */
function isWorthTesting(unit: Fighter): boolean {
  const trial = commandTrial(unit);
  const poor = chancesOfTotals(stepOf(trial.modifiers)).slice(0, thresholdOf("poor", trial.difficulty) + 1);
  return oddsOf(trial) > poor.reduce((sum, chance) => sum + chance, 0);
}

function attackOrder(battle: Battle, unit: Fighter, enemies: readonly Fighter[]): Order {
  const order = bestAttack(battle, unit, enemies) ?? HOLD;
  const tested = { ...order, commandTest: true };
  return isLegal(battle, unit, tested) && isWorthTesting(unit) ? tested : order;
}

function isBlank({ manoeuvre, target, march, commandTest }: Order): boolean {
  return manoeuvre === "hold" && !target && !march && !commandTest;
}

/** The orders of a side's units that have none yet. Each attacks as best it can, or retreats from a lost battle. */
export function declarationsOf(battle: Battle, side: Side, sees: (id: string) => boolean = () => true): FullCommand[] {
  const inSight = standingIn(battle).filter((unit) => unit.side === side || sees(unit.id));
  return declarationsAmong(battle, inSight, side);
}

function declarationsAmong(battle: Battle, fighters: readonly Fighter[], side: Side): FullCommand[] {
  const friends = fighters.filter((unit) => unit.side === side);
  const enemies = fighters.filter((unit) => unit.side !== side);
  const givesUp = friends.length > 0 && isHopeless(battle, friends, enemies);
  return friends
    .filter((unit) => !unit.ready && isBlank(unit.order))
    .map((unit) => {
      const order = (givesUp && bestRetreat(battle, unit, enemies)) || attackOrder(battle, unit, enemies);
      return { type: "declare", unit: unit.id, order } as const;
    })
    .filter(({ order }) => !isBlank(order));
}

function nextCommands(field: Battle): FullCommand[] {
  if (field.phase === "pursuit") return [{ type: "pursue", all: true }];
  if (field.phase !== "orders") return [{ type: "resolve", all: true }];
  const fighters = standingIn(field);
  const sides = sidesOf(fighters);
  return sides.length < 2
    ? [{ type: "end" }]
    : [...sides.flatMap((side) => declarationsAmong(field, fighters, side)), { type: "lock" }];
}

/** Plays a mass battle on from where it stands, with the commander on every side. */
function* massFight(start: CombinedBattle, dice: Dice): Generator<readonly Event[], Outcome> {
  let combined = start;
  const rounds = () => combined.battle.turn - start.battle.turn + 1;
  while (combined.battle.phase !== "over") {
    if (rounds() > ROUND_LIMIT) return { winner: undefined, rounds: ROUND_LIMIT };
    const events: Event[] = [];
    for (const command of nextCommands(fieldOf(combined))) {
      const played = combinedRules.playOwn(combined, command, dice);
      if (!played.ok) throw new Error(`The rules refused a commander's order: ${played.refusal.code}`);
      combined = played.state;
      events.push(...played.events);
    }
    yield events;
  }
  return { winner: winnerOf(fieldOf(combined)) ?? undefined, rounds: rounds() };
}

export interface MassSetup {
  readonly game: "mass";
  readonly start: CombinedBattle;
  /** The mass rules know sides by colour. These are the names that the colours stand for, in their order. */
  readonly names?: readonly string[] | undefined;
}

export function massMatchup(start: CombinedBattle, names?: readonly string[]): Matchup & { readonly setup: MassSetup } {
  return {
    setup: { game: "mass", start, names },
    sides: names ?? sidesOf(standingIn(fieldOf(start))),
    *play(dice) {
      const { winner, rounds } = yield* massFight(start, dice);
      return { winner: names ? names[SIDES.findIndex((colour) => colour === winner)] : winner, rounds };
    },
  };
}
