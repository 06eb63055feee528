import { battlefieldSchema, type Battlefield } from "../../rules/ship/battlefield.ts";
import { storedAt } from "../stored.ts";

/** A scene's terrain, mines and modifiers, which its flags hold under the same names. */
export function battlefieldOf(scene: Scene.Implementation): Battlefield {
  return battlefieldSchema.safeParse(storedAt(scene, "flags.deimos")).data ?? {};
}
