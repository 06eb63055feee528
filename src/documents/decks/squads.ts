import { candidateId, type Candidate } from "../../presentation/campaign/muster.ts";
import { squadSchema } from "../../rules/boarding/schema.ts";
import { isSquad } from "../boarding/secrecy.ts";
import { ownPack } from "../campaign/foundry.ts";
import { attempt, Refused } from "../refusals.ts";
import { storedAt, systemOf } from "../stored.ts";
import { SAMPLE } from "./deck-scene.ts";

/** A squad of one of our compendiums. */
export interface Sample {
  readonly group: Exclude<Candidate["group"], "world">;
  readonly actor: Actor.Implementation;
}

export async function loadSamples(group: Sample["group"]): Promise<Sample[]> {
  const documents: unknown[] = (await ownPack(group)?.getDocuments()) ?? [];
  return documents.flatMap((actor) => (actor instanceof Actor && isSquad(actor) ? { group, actor } : []));
}

/** The copy that an earlier deck brought into the world, unless it has since been renamed or given to a player. */
export function standInFor({ actor }: Sample): Actor.Implementation {
  const isCopy = (other: Actor.Implementation) =>
    storedAt(other, `flags.deimos.${SAMPLE}`) === actor.id && other.name === actor.name && !other.hasPlayerOwner;
  return game.actors.find((other) => isSquad(other) && isCopy(other)) ?? actor;
}

/** The world's squads, and the ready ones. One whose data cannot be read is left out. */
export function candidatesWith(samples: readonly Sample[]): (Candidate & { readonly actor: Actor.Implementation })[] {
  const ready = samples.map((sample) => ({ group: sample.group, id: sample.actor.id, actor: standInFor(sample) }));
  const own = game.actors
    .filter((actor) => isSquad(actor) && !ready.some((each) => each.actor === actor))
    .map((actor) => ({ group: "world" as const, id: actor.id, actor }));
  const candidates = [...own, ...ready].flatMap(({ group, id, actor }) => {
    const squad = attempt(() => systemOf(actor, squadSchema));
    if (!id || squad instanceof Refused) return [];
    const [name, img, isPlayers] = [actor.name, actor.img ?? "", group === "world" && actor.hasPlayerOwner];
    return [{ id: candidateId(group, id), group, name, img, isPlayers, squad, actor }];
  });
  const sideFirst = ({ squad }: Candidate) => (squad.side === "attacker" ? 0 : 1);
  return candidates.sort((one, other) => sideFirst(one) - sideFirst(other) || one.name.localeCompare(other.name));
}
