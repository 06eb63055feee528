import { defineRules, record } from "../core/rule-set.ts";
import { applyOne } from "./apply.ts";
import { checkShip, checkTyped, itsPeople } from "./checks.ts";
import { addGoods, addSupplies, discardGear, handGear, handGoods, stow, useGoods, useSupplies } from "./hold.ts";
import { jump } from "./jump.ts";
import { LONGEST_NOTE } from "./logbook.ts";
import { commandSchema, type Command, type Event, type Given, type Voyage } from "./state.ts";

/** What the crew does between adventures. */
export const voyageRules = defineRules<Voyage, Command, Event, Given>({
  schema: commandSchema,
  rules: {
    addGoods,
    useGoods,
    handGoods,
    addSupplies,
    useSupplies,
    handGear,
    discardGear,
    stow,
    jump,
    note: {
      givenBy: itsPeople,
      check: (voyage, { holder, text }) => checkShip(voyage, holder, () => checkTyped(text, LONGEST_NOTE)),
      resolve: (log, { holder, text }) => record(log, { type: "noted", holder, text: text.trim() }),
    },
  },
  applyOne,
  overridden: (refusal) => ({ type: "overridden", refusal }),
});
