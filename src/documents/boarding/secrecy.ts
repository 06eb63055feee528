import { SIDES, type Side } from "../../rules/boarding/vocabulary.ts";
import { storedAt } from "../stored.ts";
import { FLAGS, hasMission } from "./scene.ts";

// These are asked at every refresh of a token, so they read single values and parse nothing.

export function isSquad(actor: Actor.Implementation | null | undefined): actor is Actor.Implementation {
  return actor?.type === "squad";
}

export function stageOf(scene: Scene.Implementation | null): unknown {
  return hasMission(scene) ? storedAt(scene, `${FLAGS}.mission.stage`) : "setup";
}

/** The sides whose secrets a user is shown. Only a neutral GM has both (B23). */
export function sidesOf(scene: Scene.Implementation, user: User.Implementation = game.user): Side[] {
  const played = SIDES.filter((side) => side === storedAt(scene, `${FLAGS}.mission.gmSide`));
  if (user.isGM) return played.length > 0 ? played : [...SIDES];
  const commands = (side: Side) =>
    scene.tokens.some(
      ({ actor }) =>
        isSquad(actor) && storedAt(actor, "system.side") === side && actor.testUserPermission(user, "OWNER"),
    );
  return SIDES.filter(commands);
}

export function isNeutralGm(scene: Scene.Implementation): boolean {
  return game.user.isGM && sidesOf(scene).length === SIDES.length;
}

/** Whether a token is a squad that this user's side has not found. One destroyed unseen stays so. */
export function isConcealed({ actor, parent }: TokenDocument.Implementation): boolean {
  if (!isSquad(actor) || !parent || stageOf(parent) === "setup" || stageOf(parent) === "over") return false;
  const isSecret = storedAt(actor, "system.status.hidden") || storedAt(actor, "system.status.place") === "reserve";
  return !!isSecret && !sidesOf(parent).some((side) => side === storedAt(actor, "system.side"));
}
