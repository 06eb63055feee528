import { isOnDeck, onDeck, opponentsOf, pointsOf, squadIn, type Battle, type Squad } from "../../boarding/battle.ts";
import type { Command } from "../../boarding/commands.ts";
import { allowanceOf } from "../../boarding/movement.ts";
import { checkFree, checkMayAssault, checkMobile } from "../../boarding/refusals.ts";
import { standInsFor } from "../../boarding/reserves.ts";
import { boardingRules } from "../../boarding/rules.ts";
import { objectiveVerdict } from "../../boarding/turn.ts";
import type { Phase, Side } from "../../boarding/vocabulary.ts";
import { firesHeavily, volleyOf } from "../../boarding/volley.ts";
import { isSame } from "../../core/changes.ts";
import { least } from "../../core/numbers.ts";
import { breachesOf, doorsToOpen, doorsToShut, doorsTouched } from "./doors.ts";
import { isBrawler } from "./errands.ts";
import type { Tactician } from "./orders.ts";
import { outlookOf, type Outlook } from "./outlook.ts";
import { placingsOf } from "./placing.ts";
import { bestPath, RUN } from "./positions.ts";
import { stratagemsFor } from "./stratagems.ts";
import { chargesOf, volleysOf } from "./strikes.ts";
import { inchesFrom } from "./ways.ts";

/** A shorter move is not worth an order. */
const SHORTEST_STEP = 0.5;

/** One squad being given its orders. Each order may change the battle, so everything is read afresh. */
interface Hand {
  readonly battle: () => Battle;
  /** Undefined once the squad has left the deck. */
  readonly squad: () => Squad | undefined;
  readonly outlook: (squad: Squad) => Outlook;
}

function isAllowed(battle: Battle, command: Command): boolean {
  return boardingRules.ruleFor(command).check(battle, command).length === 0;
}

/** The first of some orders that the rules allow, if any. */
export function firstAllowed(battle: Battle, commands: readonly Command[]): Command[] {
  const command = commands.find((each) => isAllowed(battle, each));
  return command ? [command] : [];
}

function handOn(look: () => Battle, id: string): Hand {
  let last: Outlook | undefined;
  return {
    battle: look,
    squad() {
      const squad = squadIn(look(), id);
      return squad && isOnDeck(squad) ? squad : undefined;
    },
    outlook: (squad) => (last = last?.battle === look() ? last : outlookOf(look(), squad)),
  };
}

function canWalk(battle: Battle, squad: Squad): boolean {
  return battle.mission.patrol.squad !== squad.id && checkMobile(battle, squad).length === 0;
}

/** Takes the artefact, unless a friend has it. */
function pickUp({ battle, squad }: Hand): Command[] {
  const [{ carrier, type, objective }, id] = [battle().mission, squad()?.id];
  const isLying = type === "raid" && objective === "recovery" && !carrier;
  return isLying && id ? firstAllowed(battle(), [{ type: "pickUp", squad: id }]) : [];
}

/** A move, a run or a consolidation, with whatever inches the squad has. */
function* walk(hand: Hand, attacks: boolean): Generator<Command> {
  yield* pickUp(hand);
  const squad = hand.squad();
  const allowance = squad && canWalk(hand.battle(), squad) ? allowanceOf(hand.battle(), squad) : 0;
  const path = squad && allowance >= SHORTEST_STEP && bestPath(hand.outlook(squad), allowance, attacks);
  if (!path || path.length === 0) return;
  yield* firstAllowed(hand.battle(), [{ type: "move", squad: squad.id, path }]);
  yield* pickUp(hand);
}

/** Whether a wall could be opened from where the squad stands, once the assault phase has come. */
function isInReach(battle: Battle, breach: Command): boolean {
  return isAllowed({ ...battle, mission: { ...battle.mission, phase: "assault" } }, breach);
}

/** A run is worth its progress, but nothing to a squad that would lose its try at a wall. */
function worthOfRun(outlook: Outlook): number {
  const { battle, squad, errand, field } = outlook;
  const left = inchesFrom(field, squad.at) - errand.slack;
  if (left <= 1 || left === Infinity || squad.status.ambushing) return 0;
  const mayRun = isAllowed(battle, { type: "run", squad: squad.id });
  return mayRun && !breachesOf(outlook).some((breach) => isInReach(battle, breach))
    ? errand.urgency * Math.min(RUN, left)
    : 0;
}

