// What only the GM can do to a ship.
import { optionsOf } from "../../../presentation/core/forms.ts";
import { joined, say } from "../../../presentation/core/text.ts";
import { markerChoices, sheetView } from "../../../presentation/ship/sheet.ts";
import { sideText } from "../../../presentation/ship/side-names.ts";
import { offer, type ShipView } from "../../../presentation/ship/stations.ts";
import { facingsView } from "../../../presentation/ship/pilot.ts";
import { ALLEGIANCES } from "../../../rules/campaign/sides.ts";
import { FAULT_RESULTS } from "../../../rules/ship/vocabulary.ts";
import { heading, paragraph, row, type Button } from "../html.ts";
import { sayInKit } from "../text.ts";
import { saveSheet } from "../token-data.ts";
import { ordering, type OrderOf } from "./orders.ts";
import { choiceForm, choiceRow } from "./rows.ts";
import { fightOf, shipOf, shipRefAt, type ShipRef, type Ships } from "./ships.ts";
import { viewOf } from "./view.ts";

type Sheet = NonNullable<ReturnType<typeof sheetView>>;

export function setSide(ships: Ships, { ships: ids, side }: OrderOf<"setSide">): void {
  for (const { token, sheet } of ids.map((id) => shipRefAt(ships, id))) saveSheet(token, { ...sheet, side });
}

/** The players' ships are friendly whatever they are marked, so they are offered no side. */
export function sideRow(group: readonly ShipRef[]): string {
  const theirs = group.map(({ ship }) => ship).filter(({ player }) => !player);
  const sides = ALLEGIANCES.map((side): Button => ({
    label: side === "neutral" ? sayInKit("neutral") : sideText(side),
    action: ordering({ type: "setSide", ships: theirs.map(({ id }) => id), side }),
    pressed: theirs.every((ship) => (ship.side || "neutral") === side),
  }));
  return row(sayInKit("side"), theirs.length > 0 ? sides : []);
}

function groupRows(ships: Ships, group: readonly ShipRef[]): string[] {
  const members = group.map((shipRef) => shipOf(ships, shipRef));
  const late = fightOf(ships) ? members.flatMap(({ id, initiative }) => (initiative === null ? id : [])) : [];
  const join = { label: sayInKit("joinFight"), action: ordering({ type: "enlist", ships: late }) };
  return [sideRow(group), row(undefined, late.length > 0 ? [join] : [])];
}

function placeForm(ships: Ships, view: ShipView): string {
  const { x, y, altitude, facing } = view.ship.placement;
  const facings = facingsView(facing).map((each) => ({ value: String(each.facing), label: each.name }));
  const square = [
    { path: "to.x", label: say("objectives.field.x"), value: x },
    { path: "to.y", label: say("objectives.field.y"), value: y },
  ];
  return choiceForm(offer(view, { type: "place", ship: view.ship.id, to: {} }, sayInKit("place")), [
    // The squares of a map with no edges have no numbers that a user would know.
    ...(ships.field.hasEdges ? square : []),
    { path: "to.altitude", label: say("helm.altitude"), value: altitude },
    { path: "to.facing", label: sayInKit("facing"), value: facing, options: facings },
  ]);
}

function poolForms(view: ShipView, { pools }: Sheet): string[] {
  return pools.map(({ pool, label, value }) => {
    const command = { type: "setPool", ship: view.ship.id, pool, value } as const;
    const choice = offer(view, command, sayInKit("setPool"), joined([sayInKit("setPool"), label]));
    return choiceForm(choice, [{ path: "value", label, value }]);
  });
}

function faultRows({ engineering: { compartments, addFault, dock, dockCost } }: Sheet): string[] {
  const random = { value: "", label: say("damage.random") };
  const places = compartments.map(({ id, name }) => ({ value: id, label: name }));
  const faults = compartments.flatMap(({ rows }) =>
    rows.map(({ name, clear }) => clear && { ...clear, label: joined([name, clear.label]) }),
  );
  return [
    choiceRow(undefined, faults),
    choiceForm(addFault, [
      { path: "compartment", label: say("piece.compartment"), value: "", options: [random, ...places] },
      {
        path: "result",
        label: say("damage.result"),
        value: "",
        options: [random, ...optionsOf(FAULT_RESULTS, "fault")],
      },
      { path: "wear", label: say("damage.asWear"), value: false },
    ]),
    choiceRow(undefined, [dock]),
    paragraph(dockCost),
  ];
}

function modifierRows({ modifiers: { list, composer } }: Sheet): string[] {
  const parts = composer?.parts.map(({ part, label, value = "all", options }) => ({
    path: part,
    label,
    value,
    options,
  }));
  return [
    heading(say("situation.modifiers")),
    ...list.map(({ label, remove }) => choiceRow(undefined, [remove && { ...remove, label: joined([label, "×"]) }])),
    choiceForm(composer?.add, parts ?? []),
  ];
}

export function toolsPage(ships: Ships, shipRef: ShipRef, group: readonly ShipRef[]): string[] {
  const view = viewOf(ships, shipRef);
  const sheet = group.length === 1 && sheetView(view);
  if (!sheet) return groupRows(ships, group);
  return [
    ...groupRows(ships, group),
    placeForm(ships, view),
    ...markerChoices(view).map(({ label, choices }) => choiceRow(label, choices)),
    ...poolForms(view, sheet),
    ...faultRows(sheet),
    ...modifierRows(sheet),
  ];
}
