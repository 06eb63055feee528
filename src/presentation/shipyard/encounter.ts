import type { Ship } from "../../rules/ship/battle.ts";
import { DIFFICULTIES, type Encounter, type Request } from "../../rules/shipyard/encounter.ts";
import { ratingOf, strengthOf } from "../../rules/shipyard/rating.ts";
import { say } from "../core/text.ts";
import type { Design } from "./shipyard.ts";

const strengthIn = (ships: readonly Ship[]) => ({ strength: strengthOf(ships.map(ratingOf)) });

/** `enemies` are those on the scene, whether or not the request counts them. */
export function encounterView(
  request: Request,
  encounter: Encounter,
  samples: readonly Design[],
  enemies: readonly Ship[],
) {
  const { force, strength, wanted, isOnTarget, choices } = encounter;
  const isEnough = force.length === 0 && request.present.length > 0;
  return {
    difficulties: DIFFICULTIES.map((id) => ({
      id,
      label: say(`shipyard.encounter.difficulty.${id}`),
      isChosen: id === request.difficulty,
    })),
    players: say("shipyard.encounter.players", strengthIn(request.players)),
    present: enemies.length > 0 && {
      label: say("shipyard.encounter.countPresent", strengthIn(enemies)),
      isCounted: request.present.length > 0,
    },
    enemy: say("shipyard.encounter.enemy", { strength, wanted }),
    force: force.map(({ ship, crew, count, rating }) => {
      const { name, img } = samples.find((each) => each.ship.id === ship.id) ?? {};
      const note = crew !== "regular" && say(`shipyard.encounter.crew.${crew}`);
      return { name, img, count, note, rating: say("shipyard.rating", { rating }) };
    }),
    warning: isEnough ? say("shipyard.encounter.enough") : !isOnTarget && say("shipyard.encounter.offTarget"),
    hasAnother: choices > 1,
  };
}

/** Names for new tokens. One that is taken gets the first free number. */
export function freeNames(wanted: readonly string[], taken: readonly string[]): string[] {
  const used = new Set(taken);
  return wanted.map((name) => {
    let free = name;
    for (let number = 2; used.has(free); number++) free = `${name} ${number}`;
    used.add(free);
    return free;
  });
}
