import { oddsOf } from "../../rules/crew/outcomes.ts";
import { APPROACHES } from "../../rules/crew/vocabulary.ts";
import * as battle from "../../rules/mass/battle.ts";
import type { Fighter } from "../../rules/mass/battle.ts";
import { maneuverabilityOf, moraleTrial, openingOn, speedOf } from "../../rules/mass/figures.ts";
import { chaseOdds, hasQuarry, isPursuing } from "../../rules/mass/pursuit.ts";
import { chanceOf, stepOf } from "../../rules/mass/trials.ts";
import { hasLasted, isResolving, lastTurnOf, nextToAct, winnerOf } from "../../rules/mass/turn.ts";
import type { Choice } from "../core/choices.ts";
import { joined, listOf, percent, reasonOf, say, signed, type Text } from "../core/text.ts";
import { knows } from "../core/viewer.ts";
import { bonusesOf, bonusTicks, tickedRoll } from "../crew/ticks.ts";
import { chancesOf, ordersView, riskText, type View } from "./orders.ts";
import { manoeuvreText, orderText, sayOnBoard, strengthGauge } from "./words.ts";

function figuresText(unit: Fighter): Text {
  const { skill, armour, firepower: fire } = unit;
  const [pace, maneuverability] = [stepOf(speedOf(unit)), stepOf(maneuverabilityOf(unit))];
  const firepower = fire.attack > 0 ? `${fire.attack}/${fire.damage}` : "–";
  return sayOnBoard("figures", { pace, maneuverability, firepower, skill, armour });
}

function chaseText(field: battle.Battle, quarry: Fighter): Text {
  const { gap } = quarry;
  const { runs, closes, escapes } = chaseOdds(field, quarry);
  return sayOnBoard("gap", { gap, runs: percent(runs), closes: percent(closes), escapes: percent(escapes) });
}

/** All that bears on the unit just now. */
function notesOn({ field, viewer, name }: View, unit: Fighter): Text[] {
  const names = (units: readonly Fighter[]) => listOf(units.map(({ id }) => name(id)));
  const isUp = battle.isStanding(unit);
  const engaged = battle.engagedWith(field, unit);
  const enemies = isUp ? battle.enemiesOf(field, unit).filter(({ id }) => viewer.sees(id)) : [];
  const openings = [...new Set(enemies.map((enemy) => openingOn(unit, enemy)))].filter((steps) => steps > 0);
  const holdersOf = (steps: number) => enemies.filter((enemy) => openingOn(unit, enemy) === steps);
  const morale = isUp && unit.moraleDue > 0 && moraleTrial(unit);
  const notes = [
    engaged.length > 0 && sayOnBoard("engagedWith", { units: names(engaged) }),
    ...openings.map((steps) => sayOnBoard("opening", { steps: signed(steps), units: names(holdersOf(steps)) })),
    battle.isFleeing(unit) && chaseText(field, unit),
    isUp && unit.cutOffUntil >= field.turn && sayOnBoard("cutOff", { turn: unit.cutOffUntil }),
    isUp && isPursuing(field, unit) && sayOnBoard("pursuing"),
    morale && sayOnBoard("moraleDue", { count: unit.moraleDue, chance: percent(chanceOf(morale)) }),
    unit.heroBonus > 0 && sayOnBoard("heroBonus", { steps: signed(unit.heroBonus) }),
    unit.nextOffensive > 0 && sayOnBoard("nextOffensive", { steps: signed(unit.nextOffensive) }),
    unit.carrier && sayOnBoard("aboard", { ship: name(unit.carrier.id) }),
  ];
  return field.phase === "over" ? [] : notes.flatMap((note) => note || []);
}

function reportOf({ name }: View, { report }: Fighter) {
  if (report.result === "none") return undefined;
  const order = manoeuvreText(report.manoeuvre, [report.target, ...report.split].filter(Boolean).map(name));
  const reason = report.reason && reasonOf({ code: report.reason });
  return { result: report.result, text: sayOnBoard(report.result, { order, reason }) };
}

function planOf(view: View, unit: Fighter): Text | undefined {
  const { field, name } = view;
  const isPending = field.phase === "orders" || (isResolving(field) && unit.report.result === "none");
  if (!battle.isStanding(unit) || !isPending) return undefined;
  const chances = chancesOf(view, unit);
  const order = { ...unit.order, target: chances[0]?.target ?? unit.order.target };
  const odds = chances.flatMap((chance) => [percent(chance.success), riskText(chance)]);
  return joined([orderText(order, name), ...odds], " · ");
}

