import { say } from "../../../presentation/core/text.ts";
import { row, type Button } from "../html.ts";
import { selection } from "../map.ts";
import { sayInKit } from "../text.ts";
import { autopilotPage } from "./autopilot.ts";
import { fleet } from "./fleet.ts";
import { helm } from "./helm.ts";
import { objectivesPage, scoreboard } from "./objectives.ts";
import { battlePicks, PAGES } from "./orders.ts";
import { picking } from "./rows.ts";
import { readableAt, shipRefAt, type ShipRef, type Ships } from "./ships.ts";
import { battlefieldPage, edgesForm } from "./terrain.ts";
import { toolsPage } from "./tools.ts";

type Page = (typeof PAGES)[number];

const TITLES = {
  ship: sayInKit("pageShip"),
  tools: sayInKit("pageTools"),
  autopilot: say("autopilot.title"),
  objectives: say("objectives.title"),
  battlefield: say("ground.title"),
};

function rowsOf(ships: Ships, page: Page, shown: string | undefined, unselected: readonly string[]): readonly string[] {
  if (page === "objectives" || page === "battlefield") {
    if (!ships.field.hasEdges) return edgesForm(ships);
    return page === "objectives" ? objectivesPage(ships) : battlefieldPage(ships);
  }
  const shipRef = shown === undefined ? undefined : shipRefAt(ships, shown);
  const selected = selection(ships.map).flatMap(({ id }) => readableAt(ships, id) ?? []);
  const group: ShipRef[] = ships.map.viewer.isGm && selected.length > 1 ? selected : shipRef ? [shipRef] : [];
  if (page === "autopilot") return autopilotPage(ships, group);
  if (!shipRef) return unselected;
  if (page === "tools") return toolsPage(ships, shipRef, group);
  return group.length > 1 ? fleet(ships, shipRef, group) : helm(ships, shipRef);
}

/** A battle's tabs, its score, and the page that is open. `shown` is a ship's id, and `unselected` stands in for its pages. */
export function battlePages(ships: Ships, shown: string | undefined, unselected: readonly string[] = []): string[] {
  if (ships.shipRefs.size === 0) return [...unselected];
  const { map, field } = ships;
  const offered = PAGES.filter(
    (page) => map.viewer.isGm || page === "ship" || (page === "battlefield" && field.hasEdges),
  );
  const open = offered.find((page) => page === battlePicks.page) ?? "ship";
  const tabs = offered.map((page): Button => ({
    label: TITLES[page],
    action: picking({ page }),
    pressed: page === open,
  }));
  return [row(undefined, tabs.length > 1 ? tabs : []), ...scoreboard(ships), ...rowsOf(ships, open, shown, unselected)];
}
