import { isInput } from "./fields.ts";

const CONTROLS = "button, input, select, textarea, summary";

/** What a control stands for, which outlasts its place in the window. */
export function identityOf(control: HTMLElement): string {
  const { action, document, field, part } = control.dataset;
  return [action, document, field, part, isInput(control) ? "" : (control.ariaLabel ?? control.textContent)].join();
}

/**
 * Notes which control has the focus, and what has been typed in it. The result gives both back after a redraw, in which
 * a row that comes or goes above the control can take it off the page, or turn it into its neighbour.
 */
export function holdFocus(root: HTMLElement): () => void {
  const controls = () => [...root.querySelectorAll<HTMLElement>(CONTROLS)];
  const hasFocus = (control: HTMLElement) => control === root.ownerDocument.activeElement;
  const index = controls().findIndex(hasFocus);
  const held = controls()[index];
  if (!held) return () => undefined;
  const identity = identityOf(held);
  const typing = isInput(held) && "selectionStart" in held && held.selectionStart !== null ? held : undefined;
  const { value = "", selectionStart = null, selectionEnd = null } = typing ?? {};
  const isTyped = held.dataset.typed === "true";

  return () => {
    if (hasFocus(held) && identityOf(held) === identity) return;
    const now = controls();
    const same = now.find((control) => identityOf(control) === identity);
    // The rest of a word must not land in another field.
    if (!same && isInput(held)) return held.blur();
    const next = same ?? (hasFocus(held) ? held : (now[index] ?? now.at(-1)));
    next?.focus({ preventScroll: true });
    if (!typing || !isInput(next) || !("setSelectionRange" in next)) return;
    if (isTyped) [next.value, next.dataset.typed] = [value, "true"];
    next.setSelectionRange(selectionStart, selectionEnd);
  };
}
