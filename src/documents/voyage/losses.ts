import { squadIn, type Battle } from "../../rules/boarding/battle.ts";
import { squadSchema } from "../../rules/boarding/schema.ts";
import { changesBetween, type Change } from "../../rules/core/changes.ts";
import { afterMission, missingSchema, type Strength } from "../../rules/voyage/losses.ts";
import { attempt, Refused } from "../refusals.ts";
import { storedAt, systemOf } from "../stored.ts";

export const MISSING = "flags.deimos.missing";

export function strengthOf(actor: Actor.Implementation): Strength {
  return {
    models: systemOf(actor, squadSchema).models,
    missing: missingSchema.catch([]).parse(storedAt(actor, MISSING)),
  };
}

/** The squad of the world that a token is a copy of. */
export function originalOf(token: TokenDocument.Implementation): Actor.Implementation | undefined {
  const actor = token.actorLink || !token.actorId ? undefined : game.actors.get(token.actorId);
  return actor?.type === "squad" ? actor : undefined;
}

/** What the card that ends a mission writes on the players' squads. One with two copies on the deck is only a pattern. */
export function lastingLosses(scene: Scene.Implementation, before: Battle, after: Battle): Change[] {
  if (before.mission.stage === "over" || after.mission.stage !== "over") return [];
  const copies = scene.tokens.contents.flatMap((token) => {
    const [actor, squad] = [originalOf(token), squadIn(after, token.uuid)];
    return actor?.hasPlayerOwner && squad ? [{ actor, squad }] : [];
  });
  return copies.flatMap(({ actor, squad }) => {
    const strength = attempt(() => strengthOf(actor));
    if (strength instanceof Refused || copies.filter((copy) => copy.actor === actor).length > 1) return [];
    const { models, missing } = afterMission(strength, squad.models);
    return [
      ...changesBetween(actor.uuid, strength.models, models, "system.models"),
      ...changesBetween(actor.uuid, strength.missing, missing, MISSING),
    ];
  });
}
