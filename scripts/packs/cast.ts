import * as z from "zod";
import { actorOf } from "./content.ts";
import { actorSource, itemSource, readSource, type ActorSource } from "./sources.ts";

/** Foundry's ownership levels, token dispositions and display modes. */
const [NONE, OBSERVER, OWNER] = [0, 2, 3];
const DISPOSITIONS = { crew: 1, neutral: 0, enemy: -1 };
const ALWAYS = 50;

const { _id: id, name, system } = itemSource.shape;

/** An actor of another pack, with what the adventure changes. All the players own those of the crew's side. */
export const castSource = z.strictObject({
  _id: id,
  from: z.string(),
  side: z.enum(["crew", "neutral", "enemy"]),
  name: name.optional(),
  img: z.string().optional(),
  system: system.default({}),
  /** The sources of the gear that it does without, as `gear/rail-cannon`, and what it carries besides. */
  without: z.array(z.string()).default([]),
  items: actorSource.shape.items,
});

function changedActor({ from, without, ...own }: Omit<z.output<typeof castSource>, "side">): ActorSource {
  const base = readSource(actorSource, `packs/${from}.json`);
  const absent = without.find((gear) => !base.items.some((item) => item.from === gear));
  if (absent) throw new Error(`${from} has no ${absent} to do without.`);
  return {
    ...base,
    _id: own._id,
    name: own.name ?? base.name,
    img: own.img ?? base.img,
    system: { ...base.system, ...own.system },
    items: [...own.items, ...base.items.filter((item) => !without.includes(item.from))],
  };
}

export function castMember({ side, ...source }: z.output<typeof castSource>, language: string) {
  const actor = actorOf(changedActor(source), language);
  // Each player flies the ship from their character's station alone.
  const shared = actor.type === "ship" ? OBSERVER : OWNER;
  return {
    ...actor,
    ownership: { default: side === "crew" ? shared : NONE },
    prototypeToken: {
      ...actor.prototypeToken,
      // A squad's losses belong to one deck.
      actorLink: actor.type !== "squad" || actor.prototypeToken.actorLink,
      disposition: DISPOSITIONS[side],
      ...(actor.type !== "squad" && { displayName: ALWAYS }),
    },
  };
}

export type Cast = readonly ReturnType<typeof castMember>[];

export function memberOf(cast: Cast, actor: string): Cast[number] {
  const member = cast.find(({ _id }) => _id === actor);
  if (!member) throw new Error(`${actor} is not among the adventure's actors.`);
  return member;
}

/** A token takes its actor's id, unless `own` gives it another. */
export function tokenOf(cast: Cast, actor: string, own: object) {
  return { ...memberOf(cast, actor).prototypeToken, _id: actor, actorId: actor, ...own };
}
