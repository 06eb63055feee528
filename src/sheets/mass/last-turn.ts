import { text } from "../../documents/text.ts";
import { SIDES } from "../../rules/mass/vocabulary.ts";
import { fieldsOf, optionsOf, type Field } from "../forms/fields.ts";

/** The GM's fields for a battle's last turn (M21), on its sheet and on the board. */
export function lastTurnFields(battle: Item.Implementation): Field[] {
  const field = fieldsOf(battle);
  const sides = [{ value: "none", label: "—" }, ...optionsOf(SIDES, "mass.side")];
  return [
    field("system.lastTurn", text("mass.board.lastTurn")),
    field("system.lastingSide", text("mass.board.lastingSide"), sides),
  ];
}
