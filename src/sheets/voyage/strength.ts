import { text } from "../../documents/text.ts";
import { actorAt } from "../../documents/viewer.ts";
import { MISSING, originalOf, strengthOf } from "../../documents/voyage/losses.ts";
import { atFullStrength, countMissing } from "../../rules/voyage/losses.ts";
import { edit } from "../forms/saving.ts";

/** What the `strength` partial shows of a squad that has lasting losses. A copy's sheet speaks for its original. */
export function strengthView(actor: Actor.Implementation) {
  const squad = actor.token ? originalOf(actor.token) : actor;
  const count = squad?.isOwner && !squad.pack ? countMissing(strengthOf(squad)) : 0;
  return squad && count > 0 ? { uuid: squad.uuid, notice: text("voyage.missing", { count }) } : undefined;
}

export async function reinforce(uuid: string): Promise<void> {
  const squad = actorAt(uuid);
  if (!squad) return;
  await edit(squad, () => {
    const { models, missing } = atFullStrength(strengthOf(squad));
    return { "system.models": models, [MISSING]: missing };
  });
}
