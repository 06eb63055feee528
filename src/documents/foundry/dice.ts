import type { Roll as Thrown } from "../../rules/core/dice.ts";

/**
 * Dice that have already fallen, as Foundry and its 3D dice modules expect them on a message. They are built from
 * a roll's stored form, which says outright that they are evaluated. The types ask for fields that have defaults.
 */
export function fallenDice({ sides, faces }: Thrown) {
  const results = faces.map((result) => ({ result, active: true }));
  const die = { class: "Die", number: faces.length, faces: sides, modifiers: [], results, evaluated: true };
  const [formula, total] = [`${faces.length}d${sides}`, faces.reduce((sum, face) => sum + face, 0)];
  return Roll.fromData({ class: "Roll", formula, terms: [die], dice: [], total, evaluated: true } as never);
}
