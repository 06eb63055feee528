import { give } from "../../documents/orders.ts";
import { warn } from "../../documents/text.ts";
import { clearBonuses } from "../crew/rolling.ts";
import { commandOf } from "../forms/controls.ts";

/** Gives a button's command, and then clears what was typed or ticked for it. A refusal leaves that to be corrected. */
export async function enter(button: HTMLElement): Promise<void> {
  const command = commandOf(button);
  if (typeof command.problem === "string") return warn(command.problem);
  const group = button.closest("[data-compose]");
  if (!(await give("voyage", [{ type: "", ...command }]))) return;
  for (const input of group?.querySelectorAll("input") ?? []) input.value = input.dataset.part === "count" ? "1" : "";
  if ("character" in command && typeof command.character === "string") clearBonuses(command.character);
}
