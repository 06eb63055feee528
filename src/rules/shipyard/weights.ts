/** What each thing counts for in a rating (T18). `bench/shipyard/fit.ts` fits them to the autopilot's duels. */
export const WEIGHTS = {
  // A weapon's worth is its mean damage, times these.
  /** The power of its range, as a share of the usual one. */
  range: 0.5,
  turret: 0.95,
  /** When its best battery fires to one side, or astern. */
  broadside: 1,
  astern: 0.9,
  /** When it points away from that battery. */
  otherArc: 0.78,
  ion: 0.4,
  piercing: 1,
  incendiary: 0.9,
  radiation: 0.38,
  missile: 0.72,
  pointDefence: 1.1,
  mine: 0.06,
  /** How many shots a fight asks of a weapon with ammunition. */
  shots: 4.7,

  // In points of damage a round.
  tractor: 2,
  divertedEnergy: 13,

  /** How often the shield's recharge takes a point of energy. */
  recharging: 1,
  /** The share of Piloting that lining up adds to aim. */
  lineUp: 0.5,
  /** What the gunners add to their skill, against a Defence of 100. */
  aim: 89,
  /** The enemy's attack. */
  attack: 132,
  /** The time spent at slow and at fast speed, against that at medium. */
  slow: 0.75,
  fast: 0.63,

  // In points of hull.
  armour: 0.87,
  shield: 1.7,
  recharge: 5,
  craft: 14.4,
  /** Each weapon, since a ship that loses its last is beaten. */
  spareWeapon: 2.3,

  // On the whole.
  /** The power of propulsion and retro, as a share of the usual ones. */
  agility: 0.07,
  /** What a Command station that never fails would add. */
  command: 0.12,
  /** What repairs that never fail would add. */
  repairs: 0.06,
};

export type Weights = Readonly<typeof WEIGHTS>;
