/** What users saved with each format. These files are never edited, nor saved again. */
import { readFileSync } from "node:fs";
import { OLD_NAMES, renamed } from "./renaming.ts";

export const FOLDER = "tests/fixtures/format-1";
export const SECOND_FOLDER = "tests/fixtures/format-2";
export const saved = (name, folder = FOLDER) => JSON.parse(readFileSync(`${folder}/${name}.json`, "utf8"));

/** Calls `change(data, kind)` on all of ours that a stored world holds, and stores what it gives. */
export function rewritten(original, change) {
  const world = structuredClone(original);
  const system = (holder, kind = holder.type) => {
    if (holder.system) holder.system = change(holder.system, kind);
    for (const item of holder.items ?? []) system(item);
  };
  const flags = ({ flags }, kind) => flags?.deimos && (flags.deimos = change(flags.deimos, kind));
  for (const place of [world, ...(world.packs ?? [])]) {
    for (const each of [place.actors, place.items, place.messages].flatMap((list) => list ?? [])) system(each);
    for (const combat of place.combats ?? []) flags(combat, "combat");
    for (const scene of place.scenes ?? []) {
      flags(scene, "scene");
      for (const token of scene.tokens) {
        flags(token, "token");
        system(token.delta ?? {}, world.actors.find(({ _id }) => _id === token.actorId)?.type);
      }
    }
  }
  const rules = world.settings.find(({ key }) => key === "deimos.houseRules");
  if (rules) rules.value = JSON.stringify(change(JSON.parse(rules.value), "houseRules"));
  return world;
}

export const aged = (data, kind) => renamed(data, OLD_NAMES[kind] ?? {});

/** The same JSON, with each of our format numbers changed. */
export const withFormat = (json, format) =>
  JSON.parse(JSON.stringify(json).replace(/("format\\?": ?)1\b/g, `$1${format}`));

export const withTodaysNames = (text) =>
  Object.values(OLD_NAMES)
    .flatMap(Object.entries)
    .reduce((before, [name, old]) => before.replaceAll(`"${old}":`, `"${name}":`), text);
