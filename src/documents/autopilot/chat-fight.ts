import type { Heading } from "../../rules/autopilot/replay.ts";
import type { Card } from "../referee/cards.ts";

/** A card, with the id and the time of its message. */
export type ChatCard = Card & { readonly id: string; readonly time: number };

/** A ship fight, a mission or a mass battle, as the chat's cards hold it. */
export interface ChatFight {
  /** The uuid of its scene, or of a mass battle. */
  readonly place: string;
  readonly name: string;
  /** The uuid of a ship fight's combat, which may be gone. */
  readonly tracker?: string;
  readonly isOver: boolean;
  /** Those for which its replay stands, the oldest first. Another game's card is never among them. */
  readonly cards: readonly ChatCard[];
  readonly record: () => Heading;
}

type Cast = Heading["cast"];

const lastById = <Named extends { readonly id: string }>(list: readonly Named[]) => [
  ...new Map(list.map((each) => [each.id, each])).values(),
];

/** Whoever some cards name, and those who are still there. Each card names only the parts that it mentions. */
export function castWith(cards: readonly Card[], present: Cast = []): Cast {
  const named = cards.flatMap(({ subjects }) =>
    subjects.map(({ id, name, labels }) => ({ id, name, labels, side: "" })),
  );
  const all = [...named, ...present];
  return lastById(all).map((member) => ({
    ...member,
    labels: lastById(all.filter(({ id }) => id === member.id).flatMap(({ labels }) => labels)),
  }));
}
