import { hasMeleeWeapons } from "../../boarding/attacks.ts";
import type { Battle } from "../../boarding/battle.ts";
import { stratagemsAllowed, unlockFor } from "../../boarding/problems.ts";
import { isBlast } from "../../boarding/volley.ts";
import type { Side, Stratagem } from "../../boarding/vocabulary.ts";

/** Those without which the list is unlawful, then those already chosen, then the most useful of the rest. */
export function stratagemsFor(battle: Battle, side: Side): Stratagem[] {
  const squads = battle.squads.filter((squad) => squad.side === side);
  const when = (holds: boolean, stratagem: Stratagem) => (holds ? [stratagem] : []);
  const needed = [
    ...squads.flatMap((squad) => unlockFor(squad) ?? []),
    ...when(squads.filter(({ role }) => role === "hq").length > 1, "secondHq"),
    ...when(
      squads.some(({ traits }) => traits.recruit),
      "recruits",
    ),
    ...when(
      squads.some(({ duties }) => duties.marksmen),
      "marksmen",
    ),
  ];
  const useful = [
    ...when(side === "defender" && squads.some(({ guns }) => !guns.every(isBlast)), "overwatch"),
    ...when(squads.some(hasMeleeWeapons), "ambush"),
  ];
  const chosen = battle.mission.stratagems[side].filter((each) => each !== "overwatch" || side === "defender");
  const others = [...new Set([...chosen, ...useful])].filter((each) => !needed.includes(each));
  return [...needed, ...others.slice(0, Math.max(0, stratagemsAllowed(battle) - needed.length))];
}
