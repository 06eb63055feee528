import type { Battle } from "../../rules/ship/battle.ts";
import {
  isAnySet,
  objectivesSchema,
  scoreSchema,
  type FightScore,
  type Objectives,
} from "../../rules/ship/battlefield.ts";
import { withShipIds } from "../../rules/ship/objective-ids.ts";
import { Refused } from "../refusals.ts";
import { storedAt } from "../stored.ts";

// A scene's objectives and score, which its flags hold.

export const OBJECTIVES = "flags.deimos.objectives";
export const SCORE = "flags.deimos.score";

type MaybeScene = Scene.Implementation | null | undefined;

/** What the GM has set, which may be nothing, or why it cannot be read. */
export function storedObjectivesOf(scene: Scene.Implementation): Objectives | Refused {
  const { data, error } = objectivesSchema.safeParse(storedAt(scene, OBJECTIVES) ?? {});
  // A duplicated scene keeps its tokens' ids, under a new one of its own.
  if (data) return withShipIds(data, (id) => id.replace(/^Scene\.\w+(?=\.Token\.)/, scene.uuid));
  const field = ["objectives", ...(error.issues[0]?.path ?? [])].join(".");
  return new Refused("invalidData", { name: scene.name, field });
}

/** Damaged objectives count as none, so that the fight goes on. */
export function objectivesOf(scene: MaybeScene): Objectives | undefined {
  const stored = scene && storedAt(scene, OBJECTIVES) ? storedObjectivesOf(scene) : undefined;
  if (!stored || stored instanceof Refused) return undefined;
  return isAnySet(stored) ? stored : undefined;
}

export function hasObjectives(scene: MaybeScene): boolean {
  return objectivesOf(scene) !== undefined;
}

/** Each field is read alone, since each is written alone: a damaged one has its default. */
function scoreOn(scene: Scene.Implementation): FightScore {
  const fields = Object.entries(scoreSchema.shape).map(([key, field]) => {
    const { data } = field.safeParse(storedAt(scene, `${SCORE}.${key}`));
    return [key, data] as const;
  });
  return scoreSchema.parse(Object.fromEntries(fields));
}

/** Only for a battle that holds every ship of its fight. */
export function withObjectives(battle: Battle, scene: MaybeScene): Battle {
  const objectives = objectivesOf(scene);
  return scene && objectives ? { ...battle, objectives, score: scoreOn(scene) } : battle;
}
