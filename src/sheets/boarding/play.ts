import { badgeOf } from "../../canvas/boarding/markers.ts";
import { registerDeckOverlay, showAreas } from "../../canvas/boarding/overlay.ts";
import { deckOfCombat } from "../../documents/boarding/combat.ts";
import { addressOf, sceneOfCard } from "../../documents/boarding/orders.ts";
import { readableMission, readBattle } from "../../documents/boarding/reading.ts";
import { sidesOf } from "../../documents/boarding/secrecy.ts";
import { cardOf, isForThisUser } from "../../documents/referee/cards.ts";
import { announceChange, onChange } from "../../documents/refresh.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { thisViewer } from "../../documents/viewer.ts";
import { rowView } from "../../presentation/boarding/map.ts";
import { areasOf } from "../../presentation/boarding/narrator.ts";
import { ordersView } from "../../presentation/boarding/orders.ts";
import { answersTo, phasesView, viewOf, type View } from "../../presentation/boarding/view.ts";
import type { Button } from "../../presentation/core/cards.ts";
import { squadIn } from "../../rules/boarding/battle.ts";
import { isRepeat, presented, press } from "../forms/controls.ts";
import { followSelection } from "../forms/following.ts";
import { watchKeys } from "../forms/keyboard.ts";
import { Panel } from "../forms/windows.ts";
import { pairingNote } from "../pairings.ts";
import { renderElement, templatePath } from "../templates.ts";
import { decorateTrackerRows } from "../tracker.ts";

let last: { readonly key: string; readonly orders: ReturnType<typeof ordersView> } | undefined;

/** The orders of the one selected squad, if it has any. */
function selectedOrders() {
  const [token, another] = canvas.ready ? (canvas.tokens?.controlled ?? []) : [];
  const deck = token && !another ? readableMission() : undefined;
  const squad = token && deck && squadIn(deck.battle, token.document.uuid);
  if (!squad) return undefined;
  const view = viewOf(deck.battle, thisViewer(), squad);
  // Exact odds take a moment, and the panel is redrawn far more often than the battle changes.
  const key = JSON.stringify([squad.id, view.sides, deck.battle]);
  if (last?.key !== key) last = { key, orders: ordersView(view, squad.id) };
  return last.orders && { ...last.orders, id: squad.id, scene: deck.scene };
}

class SquadPanel extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-squad",
    window: { title: "DEIMOS.boarding.order.title" },
    position: { width: 310 },
  };

  static override PARTS = { body: { template: templatePath("boarding/orders") } };

  protected describe(): object {
    const selected = selectedOrders();
    if (!selected) return {};
    const { scene, markers, ...orders } = selected;
    const isOffered = (uuid: string) => [orders, ...orders.targets].some(({ id }) => id === uuid);
    const pairing = orders.isPlaying && pairingNote("squad", ({ uuid }) => isOffered(uuid));
    return presented({ ...orders, pairing, markers: markers.map(badgeOf) }, addressOf(scene));
  }
}

async function showPhases(tracker: HTMLElement, phases: Record<string, unknown> | undefined): Promise<void> {
  const bar = phases && (await renderElement("boarding/phases", { ...phases, showsGoal: true }));
  const hadFocus = tracker.querySelector(".deimos-phases :focus") !== null;
  tracker.querySelector(".deimos-phases")?.remove();
  if (!bar) return;
  const buttons = [...bar.querySelectorAll("button")];
  for (const button of buttons) {
    watchKeys(button);
    button.addEventListener("click", (event) => void press(event, button));
    button.removeAttribute("data-action");
  }
  tracker.querySelector(".combat-tracker")?.before(bar);
  if (hadFocus) buttons.at(-1)?.focus();
}

/** Foundry's own buttons end a phase too, and the second click of a double click would end the next. */
function ignoreRepeat(event: MouseEvent): void {
  const { viewed } = ui.combat ?? {};
  const isStep = event.target instanceof Element && event.target.closest(".combat-controls");
  if (isRepeat(event) && isStep && viewed && deckOfCombat(viewed)) event.stopPropagation();
}

/** The tracker shows the phase above its rows, and each squad's markers in place of an initiative. */
function registerSquadTracker(): void {
  const trackers = new Set<HTMLElement>();
  let view: View | undefined;
  const refresh = () => {
    const deck = readableMission();
    view = deck && viewOf(deck.battle, thisViewer());
    const isBegun = deck?.battle.mission.stage !== "setup";
    const phases = deck && view && isBegun ? presented(phasesView(view), addressOf(deck.scene)) : undefined;
    for (const tracker of trackers) void showPhases(tracker, phases);
  };
  Hooks.on("renderCombatTracker", (_tracker, element) => {
    for (const old of trackers) if (!old.isConnected) trackers.delete(old);
    trackers.add(element);
    element.addEventListener("click", ignoreRepeat, { capture: true });
    refresh();
  });
  onChange(refresh);
  decorateTrackerRows(async (row, { token }) => {
    // The rows are decorated before this file hears of the change, so the view is read a moment later.
    await Promise.resolve();
    const markers = view && token && rowView(view, token.uuid)?.markers.map(badgeOf);
    if (!markers) return;
    const badges = await renderElement("boarding/row", presented({ markers }));
    row.classList.add("deimos-squad-row");
    row.querySelector(".deimos-squad-markers")?.remove();
    row.append(badges);
  });
}

// What needs the rules of play. It is loaded when a scene with a mission is first viewed.

export function signalButtons(scene: Scene.Implementation, sensor: number): Button[] {
  const battle = attempt(() => readBattle(scene));
  const choices = battle instanceof Refused ? [] : answersTo(viewOf(battle, thisViewer()), sensor);
  return choices.map(({ label, command }) => ({
    label,
    game: "boarding",
    commands: [{ ...command, scene: scene.id }],
  }));
}

function showBlasts(message: ChatMessage.Implementation): void {
  const card = cardOf(message);
  const scene = sceneOfCard(card);
  if (!card || !scene || scene !== canvas.scene) return;
  const isShown = card.status === "applied" && isForThisUser(message);
  showAreas(isShown ? areasOf(card, { isGm: game.user.isGM, sides: sidesOf(scene) }) : []);
}

export function registerPlay(): void {
  registerDeckOverlay();
  followSelection({
    createPanel: () => new SquadPanel(),
    selection: () => selectedOrders()?.id,
  });
  registerSquadTracker();
  Hooks.on("updateChatMessage", showBlasts);
  announceChange();
  void ui.combat?.render();
}
