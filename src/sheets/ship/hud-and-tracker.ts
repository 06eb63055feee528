import { markerBadge } from "../../canvas/ship/markers.ts";
import { announceChange } from "../../documents/refresh.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { selectShip, viewOf } from "../../documents/ship/controls.ts";
import { shipRefOfRow, shipRefOfToken, type ShipRef } from "../../documents/ship/ship-refs.ts";
import { endTurnChoice, postsView } from "../../presentation/ship/stations.ts";
import { presented, press } from "../forms/controls.ts";
import { renderElement } from "../templates.ts";
import { openOnHelm } from "./helm-page.ts";

/** Draws a view for one of Foundry's own elements, which must not take its buttons' clicks for their own. */
async function renderChoices(template: string, view: object, afterPress?: () => unknown) {
  const fragment = await renderElement(template, presented(view, { game: "ship" }));
  for (const button of fragment.querySelectorAll("button")) {
    for (const type of ["click", "dblclick"]) button.addEventListener(type, (event) => event.stopPropagation());
    if (!button.dataset.command) continue;
    button.addEventListener("click", (event) => void press(event, button).then(afterPress));
  }
  return fragment;
}

function openModifiers(shipRef: ShipRef): void {
  selectShip(shipRef);
  openOnHelm({ over: { page: "situation", ship: shipRef.id } });
}

/** Lets the GM set a ship's markers from its token (S37), and reach its modifiers (T6). */
export async function addMarkerSetter(
  token: TokenDocument.Implementation | undefined,
  hud: HTMLElement,
): Promise<void> {
  const shipRef = shipRefOfToken(token);
  if (!shipRef || !game.user.isGM) return;
  const { markerChoices } = await import("../../presentation/ship/sheet.ts");
  const markers = attempt(() => markerChoices(viewOf(shipRef, false)));
  if (markers instanceof Refused || markers.length === 0) return;
  const rows = markers.map((marker) => ({ badge: markerBadge(marker), choices: marker.choices }));
  const panel = await renderChoices("ship/marker-setter", { rows }, () => addMarkerSetter(token, hud));
  panel.querySelector("[data-modifiers]")?.addEventListener("click", () => openModifiers(shipRef));
  hud.querySelector(".deimos-marker-setter")?.remove();
  hud.append(panel);
  // The HUD has grown, perhaps under the console.
  announceChange();
}

/** Who aboard the acting ship still has actions, and End turn for its crew: Foundry offers its own only to owners. */
export async function addPosts(row: Element, combatant: Combatant.Implementation): Promise<void> {
  if (!combatant.parent?.started || combatant.parent.combatant !== combatant) return;
  const shipRef = shipRefOfRow(combatant);
  const view = shipRef && attempt(() => viewOf(shipRef, false));
  if (!view || view instanceof Refused) return;
  const endTurn = !combatant.isOwner && endTurnChoice(view);
  const list = await renderChoices("ship/tracker-posts", { posts: postsView(view), endTurn });
  row.querySelector(".deimos-posts")?.remove();
  row.querySelector(".token-name")?.append(list);
}
