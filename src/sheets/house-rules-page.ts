import { houseRules, saveHouseRules } from "../documents/house-rules.ts";
import { confirm } from "../documents/orders.ts";
import { text, warn } from "../documents/text.ts";
import { issueText } from "../documents/stored-documents.ts";
import type { KeyUnder } from "../presentation/core/text.ts";
import { tableRulesSchema } from "../rules/campaign/house-rules.ts";
import { DIFFICULTIES, FAULT_MODES } from "../rules/ship/house-rules.ts";
import { SPEEDS } from "../rules/ship/vocabulary.ts";
import { fieldFor, labelOf, optionsOf, valueOf, type Input, type Option } from "./forms/fields.ts";
import { Panel } from "./forms/windows.ts";
import { templatePath } from "./templates.ts";

const SPEED_COLUMNS = ["aim", "piloting", "aimAt", "defence"] as const;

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
    const labelled = (path: string, label: string, options?: readonly Option[]) => ({
      ...fieldFor(label, foundry.utils.getProperty(rules, path), options),
      path,
    });
    const field = (path: KeyUnder<"houseRules">, options?: readonly Option[]) =>
      labelled(path, text(`houseRules.${path}`), options);
    return {
      columns: SPEED_COLUMNS.map((column) => text(`houseRules.columns.${column}`)),
      speeds: SPEEDS.map((speed) => {
        const label = text(`speedName.${speed}`);
        const cells = SPEED_COLUMNS.map((column) =>
          labelled(`speeds.${speed}.${column}`, `${label}, ${text(`houseRules.columns.${column}`)}`),
        );
        return { label, cells };
      }),
      difficulties: DIFFICULTIES.map((name) => field(`difficulties.${name}`)),
      options: [
        field("rollRoutine"),
        field("lineUpMustSucceed"),
        field("faults", optionsOf(FAULT_MODES, "faultMode")),
        field("crew.strictStyle"),
        field("dockCostsSupplies"),
      ],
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
      if (issue) warn(issueText(issue, labelOf(input)));
      else await saveHouseRules(rules).catch(() => warn(text("refusal.writeFailed")));
    }));
  }
}
