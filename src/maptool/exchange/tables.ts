// A scenario's tables as MapTool's, and back.
import * as z from "zod";
import { tableSchema, type ScenarioTable } from "../../rules/campaign/scenario-tables.ts";
import { createId, createTable, type Asset, type Table } from "../format/index.ts";
import { remainderOf, restored, type Remainder } from "./remainder.ts";
import { imageIdOf, type Source, type Target } from "./tokens.ts";

const listSchema = z.object({ tables: z.array(tableSchema) });

export function readTables(
  tables: readonly Table[],
  source: Source,
  remainder: Remainder = {},
): readonly ScenarioTable[] {
  const read = tables.map(({ name, roll, image, visible, pickOnce, entries }, index): ScenarioTable => {
    const isFirst = tables.findIndex((other) => other.name === name) === index;
    return {
      id: createId(`table ${isFirst ? "" : index} ${name}`),
      name,
      image: imageIdOf(image, name, source),
      formula: roll,
      hidden: !visible,
      drawsOnce: pickOnce,
      entries: entries.map(({ min, max, value, image, picked }) => ({
        min,
        max,
        text: value,
        image: imageIdOf(image, name, source),
        drawn: picked,
      })),
    };
  });
  return restored<{ tables: readonly ScenarioTable[] }>({ tables: read }, remainder, listSchema).tables;
}

/** MapTool knows a table by its name, so a second one of a name is numbered. */
export function writeTables(tables: readonly ScenarioTable[], { art, lose }: Target): Table[] {
  const taken = new Set<string>();
  return tables.map((table) => {
    const wanted = table.name || table.id;
    let name = wanted;
    for (let rank = 2; taken.has(name); rank++) name = `${wanted} (${rank})`;
    taken.add(name);
    function assetOf(image: string): string | null {
      if (image && !art.has(image)) lose("image", name);
      return art.get(image)?.id ?? null;
    }
    const entries = table.entries.map(({ min, max, text, image, drawn }) => ({
      min,
      max,
      value: text,
      image: assetOf(image),
      picked: drawn,
    }));
    const settings = { roll: table.formula, visible: !table.hidden, pickOnce: table.drawsOnce };
    return createTable({ name, image: assetOf(table.image), ...settings, entries });
  });
}

/** What the tables that were `written` do not say of those `wanted`. Undefined if they say it all. */
export function tablesRemainder(wanted: readonly ScenarioTable[], written: readonly Table[], { source }: Target) {
  const remainder = remainderOf({ tables: wanted }, { tables: readTables(written, source) });
  return "tables" in remainder ? remainder : undefined;
}

export function imagesIn(tables: readonly Table[], { source }: Target): Asset[] {
  const shown = new Set(tables.flatMap((table) => [table, ...table.entries]).map(({ image }) => image));
  return [...source.assets.values()].filter(({ id }) => shown.has(id));
}
