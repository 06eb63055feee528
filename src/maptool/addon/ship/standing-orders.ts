import * as z from "zod";
import { DEFAULT_ORDER, standingOrderSchema } from "../../../rules/autopilot/orders.ts";
import { isSame } from "../../../rules/core/changes.ts";
import { PILOT_PROPERTY } from "../../exchange/properties.ts";
import { inertJson, parseRecord } from "../../exchange/stored-json.ts";
import { HANDOVERS } from "./orders.ts";
import { shipRefsOf, type ShipRef, type Ships } from "./ships.ts";

const pilotSchema = z.object({ order: standingOrderSchema, turns: z.enum(HANDOVERS) });
type Pilot = z.output<typeof pilotSchema>;

/** A ship's standing order, and which of its turns the GM has handed to the autopilot. */
export function pilotOf({ token }: ShipRef): Pilot {
  const json = parseRecord(token.host.getRawProperty(PILOT_PROPERTY));
  return pilotSchema.safeParse(json).data ?? { order: DEFAULT_ORDER, turns: "none" };
}

export function amendPilot(shipRef: ShipRef, change: Partial<Pilot>): void {
  const pilot = { ...pilotOf(shipRef), ...change };
  if (!isSame(pilot, pilotOf(shipRef))) shipRef.token.host.setProperty(PILOT_PROPERTY, inertJson(pilot));
}

export function stopAutopilot(ships: Ships): void {
  for (const shipRef of shipRefsOf(ships)) amendPilot(shipRef, { turns: "none" });
}
