// What the buttons of the ship's editor do. Each works on the ship as it now is, so one that is out of date does no harm.
import * as z from "zod";
import { issueWith } from "../../../presentation/core/forms.ts";
import { joined, reasonOf, say } from "../../../presentation/core/text.ts";
import { removalQuestion } from "../../../presentation/ship/sheet.ts";
import { actorSchema, tokenSchema } from "../../../rules/campaign/scenario.ts";
import { seated } from "../../../rules/campaign/seating.ts";
import { removalOf, withCompartment, withNeighboursToggled } from "../../../rules/ship/layout.ts";
import type { ShipData } from "../../../rules/ship/schema.ts";
import type { Station } from "../../../rules/ship/vocabulary.ts";
import { emptiestCompartment } from "../../../rules/shipyard/refit.ts";
import type { TokenSheet } from "../../exchange/properties.ts";
import { written } from "../text.ts";
import { withActor } from "../token-data.ts";
import type { Page, Press } from "./actions.ts";
import { catalogue } from "./catalogue.ts";
import { ask, type Notes } from "./form.ts";
import { isPiece, type Edited } from "./ship-pages.ts";

export const sheetSchema = z.object({ actor: actorSchema, altitude: z.int(), side: tokenSchema.shape.side });

/** What a button leaves: the sheet if it changed, and the page if it is another. */
export interface Result extends Notes {
  readonly sheet?: TokenSheet;
  readonly page?: Page;
}

/** In the form of Foundry's ids, so that a conversion can keep it. */
const newId = () => Array.from({ length: 16 }, () => Math.floor(36 * Math.random()).toString(36)).join("");

function withSystem(
  { sheet }: Edited,
  change: Partial<ShipData>,
  items: readonly object[] = sheet.actor.items,
): Result {
  const actor = actorSchema.safeParse({ ...sheet.actor, system: { ...sheet.actor.system, ...change }, items });
  if (actor.success) return { sheet: { ...sheet, actor: actor.data } };
  return { alert: joined(actor.error.issues.map((issue) => issueWith(issue, say("sheet.compartments")))) };
}

function withPiece({ sheet, ship }: Edited, piece: { type: string; name: string; system?: object }) {
  const item = { ...piece, id: newId(), system: { ...piece.system, compartment: emptiestCompartment(ship) } };
  return { id: item.id, sheet: withActor(sheet, { items: [...sheet.actor.items, item] }) };
}

function removeCompartment(edited: Edited, press: Extract<Press, { do: "removePiece" | "removeCompartment" }>): Result {
  const removal = removalOf(edited.ship, press.id);
  if (!removal) return {};
  if (!press.isAgreed) return ask(removalQuestion(edited, press.id, removal), press);
  const items = edited.sheet.actor.items.map((item) =>
    removal.pieces.some(({ id }) => id === item.id)
      ? { ...item, system: { ...item.system, compartment: removal.heir } }
      : item,
  );
  return withSystem(edited, removal.after, items);
}

function seat(edited: Edited, station: Station, picked: string | undefined): Result {
  const character = edited.characters.find(({ value }) => value === picked);
  if (!character) return { alert: say("refusal.notCrew") };
  const seats = seated(edited.ship, character.value, station);
  if ("code" in seats) return { alert: reasonOf(seats) };
  const left = edited.ship.seats.find((each) => each.character === character.value && each.station !== station);
  return {
    ...withSystem(edited, { seats }),
    alert: left && say("seats.moved", { name: character.label, station: left.station }),
  };
}

/** `picked` reads the lists beside the buttons. */
export function pressOnShip(edited: Edited, press: Press, picked: (name: string) => string | undefined): Result {
  const { sheet, ship } = edited;
  const item = "id" in press ? sheet.actor.items.filter(isPiece).find(({ id }) => id === press.id) : undefined;
  switch (press.do) {
    case "go":
      return { page: press.page };
    case "addPiece": {
      const ready = catalogue().gear.find(({ id }) => id === picked(press.type));
      const added = withPiece(edited, ready ?? { type: press.type, name: written(say(`sheet.${press.type}.new`)) });
      return { sheet: added.sheet, ...(!ready && { page: { tab: "gear", piece: added.id } }) };
    }
    case "copyPiece":
      return item ? { sheet: withPiece(edited, item).sheet } : {};
    case "removePiece":
      if (item && !press.isAgreed) return ask(say("sheet.removeQuestion", { name: item.name }), press);
      return { sheet: withActor(sheet, { items: sheet.actor.items.filter((each) => each !== item) }) };
    case "addCompartment":
      return withSystem(edited, { compartments: withCompartment(ship, newId()) });
    case "removeCompartment":
      return removeCompartment(edited, press);
    case "toggleNeighbour":
      return withSystem(edited, { compartments: withNeighboursToggled(ship, press.id, press.other) });
    case "seat":
      return seat(edited, press.station, picked(press.station));
    case "unseat":
      return withSystem(edited, { seats: ship.seats.filter(({ character }) => character !== press.id) });
    default:
      return {};
  }
}
