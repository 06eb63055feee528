import * as z from "zod";
import { idField, type Shape } from "../core/fields.ts";
import { command as anyCommand } from "../core/rule-set.ts";
import { manoeuvreSchema } from "./manoeuvre-table.ts";
import { altitudeField, gmModifierSchema } from "./schema.ts";
import {
  CONDITIONS,
  EFFECTS,
  FAULT_RESULTS,
  HIGHEST_MARKER,
  MARKERS,
  POOLS,
  POWER_USES,
  SPEEDS,
  USUAL_STATIONS,
  type Station,
} from "./vocabulary.ts";

const direction = z.int().min(0).max(7);

/** Whatever is left out stays as it is, except that a flight may end on any facing. */
const destinationSchema = z.object({ x: z.int(), y: z.int(), altitude: z.int(), facing: direction }).partial();

const jobSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("piece"), piece: idField }),
  z.object({ kind: z.literal("effect"), effect: z.int() }),
  z.object({ kind: z.literal("armour") }),
]);

const condition = z.enum(CONDITIONS);

/** What a fault's d12 result did, so that the GM can swap it for another (S27). */
const aftermathSchema = z.object({
  compartment: idField,
  piece: idField.nullable(),
  pieces: z.array(z.object({ id: idField, from: condition, to: condition })),
  effects: z.array(z.object({ id: z.int(), kind: z.enum(EFFECTS) })),
  armour: z.int().min(0),
  hull: z.int().min(0),
});

function command<Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) {
  return anyCommand(type, { ship: idField, ...fields });
}

const manned = {
  /** The officer who acts. */
  by: idField.optional(),
  /** Spends one of that officer's resources on the roll. */
  boost: z.boolean().optional(),
  /** Marks the GM's order to a group, whose ships act whoever's turn it is. */
  together: z.boolean().optional(),
};
const result = z.enum(FAULT_RESULTS);

export const commandSchema = z.discriminatedUnion("type", [
  // `fight` tells a host which tracker to write in, when several list the ship.
  command("rollInitiative", { fight: idField.optional() }),
  // `ground` is that of the ship's own map, in a fight that spans several.
  command("joinFight", { ground: altitudeField.nullable().optional() }),
  command("startTurn", {}),
  command("endTurn", {}),
  // `round` is the one that the giver was looking at, so that a late press cannot end another turn.
  command("passTurn", { round: z.int().optional() }),
  command("setSpeed", { ...manned, speed: z.enum(SPEEDS) }),
  command("manoeuvre", { ...manned, manoeuvre: manoeuvreSchema }),
  command("fly", { ...manned, to: destinationSchema }),
  command("lineUp", { ...manned, target: idField }),
  command("reaim", { ...manned, weapon: idField, bearing: direction }),
  // Naming a compartment calls the shot on it (T13).
  command("fire", { ...manned, weapon: idField, target: idField, compartment: idField.optional() }),
  command("layMine", { ...manned, weapon: idField }),
  command("seal", { ...manned, compartment: idField, sealed: z.boolean() }),
  command("repair", { ...manned, job: jobSchema }),
  command("divert", { ...manned, use: z.enum(POWER_USES), weapon: idField.optional() }),
  command("scan", { ...manned, target: idField }),
  command("jam", { ...manned, target: idField }),
  command("encourage", { ...manned, station: z.enum(USUAL_STATIONS) }),
  command("setStanding", { by: manned.by, standing: z.enum(["fighting", "withdrawing", "surrendered"]) }),
  command("place", { by: manned.by, to: destinationSchema }),
  command("dock", {}),
  command("setMarker", { marker: z.enum(MARKERS), value: z.int().min(0).max(HIGHEST_MARKER) }),
  command("setPool", { pool: z.enum(POOLS), value: z.int().min(0) }),
  command("addFault", { compartment: idField.optional(), result: result.optional(), wear: z.boolean().optional() }),
  command("swapFault", { aftermath: aftermathSchema, result }),
  command("clearFault", { fault: jobSchema }),
  command("addModifier", { modifier: gmModifierSchema }),
  command("removeModifier", { modifier: gmModifierSchema }),
]);

export type Command = Shape<typeof commandSchema>;
export type CommandOf<Type extends Command["type"]> = Extract<Command, { type: Type }>;
export type { Manoeuvre } from "./manoeuvre-table.ts";
export type Destination = Shape<typeof destinationSchema>;
export type Job = Shape<typeof jobSchema>;
export type Aftermath = Shape<typeof aftermathSchema>;

const STATION_OF: Partial<Record<Command["type"], Station>> = {
  setSpeed: "helm",
  manoeuvre: "helm",
  fly: "helm",
  lineUp: "helm",
  reaim: "gun",
  fire: "gun",
  seal: "engineering",
  repair: "engineering",
  layMine: "gun",
  divert: "engineering",
  scan: "command",
  jam: "command",
  encourage: "command",
};

/** The station that carries a command out, if one does. */
export function stationOf({ type }: Pick<Command, "type">): Station | undefined {
  return STATION_OF[type];
}
