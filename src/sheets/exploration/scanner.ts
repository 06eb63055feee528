import { GAME, order } from "../../documents/exploration/orders.ts";
import { isCharacter, readableExpedition } from "../../documents/exploration/reading.ts";
import { onChange } from "../../documents/refresh.ts";
import { actorAt, thisViewer } from "../../documents/viewer.ts";
import { scannerView } from "../../presentation/exploration/board.ts";
import { isRepeat, presented } from "../forms/controls.ts";
import { watchKeys } from "../forms/keyboard.ts";
import { renderElement } from "../templates.ts";

// The motion scanner is offered on a character's HUD, and over the map while they are on the deck.

const STRIP = "deimos-scanner";

type Token = TokenDocument.Implementation;

function viewOf(token: Token | undefined): Record<string, unknown> | undefined {
  const state = readableExpedition(token?.parent);
  const view = token && state && scannerView(state, thisViewer(), token.uuid, (id) => actorAt(id)?.name ?? "");
  return view && presented(view, { game: GAME });
}

async function render(token: Token, view: Record<string, unknown>): Promise<HTMLElement> {
  const element = Object.assign(document.createElement("div"), { className: "deimos deimos-scanner" });
  element.append(await renderElement("exploration/scanner", view));
  watchKeys(element);
  element.querySelector("button")?.addEventListener("click", (event) => {
    event.stopPropagation();
    if (token.parent && !isRepeat(event)) void order(token.parent, { type: "scan", token: token.uuid });
  });
  return element;
}

async function addToHud(token: Token | undefined, hud: HTMLElement): Promise<void> {
  const view = viewOf(token);
  const element = token && view && (await render(token, view));
  hud.querySelector(".deimos-scanner")?.remove();
  if (element) hud.append(element);
}

/** The selected character, or else a player's own. */
function holder(): Token | undefined {
  const selected = canvas.tokens?.controlled.map(({ document }) => document) ?? [];
  const others = game.user.isGM ? [] : (canvas.scene?.tokens.contents ?? []);
  return [...selected, ...others].find((token) => isCharacter(token.actor) && token.isOwner);
}

let drawn = "";

async function refreshStrip(): Promise<void> {
  const token = canvas.ready ? holder() : undefined;
  const view = viewOf(token);
  const state = JSON.stringify(view ?? null);
  if (state === drawn) return;
  drawn = state;
  const fresh = token && view && (await render(token, view));
  if (state !== drawn) return;
  const old = document.getElementById(STRIP);
  const hadFocus = old?.contains(document.activeElement);
  old?.remove();
  if (fresh) document.querySelector("#ui-top")?.append(Object.assign(fresh, { id: STRIP }));
  if (hadFocus) fresh?.querySelector("button")?.focus();
}

export function offerScanner(): void {
  onChange(() => void refreshStrip());
  Hooks.on("renderTokenHUD", (hud, element) => void addToHud(hud.object?.document, element));
}
