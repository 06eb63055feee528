import * as z from "zod";
import { actorSchema, scenarioSchema } from "../../../rules/campaign/scenario.ts";
import { languageCode } from "../text.ts";

/** The ready ships and gear of `packs`, as JSON by language, so that they are read only when asked for. */
declare const CATALOGUE: Readonly<Record<"en" | "fr", string>>;

const catalogueSchema = z.object({ ships: z.array(actorSchema), gear: scenarioSchema.shape.items });
const catalogues = new Map<string, z.output<typeof catalogueSchema>>();

/** In the user's language. */
export function catalogue() {
  const code = languageCode();
  const known = catalogues.get(code) ?? catalogueSchema.parse(JSON.parse(CATALOGUE[code]));
  catalogues.set(code, known);
  return known;
}
