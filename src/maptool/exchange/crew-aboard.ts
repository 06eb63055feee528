// Only a token holds a character in MapTool, or has an owner. So those seated aboard a ship get one on its map.
import { tokenSchema, type Scenario, type ScenarioActor } from "../../rules/campaign/scenario.ts";
import type { ScenarioScene, ScenarioToken } from "../../rules/campaign/scenario.ts";
import { createId } from "../format/index.ts";

const ABOARD = "deimos-aboard-";

/** In a row above the scene's top edge, where they are in no ship's way. */
function tokensAboard(scene: ScenarioScene, actors: ReadonlyMap<string, ScenarioActor>): ScenarioToken[] {
  const present = new Set(scene.tokens.map(({ actor }) => actor));
  const seated = new Set(
    scene.tokens.flatMap((token) => {
      const ship = actors.get(token.actor);
      return ship?.type === "ship" ? ship.system.seats.map(({ character }) => character) : [];
    }),
  );
  const absent = [...seated].flatMap((id) => (present.has(id) ? [] : (actors.get(id) ?? [])));
  return absent.map(({ id, name, player }, index) =>
    tokenSchema.parse({
      id: ABOARD + createId(id),
      name,
      actor: id,
      ...{ x: index, y: -1, upright: true, shape: "circle" },
      ...{ hidden: !player, sight: false },
    }),
  );
}

export function withCrewAboard(scenario: Scenario): Scenario {
  const actors = new Map(scenario.actors.map((actor) => [actor.id, actor]));
  const scenes = scenario.scenes.map((scene) => ({
    ...scene,
    tokens: [...scene.tokens, ...tokensAboard(scene, actors)],
  }));
  return { ...scenario, scenes };
}

/** One that was moved into the scene, or written on, is the GM's own. */
const isOnlyAboard = ({ id, y, notes, gmNotes, foreign }: ScenarioToken) =>
  id.startsWith(ABOARD) && y < 0 && !notes && !gmNotes && foreign.properties.length + foreign.states.length === 0;

/** The characters stay, with whatever befell them in MapTool. */
export function withoutCrewAboard(scenario: Scenario): Scenario {
  const scenes = scenario.scenes.map((scene) => ({
    ...scene,
    tokens: scene.tokens.filter((token) => !isOnlyAboard(token)),
  }));
  return { ...scenario, scenes };
}
