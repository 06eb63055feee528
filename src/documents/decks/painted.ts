import { takesPaint } from "../../presentation/decks/painted.ts";
import { FLAGS } from "../boarding/scene.ts";
import { backgroundOf } from "../foundry/versions.ts";
import { storedAt } from "../stored.ts";

export function isPainted(scene: Scene.Implementation | null | undefined): boolean {
  if (!scene) return false;
  const art = { hasBackground: !!backgroundOf(scene).src, hasTiles: scene.tiles.size > 0 };
  return takesPaint(storedAt(scene, `${FLAGS}.deck`), art);
}