function heroesOf(view: View, unit: Fighter) {
  const { characters, rules } = view.combined.story;
  return unit.heroes.flatMap((hero) => {
    const character = characters[hero];
    if (!character) return [];
    const bonuses = bonusesOf(view.ticked, character);
    const choices = APPROACHES.flatMap((approach) => {
      const chance = percent(1 - oddsOf(rules, tickedRoll(view.ticked, character, approach).bonus).miss);
      const command = { type: "heroMove", unit: unit.id, hero, approach, ...bonuses } as const;
      return view.offer(command, joined([say(`approach.${approach}`), chance]));
    });
    const name = sayOnBoard("hero", { name: view.name(hero) });
    return choices.length > 0 ? { name, choices, ticks: bonusTicks(view.ticked, character) } : [];
  });
}

function settingsOf({ field, offer }: View, unit: Fighter) {
  const { id, side, player, nearLand } = unit;
  return {
    values: { side, player, ...(battle.afloatWith(field, unit)?.id === id && { nearLand }) },
    choices: [
      ...offer({ type: "testMorale", unit: id }, sayOnBoard("testMorale")),
      ...offer({ type: "dismiss", unit: id }, sayOnBoard("dismiss")),
    ],
  };
}

function forceView(view: View, unit: Fighter) {
  const { field, viewer, offer } = view;
  const { id, vessel, pursuing } = unit;
  const [isRun, isUp, status] = [battle.runs(viewer, unit), battle.isStanding(unit), battle.statusOf(field, id)];
  const mayFollow = field.phase === "pursuit" && isUp && hasQuarry(field, unit);
  const follow = { type: "follow", unit: id, pursuing: !pursuing } as const;
  return {
    id,
    name: view.name(id),
    status,
    statusText: status === "free" ? unit.ready && sayOnBoard("ready") : say(`mass.status.${status}`),
    initiative: isResolving(field) && unit.rank > 0 && sayOnBoard("initiative", { total: unit.initiative }),
    isNext: nextToAct(field)?.id === id,
    strength: !vessel && strengthGauge(unit),
    figures: (isRun || knows(viewer, id)) && figuresText(unit),
    notes: notesOn(view, unit),
    report: reportOf(view, unit),
    plan: planOf(view, unit),
    orders: isRun && isUp && field.phase === "orders" && ordersView(view, unit),
    follow: mayFollow ? offer(follow, sayOnBoard("follow")).map((choice) => ({ ...choice, pressed: pursuing })) : [],
    heroes: isUp && ["orders", "manoeuvres", "melee"].includes(field.phase) ? heroesOf(view, unit) : [],
    settings: viewer.isGm && field.phase !== "over" && settingsOf(view, unit),
  };
}

function stepsOf({ field, offer, name }: View): Choice[] {
  const { phase } = field;
  if (phase === "over") return [];
  if (phase === "orders") return offer({ type: "lock" }, sayOnBoard("lock"));
  const [type, next] = [phase === "pursuit" ? "pursue" : "resolve", nextToAct(field)] as const;
  return [
    ...offer({ type }, sayOnBoard(`step.${phase}`, { unit: next ? name(next.id) : "…" })),
    ...offer({ type, all: true }, sayOnBoard(`${type}All`)),
  ];
}

function headingOf(field: battle.Battle): Text {
  const [{ turn }, last, phase] = [field, lastTurnOf(field), say(`mass.phase.${field.phase}`)];
  return last ? sayOnBoard("headingOf", { turn, last, phase }) : sayOnBoard("heading", { turn, phase });
}

function hintOf(field: battle.Battle): Text {
  const winner = field.phase === "over" && winnerOf(field);
  if (!winner) return say(`mass.hint.${field.phase}`);
  const side = say(`mass.side.${winner}`);
  return hasLasted(field) ? say("mass.event.lasted", { side, turn: field.turn }) : say("mass.event.won", { side });
}

function goalOf(field: battle.Battle): Text | undefined {
  const [{ lastingSide, phase }, turn] = [field, lastTurnOf(field)];
  if (!turn || lastingSide === "none" || phase === "over") return undefined;
  return sayOnBoard("mustLast", { side: say(`mass.side.${lastingSide}`), turn });
}

/** The whole battle: where it stands, each side's units, and all that the viewer may do. */
export function boardView(view: View) {
  const { field, viewer, offer } = view;
  const { phase, contact } = field;
  const units = battle.fightersIn(field).filter(({ id }) => viewer.sees(id));
  return {
    heading: headingOf(field),
    hint: hintOf(field),
    goal: goalOf(field),
    steps: stepsOf(view),
    sides: battle.sidesOf(units).map((side) => ({
      side,
      label: say(`mass.side.${side}`),
      decline: phase === "orders" && !contact ? offer({ type: "decline", side }, sayOnBoard("decline")) : [],
      forces: units.filter((unit) => unit.side === side).map((unit) => forceView(view, unit)),
    })),
    end: offer({ type: "end" }, sayOnBoard("end")),
  };
}
