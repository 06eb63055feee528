import type { ObjectivesView } from "../../presentation/objectives/view.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import { houseRules } from "../house-rules.ts";
import { attempt, Refused } from "../refusals.ts";
import { thisViewer } from "../viewer.ts";
import { groundOf, mapSizeOf } from "./grid.ts";
import { withObjectives } from "./objectives.ts";
import { fightOf, inItsFight, readShip, shipRefsIn } from "./reading.ts";
import { combatOf, nameOf, shipRefOfToken } from "./ship-refs.ts";

export interface SceneView extends ObjectivesView {
  readonly combat: Combat.Implementation | undefined;
  /** Why a ship of the fight cannot be read, which puts the objectives on hold. */
  readonly fault: Refused | undefined;
}

/** Of several fights on one scene, the one that the tracker shows. */
function combatOn(scene: Scene.Implementation): Combat.Implementation | undefined {
  const fights = game.combats.filter((combat) => combat.started && shipRefsIn(combat, scene).length > 0);
  return fights.find((combat) => combat === ui.combat?.viewed) ?? fights[0];
}

/** A scene's ships, objectives and score, for this user. */
export function objectivesViewOf(scene: Scene.Implementation): SceneView {
  const combat = combatOn(scene);
  const shipRefs = scene.tokens.contents.flatMap((token) => shipRefOfToken(token) ?? []);
  const ships: Record<string, Ship> = {};
  let fault: Refused | undefined;
  for (const shipRef of shipRefs) {
    const ship = attempt(() => inItsFight(shipRef, readShip(shipRef)));
    if (!(ship instanceof Refused)) ships[ship.id] = ship;
    else if (combat && combatOf(shipRef) === combat) fault ??= ship;
  }
  const names = new Map(shipRefs.map((shipRef) => [shipRef.id, nameOf(shipRef)]));
  const space = { ...mapSizeOf(scene), ground: groundOf(scene), obstacles: [] };
  const fight = combat ? fightOf(combat, combat.turns) : null;
  const battle = withObjectives({ ships, space, fight, rules: houseRules() }, scene);
  return { battle, combat, fault, viewer: thisViewer(), nameOf: (id) => names.get(id) ?? "?" };
}
