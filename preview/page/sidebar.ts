import { invoke, textOf, type Data } from "../core/data.ts";
import { Hooks } from "../core/hooks.ts";
import { labelFrom } from "../core/i18n.ts";
import { compendiums, directory } from "./directories.ts";
import { button, byId, element, type Child } from "./dom.ts";
import { settingsTab } from "./settings-tab.ts";
import { tracker } from "./tracker.ts";
import { words } from "./words.ts";

interface Tab {
  id: "combat" | "actors" | "items" | "packs" | "journal" | "scenes" | "settings";
  documentName?: string;
  contents(): Child[];
}

const listing = (id: Tab["id"], documentName: string): Tab => ({
  id,
  documentName,
  contents: () => directory(documentName),
});

const TABS: Tab[] = [
  { id: "combat", contents: () => [tracker.element] },
  listing("actors", "Actor"),
  listing("items", "Item"),
  { id: "packs", contents: compendiums },
  listing("journal", "JournalEntry"),
  listing("scenes", "Scene"),
  { id: "settings", contents: settingsTab },
];

export function startSidebar(): void {
  const buttons = TABS.map((tab) => {
    const panel = element("div.sidebar-panel", { "data-panel": tab.id, hidden: tab.id !== "combat" });
    const fill = (): void => panel.replaceChildren(...tab.contents().flatMap((child) => child || []));
    const link = button(tab.id, words[tab.id], () => {
      for (const other of byId("sidebar-panels").children) other.toggleAttribute("hidden", other !== panel);
      for (const other of buttons) other.ariaPressed = String(other === link);
      fill();
    });
    link.ariaPressed = String(!panel.hidden);
    for (const action of tab.documentName ? ["create", "update", "delete"] : []) {
      Hooks.on(`${action}${tab.documentName}`, () => panel.hidden || fill());
    }
    byId("sidebar-panels").append(panel);
    fill();
    return link;
  });
  byId("sidebar-tabs").append(...buttons);
}

/** There is no icon font here, so each of the system's tools shows its title. */
export function startSceneControls(): void {
  const tools: Record<string, Data> = {};
  Hooks.callAll("getSceneControlButtons", { tokens: { name: "tokens", tools } });
  for (const [name, tool] of Object.entries(tools)) {
    if (tool.visible === false) continue;
    const onclick = (event: Event): unknown => {
      if (tool.toggle) node.ariaPressed = String((tool.active = !tool.active));
      return invoke(tool.onChange, undefined, event, tool.toggle ? tool.active : true);
    };
    const pressed = tool.toggle ? String(Boolean(tool.active)) : null;
    const attributes = { type: "button", "data-tool": name, "aria-pressed": pressed, onclick };
    const node = element("button", attributes, labelFrom(textOf(tool.title)));
    byId("scene-controls").append(node);
  }
}
