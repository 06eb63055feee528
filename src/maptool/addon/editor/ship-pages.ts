import { optionsOf } from "../../../presentation/core/forms.ts";
import { joined, say, type Text } from "../../../presentation/core/text.ts";
import { compartmentOptions, figureFields, pieceFields, pieceSummary } from "../../../presentation/ship/fields.ts";
import { stationFields } from "../../../presentation/ship/fields.ts";
import { alertsOn } from "../../../presentation/ship/sheet.ts";
import { compartmentText } from "../../../presentation/ship/words.ts";
import { overloadOf } from "../../../presentation/shipyard/overload.ts";
import type { ScenarioItem } from "../../../rules/campaign/scenario.ts";
import { approachAt } from "../../../rules/campaign/stations.ts";
import { APPROACHES } from "../../../rules/crew/vocabulary.ts";
import type { Ship } from "../../../rules/ship/battle.ts";
import { neighboursOf } from "../../../rules/ship/compartments.ts";
import type { Seat } from "../../../rules/ship/schema.ts";
import { postCount, postsOf, stationsOf } from "../../../rules/ship/stations.ts";
import { STATIONS } from "../../../rules/ship/vocabulary.ts";
import type { TokenSheet } from "../../exchange/properties.ts";
import { heading, paragraph } from "../html.ts";
import { sayInKit, written } from "../text.ts";
import { PIECE_TYPES, TABS, type Page } from "./actions.ts";
import { catalogue } from "./catalogue.ts";
import { button, caption, group, line, picker, table, type Draw, type Layout } from "./form.ts";
import { inputsIn } from "./submission.ts";

/** A ship in the editor. */
export interface Edited {
  readonly sheet: TokenSheet;
  readonly ship: Ship;
  /** The name of a character, or of one of its pieces. */
  readonly nameOf: (id: string) => string;
  /** Those whom the user may seat. */
  readonly characters: readonly { readonly value: string; readonly label: string }[];
}

export type PieceItem = Extract<ScenarioItem, { type: (typeof PIECE_TYPES)[number] }>;

export const isPiece = (item: ScenarioItem): item is PieceItem => PIECE_TYPES.some((type) => type === item.type);

const SYSTEM = ["actor", "system"];
const entry = (...parts: string[]) => `<div class="entry">${parts.join("")}</div>`;

function figuresPage({ sheet, ship }: Edited, draw: Draw): string[] {
  const input = inputsIn(sheet, SYSTEM);
  const { nature, pools, stages, byStage, skills, others } = figureFields(ship);
  const side = inputsIn(sheet)({ path: "side", label: say("boarding.field.side") });
  const speeds = byStage.map(({ label, cells }) => ({ label, cells: cells.map((cell) => draw(input(cell), true)) }));
  return [
    heading(say("sheet.nature")),
    group([...nature.map(input), side].map((each) => draw(each))),
    group(pools.flatMap(({ current, most }) => [current, most]).map((field) => draw(input(field)))),
    heading(say("sheet.bySpeed")),
    table(stages, speeds),
    heading(say("sheet.aboard")),
    group(
      [...skills, ...others, { path: "supplies", label: say("voyage.supplies") }].map((field) => draw(input(field))),
    ),
  ];
}

function gearRow({ ship }: Edited, { id, name, system }: PieceItem): string {
  const state = system.condition !== "working" && say(`condition.${system.condition}`);
  const figures = [system.stowed && sayInKit("editor.stowed"), pieceSummary(ship, { ...system, id }), state];
  const named = (key: "editor.editNamed" | "editor.copyNamed") => ({ name: sayInKit(key, { name }) });
  return entry(
    line(
      caption(name),
      button(sayInKit("editor.edit"), { do: "go", page: { tab: "gear", piece: id } }, named("editor.editNamed")),
      button(sayInKit("editor.copy"), { do: "copyPiece", id }, named("editor.copyNamed")),
      button(say("sheet.removeTitle"), { do: "removePiece", id }, { name: say("sheet.remove", { name }) }),
    ),
    paragraph(joined(figures, " · ")),
  );
}

function gearPage(edited: Edited): string[] {
  const sections = PIECE_TYPES.flatMap((type) => {
    const ofType = (items: readonly ScenarioItem[]) => items.filter(isPiece).filter((item) => item.type === type);
    const ready = ofType(catalogue().gear).map(({ id, name }) => ({ value: id, label: name }));
    const [title, options] = [say(`sheet.${type}.title`), [{ value: "", label: say(`sheet.${type}.new`) }, ...ready]];
    return [
      heading(title),
      ...ofType(edited.sheet.actor.items).map((item) => gearRow(edited, item)),
      line(picker(type, title, options), button(say(`sheet.${type}.add`), { do: "addPiece", type })),
    ];
  });
  return [paragraph(overloadOf(edited.ship)), ...sections];
}

