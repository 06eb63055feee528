import { enemiesOf, generatorsIn, isOnDeck, onDeck, squadIn } from "../../boarding/battle.ts";
import type { Command } from "../../boarding/commands.ts";
import { routeTo } from "../../boarding/course.ts";
import { boardingRules } from "../../boarding/rules.ts";
import { isSame } from "../../core/changes.ts";
import type { Tactician } from "./orders.ts";
import { stratagemsFor } from "./stratagems.ts";

export const tactician: Tactician = function* (look, side) {
  const { stage, phase, stratagems, artefact } = look().mission;
  if (stage === "setup") {
    const chosen = stratagemsFor(look(), side);
    if (!isSame(chosen, stratagems[side])) yield { type: "choose", side, stratagems: chosen };
  }
  if (stage !== "play") return;
  for (const { id } of onDeck(look(), side)) {
    const squad = squadIn(look(), id);
    if (!squad) continue;
    const targets = [
      ...(side === "attacker" ? generatorsIn(look()).filter(isOnDeck) : []),
      ...enemiesOf(look(), squad),
    ];
    const path = phase === "movement" && routeTo(look().deck, squad, targets[0]?.at ?? artefact);
    const type = phase === "shooting" ? "shoot" : "charge";
    const options: Command[] = path
      ? [{ type: "move", squad: id, path }]
      : targets.map((target) => ({ type, squad: id, target: target.id }));
    const order = options.find((each) => !boardingRules.check(look(), each));
    if (order) yield order;
  }
};
