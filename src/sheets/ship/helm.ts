import * as controls from "../../documents/ship/controls.ts";
import type { ShipRef } from "../../documents/ship/ship-refs.ts";
import { followSelection } from "../forms/following.ts";
import { registerPartials } from "../templates.ts";

// When the helm opens. The window itself loads with the first ship that is selected.

/** Several ships have a helm only for the GM. */
function shipsOnHelm(): ShipRef[] {
  const ships = controls.selectedShips();
  return game.user.isGM || ships.length === 1 ? ships : [];
}

export function registerHelm(): void {
  registerPartials("ship", ["command", "scanned", "situation", "modifiers"]);
  followSelection({
    createPanel: async () => new (await import("./helm-window.ts")).Helm(),
    selection: () => (shipsOnHelm().length > 0 ? controls.selectionKey(shipsOnHelm()) : undefined),
    onNewSelection: () => controls.intend(controls.NO_INTENT),
  });
}
