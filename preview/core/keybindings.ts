/** `game.keybindings`. */
import { dataListOf, invoke, textListOf, type Data } from "./data.ts";
import { currentUser } from "./world.ts";

export const registeredKeys: Data[] = [];
let open = true;

export const keybindings = {
  register(namespace: string, action: string, config: Data): void {
    if (!open) throw new Error(`The keybinding ${namespace}.${action} must be registered during init`);
    registeredKeys.push(config);
  },
};

export function closeKeybindings(): void {
  open = false;
}

export const isTyping = ({ target }: Event): boolean =>
  target instanceof HTMLElement && (target.matches("input, select, textarea") || target.isContentEditable);

/** Returns true if a binding of the system consumed the key. */
export function runKeybindings(event: KeyboardEvent): boolean {
  const { shiftKey: isShift, altKey: isAlt, repeat, code: key } = event;
  const isControl = event.ctrlKey || event.metaKey;
  const modifiers = [isAlt && "Alt", isControl && "Control", isShift && "Shift"].filter(Boolean);
  const matches = (binding: Data): boolean =>
    binding.key === key && textListOf(binding.modifiers).sort().join() === modifiers.join();
  return registeredKeys.some((config) => {
    if (!config.onDown || (repeat && !config.repeat) || (config.restricted && !currentUser().isGM)) return false;
    if (![...dataListOf(config.editable), ...dataListOf(config.uneditable)].some(matches)) return false;
    return invoke(config.onDown, undefined, { event, key, modifiers, isShift, isControl, isAlt, repeat, up: false });
  });
}
