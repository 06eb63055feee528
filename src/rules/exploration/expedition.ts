import type { Deck } from "../boarding/deck.ts";
import type { Point } from "../boarding/geometry.ts";
import type { Story } from "../crew/story.ts";
import type { Area, Room } from "../decks/plan.ts";
import type { Contents, EntryDetails, Exploration, FeatureKind } from "./schema.ts";

/** A token on the deck. */
export interface Figure {
  readonly id: string;
  readonly at: Point;
  /** The character that it stands for, if it is one of the party. */
  readonly character?: string | undefined;
  /** Whether it is a living creature, which the motion scanner finds. */
  readonly stirs: boolean;
}

/** One result of a roll table. */
export interface TableEntry extends EntryDetails {
  readonly name: string;
  readonly text: string;
  readonly weight: number;
}

export type Tables = Readonly<Record<FeatureKind, readonly TableEntry[]>>;

/** The whole state of a deck that is being explored. */
export interface Expedition extends Exploration {
  readonly deck: Deck;
  readonly figures: readonly Figure[];
  /** The characters, as the crew game knows them. */
  readonly story: Story;
  /** The ships whose hold can take a find. */
  readonly ships: readonly string[];
  readonly tables: Tables;
  /** A mission is being fought on the deck, and moves the tokens by its own rules. */
  readonly isFighting: boolean;
}

export function areasOf({ plan }: Pick<Deck, "plan">): Area[] {
  return plan ? [...plan.rooms, ...plan.corridors] : [];
}

export function roomIn({ deck }: Expedition, id: string): Room | undefined {
  return deck.plan?.rooms.find((room) => room.id === id);
}

export function contentsIn({ rooms }: Exploration, id: string): Contents | undefined {
  return rooms.find((room) => room.id === id);
}

export function figureIn({ figures }: Expedition, id: string): Figure | undefined {
  return figures.find((figure) => figure.id === id);
}

export function partyOf({ figures }: Expedition): Figure[] {
  return figures.filter(({ character }) => character !== undefined);
}
