import { isShip } from "../../documents/ship/ship-refs.ts";
import { storedAt } from "../../documents/stored.ts";
import { text } from "../../documents/text.ts";
import { pieceFields } from "../../presentation/ship/fields.ts";
import { shipSchema } from "../../rules/ship/schema.ts";
import { TRAITS } from "../../rules/ship/vocabulary.ts";
import { systemFieldsOf } from "../forms/fields.ts";

/** It reads single values, so that a piece with an invalid one can still be shown and corrected. */
export function pieceView(item: Item.Implementation) {
  const stored = (path: string) => String(storedAt(item, `system.${path}`));
  const trait = TRAITS.find((each) => each === stored("trait")) ?? "none";
  const figures = item.type === "weapon" ? { trait } : { bonus: { figure: stored("bonus.figure") } };
  const ship = isShip(item.actor) ? shipSchema.safeParse(storedAt(item.actor, "system")).data : undefined;
  return {
    fields: pieceFields({ ...figures, compartment: stored("compartment") }, ship).map(systemFieldsOf(item)),
    traitHint: trait !== "none" && text(`traitHint.${trait}`),
  };
}
