// The public `ship` namespace. Each name here is a promise for good, so hosts in this repository import the files.
import { shipRules } from "./rules.ts";

export const { apply, check, decide } = shipRules;
export { createBattle, type Battle, type BattleDraft, type Ship, type ShipDraft } from "./battle.ts";
export type { Command } from "./commands.ts";
export type { Event } from "./events.ts";
export { arcsOf } from "./geometry.ts";
export { hitChance } from "./shots.ts";
export { damageMarker, shieldMarker } from "./markers.ts";
export { nextTurn } from "./turn.ts";
