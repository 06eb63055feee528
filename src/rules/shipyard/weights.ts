/** What each thing counts for in a rating (T18). `bench/shipyard/fit.ts` fits them to the autopilot's duels. */
export const WEIGHTS = {
  // A weapon's worth is its mean damage, times these.
  /** The power of its range, as a share of the usual one. */
  range: 0.4,
  turret: 1,
  /** When its best battery fires to one side, or astern. */
  broadside: 0.9,
  astern: 0.7,
  /** When it points away from that battery. */
  otherArc: 0.3,
  ion: 0.5,
  piercing: 1.1,
  incendiary: 1,
  radiation: 0.4,
  missile: 1.1,
  pointDefence: 1,
  mine: 0.1,
  /** How many shots a fight asks of a weapon with ammunition. */
  shots: 6,

  // In points of damage a round.
  tractor: 2,
  divertedEnergy: 4,

  /** How often the shield's recharge takes a point of energy. */
  recharging: 0.6,
  /** The share of Piloting that lining up adds to aim. */
  lineUp: 0.3,
  /** What the gunners add to their skill, against a Defence of 100. */
  aim: 50,
  /** The enemy's attack. */
  attack: 70,
  /** The time spent at slow and at fast speed, against that at medium. */
  slow: 0.5,
  fast: 0.5,

  // In points of hull.
  armour: 1,
  shield: 1,
  recharge: 4,
  craft: 15,
  /** Each weapon, since a ship that loses its last is beaten. */
  spareWeapon: 3,

  // On the whole.
  /** The power of propulsion and retro, as a share of the usual ones. */
  agility: 0.1,
  /** What a Command station that never fails would add. */
  command: 0.15,
  /** What repairs that never fail would add. */
  repairs: 0.05,
};

export type Weights = Readonly<typeof WEIGHTS>;
