import morphdom from "morphdom";
import { isRecord } from "../../rules/core/changes.ts";
import { isInput } from "./fields.ts";
import { holdFocus, identityOf } from "./focus.ts";

let morphing = false;

export function isMorphing(): boolean {
  return morphing;
}

export function isElement(value: unknown): value is HTMLElement {
  return Reflect.get(Object(value), "nodeType") === Node.ELEMENT_NODE;
}

/** Whether the user has typed something that is not saved yet, or is being saved. */
function holdsTyping(element: HTMLElement): boolean {
  if (!isInput(element)) return false;
  const isTyping = element === element.ownerDocument.activeElement && "defaultValue" in element;
  return element.ariaBusy === "true" || (isTyping && element.dataset.typed === "true");
}

function keepUserState(shown: HTMLElement, fresh: HTMLElement): boolean {
  if (shown.tagName === "DETAILS") fresh.toggleAttribute("open", shown.hasAttribute("open"));
  if (isInput(shown) && isInput(fresh) && shown.dataset.part && shown.dataset.part === fresh.dataset.part) {
    if ("checked" in shown && "checked" in fresh) fresh.checked = shown.checked;
    if ("options" in fresh) {
      for (const option of fresh.options) option.toggleAttribute("selected", option.value === shown.value);
    } else fresh.value = shown.value;
  }
  return !holdsTyping(shown) || identityOf(shown) !== identityOf(fresh);
}

/**
 * Brings a window's parts up to date in place, and tells whether it could. Replacing them, as Foundry does, would lose
 * the caret, half-typed text, and a click that is on its way down.
 */
export function morphParts(rendered: unknown, content: HTMLElement): boolean {
  const parts = Object.entries(isRecord(rendered) ? rendered : {});
  const pairs = parts.flatMap(([id, fresh]) => {
    const shown = content.querySelector(`[data-application-part="${id}"]`);
    return shown && isElement(fresh) ? [{ id, shown, fresh }] : [];
  });
  if (pairs.length === 0 || pairs.length < parts.length) return false;
  const restoreFocus = holdFocus(content);
  morphing = true;
  try {
    for (const { id, shown, fresh } of pairs) {
      fresh.dataset.applicationPart = id;
      morphdom(shown, fresh, { onBeforeElUpdated: keepUserState });
    }
    restoreFocus();
  } finally {
    morphing = false;
  }
  return true;
}
