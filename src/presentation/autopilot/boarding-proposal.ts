import { awaitsPlayers, proposePhase, type Step } from "../../rules/autopilot/boarding/phase.ts";
import { generatorsIn, squadIn, targetIn, type Battle } from "../../rules/boarding/battle.ts";
import { wallIn } from "../../rules/boarding/deck.ts";
import { distance, nearestOn, type Point } from "../../rules/boarding/geometry.ts";
import { SIDES, type Side } from "../../rules/boarding/vocabulary.ts";
import { tenths } from "../../rules/core/numbers.ts";
import { joined, say, sayUnder, type Text } from "../core/text.ts";
import { momentText } from "./boarding-card.ts";

const sayStep = sayUnder("autopilot.boarding.step");

/** One order on the map, in inches. A shot and a charge end on their target, and work on a wall ends at the wall. */
export interface Stroke {
  readonly kind: "move" | "shot" | "charge" | "wall";
  readonly points: readonly Point[];
}

function nameIn(battle: Battle, id: string): Text {
  const number = generatorsIn(battle).findIndex((generator) => generator.id === id) + 1;
  return number > 0 ? joined([say("boarding.mark.generator"), number]) : (squadIn(battle, id)?.name ?? "?");
}

function lengthOf(points: readonly Point[]): number {
  return points.reduce((sum, point, index) => sum + distance(points[index - 1] ?? point, point), 0);
}

function orderText(battle: Battle, { command, from }: Step): Text {
  switch (command.type) {
    case "choose": {
      const names = command.stratagems.map((each) => say(`boarding.stratagem.${each}`));
      return sayStep("choose", { stratagems: joined(names, ", ") });
    }
    case "move":
      if (battle.mission.stage === "deployment") return sayStep("place");
      return sayStep("move", { inches: tenths(lengthOf([...(from ? [from] : []), ...command.path])) });
    case "shoot":
    case "charge":
      return sayStep(command.type, { target: nameIn(battle, command.target) });
    case "door":
      return sayStep(wallIn(battle.deck, command.wall)?.door === "open" ? "shut" : "open");
    case "cut":
    case "smash":
    case "answerSignal":
    case "extract":
      return sayStep(command.type);
    case "run":
    case "fight":
    case "watch":
    case "ambush":
    case "pickUp":
    case "goToGround":
      return say(`boarding.order.${command.type}`);
    default:
      throw new Error(`The computer proposes no "${command.type}" command`);
  }
}

function strokeOf(battle: Battle, { command, from }: Step): Stroke[] {
  if (!from) return [];
  if (command.type === "move") return [{ kind: "move", points: [from, ...command.path] }];
  const target = "target" in command && targetIn(battle, command.target);
  if (target) return [{ kind: command.type === "shoot" ? "shot" : "charge", points: [from, target.at] }];
  const wall = "wall" in command && wallIn(battle.deck, command.wall);
  return wall ? [{ kind: "wall", points: [from, nearestOn(wall, from)] }] : [];
}

/** Each squad's orders on one line. */
function linesOf(battle: Battle, steps: readonly Step[]): Text[] {
  const squadOf = ({ command }: Step) => ("squad" in command ? command.squad : "");
  return [...new Set(steps.map(squadOf))].map((id) => {
    const orders = steps.filter((step) => squadOf(step) === id).map((step) => orderText(battle, step));
    return id ? sayStep("line", { name: nameIn(battle, id), orders: joined(orders, " · ") }) : joined(orders, " · ");
  });
}

/**
 * What the computer would do for each side that may act now. Of a side whose secrets are not among those `shown`, it
 * tells nothing, not even whether there is anything to do.
 */
export function proposalsView(battle: Battle, shown: readonly Side[], spare: readonly string[]) {
  const { mission } = battle;
  const acting = mission.stage === "over" ? [] : mission.stage === "play" ? [mission.side] : SIDES;
  return acting.map((side) => {
    const isShown = shown.includes(side);
    const steps = isShown ? proposePhase(battle, side, spare) : [];
    const endsPhase = mission.stage === "play" && !awaitsPlayers(battle, side, spare);
    return {
      side,
      title: momentText(mission, side),
      lines: linesOf(battle, steps),
      strokes: steps.flatMap((step) => strokeOf(battle, step)),
      note: steps.length === 0 && say(`autopilot.boarding.${isShown ? "idle" : "secret"}`),
      accept:
        (endsPhase || !isShown || steps.length > 0) &&
        say(`autopilot.boarding.${endsPhase ? "acceptAndEnd" : "accept"}`),
    };
  });
}
