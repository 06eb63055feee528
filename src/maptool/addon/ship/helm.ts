import { altitudeText, joined, say } from "../../../presentation/core/text.ts";
import { helmView } from "../../../presentation/ship/helm.ts";
import { facingsView } from "../../../presentation/ship/pilot.ts";
import { sheetView } from "../../../presentation/ship/sheet.ts";
import type { ShipView } from "../../../presentation/ship/stations.ts";
import { volleyAt } from "../../../presentation/ship/targets.ts";
import { ARROWS } from "../../../presentation/ship/words.ts";
import { range } from "../../../rules/core/numbers.ts";
import { lowestAltitude } from "../../../rules/ship/battle.ts";
import { HIGHEST_ALTITUDE } from "../../../rules/ship/vocabulary.ts";
import { chart } from "../chart/chart.ts";
import { heading, note, paragraph, row, type Button } from "../html.ts";
import { sayInKit } from "../text.ts";
import { battlePicks } from "./orders.ts";
import { choiceForm, choiceRow, folded, gauges, giving, picking } from "./rows.ts";
import type { ShipRef, Ships } from "./ships.ts";
import { targetRow, viewOf } from "./view.ts";

type Helm = ReturnType<typeof helmView>;
type StationName = "pilot" | "guns" | "engineering" | "command";
type Part<Name extends keyof Helm> = NonNullable<Helm[Name]>;

function stationTop({ title, actions, boosts, fixesSpeed }: Part<StationName>): string[] {
  const pips = actions.map((post) => "●".repeat(post.pips.filter(Boolean).length));
  const ticks = boosts.map((boost): Button => ({ ...boost, action: { do: "tick", trait: boost.officer } }));
  return [heading(joined([title, ...pips])), note(fixesSpeed), row(undefined, ticks)];
}

/** How the next drag is to end. A second click takes a choice back. */
function dragEnd({ battle }: ShipView): string {
  const facings = facingsView(battlePicks.facing ?? undefined).map(({ facing, name, pressed }): Button => ({
    label: ARROWS.charAt(facing),
    name: joined([say("helm.finalFacing"), name]),
    action: picking({ facing: pressed ? null : facing }),
    pressed,
  }));
  const altitudes = range(lowestAltitude(battle.space), HIGHEST_ALTITUDE).map((altitude): Button => ({
    label: altitudeText(altitude),
    name: joined([sayInKit("endAltitude"), altitudeText(altitude)]),
    action: picking({ altitude: altitude === battlePicks.altitude ? null : altitude }),
    pressed: altitude === battlePicks.altitude,
  }));
  const rows = [row(say("helm.finalFacing"), facings), row(sayInKit("endAltitude"), altitudes)];
  return folded(sayInKit("dragEnd"), rows, battlePicks.facing !== null || battlePicks.altitude !== null);
}

function pilotRows(view: ShipView, pilot: Part<"pilot">): string[] {
  const { routine, stunts, lineUp } = pilot;
  const warned = (choices: (typeof routine)["singles"]) =>
    choices.map((choice) => ("isHazardous" in choice ? { ...choice, label: joined(["⚠", choice.label]) } : choice));
  const typed = pilot.typed.flatMap(({ go, parts }) => [
    paragraph(go.name),
    choiceForm(
      go,
      parts.map((each) => ({ ...each, path: each.part })),
    ),
  ]);
  return [
    ...stationTop(pilot),
    gauges(pilot.points),
    choiceRow(say("helm.speed"), pilot.speeds),
    ...routine.rows.map(({ label, choices }) => choiceRow(label, warned(choices))),
    choiceRow(undefined, warned(routine.singles)),
    // The stunts that take no number follow the last row of those that do.
    ...stunts.rows.map(({ label, choices }, index) =>
      choiceRow(label, warned([...choices, ...(index === stunts.rows.length - 1 ? stunts.singles : [])])),
    ),
    choiceRow(undefined, stunts.rows.length > 0 ? [] : warned(stunts.singles)),
    note(joined([routine.chance, stunts.chance], " · ")),
    choiceRow(undefined, [lineUp.choice]),
    note(lineUp.bonus),
    note(pilot.warning),
    dragEnd(view),
    folded(say("helm.morePage"), typed),
  ];
}

