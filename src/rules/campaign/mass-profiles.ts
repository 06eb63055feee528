import type { Character } from "../crew/story.ts";
import { APPROACHES, type Approach } from "../crew/vocabulary.ts";
import { createUnit, type Unit } from "../mass/battle.ts";
import type { Ship } from "../ship/battle.ts";
import { isWreck } from "../ship/performance.ts";

// Ship → Mass and Crew → Mass: what ships and characters are worth in a mass battle.

export const SHIP_DAMAGE_PER_POINT = 5;
const SHIP_ARMOUR = 6;
/** A crew that is charged fights as militia does. */
const CREW_SKILL = 6;

export function profileOf(ship: Ship): Unit {
  const dice = Math.max(
    0,
    ...ship.weapons.map(({ condition, damage }) => (condition === "destroyed" ? 0 : damage.dice)),
  );
  const firepower = { attack: 3 + Math.floor(ship.skills.gunnery / 10), damage: Math.min(6 + dice, 100) };
  return createUnit({
    id: ship.id,
    vessel: { grounded: ship.grounded },
    speed: Math.max(ship.propulsion.medium, 1),
    maneuverability: 3 + ship.retro.medium,
    firepower: dice > 0 ? firepower : { attack: 0, damage: 0 },
    skill: CREW_SKILL,
    armour: SHIP_ARMOUR,
    destroyed: 1,
    damage: Number(isWreck(ship)),
  });
}

/** Troops whose ship is gone or wrecked are on foot. */
export function aboard(unit: Unit, ship: Ship | undefined): Unit {
  if (!ship || isWreck(ship)) return unit;
  return { ...unit, carrier: { id: ship.id, speed: profileOf(ship).speed, grounded: ship.grounded } };
}

function bestApproachOf({ approaches }: Character): Approach {
  return APPROACHES.reduce((best, approach) => (approaches[approach] > approaches[best] ? approach : best));
}

/** M14. A character who is gone, dying or dead leaves the unit without a commander. */
export function ledBy(unit: Unit, character: Character | undefined): Unit {
  const { commander } = unit;
  if (!commander.character) return unit;
  if (character?.fate !== "alive") return { ...unit, commander: { ...commander, present: false } };
  const approach = APPROACHES.find((known) => known === commander.approach) ?? bestApproachOf(character);
  return { ...unit, commander: { ...commander, present: true, command: 6 + 2 * character.approaches[approach] } };
}
