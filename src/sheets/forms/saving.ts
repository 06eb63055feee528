import { documentAt, updateDocument, type Update } from "../../documents/foundry/untyped.ts";
import { problemWithUpdate } from "../../documents/stored-documents.ts";
import { storedAt, type Sourced } from "../../documents/stored.ts";
import { text, warn } from "../../documents/text.ts";
import { isRecord } from "../../rules/core/changes.ts";
import { labelOf, valueOf, type Input } from "./fields.ts";

export type Editable = Actor.Implementation | Item.Implementation;

let saving: Promise<unknown> = Promise.resolve();

/** Saves one edit at a time, each made from what is stored by then, so fast typing in one list loses nothing. */
export function edit(document: Editable, makeUpdate: () => Update, label?: string): Promise<unknown> {
  return (saving = saving.then(async () => {
    const update = makeUpdate();
    const problem = problemWithUpdate(document, foundry.utils.expandObject(structuredClone(update)), label);
    if (problem) warn(problem);
    else await updateDocument(document, update).catch(() => warn(text("refusal.writeFailed")));
  }));
}

/** Foundry replaces a list whole, so a change to one entry rewrites its list. */
function updateAt(document: Sourced, path: string, value: unknown): Update {
  const [, listPath, id, key] = /^(.+)\[(.+)\]\.(\w+)$/.exec(path) ?? [];
  const list = listPath === undefined ? undefined : storedAt(document, listPath);
  if (!Array.isArray(list) || listPath === undefined || key === undefined) return { [path]: value };
  const isNamed = (entry: Record<string, unknown>) => (entry.id ?? entry.character) === id;
  return { [listPath]: list.filter(isRecord).map((entry) => (isNamed(entry) ? { ...entry, [key]: value } : entry)) };
}

/** Saves the one field that changed, and never what the others showed: someone else may have changed those since. */
export async function saveField(input: Input, own?: Editable): Promise<void> {
  const { field: path, document: uuid = "" } = input.dataset;
  // A compendium's document cannot be found by uuid at once, but its sheet holds it.
  const held = own instanceof Actor ? [own, ...own.items] : [own];
  const document = held.find((each) => each?.uuid === uuid) ?? documentAt(uuid);
  if (path === undefined || !(document instanceof Actor || document instanceof Item)) return;
  const typed = valueOf(input);
  if ("problem" in typed) warn(typed.problem);
  else if (path === "name" && !String(typed.value).trim()) warn(text("edit.blank", { field: labelOf(input) }));
  else await edit(document, () => updateAt(document, path, typed.value), labelOf(input));
}
