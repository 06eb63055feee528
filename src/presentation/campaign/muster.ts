import { fullSizeOf, pointsOf, sizeOf } from "../../rules/boarding/battle.ts";
import type { SquadData } from "../../rules/boarding/schema.ts";
import { bySide, otherSide, SIDES, type Side } from "../../rules/boarding/vocabulary.ts";
import { listOf, sayUnder } from "../core/text.ts";

// The GM's choice of who boards a ship and who holds it. Any squad may do either.

const sayOfMuster = sayUnder("campaign.muster");

const SQUAD_GROUPS = ["world", "squads", "bestiary"] as const;

export interface Candidate {
  readonly id: string;
  /** The world, or the compendium that it is from. */
  readonly group: (typeof SQUAD_GROUPS)[number];
  readonly name: string;
  readonly img: string;
  readonly isPlayers: boolean;
  readonly squad: SquadData;
}

/** The ids of each side's squads. */
export type Chosen = Readonly<Record<Side, readonly string[]>>;

/** What is known of the ship on one side. */
export interface Habits {
  readonly isPlayers: boolean;
  /** The squads that it had on this side the last time. */
  readonly last: readonly string[];
}

export const candidateId = (group: Candidate["group"], id: string) => `${group}.${id}`;

/** A small force for each side, which needs no stratagem. */
const USUAL: Chosen = {
  attacker: ["squadCaptain0000", "squadLance000000", "squadTorch000000"],
  defender: ["squadCommander00", "squadPatrol00000", "squadBow00000000", "squadEngine00000"],
};

/** A ship has the squads that it last had. Failing those, the players' ship has theirs, and any other the usual ones. */
export function firstChoice(candidates: readonly Candidate[], ships: Readonly<Record<Side, Habits>>): Chosen {
  const choose = (side: Side, taken: readonly string[]) => {
    const free = candidates.filter(({ id, squad }) => !taken.includes(id) && sizeOf(squad) > 0);
    const usual = USUAL[side].map((id) => candidateId("squads", id));
    const forces = [
      free.filter(({ id }) => ships[side].last.includes(id)),
      free.filter(({ isPlayers }) => isPlayers && ships[side].isPlayers),
      free.filter(({ id }) => usual.includes(id)),
    ];
    return forces.find((force) => force.length > 0)?.map(({ id }) => id) ?? [];
  };
  const attacker = choose("attacker", []);
  return { attacker, defender: choose("defender", attacker) };
}

/** A squad that joins one side leaves the other. */
export function withTick(chosen: Chosen, side: Side, id: string, isTicked: boolean): Chosen {
  const without = (each: Side) => chosen[each].filter((other) => other !== id);
  if (!isTicked) return { ...chosen, [side]: without(side) };
  return { ...chosen, [side]: [...without(side), id], [otherSide(side)]: without(otherSide(side)) };
}

function rowOf({ id, name, img, squad }: Candidate, chosen: Chosen) {
  const [size, full, points] = [sizeOf(squad), fullSizeOf(squad), pointsOf(squad)];
  return {
    name,
    img,
    note: sayOfMuster("note", { size: size < full ? `${size}/${full}` : size, points }),
    ticks: SIDES.map((side) => ({
      id,
      side,
      label: sayOfMuster("tick", { side: sayOfMuster(`side.${side}`), name }),
      isTicked: chosen[side].includes(id),
    })),
  };
}

export function musterTable(candidates: readonly Candidate[], chosen: Chosen) {
  const forces = bySide((side) => candidates.filter(({ id }) => chosen[side].includes(id)));
  const pointsOfSide = (side: Side) => forces[side].reduce((sum, { squad }) => sum + pointsOf(squad), 0);
  return {
    sides: SIDES.map((side) => ({
      label: sayOfMuster(`side.${side}`),
      points: sayOfMuster("points", { points: pointsOfSide(side) }),
    })),
    groups: SQUAD_GROUPS.map((group) => ({
      title: sayOfMuster(`group.${group}`),
      rows: candidates.filter((each) => each.group === group).map((each) => rowOf(each, chosen)),
    })).filter(({ rows }) => rows.length > 0),
    /** The list is long, so what is ticked is also told under it. */
    forces: SIDES.map((side) => {
      const names = forces[side].map(({ name }) => name);
      const roll = sayOfMuster("tick", { side: sayOfMuster(`side.${side}`), name: listOf(names) });
      return { isEmpty: names.length === 0, line: names.length === 0 ? sayOfMuster(`none.${side}`) : roll };
    }),
  };
}
