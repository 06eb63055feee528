// The public `ship` namespace. Each name here is a promise for good, so hosts in this repository import the files.
export { apply } from "./apply.ts";
export { createBattle, type Battle, type BattleDraft, type Ship, type ShipDraft } from "./battle.ts";
export type { Command } from "./commands.ts";
export { check, decide } from "./decide.ts";
export type { Event } from "./events.ts";
export { arcsOf } from "./geometry.ts";
export { hitChance } from "./gunnery.ts";
export { damageMarker, shieldMarker } from "./markers.ts";
