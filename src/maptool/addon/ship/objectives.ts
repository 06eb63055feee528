import { issueWith } from "../../../presentation/core/forms.ts";
import { joined, type Text } from "../../../presentation/core/text.ts";
import { commandsToRecall, shipsToHideOrShow } from "../../../presentation/objectives/consequences.ts";
import { editorOf, type Setting } from "../../../presentation/objectives/editor.ts";
import * as edits from "../../../presentation/objectives/edits.ts";
import { scoreboardOf } from "../../../presentation/objectives/scoreboard.ts";
import { NO_OBJECTIVES, say, shipsNamed, type ObjectivesView } from "../../../presentation/objectives/view.ts";
import { exportedSideNames } from "../../../rules/campaign/sides.ts";
import { reinforcementsIn, type Objectives } from "../../../rules/ship/battlefield.ts";
import { resultOf } from "../../../rules/ship/objectives.ts";
import { form } from "../forms.ts";
import { heading, paragraph, row, warn, type Button } from "../html.ts";
import { selection } from "../map.ts";
import { sayInKit } from "../text.ts";
import { inFight } from "./cards.ts";
import { readScore, saveField, saveScore } from "./field.ts";
import { ordering, type OrderOf } from "./orders.ts";
import { play } from "./play.ts";
import { folded } from "./rows.ts";
import { faultInFight, nameAt, rankOf, setHidden, shipRefsOf, wholeBattleOf, type Ships } from "./ships.ts";

type Edit = OrderOf<"setTerm" | "setZone" | "nameShip" | "addWave" | "removeWave" | "clearObjectives">;

export function objectivesViewOf(ships: Ships): ObjectivesView {
  const viewer = inFight(ships, ships.map.viewer);
  return { battle: wholeBattleOf(ships), viewer, nameOf: (id) => nameAt(ships, id) };
}

/** Each side's objective and how far it has come, as far as the user may know. */
export function scoreboard(ships: Ships): string[] {
  const view = objectivesViewOf(ships);
  if (!view.battle.objectives) return [];
  const [{ sides, notes, verdict }, fault] = [scoreboardOf(view), view.viewer.isGm && faultInFight(ships)];
  return [
    ...(verdict === undefined ? [] : [heading(verdict)]),
    ...sides.map(({ name, goal, progress }) => paragraph(joined([name, goal, progress], " · "))),
    paragraph(notes.length > 0 ? joined(notes, " · ") : undefined),
    paragraph(fault ? say("problem.paused", { reason: fault.reason }) : undefined),
  ];
}

function draftOf(ships: Ships, view: ObjectivesView, edit: Edit): object {
  const { objectives = NO_OBJECTIVES, space, fight } = view.battle;
  switch (edit.type) {
    case "setTerm":
      return edits.withField(objectives, edit.part, edit.field, edit.value, space);
    case "setZone":
      return edits.withZone(objectives, edit.part, edit.zone);
    case "nameShip":
      return edits.withShip(objectives, edit.part, edit.ship, edit.isNamed);
    case "addWave": {
      const selected = selection(ships.map).map(({ id }) => id);
      return edits.withNewWave(objectives, shipsNamed(view, selected), fight?.round ?? 0, space);
    }
    case "removeWave":
      return edits.withoutWave(objectives, edit.index);
    case "clearObjectives":
      return NO_OBJECTIVES;
  }
}

/** The sides are stored as the tokens have them, so that the map still converts. */
function withTypedSides(ships: Ships, objectives: Objectives): Objectives {
  const nameOf = exportedSideNames(shipRefsOf(ships).map(({ ship, sheet }) => ({ side: ship.side, kept: sheet.side })));
  return { ...objectives, sides: objectives.sides.map((terms) => ({ ...terms, side: nameOf(terms.side) })) };
}

const hiddenAsReinforcements = new Set<string>();

export function editObjectives(ships: Ships, edit: Edit): void {
  const [view, { map, field }] = [objectivesViewOf(ships), ships];
  if (!field.hasEdges) return warn(sayInKit("endless"));
  const { battle } = view;
  const outcome = edits.checked(draftOf(ships, view, edit), battle.objectives ?? NO_OBJECTIVES, battle.space);
  if (!("objectives" in outcome))
    return warn("issue" in outcome ? issueWith(outcome.issue, say("title")) : outcome.problem);
  const { objectives } = outcome;
  ships.field = saveField(map, field, { ...field.stored, objectives: withTypedSides(ships, objectives) });
  const changes = shipsToHideOrShow(battle, objectives, (id) => ships.hidden.has(id), hiddenAsReinforcements);
  for (const { id, hidden } of changes) setHidden(ships, id, hidden);
  play(ships, commandsToRecall(battle, objectives));
}

export function reopen(ships: Ships): void {
  if (resultOf(wholeBattleOf(ships))) warn(say("problem.stillDecided"));
  else saveScore(ships.map, { ...readScore(ships.map), result: null });
}

const OK = "OK";

/** `owner` is the title of the part that it belongs to. */
function settingRow({ path: [part, field], label, value, options }: Setting, owner?: Text): string {
  const setTo = (wanted: string | number) => ordering({ type: "setTerm", part, field, value: wanted });
  if (!options) return form(setTo(""), [{ path: "order.value", label, value }], OK, joined([owner, label], " · "));
  const buttons = options.map((option): Button => ({
    label: option.label,
    name: joined([owner, label, option.label], " · "),
    action: setTo(option.value),
    pressed: option.value === String(value),
  }));
  return row(label, buttons);
}

type Editor = ReturnType<typeof editorOf>;

function partRows({ part, title, settings, goal, summary, ticks, zone, problems }: Editor["sides" | "waves"][number]) {
  const named = ticks.map(({ path: [, , ship = ""], label, value }): Button => ({
    label,
    name: joined([title, label], " · "),
    action: ordering({ type: "nameShip", part, ship, isNamed: !value }),
    pressed: !!value,
  }));
  const parts = zone.map(({ path: [, field], label, value }) => ({ path: `order.zone.${field}`, label, value }));
  const setZone = ordering({ type: "setZone", part, zone: {} });
  const remove = (index: number) => ({ label: say("removeWave"), action: ordering({ type: "removeWave", index }) });
  return [
    heading(title),
    ...[...goal, ...settings].map((setting) => settingRow(setting, title)),
    paragraph(summary),
    row(undefined, named),
    zone.length > 0 ? form(setZone, parts, OK, joined([title, say("typeZone")], " · ")) : "",
    ...problems.map(paragraph),
    row(undefined, typeof part === "number" ? [remove(part)] : []),
  ];
}

export function objectivesPage(ships: Ships): string[] {
  const view = objectivesViewOf(ships);
  const { sides, waves, lastRound, unlisted, verdict, hasObjectives } = editorOf(view);
  const late = reinforcementsIn(view.battle.objectives).filter((id) => ships.shipRefs.has(id) && rankOf(ships, id) < 0);
  const clear = row(undefined, [{ label: say("clear"), action: ordering({ type: "clearObjectives" }) }]);
  return [
    row(undefined, verdict === undefined ? [] : [{ label: say("reopen"), action: ordering({ type: "reopen" }) }]),
    paragraph(unlisted),
    row(
      undefined,
      unlisted ? [{ label: sayInKit("joinFight"), action: ordering({ type: "enlist", ships: late }) }] : [],
    ),
    ...[...sides, ...waves].flatMap(partRows),
    row(undefined, [{ label: say("addWave"), action: ordering({ type: "addWave" }) }]),
    settingRow(lastRound),
    hasObjectives ? folded(say("clearQuestion"), [clear]) : "",
  ];
}
