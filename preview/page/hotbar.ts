/** The first page of the macro bar. A slot takes what the system makes of a drop, and nothing else. */
import { track } from "../core/activity.ts";
import { dataOf, textOf } from "../core/data.ts";
import { Hooks } from "../core/hooks.ts";
import { currentUser, world } from "../core/world.ts";
import { byId, element } from "./dom.ts";
import { dragDataOf } from "./drag-data.ts";

const SLOTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

const macroIn = (slot: number) => world.macros.get(textOf(dataOf(currentUser()._source.hotbar)[slot]));

export function runSlot(slot: number): void {
  const macro = macroIn(slot);
  if (macro) void track(macro.execute());
}

function slotButton(slot: number): HTMLElement {
  const macro = macroIn(slot);
  const attributes = {
    type: "button",
    "data-slot": slot,
    title: macro?.name,
    "aria-label": macro?.name,
    onclick: () => runSlot(slot),
    ondragover: (event: DragEvent) => event.preventDefault(),
    ondrop(event: DragEvent): void {
      event.preventDefault();
      Hooks.call("hotbarDrop", {}, dragDataOf(event), slot);
    },
  };
  const face = macro ? element("img", { src: macro.img, alt: "", draggable: "false" }) : String(slot % 10);
  return element("button", attributes, face);
}

export function startHotbar(): void {
  const fill = (): void => byId("hotbar").replaceChildren(...SLOTS.map(slotButton));
  for (const hook of ["updateUser", "updateMacro", "deleteMacro"]) Hooks.on(hook, fill);
  fill();
}
