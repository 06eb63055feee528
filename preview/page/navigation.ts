/** The name of the scene in view and the list of players, where Foundry has them. */
import { Hooks } from "../core/hooks.ts";
import { currentUser, viewed, world } from "../core/world.ts";
import { isConnected } from "../server/presence.ts";
import { byId, element } from "./dom.ts";

function showScene(): void {
  const { scene } = viewed;
  const name = scene && ((!currentUser().isGM && scene.navName) || scene.name);
  byId("scene-navigation-active").replaceChildren(...(name ? [element("li.scene", {}, name)] : []));
}

function showPlayers(): void {
  const present = world.users.filter(({ id }) => isConnected(id ?? ""));
  byId("players").replaceChildren(...present.map(({ name }) => element("li", {}, name)));
}

export function startNavigation(): void {
  for (const hook of ["canvasReady", "updateScene"]) Hooks.on(hook, showScene);
  Hooks.on("canvasTearDown", () => byId("scene-navigation-active").replaceChildren());
  for (const hook of ["ready", "userConnected"]) Hooks.on(hook, showPlayers);
}
