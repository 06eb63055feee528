// What the panel asks of a battle, besides one command of the rules.
import * as z from "zod";
import { standingOrderSchema } from "../../../rules/autopilot/orders.ts";
import { FIELD_KINDS } from "../../../rules/battlefields/random.ts";
import { ALLEGIANCES } from "../../../rules/campaign/sides.ts";
import { idField, whole, type Shape } from "../../../rules/core/fields.ts";
import { areaSchema, TERRAIN_LOOKS } from "../../../rules/ship/battlefield.ts";
import { commandSchema } from "../../../rules/ship/commands.ts";
import { altitudeField, placementSchema } from "../../../rules/ship/schema.ts";

export const PAGES = ["ship", "tools", "autopilot", "objectives", "battlefield"] as const;
/** How many of a ship's turns the autopilot is to play. */
export const HANDOVERS = ["none", "next", "all"] as const;

const picksSchema = z.object({
  page: z.enum(PAGES),
  /** Of the list of terrain. */
  listPage: z.int(),
  /** How the next drag is to end, or null for whatever is cheapest. */
  facing: placementSchema.shape.facing.nullable(),
  altitude: altitudeField.nullable(),
  calledShot: z.object({ target: idField, compartment: z.string() }).nullable(),
});

/** What the user at this computer has picked on a battle's pages. It is never saved. */
export const battlePicks: z.output<typeof picksSchema> = {
  page: "ship",
  listPage: 0,
  facing: null,
  altitude: null,
  calledShot: null,
};

export function forgetDragEnd(): void {
  battlePicks.facing = battlePicks.altitude = null;
}

const order = <const Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) =>
  z.object({ type: z.literal(type), ...fields });

const LONGEST_SIDE = 1000;
const { x, y, bottom, top } = areaSchema.shape;
const box = { x, y, width: whole(1, LONGEST_SIDE, 1), height: whole(1, LONGEST_SIDE, 1) };
/** The presentation judges these. */
const typed = z.union([z.string(), z.number()]);
const ships = z.array(idField);
/** The buttons of one group in the chat share this, and only one of them can be used. */
const once = z.string().optional();
/** A side by its key, or reinforcements by their place in the list. */
const part = z.union([z.string(), z.int().min(0)]);
const { kind, target, distance, pace } = standingOrderSchema.shape;

export const battleOrderSchema = z.discriminatedUnion("type", [
  order("pick", { picks: picksSchema.partial() }),
  order("give", { commands: z.array(commandSchema), once }),
  order("harm", { character: idField, wounds: z.int(), once }),
  order("enlist", { ships }),
  order("setSide", { ships, side: z.enum(ALLEGIANCES) }),

  order("setOrder", { ships, kind, target }),
  order("setPace", { ships, pace, distance }),
  order("handOver", { ships, turns: z.enum(HANDOVERS) }),
  order("suggest", { ships }),
  // The add-on sends this to itself. It names the turn, so that a late one plays no other.
  order("playOn", { ship: idField, round: z.int() }),

  order("setTerm", { part, field: z.string(), value: typed }),
  order("setZone", { part, zone: z.record(z.string(), z.number()) }),
  order("nameShip", { part, ship: idField, isNamed: z.boolean() }),
  order("addWave", {}),
  order("removeWave", { index: z.int() }),
  order("clearObjectives", {}),
  order("reopen", {}),

  order("setEdges", box),
  order("setGround", { ground: altitudeField.nullable() }),
  order("paint", { ...box, look: z.enum([...Object.values(TERRAIN_LOOKS).flat(), "erase"]), bottom, top }),
  order("removePatch", { key: z.string() }),
  order("randomField", { kind: z.enum(FIELD_KINDS), seed: z.int().min(0) }),
  order("clear", { what: z.enum(["terrain", "mines"]) }),
  order("addModifier", { modifier: z.record(z.string(), typed) }),
  order("removeModifier", { index: z.int() }),
]);

export type BattleOrder = Shape<typeof battleOrderSchema>;
export type OrderOf<Type extends BattleOrder["type"]> = Extract<BattleOrder, { type: Type }>;

export const ordering = (given: BattleOrder) => ({ do: "battle", order: given }) as const;
