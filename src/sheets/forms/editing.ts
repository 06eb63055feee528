import { isInput, type Input } from "./fields.ts";
import { isMorphing } from "./morph.ts";

/** Calls `save` for each edited field, then `refresh`, so that a refused value is put back. */
export function watchFields(root: HTMLElement, save: (input: Input) => Promise<void>, refresh: () => unknown): void {
  async function commit(input: Input): Promise<void> {
    // A redraw that takes a field off the page has not finished its typing.
    if (isMorphing()) return;
    delete input.dataset.typed;
    if (input.dataset.field === undefined) return;
    input.ariaBusy = "true";
    await save(input).finally(() => (input.ariaBusy = null));
    refresh();
  }
  root.addEventListener("input", ({ target }) => {
    if (isInput(target)) target.dataset.typed = "true";
  });
  // The browser sees no change in text that a redraw has carried over to another element.
  root.addEventListener("focusout", ({ target }) => {
    if (!isInput(target) || !target.dataset.typed) return;
    if ("defaultValue" in target && target.value !== target.defaultValue) void commit(target);
    else delete target.dataset.typed;
  });
  const onChange = (event: Event) => {
    const input = event.target;
    if (!isInput(input) || !(input.dataset.field ?? input.dataset.part)) return;
    // Foundry would submit the whole form.
    event.stopPropagation();
    void commit(input);
  };
  root.addEventListener("change", onChange, { capture: true });
}
