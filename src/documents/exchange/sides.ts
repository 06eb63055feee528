import type { Scenario, ScenarioActor, ScenarioScene, ScenarioToken } from "../../rules/campaign/scenario.ts";
import { allegiancesAmong, termsAtTable, type SideMember } from "../../rules/campaign/sides.ts";
import type { Objectives } from "../../rules/ship/battlefield.ts";
import { withShipIds } from "../../rules/ship/objective-ids.ts";
import { DISPOSITIONS } from "../foundry/numbers.ts";

// A scenario's sides as Foundry's dispositions.

type Actors = ReadonlyMap<string, ScenarioActor>;

function memberOf({ side, actor }: ScenarioToken, actors: Actors): SideMember {
  return { side, isPlayers: !!actors.get(actor)?.player };
}

export function dispositionsOn({ tokens }: ScenarioScene, actors: Actors): (token: ScenarioToken) => number {
  const allegianceOf = allegiancesAmong(tokens.map((token) => memberOf(token, actors)));
  return (token) => DISPOSITIONS.get(allegianceOf(memberOf(token, actors))) ?? 0;
}

function termsInFoundry({ objectives, tokens }: ScenarioScene, actors: Actors) {
  const members = tokens.map((token) => memberOf(token, actors));
  return termsAtTable(objectives?.sides ?? [], members);
}

/** The sides whose objectives an import cannot keep. */
export function lostSidesOf({ scenes, actors }: Scenario): string[] {
  const byId = new Map(actors.map((actor) => [actor.id, actor]));
  return scenes.flatMap((scene) => {
    const kept = termsInFoundry(scene, byId);
    return scene.objectives?.sides.flatMap(({ side, name }, index) => (kept[index] ? [] : name || side)) ?? [];
  });
}

export function importedObjectives(
  scene: ScenarioScene,
  actors: Actors,
  uuidOf: (token: ScenarioToken) => string,
): Objectives | undefined {
  if (!scene.objectives) return undefined;
  const sides = termsInFoundry(scene, actors).filter((terms) => terms !== undefined);
  const uuids = new Map(scene.tokens.map((token) => [token.id, uuidOf(token)]));
  return withShipIds({ ...scene.objectives, sides }, (id) => uuids.get(id) ?? id);
}
