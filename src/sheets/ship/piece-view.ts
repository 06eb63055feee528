import { isShip } from "../../documents/ship/ship-refs.ts";
import { storedAt } from "../../documents/stored.ts";
import { text, written } from "../../documents/text.ts";
import type { KeyUnder } from "../../presentation/core/text.ts";
import { bonusFigureText } from "../../presentation/ship/words.ts";
import { compartmentAt } from "../../rules/ship/compartments.ts";
import { usesAmmunition } from "../../rules/ship/performance.ts";
import { shipSchema } from "../../rules/ship/schema.ts";
import { ARCS, BONUSES, CONDITIONS, GRADES, LOOKS, SERVICES, TRAITS, type Trait } from "../../rules/ship/vocabulary.ts";
import { fieldsOf, optionsOf, type Field, type Option } from "../forms/fields.ts";
import { compartmentOptions } from "./sheet-view.ts";

type PieceField = Exclude<KeyUnder<"piece">, "turretAt" | "fixedAt">;

function traitOf(item: Item.Implementation): Trait {
  return TRAITS.find((trait) => trait === storedAt(item, "system.trait")) ?? "none";
}

function pieceFields(item: Item.Implementation): Field[] {
  const field = (key: PieceField, options?: readonly Option[], value?: string) =>
    fieldsOf(item)(`system.${key}`, text(`piece.${key}`), options, value);
  const ship = isShip(item.actor) ? shipSchema.safeParse(storedAt(item.actor, "system")).data : undefined;
  const place = ship && compartmentAt(ship, String(storedAt(item, "system.compartment")));
  const figures =
    item.type === "weapon"
      ? [
          field("mount", optionsOf(ARCS, "arcName")),
          ...(["turret", "damage.dice", "damage.sides", "range", "energy"] as const).map((key) => field(key)),
          field("look", optionsOf(LOOKS, "look")),
          field("trait", optionsOf(TRAITS, "trait")),
          ...(usesAmmunition({ trait: traitOf(item) }) ? [field("ammunition.value"), field("ammunition.max")] : []),
        ]
      : [
          field("grade", optionsOf(GRADES, "grade")),
          field("serves", optionsOf(SERVICES, "serves")),
          field(
            "bonus.figure",
            BONUSES.map((value) => ({ value, label: written(bonusFigureText(value)) })),
          ),
          ...(storedAt(item, "system.bonus.figure") === "none" ? [] : [field("bonus.amount")]),
        ];
  return [
    ...figures,
    field("condition", optionsOf(CONDITIONS, "condition")),
    field("wear", optionsOf(CONDITIONS, "condition")),
    ...(ship ? [field("compartment", compartmentOptions(ship), place)] : []),
  ];
}

export function pieceView(item: Item.Implementation) {
  const trait = traitOf(item);
  return { fields: pieceFields(item), traitHint: trait !== "none" && text(`traitHint.${trait}`) };
}
