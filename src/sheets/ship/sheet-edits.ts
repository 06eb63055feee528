import { confirm } from "../../documents/orders.ts";
import { readShip } from "../../documents/ship/reading.ts";
import { shipRefOfActor } from "../../documents/ship/ship-refs.ts";
import { systemOf } from "../../documents/stored.ts";
import { text, warn, written } from "../../documents/text.ts";
import { strike } from "../../documents/voyage/logbook.ts";
import { reasonOf, say } from "../../presentation/core/text.ts";
import { removalQuestion } from "../../presentation/ship/sheet.ts";
import { seated } from "../../rules/campaign/seating.ts";
import { removalOf } from "../../rules/ship/layout.ts";
import { shipSchema } from "../../rules/ship/schema.ts";
import { STATIONS } from "../../rules/ship/vocabulary.ts";
import { isInput } from "../forms/fields.ts";
import { edit } from "../forms/saving.ts";
import { viewOfActor } from "./sheet-view.ts";

// The edits of a ship's sheet that ask or check something first.

export async function removeCompartment(actor: Actor.Implementation, id: string): Promise<void> {
  // The ship may change while the question is open, or while its pieces are saved.
  const removalNow = () => removalOf(readShip(shipRefOfActor(actor)), id);
  const asked = removalNow();
  const question = asked && written(removalQuestion(viewOfActor(actor), id, asked));
  const removal = question && (await confirm(text("sheet.removeTitle"), question)) && removalNow();
  if (!removal) return;
  // Pieces go first: one left in a deleted compartment would be taken for being in the ship's first.
  for (const item of removal.pieces.flatMap((piece) => actor.items.get(piece.id) ?? [])) {
    await edit(item, () => ({ "system.compartment": removal.heir }));
  }
  await edit(actor, () => ({ system: removalNow()?.after ?? {} }), text("sheet.compartments"));
}

/** Seats a character at the station whose box holds `place`. */
export async function takeSeat(
  ship: Actor.Implementation,
  character: Actor.Implementation | undefined,
  place: EventTarget | null,
) {
  const box = place instanceof Element ? place.closest<HTMLElement>("[data-station]") : undefined;
  const station = STATIONS.find((each) => each === box?.dataset.station);
  if (character?.type !== "crew") return warn(text("refusal.notCrew"));
  if (character.pack) return warn(text("refusal.importFirst"));
  if (!station) return warn(text("seats.dropHint"));
  await edit(ship, () => {
    const data = systemOf(ship, shipSchema);
    const seats = seated(data, character.uuid, station);
    if ("code" in seats) {
      warn(reasonOf(seats));
      return {};
    }
    const left = data.seats.find((each) => each.character === character.uuid && each.station !== station);
    if (left) warn(say("seats.moved", { name: character.name, station: left.station }));
    return { "system.seats": seats };
  });
}

export async function strikeLine(ship: Actor.Implementation, id: string): Promise<void> {
  if (await confirm(text("voyage.strike"), text("voyage.strikeQuestion"))) await strike(ship, id);
}

/** Enter, in a line for the log or the name of new goods, presses the button beside it. */
export function enterOnKey(event: KeyboardEvent): void {
  const group = event.key === "Enter" && isInput(event.target) ? event.target.closest("[data-compose]") : null;
  const button = group?.querySelector<HTMLElement>("[data-action=enter]");
  if (!button || event.isComposing) return;
  event.preventDefault();
  button.click();
}

export { dropGear } from "../../documents/ship/gear.ts";
export { linkShip } from "../../documents/ship/link-token.ts";
