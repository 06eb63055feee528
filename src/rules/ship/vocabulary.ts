export const KINDS = ["spaceship", "vehicle", "megabot", "structure"] as const;

export const STAGES = ["slow", "medium", "fast"] as const;
export type Stage = (typeof STAGES)[number];
export const SPEEDS = ["stopped", ...STAGES] as const;
export type Speed = (typeof SPEEDS)[number];

/** Clockwise from the nose, a quarter turn apart. */
export const ARCS = ["fore", "starboard", "aft", "port"] as const;
export type Arc = (typeof ARCS)[number];

/** Those that every ship has. */
export const USUAL_STATIONS = ["helm", "gun", "engineering"] as const;
export const STATIONS = [...USUAL_STATIONS, "command"] as const;
export type Station = (typeof STATIONS)[number];

/** From best to worst. */
export const CONDITIONS = ["working", "weakened", "malfunctioning", "destroyed"] as const;
export type Condition = (typeof CONDITIONS)[number];

/** How a weapon's shots are drawn. It changes no rule. */
export const LOOKS = ["auto", "beam", "shell", "missile"] as const;

/** T14. */
export const TRAITS = [
  "none",
  "ion",
  "piercing",
  "incendiary",
  "radiation",
  "missile",
  "pointDefence",
  "mine",
  "tractor",
] as const;
export type Trait = (typeof TRAITS)[number];

/** The figures to which equipment may add (T16). */
export const BONUSES = [
  "none",
  "propulsion",
  "retro",
  "defence",
  "recharge",
  "piloting",
  "gunnery",
  "engineering",
  "command",
] as const;
export type Bonus = (typeof BONUSES)[number];

/** T12. */
export const POWER_USES = ["propulsion", "retro", "shield", "weapon"] as const;
export type PowerUse = (typeof POWER_USES)[number];

/** What an enemy can do to a ship's next turn: jam its aim (T11), or hold it in a tractor beam (T14). */
export const HINDRANCES = ["jammed", "held"] as const;
export type Hindrance = (typeof HINDRANCES)[number];

/** A ship's part in its fight (T7–T9). It has `escaped` by the zone that it had to reach. */
export const STANDINGS = ["fighting", "waiting", "withdrawing", "withdrawn", "surrendered", "escaped"] as const;
export type Standing = (typeof STANDINGS)[number];

/** The rolls that a GM's modifier may change. `all` is those of every station, and not Defence (T6). */
export const MODIFIED_ROLLS = ["all", ...STATIONS, "defence"] as const;
export type ModifiedRoll = Exclude<(typeof MODIFIED_ROLLS)[number], "all">;

export const GRADES = ["minor", "major", "vital"] as const;

export const SERVICES = ["nothing", "aim", "piloting", "recharge", "energy", "air", "repairs", "jump"] as const;
export type Service = (typeof SERVICES)[number];

const FAULT_EFFECTS = ["propulsion", "retro", "generator", "fire", "short", "breach"] as const;

/** Lasting effects of faults. A patch is a mended breach: it holds the air, but the armour is still gone. */
export const EFFECTS = [...FAULT_EFFECTS, "patch"] as const;
export type EffectKind = (typeof EFFECTS)[number];

/** What the d12 can add to a fault. */
export const FAULT_RESULTS = ["nothing", "wrecked", ...FAULT_EFFECTS, "slot", "vital"] as const;
export type FaultResult = (typeof FAULT_RESULTS)[number];

export const POOLS = ["hull", "shield", "armour", "energy", "crew", "craft"] as const;
export type PoolName = (typeof POOLS)[number];

export const MARKERS = ["damage", "shield", "faults"] as const;

/** Points of each pool. */
export interface Cost {
  readonly propulsion: number;
  readonly retro: number;
}

export const ACTIONS_PER_TURN = 3;
export const COMMAND_ACTIONS = 2;
export const HIGHEST_ALTITUDE = 5;
export const LOWEST_ALTITUDE = -5;
export const HIGHEST_MARKER = 5;