function calledShotRows({ calledShot }: Part<"guns">): string[] {
  if (!calledShot) return [];
  const { target, label, hint, options } = calledShot;
  const buttons = options.map(({ value: compartment, label, selected }): Button => ({
    label,
    action: picking({ calledShot: { target, compartment } }),
    pressed: selected,
  }));
  return [row(label, buttons), note(hint)];
}

function gunRows(view: ShipView, guns: Part<"guns">): string[] {
  const shots = "id" in view.target ? volleyAt(view, view.target) : [];
  const volley = { label: joined([say("map.fireAll"), `×${shots.length}`]), action: giving(shots) };
  return [
    ...stationTop(guns),
    ...calledShotRows(guns),
    ...guns.weapons.flatMap((weapon) => [
      paragraph(joined([weapon.name, weapon.figures, weapon.trait?.label], " · ")),
      choiceRow(undefined, [weapon.fire, ...weapon.bearings]),
      note(weapon.reason ?? ("modifiers" in weapon ? weapon.modifiers : undefined)),
      note(weapon.trait?.hint),
    ]),
    row(undefined, shots.length > 1 ? [volley] : []),
  ];
}

function engineeringRows(engineering: Part<"engineering">): string[] {
  const { compartments, summary, armour, power } = engineering;
  const repairs = compartments.flatMap((compartment) =>
    compartment.rows.map(
      ({ name, state = compartment.name, repair }) => repair && { ...repair, label: joined([name, state], " · ") },
    ),
  );
  const seals = compartments.map(({ name, sealed, seal }) => seal && { ...seal, label: name, pressed: sealed });
  return [
    ...stationTop(engineering),
    paragraph(summary),
    choiceRow(say("damage.repair"), [...repairs, armour]),
    choiceRow(say("damage.seal"), seals),
    choiceRow(say("helm.power"), power?.uses.map(({ choice }) => choice) ?? []),
    note(power?.note),
  ];
}

function commandRows(command: Part<"command">): string[] {
  return [
    ...stationTop(command),
    ...command.orders.flatMap(({ choice, hint }) => (choice ? [choiceRow(undefined, [choice]), note(hint)] : [])),
    choiceRow(command.encourageLabel, command.encourage),
  ];
}

function scannedRows({ title, name, pools, figures, plan }: Part<"scanned">): string[] {
  const compartments = plan?.compartments.map((compartment) => {
    const faults = compartment.faults.map((fault) => joined([fault.name, fault.state]));
    return paragraph(joined([compartment.name, ...faults], " · "));
  });
  return [heading(joined([title, name], " · ")), gauges(pools), paragraph(figures), ...(compartments ?? [])];
}

function effectRows({ effects, modifiers }: Part<"situation">): string[] {
  return [
    ...effects.map(({ label, hint }) => paragraph(joined([label, hint], " — "))),
    ...modifiers.list.map(({ label }) => paragraph(label)),
  ];
}

function standingRows({ ship, nameOf }: ShipView, { standings }: Part<"situation">): string[] {
  const { withdraw, surrender, recall } = standings;
  const question = say("situation.surrenderQuestion", { name: nameOf(ship.id) });
  return [
    folded(say("situation.giveUp"), [
      ...(withdraw ? [paragraph(say("situation.withdrawHint")), choiceRow(undefined, [withdraw])] : []),
      ...(surrender ? [paragraph(question), choiceRow(undefined, [surrender])] : []),
    ]),
    choiceRow(undefined, [recall]),
  ];
}

/** The stations that the user holds aboard a ship. */
export function helm(ships: Ships, shipRef: ShipRef): string[] {
  const view = viewOf(ships, shipRef);
  const { status, endTurn, pilot, guns, engineering, command, scanned, situation, noStation } = helmView(view);
  const square = ships.field.hasEdges && sayInKit("square", { ...view.ship.placement });
  return [
    paragraph(joined([status, square], " · ")),
    gauges(sheetView(view)?.pools ?? []),
    choiceRow(undefined, [endTurn && { ...endTurn, label: sayInKit("endTurn") }]),
    ...(situation ? effectRows(situation) : []),
    targetRow(view),
    ...chart(view),
    ...(pilot ? pilotRows(view, pilot) : []),
    ...(guns ? gunRows(view, guns) : []),
    ...(engineering ? engineeringRows(engineering) : []),
    ...(command ? commandRows(command) : []),
    ...(scanned ? scannedRows(scanned) : []),
    paragraph(noStation),
    ...(situation ? standingRows(view, situation) : []),
  ];
}
