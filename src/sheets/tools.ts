import { onChange } from "../documents/refresh.ts";
import type { Panel } from "./forms/windows.ts";

export interface Tool {
  readonly name: string;
  /** A translation key. */
  readonly title: string;
  readonly icon: string;
  readonly isGmOnly: boolean;
  /** It may load the window's code, when the tool is first opened. */
  readonly createPanel: () => Panel | Promise<Panel>;
}

const openers = new Map<string, () => void>();

export function openTool(name: string): void {
  openers.get(name)?.();
}

/** Adds a button to the token controls. It opens a window that is then kept up to date, and so does the result. */
export function registerTool({ isGmOnly, createPanel, ...button }: Tool): () => void {
  let panel: Panel | undefined;
  async function show(): Promise<void> {
    const made = panel ?? (await createPanel());
    // A second click may have made it in the meantime.
    await (panel ??= made).render({ force: true });
  }
  const open = () => void show();
  openers.set(button.name, open);
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    const [order, visible] = [Object.keys(tokens.tools).length, game.user.isGM || !isGmOnly];
    tokens.tools[button.name] = { ...button, order, visible, button: true, onChange: open };
  });
  onChange(() => void (panel?.rendered && panel.render()));
  return open;
}
