import {
  assassinationTargetIn,
  chiefOf,
  enemiesOf,
  generatorsIn,
  isGenerator,
  isGiant,
} from "../../boarding/battle.ts";
import { isOnDeck, livingOf, sumOver, type Battle, type Squad } from "../../boarding/battle.ts";
import { cuttersOf } from "../../boarding/breaching.ts";
import { livingWitnesses } from "../../boarding/alarm.ts";
import { distance } from "../../boarding/geometry.ts";
import { radiusOf, touchesArtefact } from "../../boarding/terrain.ts";
import { objectiveVerdict } from "../../boarding/turn.ts";
import { MOVE } from "../../boarding/vocabulary.ts";
import { errandOf, floorOfSquad, type Errand } from "./errands.ts";
import { strengthOf, type Strength } from "./strength.ts";
import { fieldTo, inchesFrom, type Field } from "./ways.ts";

// Everything is valued in the points that squads cost.

const WORTH = { generator: 500, target: 600, chief: 300, carrier: 400, holder: 150, wound: 8 } as const;
/** The inches of walking that a wall is worth. A walker risks its legs twice: at the wall, and in the hole. */
const BREACH = { sure: 10, unsure: 18, smash: 26, waiting: 200 } as const;
/** What it costs a hidden squad to show itself, before the alarm and after it. */
const COVER_BLOWN = { quiet: 150, alarmed: 10 } as const;

/** The share of the usual losses for joining a melee. */
const JOINING = 0.3;
const HOLDING_UP = 20;

/** An enemy or a generator, as one squad weighs it. */
export interface Foe {
  readonly squad: Squad;
  /** Between the two centres, when they touch. */
  readonly contact: number;
  readonly worth: number;
  readonly ours: Strength;
  readonly theirs: Strength;
  /** What charging it gains, less what it costs. */
  readonly charge: number;
  /** What being charged by it costs, less what it gains. */
  readonly charged: number;
  /** What attacking it gives away. */
  readonly noise: number;
}

/** One squad's view of the battle as its side knows it. */
export interface Outlook {
  readonly battle: Battle;
  readonly squad: Squad;
  readonly errand: Errand;
  /** The distances to the errand's goal. */
  readonly field: Field;
  readonly worth: number;
  /** What being found would cost it. */
  readonly secrecy: number;
  readonly foes: readonly Foe[];
}

function worthOf(battle: Battle, squad: Squad): number {
  if (isGenerator(squad)) return WORTH.generator;
  const { objective, carrier, type } = battle.mission;
  const points = sumOver(squad.models, (each) => livingOf(each) * Math.max(each.points, WORTH.wound * each.wounds));
  if (assassinationTargetIn(battle)?.id === squad.id) return points + WORTH.target;
  if (carrier === squad.id) return points + WORTH.carrier;
  if (objective === "recovery" && touchesArtefact(battle, squad)) return points + WORTH.holder;
  return points * (squad.status.fleeing ? 0.3 : 1) * (type === "raid" && squad.side === "defender" ? 0.7 : 1);
}

/** What it takes a squad to get through a wall, or 0 if it cannot. */
export function breachInchesOf(squad: Squad): number {
  if (isGiant(squad)) return BREACH.smash;
  const cutters = cuttersOf(squad).length;
  return cutters === 0 ? 0 : cutters > 2 ? BREACH.sure : BREACH.unsure;
}

/** A squad that is sealed off from its goal and cannot cut goes to the wall where others would. */
function fieldFor(battle: Battle, squad: Squad, { goal }: Errand): Field {
  const floor = floorOfSquad(battle, squad);
  const walking = fieldTo(floor, goal);
  const [walk, breach] = [inchesFrom(walking, squad.at), breachInchesOf(squad)];
  if (walk === Infinity) return fieldTo(floor, goal, breach || BREACH.waiting);
  // The defender spares its own walls, since a hole serves the enemy too.
  return squad.side === "attacker" && breach > 0 && walk > breach ? fieldTo(floor, goal, breach) : walking;
}

function secrecyOf(battle: Battle, { side, status }: Squad): number {
  if (!status.hidden) return 0;
  const { type, alarm } = battle.mission;
  // Only in an infiltration does the alarm start the clock.
  const isQuiet = side === "attacker" && type === "infiltration" && alarm === 0 && livingWitnesses(battle).length === 0;
  return isQuiet ? COVER_BLOWN.quiet : COVER_BLOWN.alarmed;
}

export function outlookOf(battle: Battle, squad: Squad): Outlook {
  const errand = errandOf(battle, squad);
  const [worth, secrecy, target] = [worthOf(battle, squad), secrecyOf(battle, squad), assassinationTargetIn(battle)];
  const field = fieldFor(battle, squad, errand);
  const left = inchesFrom(field, squad.at);
  const isSaboteur = squad.side === "attacker" && battle.mission.objective === "sabotage";
  const generators = isSaboteur && objectiveVerdict(battle) !== "attacker" ? generatorsIn(battle).filter(isOnDeck) : [];
  const chief = target && chiefOf(battle, "attacker");
  // First blood starts a boarding's clock, which runs for the defender (B21).
  const haste = squad.side === "defender" && battle.mission.type === "boarding" && battle.mission.clock === 0 ? 2 : 1;
  const foes = [...enemiesOf(battle, squad), ...generators].map((foe): Foe => {
    const [ours, theirs] = [strengthOf(squad, foe), strengthOf(foe, squad)];
    // Only the target scores by killing the attacker's main HQ (B17).
    const stake = worth + (squad.id === chief?.id && foe.id === target?.id ? WORTH.chief : 0);
    const prize = worthOf(battle, foe) + (squad.id === target?.id && foe.id === chief?.id ? WORTH.chief : 0);
    const isGoal = isGenerator(foe) || foe.id === target?.id;
    const { dealt, taken } = ours.charge;
    // A squad in melee strikes only its first opponent.
    const losses = 2 * errand.caution * taken * stake * (foe.status.engaged.length > 0 ? JOINING : 1);
    const isInTheWay = inchesFrom(field, foe.at) < left - distance(foe.at, squad.at) / 2;
    // A melee that goes on holds both squads, which suits the side that the clock favours.
    const tempo =
      squad.side === "defender"
        ? HOLDING_UP * (1 - dealt)
        : errand.urgency * MOVE * (isInTheWay || isGoal ? dealt : (dealt - 1) / 2);
    return {
      squad: foe,
      contact: radiusOf(squad) + radiusOf(foe),
      worth: prize * haste,
      ours,
      theirs,
      charge: dealt * prize - losses + tempo,
      charged: Math.max(0, theirs.charge.dealt * stake - theirs.charge.taken * prize),
      noise: isGoal ? 0 : secrecy,
    };
  });
  return { battle, squad, errand, field, worth, secrecy, foes };
}
