import type { Table, TableEntry } from "../types.ts";
import { withChild } from "../xml/element.ts";
import { field, MODEL, optional, record, type Field } from "./codec.ts";
import { keyedList, list, STRING, tagged } from "./collections.ts";
import { assetId, flag, integer, text } from "./values.ts";

const TABLE = `${MODEL}LookupTable`;

/** The oldest entries call it `result`, which then wins. */
const value: Field<string> = {
  read: (entry) => optional("result", text).read(entry) ?? field("value", text).read(entry),
  write: (words, entry) => field("value", text).write(words, withChild(entry, "result", undefined)),
};

const entry = record<TableEntry>({
  min: field("min", integer),
  max: field("max", integer),
  picked: field("picked", flag),
  value,
  image: optional("imageId", assetId),
});

const table = record<Table>({
  entries: field("entryList", list(tagged(`${TABLE}_-LookupEntry`, entry))),
  name: field("name", text),
  roll: field("defaultRoll", text),
  image: optional("tableImage", assetId),
  visible: field("visible", flag, true),
  allowLookup: field("allowLookup", flag, true),
  pickOnce: field("pickOnce", flag),
});

export const tables = keyedList("name", STRING, tagged(TABLE, table));