function piecePage({ sheet, ship }: Edited, item: PieceItem, draw: Draw): string[] {
  const root = ["actor", "items", String(sheet.actor.items.indexOf(item))];
  const name = { ...inputsIn(sheet, root)({ path: "name", label: say("sheet.name") }), isRequired: true };
  const fields = [...pieceFields(item.system, ship), { path: "stowed", label: sayInKit("editor.stowed") }];
  const trait = item.type === "weapon" ? item.system.trait : "none";
  return [
    heading(item.name),
    line(draw(name, true)),
    group(fields.map(inputsIn(sheet, [...root, "system"])).map((input) => draw(input))),
    paragraph(trait === "none" ? undefined : say(`traitHint.${trait}`)),
  ];
}

function seatRow({ sheet, ship, nameOf }: Edited, seat: Seat, draw: Draw): string {
  const [id, name] = [seat.character, nameOf(seat.character)];
  const officer = postsOf(ship, seat.station).find((post) => post.officer?.id === id)?.officer;
  const input = inputsIn(sheet, [...SYSTEM, "seats", String(ship.seats.indexOf(seat))], id);
  const label = joined([say("crew.approach"), name], " · ");
  return entry(
    line(
      caption(name),
      draw(
        input({ path: "approach", label, options: optionsOf(APPROACHES, "approach"), value: approachAt(seat) }),
        true,
      ),
      button(say("sheet.removeTitle"), { do: "unseat", id }, { name: say("seats.remove", { name }) }),
    ),
    paragraph(officer ? say("seats.skill", { skill: officer.skill }) : say("seats.standIn")),
  );
}

function seatsPage(edited: Edited, draw: Draw): string[] {
  const { ship, characters } = edited;
  const stations = STATIONS.flatMap((station) => {
    const [title, taken] = [say(`stationName.${station}`), ship.seats.filter((seat) => seat.station === station)];
    const count = postCount(ship, station) - taken.length;
    const free = stationsOf(ship).includes(station) ? say("seats.free", { count }) : say("seats.noCommand");
    const named = (text: Text) => joined([text, title], " · ");
    const seat = button(say("seats.seat"), { do: "seat", station }, { name: named(say("seats.seat")) });
    return [
      heading(title),
      ...taken.map((each) => seatRow(edited, each, draw)),
      paragraph(count > 0 ? free : undefined),
      count > 0 && characters.length > 0 ? line(picker(station, named(say("seats.character")), characters), seat) : "",
    ];
  });
  return [paragraph(sayInKit("editor.seatsHint")), ...stations];
}

function compartmentRow({ sheet, ship }: Edited, id: string, index: number, draw: Draw): string {
  const name = written(compartmentText(ship, id));
  const input = inputsIn(sheet, [...SYSTEM, "compartments", String(index)], id);
  const touching = neighboursOf(ship, id).map((other) => other.id);
  const others = compartmentOptions(ship).filter(({ value }) => value !== id);
  const toggles = others.map(({ value: other, label }) =>
    button(
      label,
      { do: "toggleNeighbour", id, other },
      { name: joined([name, label], " – "), pressed: touching.includes(other) },
    ),
  );
  const remove = button(
    say("sheet.removeTitle"),
    { do: "removeCompartment", id },
    { name: say("sheet.remove", { name }) },
  );
  const label = joined([say("sheet.compartmentName"), index + 1]);
  return entry(
    line(draw(input({ path: "name", label, value: name }), true), others.length > 0 ? remove : ""),
    line(...toggles),
  );
}

function layoutPage(edited: Edited, draw: Draw): string[] {
  const { sheet, ship } = edited;
  return [
    heading(say("sheet.stations")),
    group(stationFields(ship).map((field) => draw(inputsIn(sheet, SYSTEM)(field)))),
    heading(say("sheet.compartments")),
    paragraph(say("sheet.neighboursHint")),
    ...ship.compartments.map(({ id }, index) => compartmentRow(edited, id, index, draw)),
    line(button(say("sheet.addCompartment"), { do: "addCompartment" })),
  ];
}

const PAGES = { figures: figuresPage, gear: gearPage, seats: seatsPage, layout: layoutPage };

/** A piece that is gone leaves the list of gear. */
export function shipLayout(edited: Edited, { tab, piece }: Page): Layout {
  const item = edited.sheet.actor.items.filter(isPiece).find(({ id }) => id === piece);
  const tabs = TABS.map((each) =>
    button(say(`tab.${each}`), { do: "go", page: { tab: each } }, { pressed: each === tab }),
  );
  return (draw) => [
    line(...tabs),
    ...alertsOn(edited).map(paragraph),
    ...(item ? piecePage(edited, item, draw) : PAGES[tab](edited, draw)),
  ];
}
