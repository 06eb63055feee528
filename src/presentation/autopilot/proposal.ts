import { shipIn, type Battle } from "../../rules/ship/battle.ts";
import type { Command, CommandOf } from "../../rules/ship/commands.ts";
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
export function stepText(battle: Battle, command: Command, nameOf: NameOf): Text {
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
