import type { AutopilotCommand } from "../../rules/autopilot/orders.ts";
import { autopilotRules } from "../../rules/autopilot/pilot.ts";
import type { Fleets } from "../../rules/autopilot/sides.ts";
import type { Battle } from "../../rules/ship/battle.ts";
import type { Event } from "../../rules/ship/events.ts";
import type { Game } from "../referee/games.ts";
import { Refused } from "../refusals.ts";
import { isSecret, readingOf } from "../ship/game.ts";
import { shipRefsOf } from "../ship/involved.ts";
import { requireSquareGrid } from "../ship/grid.ts";
import { withObjectives } from "../ship/objectives.ts";
import { readBattle } from "../ship/reading.ts";
import { combatOf, shipRefAt, shipRefOfToken, twinInFight, type ShipRef } from "../ship/ship-refs.ts";
import { sightOn } from "./sight.ts";
import { sideOfShip } from "./standing-orders.ts";

/** A scene's ships, without those that are in another fight than the one given. */
export function fleetsOn(
  scene: Scene.Implementation | null | undefined,
  combat?: Combat.Implementation,
): Fleets & { readonly shipRefs: readonly ShipRef[] } {
  if (!scene) throw new Refused("notOnScene");
  requireSquareGrid(scene);
  const shipRefs = scene.tokens.contents
    .flatMap((token) => shipRefOfToken(token) ?? [])
    .filter((shipRef) => !combat || ((combatOf(shipRef) ?? combat) === combat && !twinInFight(shipRef)));
  const sides = new Map(shipRefs.map((shipRef) => [shipRef.id, sideOfShip(shipRef)]));
  const battle = withObjectives(
    readBattle(shipRefs, () => true),
    scene,
  );
  return { shipRefs, sides, battle, sees: sightOn(scene, shipRefs) };
}

/** The ship, its enemies and its ward, by the checks of the commands that it may give. */
function shipRefsFor({ ship, order, enemies }: AutopilotCommand): ShipRef[] {
  const ward = order.kind === "escort" ? shipRefAt(order.target) : undefined;
  const fighting = enemies.flatMap((target) => shipRefsOf({ type: "lineUp", ship, target }));
  return [...shipRefsOf({ type: "fly", ship, to: {} }), ...fighting, ...(ward ? [ward] : [])];
}

/** Its events are the ship game's own. Only a GM gives it, who may change anything. */
export const autopilotGame: Game<Battle, AutopilotCommand, Event> = {
  rules: autopilotRules,
  commandSchema: autopilotRules.schema,
  read: (commands) => ({ ...readingOf(commands.flatMap(shipRefsFor), true), mayChange: [] }),
  isSecret,
};
