import { onChange } from "../documents/refresh.ts";
import { isRepeat } from "./forms/controls.ts";

type RowDecorator = (row: HTMLElement, combatant: Combatant.Implementation) => unknown;

const decorators: RowDecorator[] = [];
const wholeDecorators: ((tracker: HTMLElement) => void)[] = [];
const trackers = new Set<HTMLElement>();

/** Adds to the tracker's rows. It is called again at every change, so it must replace what it added before. */
export function decorateTrackerRows(decorator: RowDecorator): void {
  decorators.push(decorator);
}

/** As `decorateTrackerRows`, for the tracker itself. */
export function decorateTracker(decorator: (tracker: HTMLElement) => void): void {
  wholeDecorators.push(decorator);
}

/** Writes a few words under a row's name, in place of the last of their kind. */
export function tagRow(row: HTMLElement, kind: string, words: string): void {
  row.querySelector(`.${kind}`)?.remove();
  if (!words) return;
  const tag = Object.assign(document.createElement("span"), { className: `deimos deimos-tag ${kind}` });
  row.querySelector(".token-name")?.appendChild(tag).append(words);
}

export function redecorateTrackers(): void {
  for (const element of trackers) {
    if (element.isConnected) decorate(element);
    else trackers.delete(element);
  }
}

function decorate(tracker: HTMLElement): void {
  for (const decorator of wholeDecorators) decorator(tracker);
  for (const row of tracker.querySelectorAll<HTMLElement>("[data-combatant-id]")) {
    const id = row.dataset.combatantId;
    const combatant = id && game.combats.find(({ combatants }) => combatants.has(id))?.combatants.get(id);
    if (combatant) for (const decorator of decorators) decorator(row, combatant);
  }
}

function visibleRows(): string {
  const rows = ui.combat?.viewed?.combatants.filter(({ visible }) => visible);
  return String(rows?.map(({ id, isDefeated }) => [id, isDefeated]));
}

/** The second click of a double click would end the next turn too. */
function ignoreRepeat(event: MouseEvent): void {
  const isNextTurn = event.target instanceof Element && event.target.closest('[data-action="nextTurn"]');
  if (isNextTurn && isRepeat(event)) event.stopImmediatePropagation();
}

export function watchTracker(): void {
  let drawnRows = "";
  Hooks.on("renderCombatTracker", (_tracker, element) => {
    trackers.add(element);
    element.addEventListener("click", ignoreRepeat, { capture: true });
    drawnRows = visibleRows();
    decorate(element);
  });
  // Foundry redraws the tracker when a combat changes, but not when a ship acts, is wrecked or slips out of sight.
  onChange(() => {
    if (drawnRows !== visibleRows()) void ui.combat?.render();
    redecorateTrackers();
  });
}
