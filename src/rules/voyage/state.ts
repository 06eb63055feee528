import * as z from "zod";
import type { Roll } from "../core/dice.ts";
import { idField, type Shape } from "../core/fields.ts";
import type { Good } from "../core/goods.ts";
import type { EventsFrom } from "../core/protocol.ts";
import { command } from "../core/rule-set.ts";
import { bonusFields } from "../crew/commands.ts";
import type { Event as CrewEvent } from "../crew/events.ts";
import type { Story } from "../crew/story.ts";
import { APPROACHES, type Outcome } from "../crew/vocabulary.ts";
import type { Piece } from "../ship/schema.ts";
import type { Trouble } from "./troubles.ts";

/** What a holder has for being a ship. */
export interface Vessel {
  readonly supplies: number;
  /** The characters aboard. */
  readonly crew: readonly string[];
  readonly isFighting: boolean;
  readonly isWreck: boolean;
}

/** A ship or a character, with what they have. A piece's id is unique among all holders. */
export interface Holder {
  readonly id: string;
  readonly goods: readonly Good[];
  readonly gear: readonly Piece[];
  readonly ship?: Vessel;
}

/** The whole state between adventures. */
export interface Voyage {
  readonly holders: Readonly<Record<string, Holder>>;
  readonly story: Story;
}

const [holder, to, gear] = [idField, idField, idField];
// What people type is judged by the rules, which can say what is wrong with it.
const [typed, count] = [z.string().max(100_000).default(""), z.int().default(1)];

export const commandSchema = z.discriminatedUnion("type", [
  command("addGoods", { holder, name: typed, count }),
  command("useGoods", { holder, name: typed, count }),
  command("handGoods", { holder, to, name: typed, count }),
  command("addSupplies", { holder, count }),
  command("useSupplies", { holder, count }),
  command("handGear", { holder, to, gear }),
  command("discardGear", { holder, gear }),
  command("stow", { holder, gear, stowed: z.boolean() }),
  command("note", { holder, text: typed }),
  command("jump", { ship: idField, character: idField, approach: z.enum(APPROACHES), ...bonusFields }),
]);
export type Command = Shape<typeof commandSchema>;
export type Given = z.input<typeof commandSchema> | Command;

/** What each kind of event carries. */
interface Details {
  goodsChanged: { name: string; by: number };
  goodsHanded: { to: string; good: Good };
  suppliesChanged: { by: number };
  gearHanded: { to: string; gear: string };
  gearDiscarded: { gear: string };
  gearStowed: { gear: string; stowed: boolean };
  noted: { text: string };
  jumped: { character: string; outcome: Outcome };
  troubleDrawn: { roll: Roll; trouble: Trouble };
}

export type VoyageEvent = EventsFrom<Details> & { readonly holder: string };
export type Event = VoyageEvent | CrewEvent;
