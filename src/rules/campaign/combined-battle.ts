import type { Roll } from "../core/dice.ts";
import type * as crew from "../crew/index.ts";
import { entryOf, type Character } from "../crew/story.ts";
import { APPROACHES, type Approach } from "../crew/vocabulary.ts";
import { createUnit, type Unit } from "../mass/battle.ts";
import type * as mass from "../mass/index.ts";
import { shipIn, type Ship } from "../ship/battle.ts";
import type { EventOf } from "../ship/events.ts";
import type * as ship from "../ship/index.ts";
import { isWreck } from "../ship/performance.ts";

/** A mass battle, with the ships and the characters that take part in it. */
export interface CombinedBattle {
  /** Its units are the troops as they are stored: see `fieldOf`. */
  readonly battle: mass.Battle;
  readonly fleet: ship.Battle;
  readonly story: crew.Story;
}

/** A ship's loss to a known amount. It carries no roll, so that no host shows dice that were never thrown. */
export type Loss = (Omit<EventOf<"damaged">, "roll"> | Omit<EventOf<"craftLost">, "roll">) & {
  readonly amount: number;
};
export type Event = mass.Event | ship.Event | crew.Event | Loss;

/** The ship's rules take damage as a roll. */
export function rollOfAmount(amount: number): Roll {
  return { sides: amount, faces: [amount] };
}

/** A board checks hundreds of commands against one state. */
let latest: { readonly combined: CombinedBattle; readonly field: mass.Battle } | undefined;

function withAllies({ battle, fleet, story }: CombinedBattle): mass.Battle {
  const [troops, ships] = [Object.values(battle.units), Object.values(fleet.ships)];
  if (ships.length === 0 && troops.every(({ commander }) => !commander.character)) return battle;
  const led = troops.map((unit) =>
    ledBy(aboard(unit, shipIn(fleet, unit.ship)), entryOf(story.characters, unit.commander.character)),
  );
  return { ...battle, units: Object.fromEntries([...led, ...ships.map(profileOf)].map((unit) => [unit.id, unit])) };
}

/** The battle as the mass rules see it, with ships' profiles, carriers and characters' Command. */
export function fieldOf(combined: CombinedBattle): mass.Battle {
  if (latest?.combined !== combined) latest = { combined, field: withAllies(combined) };
  return latest.field;
}

export function isLoss(event: object): event is Loss {
  return "amount" in event;
}

export function asRolled({ amount, ...loss }: Loss): ship.Event {
  return { ...loss, roll: rollOfAmount(amount) };
}

// Ship → Mass and Crew → Mass: what ships and characters are worth in a mass battle.

export const SHIP_DAMAGE_PER_POINT = 5;
const SHIP_ARMOUR = 6;
/** A crew that is charged fights as militia does. */
const CREW_SKILL = 6;

function profileOf(ship: Ship): Unit {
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
function aboard(unit: Unit, ship: Ship | undefined): Unit {
  if (!ship || isWreck(ship)) return unit;
  return { ...unit, carrier: { id: ship.id, speed: profileOf(ship).speed, grounded: ship.grounded } };
}

function bestApproachOf({ approaches }: Character): Approach {
  return APPROACHES.reduce((best, approach) => (approaches[approach] > approaches[best] ? approach : best));
}

/** M14. A character who is gone, dying or dead leaves the unit without a commander. */
function ledBy(unit: Unit, character: Character | undefined): Unit {
  const { commander } = unit;
  if (!commander.character) return unit;
  if (character?.fate !== "alive") return { ...unit, commander: { ...commander, present: false } };
  const approach = APPROACHES.find((known) => known === commander.approach) ?? bestApproachOf(character);
  return { ...unit, commander: { ...commander, present: true, command: 6 + 2 * character.approaches[approach] } };
}
