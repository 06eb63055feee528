// A scenario's tables as Foundry's roll tables, and back.
import * as z from "zod";
import type { ScenarioTable } from "../../rules/campaign/scenario-tables.ts";
import { plainText } from "../plain-text.ts";
import { storedAt, type Sourced } from "../stored.ts";
import { keptFlag, keptOn } from "./kept.ts";
import { paragraph } from "./markup.ts";
import { numberAt, textAt } from "./stored-values.ts";

/** The scenario's formula, and the one that was put in its place. */
const keptOfTable = z.object({ given: z.string().default(""), used: z.string().default("") });

const DICE_AND_NUMBERS = /^(\d*d\d+|\d+)( *[-+*] *(\d*d\d+|\d+))*$/i;

/** MapTool's formula can be any macro. */
export const isRollable = ({ formula }: ScenarioTable): boolean => DICE_AND_NUMBERS.test(formula.trim());

function dieOver({ entries }: ScenarioTable): string {
  const ends = entries.flatMap(({ min, max }) => [min, max]).sort((one, other) => one - other);
  const [low = 1, high = 1] = [ends[0], ends.at(-1)];
  return `1d${high - low + 1}${low === 1 ? "" : ` ${low > 1 ? "+" : "-"} ${Math.abs(low - 1)}`}`;
}

export function tableData(table: ScenarioTable, id: string): object {
  const { NONE, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  const formula = isRollable(table) ? table.formula.trim() : dieOver(table);
  return {
    _id: id,
    name: table.name.trim() || table.id,
    ...(table.image && { img: table.image }),
    formula,
    replacement: !table.drawsOnce,
    ownership: { default: table.hidden ? NONE : OBSERVER },
    results: table.entries.map(({ min, max, text, image, drawn }) => ({
      type: "text",
      description: paragraph(text),
      ...(image && { img: image }),
      range: [Math.min(min, max), Math.max(min, max)],
      weight: Math.abs(max - min) + 1,
      drawn,
    })),
    flags: keptFlag({ given: table.formula, used: formula }),
  };
}

/** Foundry's own icons, which it gives to a table and its results by default, are not ours to hand out. */
const imageOn = (document: Sourced) => textAt(document, "img").replace(/^icons\/svg\/.*/, "");

export function readTable(table: RollTable.Implementation): ScenarioTable {
  const { given, used } = keptOn(table, keptOfTable);
  const entries = table.results.contents.map((result) => ({
    min: numberAt(result, "range.0"),
    max: numberAt(result, "range.1"),
    text: [textAt(result, "name"), plainText(textAt(result, "description"))].filter(Boolean).join("\n"),
    image: imageOn(result),
    drawn: storedAt(result, "drawn") === true,
  }));
  return {
    id: table.uuid,
    name: table.name,
    image: imageOn(table),
    formula: textAt(table, "formula") === used ? given : textAt(table, "formula"),
    hidden: numberAt(table, "ownership.default") < CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER,
    drawsOnce: storedAt(table, "replacement") === false,
    entries: entries.sort((one, other) => one.min - other.min),
  };
}
