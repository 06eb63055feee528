import { proceed } from "../../documents/boarding/orders.ts";
import { readableView, type View } from "../../documents/boarding/reading.ts";
import { onChange } from "../../documents/refresh.ts";
import { sees } from "../../documents/sight.ts";
import { squadIn, type Squad } from "../../rules/boarding/battle.ts";
import { Panel } from "../forms/windows.ts";
import { renderElement, templatePath } from "../templates.ts";
import { decorateTrackerRows } from "../tracker.ts";
import { markersOf, ordersView } from "./orders-view.ts";
import { phasesView } from "./words.ts";

const WIDTH = 310;
const SIDEBAR = 320;

export function proceedHere({ detail }: MouseEvent): void {
  if (detail <= 1 && canvas.scene) void proceed(canvas.scene);
}

function squadInHand(view: View | undefined): Squad | undefined {
  const [token, another] = canvas.tokens?.controlled ?? [];
  const isShown = token && !another && view?.battle.mission.stage !== "setup" && sees(token.document);
  return view && isShown ? squadIn(view.battle, token.document.uuid) : undefined;
}

/** The orders of the selected squad. */
class SquadPanel extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-squad",
    window: { title: "DEIMOS.boarding.order.title" },
    position: { width: WIDTH },
    actions: { ...Panel.DEFAULT_OPTIONS.actions, proceed: proceedHere },
  };

  static override PARTS = { body: { template: templatePath("boarding/orders") } };

  protected describe(): object {
    const view = readableView();
    const squad = squadInHand(view);
    return view && squad ? { ...ordersView(view, squad), turn: phasesView(view) } : {};
  }
}

/** The panel opens on the half of the screen that the squad is not in. */
function placeAway(): { left: number; top: number } {
  const [token] = canvas.tokens?.controlled ?? [];
  const x = token ? canvas.clientCoordinatesFromCanvas(token.center).x : 0;
  return { left: x < (window.innerWidth - SIDEBAR) / 2 ? window.innerWidth - SIDEBAR - WIDTH : 110, top: 60 };
}

export function registerSquadPanel(): void {
  let panel: SquadPanel | undefined;
  let shownFor: string | undefined;
  // Opening and closing take time, and must not overlap.
  let latest: Promise<unknown> = Promise.resolve();
  async function follow(): Promise<unknown> {
    const id = canvas.ready ? squadInHand(readableView())?.id : undefined;
    const isNew = id !== shownFor;
    shownFor = id;
    if (!id) return isNew && panel?.close({ animate: false });
    if (!isNew) return panel?.rendered && panel.render();
    await (panel ??= new SquadPanel()).render({ force: true });
    return panel.setPosition(placeAway());
  }
  onChange(() => void (latest = latest.then(follow).catch(console.error)));
}

async function showPhases(tracker: HTMLElement): Promise<void> {
  const view = readableView();
  const bar =
    view && view.battle.mission.stage !== "setup" && (await renderElement("boarding/phases", phasesView(view)));
  const hadFocus = tracker.querySelector(".deimos-phases :focus") !== null;
  tracker.querySelector(".deimos-phases")?.remove();
  if (!bar) return;
  const button = bar.querySelector("button");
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
