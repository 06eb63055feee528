import { range } from "../../rules/core/numbers.ts";
import { rollStep, type StepRoll } from "../../rules/mass/steps.ts";
import { rollTest, trial } from "../../rules/mass/trials.ts";
import { tell } from "./chat.ts";
import { dice } from "./host.ts";
import { row, type Button } from "./html.ts";
import type { OrderOf } from "./orders.ts";
import { owns, sees, selection, type Figure, type Table } from "./table.ts";
import { text } from "./text.ts";
import { readUnit } from "./token-data.ts";

const OFFERED_STEPS = 30;

/** Rolls a step, in the name of the selected unit if there is one. */
export function stepRoll(table: Table, { step, difficulty }: OrderOf<"step">): StepRoll {
  const unit = selection(table).find((figure) => figure.type === "mass" && owns(table.user, figure));
  const test = difficulty ? rollTest(dice, trial([{ source: "circumstances", value: step }], difficulty)) : undefined;
  const result = test ?? rollStep(dice, step);
  const level =
    test && `${text(`mass.level.${test.level}`)} (${text("card.against", { difficulty: test.difficulty })})`;
  const lines = [
    { text: `${unit?.name ?? table.user.name} · ${text("mass.card.step", { step })}`, isTitle: true },
    {
      text: [result.total, result.allOnes && text("mass.card.allOnes"), level].filter(Boolean).join(" · "),
      rolls: result.rolls.map(({ sides, faces }) => `d${sides} (${faces.join(", ")})`),
    },
  ];
  tell((player) => (!unit || sees(player, unit) ? lines : []));
  return result;
}

const stepButton = (step: number, label: string | number = step): Button => ({ label, order: { do: "step", step } });

export function stepsPanel(): string[] {
  return [
    row(
      text("kit.stepRoll"),
      range(1, OFFERED_STEPS).map((step) => stepButton(step)),
    ),
  ];
}

export function unitPanel(figure: Figure): string[] {
  const { speed, maneuverability, firepower, skill, morale } = readUnit(figure);
  const steps = { speed, maneuverability, firepower: firepower.attack, damage: firepower.damage, skill, morale };
  const buttons = Object.entries(steps)
    .filter(([, step]) => step > 0)
    .map(([name, step]) => stepButton(step, `${text(`mass.modifier.${name}`)} ${step}`));
  return [row(text("mass.sheet.steps"), buttons), ...stepsPanel()];
}
