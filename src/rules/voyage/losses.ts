import * as z from "zod";
import type { Profile } from "../boarding/schema.ts";
import { idField, whole, type Shape } from "../core/fields.ts";

// A mission starts by healing every squad, so lasting losses are taken from the size of the squad itself.

const MOST_MODELS = 50;

/** How many models each profile lacks of its full strength. */
export const missingSchema = z.array(z.object({ id: idField, count: whole(1, MOST_MODELS, 1) })).default([]);
export type Missing = Shape<typeof missingSchema>;

export interface Strength {
  readonly models: readonly Profile[];
  readonly missing: Missing;
}

function fullCountOf({ id, count }: Profile, missing: Missing): number {
  return Math.min(MOST_MODELS, count + (missing.find((each) => each.id === id)?.count ?? 0));
}

export function countMissing({ models, missing }: Strength): number {
  return models.reduce((sum, profile) => sum + fullCountOf(profile, missing) - profile.count, 0);
}

export function atFullStrength({ models, missing }: Strength): Strength {
  return { models: models.map((profile) => ({ ...profile, count: fullCountOf(profile, missing) })), missing: [] };
}

/** The squad becomes the survivors of its copy that fought. So a replayed mission replaces its losses, and adds none. */
export function afterMission(squad: Strength, fought: readonly Profile[]): Strength {
  const profiles = squad.models.map((profile) => {
    const [copy, full] = [fought.find(({ id }) => id === profile.id), fullCountOf(profile, squad.missing)];
    const count = copy ? Math.min(full, Math.max(0, copy.count - copy.lost)) : profile.count;
    return { profile: { ...profile, count, lost: Math.min(profile.lost, count) }, lacking: full - count };
  });
  return {
    models: profiles.map(({ profile }) => profile),
    missing: profiles.flatMap(({ profile: { id }, lacking }) => (lacking > 0 ? [{ id, count: lacking }] : [])),
  };
}