/** Fires, runs or stands watch, unless that would cost it a better charge. */
function* shoot(hand: Hand): Generator<Command> {
  const squad = hand.squad();
  if (!squad || checkFree(hand.battle(), squad).length > 0) return;
  // A squad that is taken over in mid-phase may have rolled its run already.
  if (squad.status.turn.ran) {
    yield* walk(hand, squad.traits.fleet);
    return;
  }
  const run = worthOfRun(hand.outlook(squad));
  yield* firstAllowed(hand.battle(), doorsToOpen(hand.outlook(squad), run));
  const outlook = hand.outlook(squad);
  const { battle } = outlook;
  const [charge] = checkMobile(battle, squad).length === 0 && !squad.status.ambushing ? chargesOf(outlook) : [];
  const volleys = volleysOf(outlook);
  const volley = volleys.find(({ command }) => isAllowed(battle, command));
  if (charge && charge.value >= Math.max(volley?.value ?? 0, run)) {
    const opening = volleys.find(({ foe }) => foe === charge.foe)?.command;
    const { salvos } = volleyOf(battle, squad, charge.foe.squad, { prefer: opening?.prefer });
    if (opening && !firesHeavily(squad, salvos)) yield* firstAllowed(battle, [opening]);
  } else if (volley && volley.value >= run) yield volley.command;
  else if (run > 0) {
    yield { type: "run", squad: squad.id };
    yield* walk(hand, squad.traits.fleet);
  } else if (squad.side === "defender") yield* firstAllowed(battle, [{ type: "watch", squad: squad.id }]);
}

/** Every charge goes in before any melee is fought, so that squads that share a target strike together. */
function* charge(hand: Hand): Generator<Command> {
  const squad = hand.squad();
  if (!squad || squad.status.ambushing || checkMayAssault(hand.battle(), squad).length > 0) return;
  const outlook = hand.outlook(squad);
  // A hidden squad that waited would be seen, where a clean kill might have been silent.
  const charges = chargesOf(outlook).map(({ command }) => ({ ...command, wait: !squad.status.hidden }));
  yield* firstAllowed(hand.battle(), [...charges, ...breachesOf(outlook)]);
}

function* fight({ battle, squad }: Hand): Generator<Command> {
  const fighter = squad();
  if (fighter && opponentsOf(battle(), fighter).length > 0) {
    yield* firstAllowed(battle(), [{ type: "fight", squad: fighter.id }]);
  }
}

/** Consolidates, shuts the door, and lies in ambush if it has come to its post. */
function* settle(hand: Hand): Generator<Command> {
  yield* walk(hand, false);
  const squad = hand.squad();
  if (!squad || squad.status.ambushing || !canWalk(hand.battle(), squad)) return;
  if (doorsTouched(hand.battle(), squad, "open").length > 0)
    yield* firstAllowed(hand.battle(), doorsToShut(hand.outlook(squad)));
  const ambush = { type: "ambush", squad: squad.id } as const;
  if (!isBrawler(hand.battle(), squad) || !isAllowed(hand.battle(), ambush)) return;
  const { field, errand } = hand.outlook(squad);
  if (inchesFrom(field, squad.at) <= errand.slack + 2) yield ambush;
}

/** Each step is taken by every squad before the next. */
const STEPS: Record<Phase, readonly ((hand: Hand) => Iterable<Command>)[]> = {
  movement: [(hand) => walk(hand, true)],
  shooting: [shoot],
  assault: [charge, fight, settle],
};

/** A signal calls the first squad in reserve, which need not be the strongest. */
function answerSignal(battle: Battle): Command[] {
  const called = squadIn(battle, battle.mission.called);
  const reserves = standInsFor(battle).filter((squad) => !isOnDeck(squad));
  const strongest = least(reserves, (squad) => -pointsOf(squad));
  const isBetter = called && strongest && pointsOf(strongest) > pointsOf(called);
  return isBetter ? firstAllowed(battle, [{ type: "answerSignal", squad: strongest.id }]) : [];
}

function extract(battle: Battle, side: Side): Command[] {
  const isWon = side === "attacker" && battle.mission.type === "raid" && objectiveVerdict(battle) === "attacker";
  return isWon ? firstAllowed(battle, [{ type: "extract", side }]) : [];
}

/** The computer's own player. It keeps nothing from one phase to the next, so it can take over at any moment. */
export const tactician: Tactician = function* (look, side) {
  const { stage, phase, stratagems } = look().mission;
  if (stage === "setup") {
    const chosen = stratagemsFor(look(), side);
    if (!isSame(chosen, stratagems[side])) yield { type: "choose", side, stratagems: chosen };
  }
  if (stage === "deployment") for (const move of placingsOf(look(), side)) yield* firstAllowed(look(), [move]);
  if (stage !== "play") return;
  yield* answerSignal(look());
  for (const step of STEPS[phase]) for (const { id } of onDeck(look(), side)) yield* step(handOn(look, id));
  yield* extract(look(), side);
};
