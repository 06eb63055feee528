import { readableView, type View } from "../../documents/boarding/reading.ts";
import { sees } from "../../documents/sight.ts";
import { squadIn, type Squad } from "../../rules/boarding/battle.ts";
import { followSelection } from "../forms/following.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { ordersView } from "./orders-view.ts";
import { phasesView, proceedHere } from "./phases.ts";

const WIDTH = 310;
const SIDEBAR = 320;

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
  followSelection({
    createPanel: () => new SquadPanel(),
    selection: () => (canvas.ready ? squadInHand(readableView())?.id : undefined),
    place: (_panel, isNew) => (isNew ? placeAway() : undefined),
  });
}
