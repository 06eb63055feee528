import type { StandingOrder } from "../../rules/autopilot/orders.ts";
import { atNextTurn, propose } from "../../rules/autopilot/pilot.ts";
import { commandFor, type Fleets } from "../../rules/autopilot/sides.ts";
import { isSame } from "../../rules/core/changes.ts";
import { shipIn, type Battle } from "../../rules/ship/battle.ts";
import type { Command, CommandOf } from "../../rules/ship/commands.ts";
import { isWreck } from "../../rules/ship/performance.ts";
import { isInPlay } from "../../rules/ship/standing.ts";
import { joined, say, type Text } from "../core/text.ts";
import { compartmentText, manoeuvreText } from "../ship/words.ts";

/** The name of a ship, or of one of the acting ship's weapons. */
type NameOf = (id: string) => Text;

function shotText(battle: Battle, { weapon, target, compartment }: CommandOf<"fire">, nameOf: NameOf): Text {
  const shot = say("autopilot.step.fire", { weapon: nameOf(weapon), target: nameOf(target) });
  const struck = shipIn(battle, target);
  return struck && compartment !== undefined ? joined([shot, compartmentText(struck, compartment)], " · ") : shot;
}

/** One line of a proposed turn. Repairs are not proposed, since they follow what the turn's dice leave to mend. */
function stepText(battle: Battle, command: Command, nameOf: NameOf): Text {
  switch (command.type) {
    case "setSpeed":
      return say("autopilot.step.setSpeed", { speed: command.speed });
    case "manoeuvre":
      return manoeuvreText(command.manoeuvre);
    case "lineUp":
      return say("helm.lineUpOn", { target: nameOf(command.target) });
    case "reaim":
      return say("autopilot.step.reaim", { weapon: nameOf(command.weapon), bearing: command.bearing });
    case "fire":
      return shotText(battle, command, nameOf);
    case "layMine":
      return say("helm.layMineNamed", { weapon: nameOf(command.weapon) });
    case "divert":
      return say("helm.divert", {
        use: command.use === "weapon" ? nameOf(command.weapon ?? "") : say(`ship.${command.use}`),
      });
    case "scan":
    case "jam":
      return say(`autopilot.step.${command.type}`, { target: nameOf(command.target) });
    case "encourage":
      return say("helm.encourageAt", { station: command.station });
    case "setStanding":
      return say("autopilot.step.withdraw");
    default:
      throw new Error(`A pilot proposes no "${command.type}" command`);
  }
}

/** `target` is the name of the order's ship, or blank if it has none. */
export function orderText({ kind }: StandingOrder, target: Text): Text {
  return target && kind !== "flee" ? say(`autopilot.orderOn.${kind}`, { target }) : say(`autopilot.order.${kind}`);
}

/** What a new order changes, given the ship that the GM is targeting. Undefined for an escort with nobody to guard. */
export function orderChange(kind: StandingOrder["kind"], target = ""): Partial<StandingOrder> | undefined {
  return kind === "escort" && !target ? undefined : { kind, target: kind === "flee" ? "" : target };
}

/** Lining up three times reads as one line. */
function counted(lines: readonly Text[]): Text[] {
  return lines.flatMap((line, index) => {
    if (isSame(line, lines[index - 1])) return [];
    const times = [...lines.slice(index), ""].findIndex((other) => !isSame(other, line));
    return times > 1 ? joined([line, `×${times}`]) : line;
  });
}

/** What a ship would do on its turn, with the battle as that turn would find it. */
export function proposalOf(fleets: Fleets, id: string, order: StandingOrder, nameOf: NameOf) {
  const isActing = fleets.battle.fight?.acting === id;
  const battle = isActing ? fleets.battle : atNextTurn(fleets.battle, id);
  const [ship, steps] = [shipIn(battle, id), propose(battle, commandFor(fleets, id, order))];
  const idle =
    !ship || isInPlay(battle, ship) ? "autopilot.idle" : isWreck(ship) ? "refusal.wreck" : "refusal.outOfPlay";
  return {
    battle,
    ship,
    steps,
    isActing,
    lines: counted(steps.map(({ command }) => stepText(battle, command, nameOf))),
    note: steps.length === 0 ? say(idle) : undefined,
  };
}
