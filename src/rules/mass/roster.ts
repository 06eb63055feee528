import { fighterIn, unitIn } from "./battle.ts";
import { checkPhase, checkUnbroken } from "./checks.ts";
import type { CommandOf } from "./commands.ts";
import { current, record, type Rule } from "./log.ts";
import { refuseIf } from "./refusals.ts";
import { MOST_FORCES } from "./schema.ts";

/** Reinforcements arrive between turns. */
export const enlist: Rule<CommandOf<"enlist">> = {
  check(battle, command) {
    const unit = unitIn(battle, command.unit);
    return [
      ...checkPhase(battle, "orders", "pursuit"),
      ...(unit ? checkUnbroken(unit) : refuseIf(true, "massNoUnit")),
      ...refuseIf(fighterIn(battle, command.unit), "massEnlisted"),
      ...refuseIf(battle.forces.length >= MOST_FORCES, "massFull", { most: MOST_FORCES }),
    ];
  },
  resolve: (log, { unit, side }) => record(log, { type: "enlisted", side }, unit),
};

export const arrange: Rule<CommandOf<"arrange">> = {
  check: (battle, { unit }) => refuseIf(!fighterIn(battle, unit), "massNoUnit"),
  resolve(log, command) {
    const unit = current(log, command.unit);
    const { side = unit.side, player = unit.player, nearLand = unit.nearLand } = command;
    record(log, { type: "arranged", side, player, nearLand }, unit.id);
  },
};

/** It also takes out a force whose unit no longer exists. */
export const dismiss: Rule<CommandOf<"dismiss">> = {
  check: ({ forces }, { unit }) => refuseIf(!forces.some(({ id }) => id === unit), "massNoUnit"),
  resolve: (log, { unit }) => record(log, { type: "dismissed" }, unit),
};

export const grantBonus: Rule<CommandOf<"grantBonus">> = {
  check(battle, command) {
    const unit = unitIn(battle, command.unit);
    return [...refuseIf(!unit, "massNoUnit"), ...refuseIf(unit?.vessel, "massTroopsOnly")];
  },
  resolve: (log, { unit, steps }) => record(log, { type: "bonusGranted", steps }, unit),
};
