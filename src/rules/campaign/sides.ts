import type { Objectives, SideTerms } from "../ship/battlefield.ts";

// A scenario or a MapTool map names its sides freely. A table plays a friendly one against a hostile one.

export const ALLEGIANCES = ["friendly", "neutral", "hostile"] as const;
export type Allegiance = (typeof ALLEGIANCES)[number];

/** A token, with its side as it was typed. */
export interface SideMember {
  readonly side: string;
  readonly isPlayers: boolean;
}

function allegianceNamed(side: string): Allegiance | undefined {
  return ALLEGIANCES.find((each) => each === side);
}

/** The players' side is friendly, or else the one that is called so, or else the first one. */
export function allegiancesAmong(members: readonly SideMember[]): (member: SideMember) => Allegiance {
  const leader =
    members.find(({ isPlayers }) => isPlayers) ??
    members.find(({ side }) => side === "friendly") ??
    members.find(({ side }) => side && !allegianceNamed(side));
  return ({ side, isPlayers }) => {
    if (!side) return isPlayers ? "friendly" : "neutral";
    return allegianceNamed(side) ?? (side === leader?.side ? "friendly" : "hostile");
  };
}

/** Each side's terms as a table plays them. A neutral has none, and of several that become hostile only the first. */
export function termsAtTable(sides: Objectives["sides"], members: readonly SideMember[]): (SideTerms | undefined)[] {
  const allegianceOf = allegiancesAmong(members);
  const played = sides.map(({ side }) => {
    const member = members.find((each) => each.side === side);
    if (!member) return allegianceNamed(side);
    return member.isPlayers ? "friendly" : allegianceOf(member);
  });
  return sides.map((terms, index) => {
    const side = played[index];
    if (!side || side === "neutral" || played.indexOf(side) < index) return undefined;
    // A side with no name goes by the word that was typed for it.
    return { ...terms, side, name: terms.name || (allegianceNamed(terms.side) ? "" : terms.side) };
  });
}

/** What each of a table's sides is called outside it: as its ships' was typed, unless both would be alike. */
export function exportedSideNames(ships: readonly { readonly side: string | undefined; readonly kept: string }[]) {
  const [friendly = "friendly", hostile = "hostile"] = ["friendly", "hostile"].map(
    (wanted) => ships.find(({ side, kept }) => side === wanted && kept && !allegianceNamed(kept))?.kept,
  );
  const names = new Map(friendly === hostile ? [] : Object.entries({ friendly, hostile }));
  return (side: string) => names.get(side) ?? side;
}
