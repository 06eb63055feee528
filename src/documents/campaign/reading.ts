import { tiesSchema, type Campaign, type Ties } from "../../rules/campaign/link-state.ts";
import { readBattle } from "../boarding/reading.ts";
import { FLAGS } from "../boarding/scene.ts";
import { crewActors, readStory } from "../crew/characters.ts";
import { updateDocument } from "../foundry/untyped.ts";
import { readTheatre } from "../mass/reading.ts";
import { recordAt, storedAt } from "../stored.ts";

const TIES = `${FLAGS}.ties`;

export function hasTies(scene: Scene.Implementation): boolean {
  return storedAt(scene, TIES) !== undefined;
}

export function tiesOf(scene: Scene.Implementation): Ties {
  return recordAt(scene, TIES, tiesSchema);
}

/** Every value is stored before the first transfer, so that it has an old value to be undone to. */
export async function prepareTies(scene: Scene.Implementation): Promise<void> {
  if (!hasTies(scene)) await updateDocument(scene, { [TIES]: tiesSchema.parse({}) });
}

/** A scene's boarding action, with its ships, the characters, and any `others` among the ships and units. */
export function readCampaign(
  scene: Scene.Implementation,
  others: readonly string[],
  battle?: Item.Implementation,
): Campaign {
  const ties = tiesOf(scene);
  const theatre = readTheatre(battle, [ties.target, ties.boarder, ...others].filter(Boolean));
  const story = readStory(crewActors(), []);
  const characters = { ...story.characters, ...theatre.story.characters };
  return { action: readBattle(scene), ties, theatre: { ...theatre, story: { ...story, characters } } };
}
