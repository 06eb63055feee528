import type { Roll } from "../core/dice.ts";
import type { Modifier } from "../core/modifiers.ts";
import type { Refusal } from "../core/protocol.ts";
import type { Deck, Wall } from "./deck.ts";
import type { Point } from "./geometry.ts";
import type { Mission } from "./mission.ts";
import type { Status } from "./schema.ts";
import type { Side } from "./vocabulary.ts";

export const REPORTS = [
  ...["moved", "halted", "placed", "patrolled", "slowed", "ran", "hazard", "doorOpened", "doorShut"],
  ...["volley", "overwatch", "shots", "flame", "blastHit", "blastScattered", "blastLost", "conduit", "gasMain"],
  ...["overheated", "hits", "casualties", "slain", "damaged", "destroyed", "generatorWrecked"],
  ...["charged", "chargeFailed", "ambushed", "melee", "blows", "meleeTied", "meleeLost", "stoodFast"],
  ...["swept", "escaped", "consolidates", "held", "broke", "pinned", "fellBack", "fled", "regrouped"],
  ...["cut", "cutFailed", "smashed", "smashFailed", "openingFound", "watching", "ambushing", "grounded"],
  ...["searched", "detected", "sensed", "signal", "witness", "silentKill", "alarm", "firstBlood", "clock"],
  ...["arrived", "delayed", "entryBlocked", "noEntry", "returning", "pickedUp", "dropped", "scored"],
  ...["deployed", "phase", "extraTime", "noExtraTime", "verdict", "marked", "unmarked", "reset"],
] as const;

export const STEPS = [
  ...["hit", "wound", "save", "painless", "pierce", "damage", "scatter", "distance", "conduit", "terrain"],
  ...["morale", "pursuit", "wall", "detection", "reserve", "entry", "time"],
] as const;

export interface Throw {
  readonly step: (typeof STEPS)[number];
  readonly roll: Roll;
}

/** What a blast or a flame covered, for a host to draw. A flame starts at `from`; a blast was aimed there. */
export interface Area {
  readonly shape: "blast" | "flame";
  readonly from: Point;
  readonly at: Point;
  readonly radius: number;
}

/** Something to tell. It changes nothing by itself. */
export interface Report {
  readonly type: (typeof REPORTS)[number];
  readonly squad?: string;
  readonly other?: string;
  /** One of the squad's guns or profiles. */
  readonly part?: string;
  readonly count?: number;
  readonly need?: number;
  readonly side?: Side;
  /** A word of the vocabulary: a phase, a verdict, a kind of damage or of mark. */
  readonly word?: string;
  readonly throws?: readonly Throw[];
  readonly modifiers?: readonly Modifier[];
  readonly area?: Area;
  /** The only side that may be told, or the GM alone. */
  readonly secret?: Side | "gm";
}

export type StatusChange = Partial<Omit<Status, "turn">> & { readonly turn?: Partial<Status["turn"]> };

/** How the battle changes. */
export type Effect =
  | { readonly type: "squadChanged"; readonly squad: string; readonly status: StatusChange }
  | { readonly type: "squadMoved"; readonly squad: string; readonly to: Point }
  | {
      readonly type: "rosterChanged";
      readonly squad: string;
      readonly models: readonly { readonly lost: number; readonly hurt: number }[];
    }
  | { readonly type: "missionChanged"; readonly mission: Partial<Mission> }
  | { readonly type: "deckChanged"; readonly deck: Partial<Omit<Deck, "walls">> }
  | { readonly type: "wallReplaced"; readonly wall: string; readonly pieces: readonly Wall[] };

export type Event = Effect | Report | { readonly type: "overridden"; readonly refusal: Refusal };

const REPORT_TYPES = new Set<string>(REPORTS);

export function isReport(event: { readonly type?: unknown }): event is Report {
  return REPORT_TYPES.has(String(event.type));
}
