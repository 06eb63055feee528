import { houseRules, saveHouseRules } from "../documents/house-rules.ts";
import { confirm } from "../documents/orders.ts";
import { text, warn, written } from "../documents/text.ts";
import { houseRuleFields } from "../presentation/campaign/house-rules.ts";
import { issueWith, type FormField } from "../presentation/core/forms.ts";
import { tableRulesSchema } from "../rules/campaign/house-rules.ts";
import { fieldFor, labelOf, valueOf, writtenOptions, type Input } from "./forms/fields.ts";
import { Panel } from "./forms/windows.ts";
import { templatePath } from "./templates.ts";

export class HouseRulesPage extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-house-rules",
    window: { title: "DEIMOS.houseRules.title" },
    position: { width: 520 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      async reset(this: HouseRulesPage) {
        if (!(await confirm(text("houseRules.reset"), text("houseRules.resetQuestion")))) return;
        await saveHouseRules(tableRulesSchema.parse({}));
        await this.render();
      },
    },
  };

  static override PARTS = { body: { template: templatePath("house-rules") } };

  #saving: Promise<void> = Promise.resolve();

  protected describe(): object {
    const rules = houseRules();
    const field = ({ path, label, options }: FormField) => ({
      ...fieldFor(written(label), foundry.utils.getProperty(rules, path), options && writtenOptions(options)),
      path,
    });
    const { columns, speeds, difficulties, options } = houseRuleFields();
    return {
      columns: columns.map(written),
      speeds: speeds.map(({ label, cells }) => ({ label: written(label), cells: cells.map(field) })),
      difficulties: difficulties.map(field),
      options: options.map(field),
    };
  }

  /** One at a time, since each edit rewrites the whole setting. */
  protected override save(input: Input): Promise<void> {
    const typed = valueOf(input);
    return (this.#saving = this.#saving.then(async () => {
      if ("problem" in typed) return warn(typed.problem);
      const rules = structuredClone(houseRules());
      foundry.utils.setProperty(rules, input.dataset.field ?? "", typed.value);
      const issue = tableRulesSchema.safeParse(rules).error?.issues[0];
      if (issue) warn(issueWith(issue, labelOf(input)));
      else await saveHouseRules(rules).catch(() => warn(text("refusal.writeFailed")));
    }));
  }
}
