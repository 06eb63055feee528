import { onChange } from "../documents/refresh.ts";
import { sees } from "../documents/sight.ts";

type RowDecorator = (row: HTMLElement, combatant: Combatant.Implementation) => unknown;

const decorators: RowDecorator[] = [];

/** Adds to the tracker's rows. It is called again at every change, so it must replace what it added before. */
export function decorateTrackerRows(decorator: RowDecorator): void {
  decorators.push(decorator);
}

function decorate(tracker: HTMLElement): void {
  for (const row of tracker.querySelectorAll<HTMLElement>("[data-combatant-id]")) {
    const id = row.dataset.combatantId ?? "";
    const combatant = game.combats.find(({ combatants }) => combatants.has(id))?.combatants.get(id);
    if (!combatant) continue;
    row.classList.toggle("deimos-untold", !!combatant.token && !sees(combatant.token));
    for (const decorator of decorators) decorator(row, combatant);
  }
}

export function watchTracker(): void {
  const trackers = new Set<HTMLElement>();
  Hooks.on("renderCombatTracker", (_tracker, element) => {
    trackers.add(element);
    decorate(element);
  });
  // Foundry redraws the tracker when a combat changes, but not when a ship acts or slips out of sight.
  onChange(() => {
    for (const element of trackers) {
      if (element.isConnected) decorate(element);
      else trackers.delete(element);
    }
  });
}
