import * as z from "zod";
import { PROPERTY_TYPES } from "../exchange/properties.ts";
import { askAhead, call, callForJson, namesSchema, type Call } from "./host.ts";
import type { CurrentMap } from "./map.ts";

const campaignSchema = z.object({ "token types": namesSchema });

/**
 * Importing a map gives all its tokens the campaign's default property type, which hides our properties from their
 * sheets. A token of any other type keeps it, as someone chose it.
 */
export function restorePropertyTypes({ tokens }: CurrentMap): void {
  askAhead(tokens.map(({ id }): Call => ["getPropertyType", id]));
  const isReset = (id: string, ours: string) =>
    call("getPropertyType", id) !== ours && call("getPropertyType", id) === call("getDefaultPropertyType");
  const reset = tokens.filter(({ id, type }) => isReset(id, PROPERTY_TYPES[type]));
  const defined = reset.length > 0 ? callForJson(campaignSchema, "getInfo", "campaign")["token types"] : [];
  for (const { id, type } of reset) {
    if (defined.includes(PROPERTY_TYPES[type])) call("setPropertyType", PROPERTY_TYPES[type], id);
  }
}
