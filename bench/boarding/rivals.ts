import type { Tactician } from "../../src/rules/autopilot/boarding/orders.ts";
import { firstAllowed } from "../../src/rules/autopilot/boarding/tactician.ts";
import { assassinationTargetIn, enemiesOf, generatorsIn, isOnDeck, onDeck } from "../../src/rules/boarding/battle.ts";
import { squadIn, type Battle, type Squad } from "../../src/rules/boarding/battle.ts";
import type { Command } from "../../src/rules/boarding/commands.ts";
import { routeTo } from "../../src/rules/boarding/course.ts";
import { extractionOf } from "../../src/rules/boarding/deck.ts";
import { commandPostOf } from "../../src/rules/boarding/deployment.ts";
import { distance, middleOf, offset, type Point } from "../../src/rules/boarding/geometry.ts";
import { wallsInContact } from "../../src/rules/boarding/movement.ts";
import { artefactAt } from "../../src/rules/boarding/terrain.ts";
import { objectiveVerdict } from "../../src/rules/boarding/turn.ts";
import { MOVE } from "../../src/rules/boarding/vocabulary.ts";
import type { Dice } from "../../src/rules/core/dice.ts";
import { least } from "../../src/rules/core/numbers.ts";

// Both rivals keep the ready stratagems and the mission's own deployment.

function targetsOf(battle: Battle, squad: Squad): Squad[] {
  const nearestFirst = (one: Squad, other: Squad) => distance(one.at, squad.at) - distance(other.at, squad.at);
  const generators = squad.side === "attacker" ? generatorsIn(battle).filter(isOnDeck) : [];
  return [...generators.sort(nearestFirst), ...enemiesOf(battle, squad).sort(nearestFirst)];
}

/** Gives each squad two orders a phase, each drawn from all those that the rules allow it. */
export function randomPlayer(dice: Dice): Tactician {
  function optionsOf(battle: Battle, given: Squad): Command[] {
    const squad = given.id;
    return [
      { type: "move", squad, path: [offset(given.at, dice(360), dice(MOVE))] },
      ...(["run", "watch", "ambush", "goToGround", "pickUp", "fight"] as const).map((type) => ({ type, squad })),
      ...targetsOf(battle, given).flatMap(({ id }) =>
        (["shoot", "charge"] as const).map((type) => ({ type, squad, target: id })),
      ),
      ...wallsInContact(battle, given).flatMap(({ id }) =>
        (["door", "cut", "smash"] as const).map((type) => ({ type, squad, wall: id })),
      ),
    ];
  }
  return function* (look, side) {
    if (look().mission.stage !== "play") return;
    for (const { id } of onDeck(look(), side).flatMap((squad) => [squad, squad])) {
      const squad = squadIn(look(), id);
      if (!squad || !isOnDeck(squad)) continue;
      const drawn = optionsOf(look(), squad).map((command) => ({ command, luck: dice(1_000_000) }));
      const shuffled = drawn.sort((one, other) => one.luck - other.luck).map(({ command }) => command);
      yield* firstAllowed(look(), shuffled);
    }
  };
}

function objectiveOf(battle: Battle, squad: Squad): Point {
  const { type, objective, carrier } = battle.mission;
  const isTaken = objective === "recovery" ? carrier !== "" : objectiveVerdict(battle) === "attacker";
  if (type === "raid" && squad.side === "attacker" && isTaken) return middleOf(extractionOf(battle.deck));
  if (objective === "recovery") return artefactAt(battle);
  if (objective === "assassination") return assassinationTargetIn(battle)?.at ?? commandPostOf(battle.deck);
  return least(generatorsIn(battle).filter(isOnDeck), ({ at }) => distance(at, squad.at))?.at ?? squad.at;
}

/**
 * Walks every squad to the objective by the shortest way, and fires at the nearest target, or charges it where it may.
 * In a raid it takes the artefact, and walks back out.
 */
export const directPlayer: Tactician = function* (look, side) {
  const { stage, phase } = look().mission;
  if (stage !== "play") return;
  for (const { id } of onDeck(look(), side)) {
    const squad = squadIn(look(), id);
    if (!squad || !isOnDeck(squad)) continue;
    if (phase === "movement") {
      const path = routeTo(look().deck, squad, objectiveOf(look(), squad));
      if (path) yield* firstAllowed(look(), [{ type: "move", squad: id, path }]);
      if (!look().mission.carrier) yield* firstAllowed(look(), [{ type: "pickUp", squad: id }]);
    } else {
      const type = phase === "shooting" ? "shoot" : "charge";
      const attacks = targetsOf(look(), squad).map((target): Command => ({ type, squad: id, target: target.id }));
      yield* firstAllowed(look(), attacks);
    }
  }
  if (side === "attacker" && objectiveVerdict(look()) === side)
    yield* firstAllowed(look(), [{ type: "extract", side }]);
};
