import { listOf, signed, text } from "../../documents/text.ts";
import type { Order } from "../../rules/mass/schema.ts";
import { stepDice } from "../../rules/mass/steps.ts";
import type { Steps } from "../../rules/mass/trials.ts";

/** A step's dice, as in `d20+2d6`. */
export function diceText(step: number): string {
  const { dice, modifier } = stepDice(step);
  const groups = [...new Set(dice)].map((sides) => {
    const count = dice.filter((each) => each === sides).length;
    return `${count > 1 ? count : ""}d${sides}`;
  });
  return groups.join("+") + (modifier ? signed(modifier) : "");
}

export function stepsText(modifiers: Steps): string {
  return modifiers
    .map(({ source, value }, index) => `${text(`mass.modifier.${source}`)} ${index > 0 ? signed(value) : value}`)
    .join(", ");
}

export function orderText(
  { manoeuvre, target, split, march, commandTest }: Order,
  nameOf: (id: string) => string,
): string {
  const targets = listOf([target, ...split.map((shot) => shot.target)].filter(Boolean).map(nameOf));
  const main = text(`mass.order.${manoeuvre === "hold" && target ? "melee" : manoeuvre}`, { target: targets });
  return [main, march && text("mass.board.march"), commandTest && text("mass.board.commandTest")]
    .filter(Boolean)
    .join(" · ");
}
