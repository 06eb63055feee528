import { say } from "../../presentation/core/text.ts";
import { tableRulesFrom, type TableRules } from "../../rules/campaign/house-rules.ts";
import { isNewer } from "../../rules/core/upgrade.ts";
import { keep, readKept } from "./campaign-data.ts";
import type { CurrentMap } from "./map.ts";
import { memory } from "./memory.ts";
import { saveField, type Field } from "./ship/field.ts";
import { Refused, written } from "./text.ts";

const known = memory<TableRules>("command");

/** The campaign's, once the GM has saved any. Until then, a converted map has those of its scenario. */
export function houseRules(field: Field): TableRules {
  return known.recall("", () => tableRulesFrom(readKept("houseRules") ?? field.stored.rules ?? {}));
}

export function saveHouseRules(map: CurrentMap, field: Field, rules: TableRules): void {
  if (isNewer(readKept("houseRules"))) {
    throw new Refused({ code: "newerData", params: { name: written(say("houseRules.title")) } });
  }
  keep("houseRules", rules);
  known.answers.set("", rules);
  // A conversion reads them from the map.
  if (field.hasEdges && !field.fault) saveField(map, field, { ...field.stored, rules });
}
