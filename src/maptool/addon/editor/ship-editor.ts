import { say } from "../../../presentation/core/text.ts";
import { actorSchema } from "../../../rules/campaign/scenario.ts";
import { DATA_PROPERTY, propertiesOf, PROPERTY_TYPES, propertyNamesOf } from "../../exchange/properties.ts";
import type { ActionOf } from "../actions.ts";
import { call, mapTokens, selectedIds, type HostToken } from "../host.ts";
import { paragraph } from "../html.ts";
import { hasPlayer, readMap, tokenAt } from "../map.ts";
import { partName, readShips, shipRefAt } from "../ship/ships.ts";
import { Refused, sayInKit } from "../text.ts";
import { gameTokenOf, saveSheet } from "../token-data.ts";
import type { Page } from "./actions.ts";
import { catalogue } from "./catalogue.ts";
import { button, inputsOf, line, picker, showForm, type Notes } from "./form.ts";
import { pressOnShip, sheetSchema } from "./ship-buttons.ts";
import { shipLayout, type Edited } from "./ship-pages.ts";
import { pressIn, submitted, typedIn } from "./submission.ts";

const FIRST_PAGE: Page = { tab: "figures" };

/** The ship as it is at this moment, which is read again after each change. */
function editedAt(id: string) {
  const ships = readShips(readMap());
  const [{ tokens, viewer }, shipRef] = [ships.map, shipRefAt(ships, id)];
  const characters = tokens
    .filter((token) => token.type === "crew" && viewer.sees(token.id) && (viewer.owns(token.id) || hasPlayer(token)))
    // A character's own id outlasts the import of the map, unless it is a copy's, which stands for the first.
    .map((token) => ({
      value: tokenAt(tokens, token.actorId) === token ? token.actorId : token.id,
      label: token.name,
    }));
  const edited: Edited = { ...shipRef, characters, nameOf: (part) => partName(ships, shipRef, part) };
  return { ...edited, token: shipRef.token };
}

function showShip(id: string, page: Page, notes: Notes = {}): void {
  const edited = editedAt(id);
  showForm(edited.token.name, { do: "edit", token: id, page }, shipLayout(edited, page), notes);
}

/** Saves the fields, and then does what the button says, unless one of them needs another look. */
function submitShip(id: string, action: ActionOf<"edit">): void {
  const [edited, { page = FIRST_PAGE }] = [editedAt(id), action];
  const { data, problems } = submitted(sheetSchema, edited.sheet, inputsOf(shipLayout(edited, page)), action);
  const isSaved = data !== edited.sheet;
  if (isSaved) saveSheet(edited.token, data);
  if (problems.length > 0) return showShip(id, page, { problems });
  const result = pressOnShip(editedAt(id), pressIn(action), (name) => typedIn(action, name));
  if (result.sheet) saveSheet(edited.token, result.sheet);
  showShip(id, result.page ?? page, { ...result, isSaved: isSaved || !!result.sheet });
}

function offerShips(host: HostToken): void {
  const ready = catalogue().ships.map(({ id, name }) => ({ value: id, label: name }));
  const options = [{ value: "", label: sayInKit("editor.blankShip") }, ...ready];
  const taken = propertyNamesOf("ship").filter((name) => host.getRawProperty(name));
  const layout = () => [
    paragraph(sayInKit("editor.plainToken")),
    paragraph(taken.length > 0 ? sayInKit("editor.replaces", { names: taken.join(", ") }) : undefined),
    line(picker("ship", say("ship.kind"), options), button(sayInKit("editor.makeShip"), { do: "makeShip" })),
  ];
  showForm(host.getName(), { do: "edit", token: host.getId() }, layout, {});
}

function makeShip(host: HostToken, readyId: string | undefined): void {
  const ready = catalogue().ships.find(({ id }) => id === readyId);
  const actor = actorSchema.parse({ ...ready, type: "ship", id: host.getId(), name: host.getName(), image: "" });
  const sheet = { actor, altitude: 0, side: "" };
  call("setPropertyType", PROPERTY_TYPES.ship, host.getId());
  host.setProperty(DATA_PROPERTY, propertiesOf(sheet)[DATA_PROPERTY] ?? "");
  const token = gameTokenOf(host);
  if (token) saveSheet(token, sheet);
  showShip(host.getId(), FIRST_PAGE);
}

/** Opens the editor on a ship or on a plain token, by default the selected one, or takes its form. */
export function editShip(action: ActionOf<"edit">): void {
  const [id, other] = action.token === undefined ? selectedIds() : [action.token];
  const [host, { viewer }] = [mapTokens().find((token) => token.getId() === id), readMap()];
  if (id === undefined || other !== undefined || !host)
    throw new Refused({ code: action.token ? "noShip" : "noToken" });
  if (!viewer.isGm && !host.isOwner(viewer.id)) throw new Refused({ code: "notYours" });
  if (gameTokenOf(host)) return action.form ? submitShip(id, action) : showShip(id, action.page ?? FIRST_PAGE);
  // Data that cannot be read is never overwritten.
  if (host.getRawProperty(DATA_PROPERTY)) {
    throw new Refused({ code: "invalidData", params: { name: host.getName(), field: DATA_PROPERTY } });
  }
  if (pressIn(action).do === "makeShip") makeShip(host, typedIn(action, "ship"));
  else offerShips(host);
}
