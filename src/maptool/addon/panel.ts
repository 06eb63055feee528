import { knows } from "../../presentation/core/viewer.ts";
import { crewPanel } from "./crew.ts";
import { call, showFrame } from "./host.ts";
import { escaped, paragraph, row, type Button } from "./html.ts";
import { readMap, selection } from "./map.ts";
import { memory } from "./memory.ts";
import { macroLink, PANEL_FRAME } from "./names.ts";
import { battlePages } from "./ship/pages.ts";
import { fightOf, readShips, type Ships } from "./ship/ships.ts";
import { stepsPanel, unitPanel } from "./steps.ts";
import { attempt, Refused, sayInKit } from "./text.ts";
import type { GameToken } from "./token-data.ts";
import { squadPanel } from "./volley.ts";

/** `panel.css` and `chart.css`, which the build supplies. */
declare const PANEL_STYLE: string;

/** MapTool puts the changed token's id at the end of the second link. */
const SUBSCRIPTIONS = Object.entries({
  onChangeSelection: macroLink("run", "refresh"),
  onChangeToken: macroLink("onChangeToken"),
}).map(([event, link]) => `<link rel="${event}" type="macro" href="${link}">`);

function controlsOf(ships: Ships, token: GameToken | undefined): string[] {
  if (!token) return battlePages(ships, undefined, [paragraph(sayInKit("select")), ...stepsPanel()]);
  switch (token.type) {
    case "ship":
      return battlePages(ships, token.id);
    case "crew":
      return crewPanel(token);
    case "squad":
      return squadPanel(ships.map, token);
    case "mass":
      return unitPanel(token);
  }
}

/** The selected token, or else the ship whose turn it is, if the user has any say over it. */
function tokenShown(ships: Ships): GameToken | undefined {
  const { map } = ships;
  const acting = map.tokens.filter(({ id }) => id === fightOf(ships)?.acting);
  return [...selection(map), ...acting].find(({ id }) => knows(map.viewer, id));
}

/** What stands at the foot of every page. */
function lastButtons(ships: Ships, token: GameToken | undefined): Button[] {
  const { viewer } = ships.map;
  const runsFights = ships.shipRefs.size > 0 && (token?.type ?? "ship") === "ship";
  const forFights = runsFights ? ([fightOf(ships) ? "endFight" : "startFight", "houseRules"] as const) : [];
  const orders = viewer.isGm ? ([...forFights, "undo", "history"] as const) : [];
  const buttons = orders.map((order): Button => ({ label: sayInKit(order), action: { do: order } }));
  if (token?.type !== "ship" || !viewer.owns(token.id)) return buttons;
  return [{ label: sayInKit("edit"), action: { do: "edit", token: token.id } }, ...buttons];
}

function page(): string {
  const ships = readShips(readMap());
  const token = tokenShown(ships);
  const controls = attempt(() => controlsOf(ships, token));
  const body = [
    `<h1>${escaped(token?.name ?? PANEL_FRAME)}</h1>`,
    ...(controls instanceof Refused ? [paragraph(controls.reason)] : controls),
    row(undefined, lastButtons(ships, token)),
  ];
  const head = `<meta charset="utf-8">${SUBSCRIPTIONS.join("")}<style>${PANEL_STYLE}</style>`;
  return `<html><head>${head}</head><body>${body.join("")}</body></html>`;
}

const requests = memory<true>("command").answers;
let lastPage = "";

/** Opens the panel when the command ends. */
export function showPanel(): void {
  requests.set(PANEL_FRAME, true);
}

export const isPanelOpen = (): boolean => call("isFrameVisible", PANEL_FRAME) === "1";

/** Draws the panel if it is wanted and out of date. It changes nothing, as every computer may do it at once. */
export function drawPanel(): void {
  if (requests.size === 0 && !isPanelOpen()) return;
  const html = page();
  if (requests.size > 0 || html !== lastPage) showFrame(PANEL_FRAME, html);
  lastPage = html;
}
