import { classChain, dataListOf, dataOf, isData, listOf, textOf, type Data } from "../core/data.ts";
import { deepClone } from "../core/utils.ts";

/** Unlike in documents, arrays add up. */
function mergeOptions(target: Data, source: Data): Data {
  for (const [key, value] of Object.entries(source)) {
    if (Array.isArray(value)) target[key] = [...listOf(target[key]), ...listOf(value)];
    else target[key] = isData(value) ? mergeOptions(dataOf(target[key]), value) : value;
  }
  return target;
}

export function inheritedOptions(application: object, given: Data): Data {
  const layers = classChain(application).map((link) =>
    dataOf(Object.getOwnPropertyDescriptor(link, "DEFAULT_OPTIONS")?.value),
  );
  return [...layers, given].reduce(mergeOptions, {});
}

export function describeTabs(group: string, config: Data, activeId: unknown): Data {
  const tabs = dataListOf(config.tabs).map((tab) => {
    const active = tab.id === activeId;
    const cssClass = [tab.cssClass, active && "active"].filter(Boolean).join(" ");
    const label = tab.label ?? (config.labelPrefix && `${textOf(config.labelPrefix)}.${textOf(tab.id)}`);
    return [tab.id, { ...deepClone(tab), group, active, cssClass, label }];
  });
  return Object.fromEntries(tabs);
}

export function showTab(content: HTMLElement, tab: string, group: string): void {
  const links = content.querySelectorAll<HTMLElement>(`.tabs [data-group="${group}"]`);
  if (![...links].some((link) => link.dataset.tab === tab)) throw new Error(`No tab "${tab}" in the group "${group}"`);
  for (const node of [...links, ...content.querySelectorAll<HTMLElement>(`.tab[data-group="${group}"]`)]) {
    node.classList.toggle("active", node.dataset.tab === tab);
    if (node.matches(".tabs button")) node.ariaPressed = String(node.dataset.tab === tab);
  }
}
