// A form in one of MapTool's frames, submitted as its HTMLWebViewManager does it.
import { runInNewContext } from "node:vm";
import { plain, type Computer } from "./stand-in.ts";

export const EDITOR = "Déimos editor";

const decoded = (text: string) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)));

type Attributes = Record<string, string | undefined>;

function attributesOf(tag: string): Attributes {
  return Object.fromEntries(
    [...tag.matchAll(/ ([\w-]+)(?:="([^"]*)")?/g)].map(([, name, value = ""]) => [name, decoded(value)]),
  );
}

interface Control {
  readonly tag: string;
  readonly attributes: Attributes;
  readonly options: { readonly label: string; readonly attributes: Attributes }[];
}

function controlsIn(html: string): Control[] {
  return [...html.matchAll(/<(input|button)( [^>]*)>|<(select)( [^>]*)>(.*?)<\/select>/g)].map((match) => ({
    tag: match[1] ?? match[3] ?? "",
    attributes: attributesOf(match[2] ?? match[4] ?? ""),
    options: [...(match[5] ?? "").matchAll(/<option([^>]*)>([^<]*)/g)].map(([, tag = "", label = ""]) => ({
      label: decoded(label),
      attributes: attributesOf(tag),
    })),
  }));
}

const chosenIn = ({ options }: Control) => options.find(({ attributes }) => "selected" in attributes) ?? options[0];

/** MapTool makes a number of whatever looks like one, and parses a list or an object leniently. */
function coerced(value: string): unknown {
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(value)) return Number(value);
  return /^\s*(\[.*\]|\{.*\})\s*$/.test(value) ? [value.trim().slice(1, -1)] : value;
}

export interface Form {
  readonly html: string;
  readonly text: string;
  readonly labels: string[];
  readonly alerts: string[];
  /** The labels of the fields that are marked as refused. */
  readonly invalid: (string | undefined)[];
  optionsOf(label: string): string[];
  shows(label: string): string | boolean | undefined;
  fill(values: Record<string, string | boolean>): Form;
  /** With no label, the first button, as the Enter key does. Gives the page that follows. */
  press(label?: string): Form;
}

/** The form that a computer now shows. It stays as it is, like a window left open, whatever happens later. */
export function formOn(computer: Computer): Form {
  const html = computer.frames.get(EDITOR) ?? fail("The editor is not open");
  const controls = controlsIn(html);
  const labelsOf = () => controls.flatMap(({ attributes }) => attributes["aria-label"] ?? []);
  const labelled = (label: string, isButton = false) =>
    controls.find(({ tag, attributes }) => attributes["aria-label"] === label && (tag === "button") === isButton) ??
    fail(`No "${label}" among ${labelsOf().join("; ")}`);

  function enter(label: string, value: string | boolean): void {
    const control = labelled(label);
    const { attributes, options } = control;
    if (value === true) attributes.checked = "";
    else if (value === false) delete attributes.checked;
    else if (control.tag === "select") {
      for (const option of options) delete option.attributes.selected;
      (options.find((option) => option.label === value) ?? fail(`No option ${value}`)).attributes.selected = "";
    } else {
      const element = Object.assign(attributes, {
        value,
        previousSibling: controls[controls.indexOf(control) - 1]?.attributes,
      });
      runInNewContext(`(function () { ${attributes.oninput} }).call(element)`, { element });
    }
  }

  function sentBy(pressed: Control) {
    const sent = controls.flatMap((control) => {
      const { name, type, value = "" } = control.attributes;
      const isSkipped =
        control.tag === "button" ? control !== pressed : type === "checkbox" && !("checked" in control.attributes);
      return name && !isSkipped ? [[name, coerced(chosenIn(control)?.attributes.value ?? value)]] : [];
    });
    return Object.fromEntries(sent);
  }

  const form: Form = {
    html,
    text: plain(html),
    labels: labelsOf(),
    alerts: [...html.matchAll(/<p role="alert">([^<]*)/g)].map(([, text = ""]) => decoded(text)),
    invalid: controls.flatMap(({ attributes }) => (attributes["aria-invalid"] ? [attributes["aria-label"]] : [])),
    optionsOf: (label: string) => labelled(label).options.map((option) => option.label),
    shows(label) {
      const control = labelled(label);
      const { type, value } = control.attributes;
      return type === "checkbox" ? "checked" in control.attributes : (chosenIn(control)?.label ?? value);
    },
    fill(values: Record<string, string | boolean>) {
      for (const [label, value] of Object.entries(values)) enter(label, value);
      return form;
    },
    // The form's data joins the JSON of its address.
    press(label) {
      const button = label
        ? labelled(label, true)
        : (controls.find(({ tag }) => tag === "button") ?? fail("No button"));
      const address = /<form method="json" action="macro:\/\/run@lib:[^/]*\/none\/Impersonated\?([^"]*)"/.exec(html);
      computer.order({
        ...JSON.parse(decodeURIComponent(decoded(address?.[1] ?? fail("No address")))),
        form: sentBy(button),
      });
      return formOn(computer);
    },
  };
  return form;
}

/** Clicks the first link of some HTML whose tag or text holds these words. */
export function clickIn(computer: Computer, html: string | undefined, words: string): void {
  const link = [...(html ?? "").matchAll(/<a [^>]*href="[^?]*\?([^"]*)"[^>]*>[^<]*/g)].find(([whole]) =>
    decoded(whole).includes(words),
  );
  computer.order(decodeURIComponent(decoded(link?.[1] ?? fail(`No link "${words}" in ${plain(html ?? "")}`))));
}

function fail(message: string): never {
  throw new Error(message);
}
