import { markShips, showZones } from "../../canvas/objectives/overlay.ts";
import { announceChange, onChange } from "../../documents/refresh.ts";
import { Refused } from "../../documents/refusals.ts";
import { objectivesViewOf, type SceneView } from "../../documents/ship/objectives-view.ts";
import { hasObjectives, storedObjectivesOf } from "../../documents/ship/objectives.ts";
import { text, written } from "../../documents/text.ts";
import { reasonOf, type Text } from "../../presentation/core/text.ts";
import { unlistedWarning } from "../../presentation/objectives/editor.ts";
import { namedShipsOf, zonesOf, type NamedShip } from "../../presentation/objectives/map.ts";
import { scoreboardOf } from "../../presentation/objectives/scoreboard.ts";
import { say } from "../../presentation/objectives/view.ts";
import { presented } from "../forms/controls.ts";
import { renderElement } from "../templates.ts";
import { decorateTracker, decorateTrackerRows, redecorateTrackers, tagRow } from "../tracker.ts";

// The viewed scene's objectives, where the table sees them: in the tracker, on the map, and in a strip during the fight.

const IN_TRACKER = "deimos-scoreboard";
const STRIP = "deimos-objectives-strip";

let board: DocumentFragment | undefined;
let named: readonly NamedShip[] = [];
let drawn = "";

function warningsOn(scene: Scene.Implementation, view: SceneView | undefined): Text[] {
  const stored = storedObjectivesOf(scene);
  const fault = stored instanceof Refused ? stored : view?.fault;
  if (fault) return [say("problem.paused", { reason: reasonOf(fault.refusal) })];
  const unlisted = view && unlistedWarning(view);
  return unlisted ? [unlisted] : [];
}

function boardIn(className: string): HTMLElement | undefined {
  if (!board) return undefined;
  const section = Object.assign(document.createElement("section"), {
    className: `deimos deimos-objectives ${className}`,
  });
  section.ariaLabel = text("objectives.title");
  section.append(board.cloneNode(true));
  return section;
}

function addToTracker(tracker: HTMLElement): void {
  const [old, fresh] = [tracker.querySelector(`.${IN_TRACKER}`), boardIn(IN_TRACKER)];
  if (fresh && old?.isEqualNode(fresh)) return;
  old?.remove();
  const header = tracker.querySelector(".combat-tracker-header");
  if (fresh && header) header.after(fresh);
  else if (fresh) tracker.prepend(fresh);
}

async function refresh(): Promise<void> {
  const { scene } = canvas;
  const view = scene && hasObjectives(scene) ? objectivesViewOf(scene) : undefined;
  named = view ? namedShipsOf(view) : [];
  if (canvas.ready) {
    showZones(scene, view ? zonesOf(view) : []);
    markShips(named);
  }
  const warnings = scene && game.user.isGM ? warningsOn(scene, view) : [];
  const context = presented({ ...(view && scoreboardOf(view)), warnings });
  const state = JSON.stringify([context, named, !!view?.combat]);
  if (state === drawn) return;
  drawn = state;
  const fresh = (view ?? warnings[0]) ? await renderElement("objectives/scoreboard", context) : undefined;
  if (state !== drawn) return;
  board = fresh;
  redecorateTrackers();
  document.querySelector(`.${STRIP}`)?.remove();
  const strip = view?.combat && boardIn(STRIP);
  if (strip) document.querySelector("#ui-top")?.append(strip);
}

export function followScene(): void {
  decorateTracker(addToTracker);
  decorateTrackerRows((row, { token }) => {
    const roles = named.filter(({ ship }) => ship === token?.uuid);
    tagRow(row, "deimos-role", roles.map(({ label }) => written(label)).join(" · "));
  });
  onChange(() => void refresh());
  Hooks.on("canvasTearDown", () => showZones(undefined, []));
  // A token that is drawn again loses its mark.
  Hooks.on("drawToken", announceChange);
  announceChange();
}
