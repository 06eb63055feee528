import type { View } from "../../documents/boarding/reading.ts";
import { sidesOf } from "../../documents/boarding/secrecy.ts";
import { knownTo } from "../../rules/boarding/battle.ts";
import type { Command } from "../../rules/boarding/commands.ts";
import { check } from "../../rules/boarding/decide.ts";
import { choice, type Choice } from "../forms/controls.ts";

/** A button for a command, greyed by what this user's side knows and no more. */
export function offer({ scene, battle }: View, command: Command, label: string, name = label): Choice {
  const [side, other] = sidesOf(scene);
  const known = side && !other && battle.mission.stage === "play" ? knownTo(battle, side) : battle;
  return choice("boarding", { ...command, scene: scene.id }, check(known, command), label, name);
}
