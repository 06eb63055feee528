import { squadActorSchema } from "./campaign/npc.ts";
import { crewSchema, threatSchema } from "./crew/schema.ts";
import { battleSchema, massSchema } from "./mass/schema.ts";
import { equipmentSchema, shipSchema, weaponSchema } from "./ship/schema.ts";

/** The shape of each kind of actor and item. Foundry's data models and `template.json` are made from these. */
export const STORED_TYPES = {
  Actor: { ship: shipSchema, crew: crewSchema, mass: massSchema, squad: squadActorSchema },
  Item: { weapon: weaponSchema, equipment: equipmentSchema, threat: threatSchema, battle: battleSchema },
} as const;

export const STORED_SCHEMAS = { ...STORED_TYPES.Actor, ...STORED_TYPES.Item };
type StoredType = keyof typeof STORED_SCHEMAS;

function isStoredType(type: unknown): type is StoredType {
  return typeof type === "string" && Object.hasOwn(STORED_SCHEMAS, type);
}

/** Undefined for a type that a module has added. */
export function storedKindOf(type: unknown): StoredType | undefined {
  return isStoredType(type) ? type : undefined;
}
