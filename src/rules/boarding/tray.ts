import type { Dice } from "../core/dice.ts";
import type { Throw } from "./events.ts";

/** Dice that remember what each was thrown for, so that a card can show a row for each step. */
export interface Tray {
  readonly roll: (step: Throw["step"], sides?: number) => number;
  readonly throws: () => Throw[];
}

export function trayOf(dice: Dice): Tray {
  const rows: { step: Throw["step"]; roll: { sides: number; faces: number[] } }[] = [];
  return {
    roll(step, sides = 6) {
      const face = dice(sides);
      const row = rows.find((each) => each.step === step && each.roll.sides === sides);
      if (row) row.roll.faces.push(face);
      else rows.push({ step, roll: { sides, faces: [face] } });
      return face;
    },
    throws: () => rows.splice(0),
  };
}

export function rollMany(tray: Tray, step: Throw["step"], count: number): number[] {
  return Array.from({ length: count }, () => tray.roll(step));
}

export function rollTotal(tray: Tray, step: Throw["step"], count: number): number {
  return rollMany(tray, step, count).reduce((sum, face) => sum + face, 0);
}
