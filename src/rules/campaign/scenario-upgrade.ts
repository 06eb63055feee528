import { eachRecord, isRecord } from "../core/changes.ts";
import type { Data, StoredKind } from "../core/migrations.ts";
import { upgraded } from "../core/upgrade.ts";
import { storedKindOf } from "../stored-types.ts";

// These read JSON that nothing has checked yet, so whatever has the wrong shape is left for the schema to name.

function withMember(parent: Data, key: string, kind: StoredKind | undefined, format: number): Data {
  const member = parent[key];
  return kind && isRecord(member) ? { ...parent, [key]: upgraded(kind, member, format) } : parent;
}

function withEach(parent: Data, key: string, convert: (entry: Data) => Data): Data {
  return key in parent ? { ...parent, [key]: eachRecord(parent[key], convert) } : parent;
}

/** An actor with its items, or an item, in today's format. */
export function upgradedEntry(entry: Data, format = 1): Data {
  const own = withMember(entry, "system", storedKindOf(entry.type), format);
  return withEach(own, "items", (item) => upgradedEntry(item, format));
}

export function upgradedScenario(json: Data, format: number): Data {
  const convertEntry = (entry: Data) => upgradedEntry(entry, format);
  const convertScene = (scene: Data) =>
    withEach(withMember(scene, "flags", "scene", format), "tokens", (token) =>
      withMember(token, "flags", "token", format),
    );
  const own = upgraded("scenario", withMember(json, "rules", "houseRules", format));
  return withEach(withEach(withEach(own, "actors", convertEntry), "items", convertEntry), "scenes", convertScene);
}
