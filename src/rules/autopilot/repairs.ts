import type { Battle, Ship } from "../ship/battle.ts";
import type { Command, Job } from "../ship/commands.ts";
import { compartmentAt, hasEffect } from "../ship/compartments.ts";
import { armourCeiling, piecesOf } from "../ship/performance.ts";
import { shipRules } from "../ship/rules.ts";
import type { Piece } from "../ship/schema.ts";
import type { EffectKind } from "../ship/vocabulary.ts";

// What a pilot has Engineering mend and seal, once the ship has flown and fired.

/** Armour can be patched only three times a fight (S31), so never for less than an average patch restores. */
const ARMOUR_WORTH_PATCHING = 11;

function matters(piece: Piece): boolean {
  return (
    piece.condition !== "working" && !("serves" in piece && piece.serves === "nothing" && piece.bonus.figure === "none")
  );
}

/** The most pressing first. */
function jobsOf(ship: Ship): Job[] {
  const effects = (...kinds: EffectKind[]) =>
    ship.effects.filter(({ kind }) => kinds.includes(kind)).map(({ id }): Job => ({ kind: "effect", effect: id }));
  const broken = piecesOf(ship).filter(matters);
  const pieces = (condition: Piece["condition"]) =>
    broken.filter((piece) => piece.condition === condition).map(({ id }): Job => ({ kind: "piece", piece: id }));
  const needsArmour = armourCeiling(ship) - ship.armour.value >= ARMOUR_WORTH_PATCHING;
  return [
    ...effects("fire", "short"),
    ...pieces("malfunctioning"),
    ...(needsArmour ? [{ kind: "armour" } as const] : []),
    ...pieces("weakened"),
    ...effects("propulsion", "retro", "breach"),
  ];
}

/** Open compartments from which something would spread, or through which the air escapes (S30). */
function compartmentsToSeal(ship: Ship): string[] {
  if (ship.effects.length === 0) return [];
  const isStricken = (id: string) =>
    (["fire", "short", "breach"] as const).some((kind) => hasEffect(ship, kind, compartmentAt(ship, id)));
  return ship.compartments.filter(({ id, sealed }) => !sealed && isStricken(id)).map(({ id }) => id);
}

/** Engineering's next command: repairs while any are left, then seals on what they did not cure. */
export function nextChore(battle: Battle, ship: Ship): Command | undefined {
  const chores: Command[] = [
    ...jobsOf(ship).map((job): Command => ({ type: "repair", ship: ship.id, job })),
    ...compartmentsToSeal(ship).map((id): Command => ({ type: "seal", ship: ship.id, compartment: id, sealed: true })),
  ];
  return chores.find((command) => !shipRules.checkOwn(battle, command));
}
