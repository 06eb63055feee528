import type { Player } from "../core/rule-set.ts";
import { isSecret, type Battle, type Squad } from "./battle.ts";
import type { Deck, Opening } from "./deck.ts";
import type { Audience } from "./events.ts";
import { remembered } from "../core/memory.ts";
import type { Mission } from "./mission.ts";
import { bySide, SIDES, type MarkKind, type Side } from "./vocabulary.ts";
import { withHoleClosed } from "./walls.ts";

// Who may know what. Hosts show a side nothing but `knownTo` and the reports that `isToldTo` it.

interface Forces {
  readonly mission: Pick<Mission, "gmSide" | "roster">;
  readonly squads: readonly Pick<Squad, "id" | "side">[];
}

/**
 * The sides whose secrets someone is shown: both for a neutral GM (B23), or for a player who owns every squad.
 * Any other player has the side where they own more squads. Once the forces are deployed, only those squads count.
 */
export function sidesOf({ mission, squads }: Forces, player: Pick<Player, "isGm" | "owns">): Side[] {
  if (player.isGm) return mission.gmSide === "neutral" ? [...SIDES] : [mission.gmSide];
  const deployed = SIDES.flatMap((side) =>
    squads.filter(({ id }) => mission.roster[side].includes(id)).map(({ id }) => ({ id, side })),
  );
  const counted = deployed.length > 0 ? deployed : squads;
  const owned = counted.filter(({ id }) => player.owns(id));
  const countOf = (side: Side) => owned.filter((squad) => squad.side === side).length;
  if (owned.length === 0 || owned.length === counted.length) return SIDES.filter((side) => countOf(side) > 0);
  return [countOf("attacker") > countOf("defender") ? "attacker" : "defender"];
}

export function playsSide(battle: Battle, { side }: { readonly side: Side }, player: Player): boolean {
  return sidesOf(battle, player).includes(side);
}

function knowsAll(sides: readonly Side[]): boolean {
  return SIDES.every((side) => sides.includes(side));
}

export function isToldTo({ secret }: Audience, sides: readonly Side[]): boolean {
  return secret === "gm" ? knowsAll(sides) : !secret || sides.includes(secret);
}

const DEFENDERS_MARKS: readonly MarkKind[] = ["sensor", "entry", "waypoint"];

/** A hole that only the enemy knows is a whole wall. Its maker is not told whether the enemy has seen it. */
function deckShownTo(deck: Deck, sides: readonly Side[]): Deck {
  const isKnown = ({ found, by }: Opening) => found || sides.includes(by);
  return {
    ...deck,
    walls: deck.openings.filter((hole) => !isKnown(hole)).reduceRight(withHoleClosed, deck.walls),
    openings: deck.openings.filter(isKnown).map((hole) => ({ ...hole, found: true })),
    marks: deck.marks.filter(({ kind }) => sides.includes("defender") || !DEFENDERS_MARKS.includes(kind)),
  };
}

const knownDecks = new WeakMap<Deck, Map<Side | undefined, Deck>>();

/** A side is given the same deck until the real one changes, so that what was worked out from it still holds. */
function knownDeck(deck: Deck, sides: readonly Side[]): Deck {
  const bySides = remembered(knownDecks, deck, () => new Map<Side | undefined, Deck>());
  return remembered(bySides, sides[0], () => deckShownTo(deck, sides));
}

function knownMission(mission: Mission, sides: readonly Side[], squads: readonly Squad[]): Mission {
  const isKnown = (id: string) => squads.some((squad) => squad.id === id);
  const { roster, stratagems, wrecked, unseenWrecks, witnesses, carrier } = mission;
  return {
    ...mission,
    roster: bySide((side) => roster[side].filter(isKnown)),
    stratagems: bySide((side) => (sides.includes(side) ? stratagems[side] : [])),
    witnesses: witnesses.filter(({ squad }) => isKnown(squad)),
    // With no carrier, the artefact seems to lie where it was taken.
    carrier: isKnown(carrier) ? carrier : "",
    ...(!sides.includes("defender") && { signals: [], called: "", patrol: { squad: "", next: 0 } }),
    ...(!sides.includes("attacker") && {
      wrecked: unseenWrecks.length > 0 ? wrecked.filter((id) => !unseenWrecks.includes(id)) : wrecked,
      unseenWrecks: [],
      beachhead: { x: 0, y: 0 },
    }),
  };
}

/** The computer looks at a battle, and then the rules check its order against the same view. */
const lastKnown = new WeakMap<Battle, { readonly side: Side | undefined; readonly known: Battle }>();

/** The battle as some sides know it: with none, as an onlooker does. Once it is over, nothing is secret. */
export function knownTo(battle: Battle, ...sides: readonly Side[]): Battle {
  if (battle.mission.stage === "over" || knowsAll(sides)) return battle;
  const [side] = sides;
  const last = lastKnown.get(battle);
  if (last && last.side === side) return last.known;
  const squads = battle.squads.filter((squad) => sides.includes(squad.side) || !isSecret(squad));
  const known = { squads, deck: knownDeck(battle.deck, sides), mission: knownMission(battle.mission, sides, squads) };
  lastKnown.set(battle, { side, known });
  return known;
}
