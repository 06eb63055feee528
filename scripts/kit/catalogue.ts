import { scenarioSchema } from "../../src/rules/campaign/scenario.ts";
import { itemsIn } from "../packs/content.ts";
import { samplesIn } from "../samples.ts";
import type { Language } from "./sentences.ts";

const byName = (language: Language) => (one: { name: string }, other: { name: string }) =>
  one.name.localeCompare(other.name, language);

/** The ready ships and gear that the add-on's editor offers, as JSON. */
export function catalogueIn(language: Language): string {
  const ships = samplesIn("ships", language).map(({ actor }) => actor);
  const items = itemsIn("packs/gear", language).map((item) => ({ ...item, id: item._id, image: item.img }));
  const gear = scenarioSchema.shape.items.parse(items);
  return JSON.stringify({ ships: ships.sort(byName(language)), gear: gear.sort(byName(language)) });
}
