import { DIFFICULTIES, FAULT_MODES } from "../../rules/ship/house-rules.ts";
import { SPEEDS } from "../../rules/ship/vocabulary.ts";
import { optionsOf, type FormField } from "../core/forms.ts";
import { joined, say, type KeyUnder } from "../core/text.ts";

const SPEED_COLUMNS = ["aim", "piloting", "aimAt", "defence"] as const;

const field = (path: KeyUnder<"houseRules">): FormField => ({ path, label: say(`houseRules.${path}`) });

/** The fields that edit a table's house rules. */
export function houseRuleFields() {
  return {
    columns: SPEED_COLUMNS.map((column) => say(`houseRules.columns.${column}`)),
    speeds: SPEEDS.map((speed) => {
      const label = say(`speedName.${speed}`);
      const cells = SPEED_COLUMNS.map((column): FormField => ({
        path: `speeds.${speed}.${column}`,
        label: joined([label, say(`houseRules.columns.${column}`)], ", "),
      }));
      return { label, cells };
    }),
    difficulties: DIFFICULTIES.map((name) => field(`difficulties.${name}`)),
    options: [
      field("rollRoutine"),
      field("lineUpMustSucceed"),
      { ...field("faults"), options: optionsOf(FAULT_MODES, "faultMode") },
      field("crew.strictStyle"),
      field("dockCostsSupplies"),
    ],
  };
}
