import { sideOf, SIDES } from "../../rules/autopilot/orders.ts";
import type { Scenario, ScenarioActor, ScenarioScene, ScenarioToken } from "../../rules/campaign/scenario.ts";
import type { Objectives } from "../../rules/ship/battlefield.ts";
import { withShipIds } from "../../rules/ship/objective-ids.ts";
import { DISPOSITIONS } from "../foundry/numbers.ts";

// A scenario names its sides freely. Foundry has a friendly one and a hostile one.

type Actors = ReadonlyMap<string, ScenarioActor>;

/** The players' side is friendly, or else the one that is called so, or else the first one. */
export function dispositionsOn({ tokens }: ScenarioScene, actors: Actors): (token: ScenarioToken) => number {
  const leader =
    tokens.find(({ actor }) => actors.get(actor)?.player) ??
    tokens.find(({ side }) => side === "friendly") ??
    tokens.find(({ side }) => side && !DISPOSITIONS.has(side));
  return ({ side, actor }) => {
    if (!side) return actors.get(actor)?.player ? 1 : 0;
    return DISPOSITIONS.get(side) ?? (side === leader?.side ? 1 : -1);
  };
}

/** Foundry's side for each of the objectives' sides, in order. Of several that become hostile, only the first has one. */
function sidesInFoundry(scene: ScenarioScene, actors: Actors) {
  const dispositionOf = dispositionsOn(scene, actors);
  const sides = (scene.objectives?.sides ?? []).map((terms) => {
    const token = scene.tokens.find(({ side }) => side === terms.side);
    const disposition = token ? dispositionOf(token) : DISPOSITIONS.get(terms.side);
    const marked = SIDES.find((side) => DISPOSITIONS.get(side) === disposition);
    return sideOf(!!token && !!actors.get(token.actor)?.player, marked);
  });
  return sides.map((side, index) => (sides.indexOf(side) === index ? side : undefined));
}

/** The sides whose objectives an import cannot keep. */
export function lostSidesOf({ scenes, actors }: Scenario): string[] {
  const byId = new Map(actors.map((actor) => [actor.id, actor]));
  return scenes.flatMap((scene) => {
    const kept = sidesInFoundry(scene, byId);
    return scene.objectives?.sides.flatMap(({ side, name }, index) => (kept[index] ? [] : name || side)) ?? [];
  });
}

/** A side with no name goes by the scenario's word for it. */
export function importedObjectives(
  scene: ScenarioScene,
  actors: Actors,
  uuidOf: (token: ScenarioToken) => string,
): Objectives | undefined {
  if (!scene.objectives) return undefined;
  const kept = sidesInFoundry(scene, actors);
  const sides = scene.objectives.sides.flatMap((terms, index) => {
    const side = kept[index];
    return side ? { ...terms, side, name: terms.name || (DISPOSITIONS.has(terms.side) ? "" : terms.side) } : [];
  });
  const uuids = new Map(scene.tokens.map((token) => [token.id, uuidOf(token)]));
  return withShipIds({ ...scene.objectives, sides }, (id) => uuids.get(id) ?? id);
}

/** What each of Foundry's sides is called in a scenario: as its ships were when imported, unless both would be alike. */
export function exportedSideNames(ships: readonly { readonly side: string | undefined; readonly kept: string }[]) {
  const [friendly = "friendly", hostile = "hostile"] = SIDES.map(
    (wanted) => ships.find(({ side, kept }) => side === wanted && kept && !DISPOSITIONS.has(kept))?.kept,
  );
  const names = new Map(friendly === hostile ? [] : Object.entries({ friendly, hostile }));
  return (side: string) => names.get(side) ?? side;
}
