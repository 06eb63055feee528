import type { Roll } from "../core/dice.ts";
import type { Score } from "../core/modifiers.ts";
import type { EventsFrom, Refusal } from "../core/protocol.ts";
import type { Mine, Result, TerrainLook } from "./battlefield.ts";
import type { Aftermath, Job } from "./commands.ts";
import type { Placement } from "./geometry.ts";
import type { LastingKind, Manoeuvre } from "./manoeuvre-table.ts";
import type { Effect, GmModifier, Scan, ShipData } from "./schema.ts";
import type { Condition, Cost, FaultResult, Hindrance, ModifiedRoll, PoolName, PowerUse } from "./vocabulary.ts";
import type { Speed, Standing, Station, Trait } from "./vocabulary.ts";

type CrewSource = keyof ShipData["skills"] | "officer" | "resource" | "crewLost" | "thinAir";
type ShipSource = "speed" | "targetSpeed" | "defence" | "longRange" | "lineUp" | "piece" | "heavyHit";
/** For `gm`, the modifier's `of` is the name that the GM gave it. */
type TacticsSource = "cloud" | "debris" | "scan" | "jammed" | "calledShot" | "bonus" | "gm";
/** A manoeuvre with a lasting effect is a source too, under its kind. */
export type ModifierSource = CrewSource | ShipSource | TacticsSource | LastingKind;

export type ShipScore = Score<ModifierSource>;

/** A d100 against a difficulty. */
export interface Test extends ShipScore {
  readonly difficulty: number;
  readonly success: boolean;
}

export type DamageCause = "shot" | "debris" | "fire" | "explosion" | "implosion";
export type CrewHazard = "fire" | "breach" | "air" | "battle" | "radiation";

/** A card outlives its scene, so it keeps what the sides were called. */
type SideNames = readonly { readonly side: string; readonly name: string }[];

/** What each kind of event carries. */
interface Details {
  overridden: { refusal: Refusal };
  initiativeRolled: { score: ShipScore };
  /** `formerFights` is missing from the events of format 1. */
  fightJoined: { fight: string; altitude: number; formerFights?: readonly string[] };
  /** `early` when the GM has the ship act before the turn order comes to it. */
  turnStarted: { round: number; early?: true };
  pieceTried: { piece: string; roll: Roll; works: boolean };
  recharged: { energy: number; shield: number };
  turnEnded: { round: number };
  /** It changes the fight, and no ship. */
  turnPassed: { fight: string; round: number; acting: string | null };
  autopiloted: object;
  speedSet: { speed: Speed; coasting: boolean };
  acted: { station: Station; gunner: number };
  resourceSpent: { officer: string };
  manoeuvred: {
    manoeuvre: Manoeuvre;
    /** Null when routine manoeuvres are not rolled. */
    test: Test | null;
    /** What was really flown; null when the ship stayed as it was. */
    flown: Manoeuvre | null;
    to: Placement;
    paid: Cost;
    ordered: number;
  };
  /** `ahead` when the distance counts for the ship's next turn. */
  placed: { to: Placement; ordered: number; ahead?: true };
  linedUp: { target: string; test: Test; bonus: number };
  reaimed: { weapon: string; traverse: number; bearing: number };
  fired: {
    weapon: string;
    target: string;
    energy: number;
    attack: ShipScore;
    defence: ShipScore;
    chance: number;
    /** False for a missile that was on target and was `stopped`. */
    hit: boolean;
    stopped?: true;
    trait?: Exclude<Trait, "none">;
    /** The compartment of a called shot. */
    compartment?: string;
    overcharged?: true;
  };
  /** A point defence weapon's try against the missile that `from` has just fired. */
  interceptionTried: { weapon: string; from: string; roll: Roll; stopped: boolean };
  /** `points` is the damage, where that is not the sum of the roll. `trait` is that of the weapon. */
  damaged: {
    cause: DamageCause;
    compartment: string | null;
    roll: Roll;
    shield: number;
    armour: number;
    hull: number;
    points?: number;
    trait?: Exclude<Trait, "none">;
  };
  craftLost: { roll: Roll; lost: number; carried: number; points?: number };
  /** An ion hit's roll for a short circuit. */
  shortTested: { roll: Roll; shorts: boolean };
  hindered: { hindrance: Hindrance };
  mineLaid: { weapon: string; energy: number; mine: Mine };
  /** A success halves the damage that follows. The `mine`, if it was one, is gone. */
  debrisMet: { look: TerrainLook; test: Test; mine?: Mine };
  reloaded: { weapon: string };
  powerDiverted: { use: PowerUse; energy: number; shield: number; weapon?: string | undefined };
  /** On a success, the next event gives the effect. */
  commandTried: { action: "scan" | "jam" | "encourage"; test: Test; target?: string; station?: Station };
  scanned: { scan: Scan };
  encouraged: { station: Station };
  /** `dropped` is the worse die. The better one is in the event that follows. */
  rolledTwice: { station: Station; dropped: Roll };
  modifierAdded: { modifier: GmModifier };
  modifierRemoved: { modifier: GmModifier };
  /** The modifiers that were for one such roll only. */
  modifiersSpent: { on: ModifiedRoll };
  standingChanged: { standing: Standing; recalled?: true };
  arrived: { to: Placement };
  // These three concern the whole fight. Their ship is only the one whose command they follow.
  scoreOpened: { fight: string; round: number };
  roundScored: { round: number; holders: readonly string[]; sides: SideNames };
  fightDecided: { result: Result; sides: SideNames };
  wrecked: { hulk: boolean };
  faultTested: { roll: Roll; fault: boolean };
  faultProposed: { compartment: string; score: ShipScore | null; result: FaultResult };
  faulted: { score: ShipScore | null; result: FaultResult; aftermath: Aftermath };
  faultWithdrawn: { aftermath: Aftermath };
  pieceChanged: { piece: string; condition: Condition; wear: Condition };
  effectAdded: { effect: Effect };
  effectRemoved: { effect: Effect };
  spreadTested: { effect: Effect; roll: Roll; spreads: boolean };
  /** `roll` is the d20 for a fraction of a person; null when the share is whole. */
  crewHurt: { hazard: CrewHazard; compartment: string; roll: Roll | null; lost: number };
  officerExposed: { officer: string; compartment: string; wounds: number };
  sealed: { compartment: string; sealed: boolean };
  /** `effect` is the one that the job names. It is missing from the events of format 1. */
  repairTried: { job: Job; test: Test; effect?: Effect };
  armourRestored: { roll: Roll; armour: number };
  poolsSet: { shield: number; armour: number; hull: number; craft: number };
  poolSet: { pool: PoolName; from: number; value: number };
  docked: { crew: number; supplies?: { paid: number; left: number } };
}

/** Something that happened, before it is tied to a ship. */
export type Happening = EventsFrom<Details>;

/** Every event changes at most one ship: the one that it names. */
export type Event = Happening & { readonly ship: string };
export type EventOf<Type extends keyof Details> = Extract<Event, { type: Type }>;
