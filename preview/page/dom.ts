import { invoke, required, type Data } from "../core/data.ts";

export type Child = Node | string | false | null | undefined;

/** Builds `tag.class.class`. A function is a listener; an attribute that is false or missing is left out. */
export function element(selector: string, attributes: Data = {}, ...children: Child[]): HTMLElement {
  const [tag = "div", ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), (event) => invoke(value, node, event));
    else if (value !== false && value !== null && value !== undefined) node.setAttribute(name, String(value));
  }
  for (const child of children) if (child) node.append(child);
  return node;
}

export const byId = (id: string): HTMLElement => required(document.getElementById(id), `#${id}`);

/** A button named by `label`, which shows `face` when there is no room for the name. */
export function button(action: string, label: string, onclick: () => unknown, face?: string): HTMLElement {
  const name = face ? { title: label, "aria-label": label } : {};
  return element(
    face ? "button.icon" : "button",
    { type: "button", "data-action": action, onclick, ...name },
    face ?? label,
  );
}

export function select(
  name: string,
  choices: Data,
  current: unknown,
  onPick?: (value: string) => unknown,
): HTMLElement {
  const options = Object.entries(choices).map(([value, label]) =>
    element("option", { value, selected: value === String(current) }, String(label)),
  );
  const onchange = ({ target }: Event): unknown => target instanceof HTMLSelectElement && onPick?.(target.value);
  return element("select", { name, onchange }, ...options);
}

/** Stored HTML loses its scripts and inline handlers, as it does on a server. */
export function safeHtml(html: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const node of template.content.querySelectorAll("*")) {
    if (node.matches("script, style, iframe, object, embed")) node.remove();
    for (const { name, value } of [...node.attributes]) {
      if (name.startsWith("on") || /^\s*javascript:/i.test(value)) node.removeAttribute(name);
    }
  }
  return template.content;
}
