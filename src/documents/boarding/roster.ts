import { reasonOf, say, type Text } from "../../presentation/core/text.ts";
import { squadProblems } from "../../rules/boarding/squad-problems.ts";
import { profileSchema, squadSchema, type Profile } from "../../rules/boarding/schema.ts";
import { isRecord, isSame } from "../../rules/core/changes.ts";
import { isRefereed, isUpgrading, updateDocument } from "../foundry/untyped.ts";
import { storedAt } from "../stored.ts";
import { warn } from "../text.ts";
import { tokensOf } from "../viewer.ts";
import { hasMission } from "./scene.ts";

/** Why an edit of a squad is refused, if it is. A fault that the squad already has does not stop other edits. */
function problemWithEdit(actor: Actor.Implementation, changed: object): Text | undefined {
  const stored = storedAt(actor, "system");
  const change: unknown = Reflect.get(changed, "system");
  if (!isRecord(stored) || !isRecord(change)) return undefined;
  const merged = foundry.utils.mergeObject(stored, change, { inplace: false });
  const [before, after] = [stored, merged].map((data) => squadSchema.safeParse(data).data);
  if (!before || !after) return undefined;
  const changesSide = after.side !== before.side && tokensOf(actor).some(({ parent }) => hasMission(parent));
  if (changesSide && !game.user.isGM) return say("boarding.sheet.side");
  const codes = squadProblems(before).map(({ code }) => code);
  const problems = squadProblems({ ...after, name: actor.name });
  const problem = problems.find(({ code }) => !codes.includes(code)) ?? problems[codes.length];
  return problem && reasonOf(problem);
}

// Foundry stores a list whole. After its first loss, an unlinked token has its own list of models, which no longer
// follows its actor's. So whoever edits the actor's list also carries the edit to the tokens.

function modelsOf(actor: Actor.Implementation): Profile[] | undefined {
  return profileSchema.array().safeParse(storedAt(actor, "system.models")).data;
}

/** A token's models once its actor's have changed. It keeps its losses, and whatever was edited on the token alone. */
function followed(own: readonly Profile[], before: readonly Profile[], after: readonly Profile[]): Profile[] {
  const find = (models: readonly Profile[], { id }: Profile) => models.find((profile) => profile.id === id);
  const kept = own.flatMap((profile) => {
    const [old, edited] = [find(before, profile), find(after, profile)];
    if (!old) return [profile];
    if (!edited) return [];
    const differences = Object.entries(profile).filter(([key, value]) => value !== Reflect.get(old, key));
    const next: Profile = { ...edited, ...Object.fromEntries(differences) };
    return [{ ...next, lost: Math.min(next.lost, next.count), hurt: Math.min(next.hurt, next.wounds - 1) }];
  });
  return [...kept, ...after.filter((profile) => !find(before, profile) && !find(own, profile))];
}

async function carryToTokens(actor: Actor.Implementation, before: Profile[], after: Profile[]): Promise<void> {
  for (const { actor: copy } of tokensOf(actor)) {
    const own = copy?.isToken && copy.isOwner && modelsOf(copy);
    const models = own && followed(own, before, after);
    if (models && !isSame(own, models)) await updateDocument(copy, { "system.models": models });
  }
}

export function watchRosters(): void {
  const edited = new WeakMap<Actor.Implementation, Profile[] | undefined>();
  let latest = Promise.resolve();
  Hooks.on("preUpdateActor", (actor, changed, options) => {
    if (actor.type !== "squad" || isUpgrading(options)) return true;
    const problem = problemWithEdit(actor, changed);
    if (problem) warn(problem);
    // The losses that a mission leaves on a squad must not be carried back to its deck.
    else if (!actor.isToken) edited.set(actor, isRefereed(options) ? undefined : modelsOf(actor));
    return !problem;
  });
  Hooks.on("updateActor", (actor, _changed, _options, userId) => {
    const before = userId === game.user.id && edited.get(actor);
    const after = before && modelsOf(actor);
    if (!after || isSame(before, after)) return;
    latest = latest.then(() => carryToTokens(actor, before, after)).catch(reportError);
  });
}
