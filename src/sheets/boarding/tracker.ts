import { readableView, type View } from "../../documents/boarding/reading.ts";
import { onChange } from "../../documents/refresh.ts";
import { sees } from "../../documents/sight.ts";
import { squadIn } from "../../rules/boarding/battle.ts";
import { watchKeys } from "../forms/keyboard.ts";
import { renderElement } from "../templates.ts";
import { decorateTrackerRows } from "../tracker.ts";
import { markersOf } from "./marker-view.ts";
import { phasesView, proceedHere } from "./phases.ts";

async function showPhases(tracker: HTMLElement): Promise<void> {
  const view = readableView();
  const bar =
    view && view.battle.mission.stage !== "setup" && (await renderElement("boarding/phases", phasesView(view)));
  const hadFocus = tracker.querySelector(".deimos-phases :focus") !== null;
  tracker.querySelector(".deimos-phases")?.remove();
  if (!bar) return;
  const button = bar.querySelector("button");
  if (button) watchKeys(button);
  button?.addEventListener("click", proceedHere);
  button?.removeAttribute("data-action");
  tracker.querySelector(".combat-tracker")?.before(bar);
  if (hadFocus) button?.focus();
}

/** The tracker shows the phase above its rows, and each squad's markers in place of an initiative. */
export function registerSquadTracker(): void {
  let tracker: HTMLElement | undefined;
  let view: View | undefined;
  const refresh = () => {
    view = readableView();
    if (tracker) void showPhases(tracker);
  };
  Hooks.on("renderCombatTracker", (_tracker, element) => {
    tracker = element;
    refresh();
  });
  onChange(refresh);
  decorateTrackerRows(async (row, { token }) => {
    // The rows are decorated before this file hears of the change, so the view is read a moment later.
    await Promise.resolve();
    const squad = view && token && sees(token) ? squadIn(view.battle, token.uuid) : undefined;
    if (!squad) return;
    const markers = await renderElement("boarding/row", { markers: markersOf(squad) });
    row.classList.add("deimos-squad-row");
    row.querySelector(".deimos-squad-markers")?.remove();
    row.append(markers);
  });
}
