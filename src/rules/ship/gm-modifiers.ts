import { isSame } from "../core/changes.ts";
import type { Modifier } from "../core/modifiers.ts";
import type { Battle, Ship } from "./battle.ts";
import { record, type Log, type Rule } from "./log.ts";
import { refuseIf } from "./refusals.ts";
import { changesRoll, MOST_MODIFIERS } from "./schema.ts";
import type { ModifiedRoll } from "./vocabulary.ts";

// The modifiers that the GM names: for the whole scene, for one ship, or for that ship's next roll (T6).

const NONE: readonly Modifier<"gm">[] = [];

export function gmModifiersOn({ space }: Battle, ship: Ship, on: ModifiedRoll, isFollowUp: boolean) {
  if (!space.modifiers?.length && ship.modifiers.length === 0) return NONE;
  return [...(space.modifiers ?? []), ...ship.modifiers.filter(({ once }) => !(once && isFollowUp))]
    .filter((modifier) => changesRoll(modifier, on))
    .map(({ name, value }): Modifier<"gm"> => ({ source: "gm", value, of: name }));
}

export function spendModifiers(log: Log, on: ModifiedRoll): void {
  const isSpent = log.ship.modifiers.some((modifier) => modifier.once && changesRoll(modifier, on));
  if (isSpent) record(log, { type: "modifiersSpent", on });
}

export const addModifier: Rule<"addModifier"> = {
  givenBy: "gm",
  check: (_battle, { modifiers }, { modifier }) => [
    ...refuseIf(modifier.value === 0, "nothingToDo"),
    ...refuseIf(modifiers.length >= MOST_MODIFIERS, "tooManyModifiers", { count: MOST_MODIFIERS }),
  ],
  resolve: (log, { modifier }) => record(log, { type: "modifierAdded", modifier }),
};

export const removeModifier: Rule<"removeModifier"> = {
  givenBy: "gm",
  check: (_battle, { modifiers }, { modifier }) =>
    refuseIf(!modifiers.some((own) => isSame(own, modifier)), "nothingToDo"),
  resolve: (log, { modifier }) => record(log, { type: "modifierRemoved", modifier }),
};
