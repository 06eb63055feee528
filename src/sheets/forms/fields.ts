import { storedAt, type Sourced } from "../../documents/stored.ts";
import { text, written } from "../../documents/text.ts";
import * as forms from "../../presentation/core/forms.ts";

export interface Option {
  readonly value: string;
  readonly label: string;
}

/** One input, as the `field` partial draws it. */
export interface Field {
  readonly kind: "number" | "text" | "check" | "select";
  readonly label: string;
  /** What an abbreviated label stands for. */
  readonly fullName?: string;
  readonly value: unknown;
  /** Where it is saved. A list's entry is named by its id, as its place can change under the typist. */
  readonly path?: string;
  /** The uuid of the document that holds it. */
  readonly document?: string;
  /** Or, for an input that is never saved, the part of a command that it fills. */
  readonly part?: string;
  readonly options?: readonly (Option & { readonly selected: boolean })[];
}

export function writtenOptions(options: readonly forms.Option[]): Option[] {
  return options.map(({ value, label }) => ({ value, label: written(label) }));
}

/** Each value is labelled by the sentence `prefix.value`. */
export function optionsOf<const Value extends string | number, const Prefix extends string>(
  values: readonly Value[],
  prefix: forms.PrefixOf<Value, Prefix>,
): Option[] {
  return writtenOptions(forms.optionsOf<Value, Prefix>(values, prefix));
}

/** The input that suits a value. */
export function fieldFor(label: string, value: unknown, options?: readonly Option[]): Field {
  if (options) {
    const marked = options.map((option) => ({ ...option, selected: option.value === String(value) }));
    return { kind: "select", label, value, options: marked };
  }
  if (typeof value === "boolean") return { kind: "check", label, value };
  return { kind: typeof value === "number" ? "number" : "text", label, value };
}

/** Makes a document's fields. They show saved values, so a passing effect is never saved back. */
export function fieldsOf(document: Sourced & { readonly uuid: string }) {
  return (path: string, label: string, options?: readonly Option[], value = storedAt(document, path)): Field => ({
    ...fieldFor(label, value, options),
    path,
    document: document.uuid,
  });
}

/** Makes a document's fields from the presentation's, whose paths are within its system data. */
export function systemFieldsOf(document: Sourced & { readonly uuid: string }) {
  return ({ path, label, fullName, options, value }: forms.FormField): Field => ({
    ...fieldsOf(document)(`system.${path}`, written(label), options && writtenOptions(options), value),
    ...(fullName !== undefined && { fullName: written(fullName) }),
  });
}

export function partField(part: string, label: string, value: unknown, options?: readonly Option[]): Field {
  return { ...fieldFor(label, value, options), part };
}

export type Input = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export function isInput(target: unknown): target is Input {
  // A window that is popped out has its own element classes, so `instanceof` would fail there.
  return ["INPUT", "SELECT", "TEXTAREA"].includes(String(Reflect.get(Object(target), "tagName")));
}

export function isElement(value: unknown): value is HTMLElement {
  return Reflect.get(Object(value), "nodeType") === Node.ELEMENT_NODE;
}

export function labelOf(input: Input): string {
  return input.getAttribute("aria-label") ?? "";
}

/** A decimal with a point or a comma. Three digits after a foreign one could be thousands, so they are refused. */
export function decimalIn(typed: string): number | undefined {
  const [, whole, separator, fraction = ""] = /^(\d+)(?:([.,])(\d+))?$/.exec(typed.trim()) ?? [];
  const isAmbiguous = fraction.length === 3 && whole !== "0" && `1${separator}5` !== decimalText(1.5);
  return whole === undefined || isAmbiguous ? undefined : Number(`${whole}.${fraction}`);
}

/** A decimal as it is typed: in full, and with nothing between the thousands. */
export function decimalText(value: number): string {
  return new Intl.NumberFormat(game.i18n.lang, { useGrouping: false, maximumFractionDigits: 6 }).format(value);
}

/** An input's value, or the reason why it has none. A blank or a fraction is refused, never rounded. */
export function valueOf(input: Input): { readonly value: unknown } | { readonly problem: string } {
  if ("checked" in input && input.type === "checkbox") return { value: input.checked };
  if (input.dataset.type !== "number") return { value: input.value };
  const value = forms.wholeNumberIn(input.value);
  return value === undefined ? { problem: text("edit.notWhole", { field: labelOf(input) }) } : { value };
}
