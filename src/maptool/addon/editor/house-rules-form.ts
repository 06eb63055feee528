import { houseRuleFields } from "../../../presentation/campaign/house-rules.ts";
import { say } from "../../../presentation/core/text.ts";
import { tableRulesSchema, type TableRules } from "../../../rules/campaign/house-rules.ts";
import type { ActionOf } from "../actions.ts";
import { houseRules, saveHouseRules } from "../house-rules.ts";
import { heading, paragraph } from "../html.ts";
import type { Ships } from "../ship/ships.ts";
import { Refused, sayInKit } from "../text.ts";
import { ask, button, group, inputsOf, line, showForm, table, type Layout } from "./form.ts";
import { inputsIn, pressIn, submitted } from "./submission.ts";

function layoutOf(rules: TableRules): Layout {
  const [{ columns, speeds, difficulties, options }, input] = [houseRuleFields(), inputsIn(rules)];
  return (draw) => [
    paragraph(sayInKit("editor.rulesHint")),
    heading(say("houseRules.speedTable")),
    table(
      columns,
      speeds.map(({ label, cells }) => ({ label, cells: cells.map((cell) => draw(input(cell), true)) })),
    ),
    heading(say("houseRules.difficultyTable")),
    group(difficulties.map((field) => draw(input(field)))),
    heading(say("houseRules.options")),
    ...options.map((field) => draw(input(field))),
    line(button(say("houseRules.reset"), { do: "reset" })),
  ];
}

/** Opens the GM's form, or takes it. */
export function editHouseRules({ map, field }: Ships, action: ActionOf<"houseRules">): void {
  if (!map.viewer.isGm) throw new Refused({ code: "gmOnly" });
  const [before, press] = [houseRules(field), pressIn(action)];
  const { data, problems } = submitted(tableRulesSchema, before, inputsOf(layoutOf(before)), action);
  const isReset = press.do === "reset" && press.isAgreed;
  const rules = isReset ? tableRulesSchema.parse({}) : data;
  if (rules !== before) saveHouseRules(map, field, rules);
  const asked = press.do === "reset" && !isReset ? ask(say("houseRules.resetQuestion"), press) : {};
  const notes = { ...asked, problems: isReset ? [] : problems, isSaved: rules !== before };
  showForm(say("houseRules.title"), { do: "houseRules" }, layoutOf(rules), notes);
}
