import type { Command } from "../../rules/ship/commands.ts";
import type { Event, EventOf } from "../../rules/ship/events.ts";
import type { Effect } from "../../rules/ship/schema.ts";
import { FAULT_RESULTS, type FaultResult } from "../../rules/ship/vocabulary.ts";
import { diceOf, isToldBy, tell } from "../core/cards.ts";
import type { Button, Line, Narrator, Reader, Tellers } from "../core/cards.ts";
import { DETAIL, OVERRIDE } from "../core/folding.ts";
import { joined, reasonOf, say, sayUnder, signed, type Text } from "../core/text.ts";
import { FIGHT_TELLERS, isAnnounced } from "./tell-fight.ts";
import { SHOT_TELLERS } from "./tell-shots.ts";
import { droppedDieLines, TACTICS_TELLERS } from "./tell-tactics.ts";
import { changeText, outcomeTag, scoreOf, testOf, type Telling } from "./telling.ts";
import { manoeuvreText } from "./words.ts";

const sayEvent = sayUnder("event");

function faultButtons(reader: Reader, group: string, commandFor: (result: FaultResult) => Command): Button[] {
  if (!reader.isGm) return [];
  return FAULT_RESULTS.map((result) => ({
    label: say(`fault.${result}`),
    game: "ship",
    group,
    commands: [commandFor(result)],
  }));
}

function effectText({ type, effect }: EventOf<"effectAdded" | "effectRemoved">, { told, label }: Telling): Text {
  return told(type, { effect: say(`effect.${effect.kind}`), compartment: label(effect.compartment) });
}

/** The armour that a breach tore away is known to the fault that opened it. */
function armourLostTo({ kind }: Effect, { cause }: Telling): Text | false {
  const fault = cause();
  const lost = kind === "breach" && fault?.type === "faulted" ? fault.aftermath.armour : 0;
  return lost > 0 && changeText("armour", -lost);
}

function jobText({ job, effect }: EventOf<"repairTried">, { label }: Telling): Text {
  if (job.kind === "armour") return say("ship.armour");
  if (job.kind === "piece") return label(job.piece);
  return effect ? joined([say(`effect.${effect.kind}`), `(${label(effect.compartment)})`]) : say("card.fault");
}

const TELLERS: Tellers<Event, Telling> = {
  ...SHOT_TELLERS,
  ...TACTICS_TELLERS,
  ...FIGHT_TELLERS,
  overridden: ({ refusal }, { known, told }) => ({
    ...OVERRIDE,
    text: known ? told("overridden", { reason: reasonOf(refusal) }) : told("overriddenUnknown"),
  }),
  initiativeRolled: ({ ship, score }, { reader, known, told }) => ({
    text: told("initiative", { total: score.total }),
    // The die and the total together would give away an enemy's Piloting.
    rolls: known ? [scoreOf(reader, ship, "", score)] : [],
  }),
  fightJoined: (_event, { told }) => ({ ...DETAIL, tone: "note", text: told("fightJoined") }),
  // The tracker moves on after a fight is decided, but the verdict must stay the card's last word.
  turnStarted: ({ round }, { reader, told }) =>
    !reader.events.some((event) => "type" in event && event.type === "fightDecided") && {
      tone: "title",
      text: told("turnStarted", { round }),
    },
  pieceTried: ({ ship, piece, roll, works }, { known, told, label }) =>
    known && {
      ...(works ? DETAIL : { victim: ship }),
      text: told(works ? "pieceWorks" : "pieceStalls", { piece: label(piece) }),
      rolls: [diceOf("", roll)],
    },
  recharged: ({ shield }, { known, told }) =>
    known &&
    shield > 0 && {
      ...DETAIL,
      text: told("recharged", { shield }),
      tags: [{ text: changeText("shield", shield), tone: "good" }],
    },
  turnEnded: (_event, { told }) => ({ ...DETAIL, tone: "note", text: told("turnEnded") }),
  speedSet: ({ speed, coasting }, { told }) => ({
    ...DETAIL,
    text: told(coasting ? "coasted" : "speedSet", { speed }),
  }),
  acted: () => false,
  turnPassed: () => false,
  autopiloted: () => false,
  resourceSpent: ({ officer }, { told, label }) => ({
    ...DETAIL,
    tone: "note",
    text: told("resourceSpent", { name: label(officer) }),
  }),
  manoeuvred({ ship, manoeuvre, test, flown }, { reader, told }) {
    const rolls = test ? [testOf(reader, ship, test)] : [];
    const ordered: Line = { text: told("manoeuvred", { manoeuvre: manoeuvreText(manoeuvre) }), rolls };
    if (test?.success ?? true) return { ...DETAIL, ...ordered };
    const failure = flown ? told("fellShort", { manoeuvre: manoeuvreText(flown) }) : told("wentNowhere");
    return [ordered, { tone: "bad", text: failure }];
  },
  placed: ({ to }, { told }) => ({
    tone: "note",
    text: told("placed", { altitude: to.altitude && signed(to.altitude) }),
  }),
  linedUp: ({ ship, target, test, bonus }, { reader, known, told }) => ({
    ...DETAIL,
    text: told(known ? "linedUp" : "linedUpUnknown", { target: reader.name(target), bonus }),
    rolls: [testOf(reader, ship, test)],
  }),
  reaimed: ({ weapon, bearing }, { known, told, label }) =>
    known && { ...DETAIL, text: told("reaimed", { weapon: label(weapon), bearing }) },
  wrecked: ({ ship, hulk }, { told }) => ({ tone: "title", victim: ship, text: told(hulk ? "hulk" : "destroyed") }),
  faultTested: ({ roll, fault }, { known, told }) =>
    known && { ...DETAIL, tone: "note", text: told(fault ? "faultComes" : "noFault"), rolls: [diceOf("", roll)] },
  faultProposed({ ship, compartment, result: proposed, score }, { reader, group, told, label }) {
    const buttons = faultButtons(reader, group, (result) => ({ type: "addFault", ship, compartment, result }));
    const accept = buttons[FAULT_RESULTS.indexOf(proposed)];
    if (!accept) return false;
    const words = { compartment: label(compartment), fault: say(`fault.${proposed}`) };
    const rolls = score ? [scoreOf(reader, ship, "", score)] : [];
    return [
      {
        text: told("faultProposed", words),
        brief: told("proposedInBrief", words),
        rolls,
        buttons: [{ ...accept, label: say("card.accept") }],
      },
      { ...DETAIL, text: "", menu: say("card.swap"), buttons },
    ];
  },
  faulted({ ship, score, result, aftermath }, { reader, known, group, told, label }) {
    if (!known) return { tone: "bad", text: told("faultedUnknown"), topic: `fault ${ship}` };
    return {
      ...DETAIL,
      tone: "bad",
      text: told("faulted", { compartment: label(aftermath.compartment), fault: say(`fault.${result}`) }),
      rolls: score ? [scoreOf(reader, ship, "", score)] : [],
      menu: say("card.swap"),
      buttons: faultButtons(reader, group, (other) => ({ type: "swapFault", ship, aftermath, result: other })),
    };
  },
  faultWithdrawn: (_event, { known, told }) => known && { tone: "note", text: told("faultWithdrawn") },
  pieceChanged({ ship, piece, condition }, { known, cause, told, label }) {
    if (!known) return false;
    const [item, state, by] = [label(piece), say(`condition.${condition}`), cause()?.type];
    const line = { text: told("pieceChanged", { piece: item, condition: state }), topic: `${ship} ${piece}` };
    const harm = { ...line, victim: ship, listed: { item, state } };
    if (condition === "destroyed") return { ...harm, tone: "bad" };
    if (by === "faulted") return harm;
    return by === "repairTried" && condition === "working" ? { ...line, ...DETAIL } : line;
  },
  effectAdded: (event, telling) =>
    telling.known && {
      text: joined([effectText(event, telling), armourLostTo(event.effect, telling)]),
      ...(event.effect.kind !== "patch" && { victim: event.ship }),
    },
  effectRemoved: (event, telling) =>
    telling.known && {
      tone: "good",
      text: effectText(event, telling),
      ...(telling.cause()?.type === "repairTried" && DETAIL),
    },
  spreadTested: ({ effect, roll, spreads }, { known, told }) =>
    known && {
      ...DETAIL,
      text: told(spreads ? "spreads" : "holds", { effect: say(`effect.${effect.kind}`) }),
      rolls: [diceOf("", roll)],
    },
  crewHurt: ({ ship, hazard, compartment, lost, roll }, { known, told, label }) =>
    known &&
    lost > 0 && {
      victim: ship,
      text: told(hazard === "radiation" ? "irradiated" : "crewHurt", { compartment: label(compartment), count: lost }),
      rolls: roll ? [diceOf("", roll)] : [],
    },
  officerExposed({ officer, compartment, wounds }, { reader, known, group, told, label }) {
    const commands = [{ type: "harm", character: officer, wounds }];
    const harm = { label: say("crew.applyHarm", { count: wounds }), game: "crew", group, commands };
    const sentence = told("officerExposed", { name: label(officer), compartment: label(compartment), count: wounds });
    const brief = told("exposedInBrief", { name: label(officer) });
    return known && { text: sentence, brief, victim: officer, buttons: reader.isGm ? [harm] : [] };
  },
  sealed: ({ compartment, sealed }, { known, told, label }) =>
    known && { text: told(sealed ? "sealed" : "unsealed", { compartment: label(compartment) }) },
  repairTried(event, telling) {
    const [{ ship, test }, { reader, known, told }] = [event, telling];
    if (!known) return false;
    const tone = test.success ? "good" : "bad";
    const result = told(test.success ? "repaired" : "repairFailed");
    return [
      { text: told("repairing", { job: jobText(event, telling) }), tags: [outcomeTag(test)] },
      { ...DETAIL, tone, text: result, rolls: [testOf(reader, ship, test)] },
    ];
  },
  armourRestored: ({ roll, armour }, { known, told }) =>
    known && { text: told("armourRestored", { armour }), rolls: [diceOf("", roll)] },
  poolsSet: ({ shield, armour, hull, craft }, { isSquadron, known, told }) =>
    known && { tone: "note", text: told(isSquadron ? "craftSet" : "poolsSet", { shield, armour, hull, craft }) },
  poolSet: ({ pool, from, value }, { known, told }) =>
    known && { text: told("poolSet", { pool: say(`ship.${pool}`), from, value }) },
  docked: ({ supplies }, { told, known }) => ({
    tone: "good",
    text: joined([told("docked"), known && supplies && told("suppliesPaid", supplies)]),
  }),
};

const CAUSES: readonly Event["type"][] = ["faulted", "faultWithdrawn", "repairTried"];

function shipEventsOf({ events }: Reader, before?: number): Event[] {
  return events.slice(0, before).filter((event) => isToldBy<Event, Telling>(TELLERS, event));
}

export function shipNarrator(isSquadron: (ship: string) => boolean): Narrator {
  return (event, reader, place) => {
    if (!isToldBy(TELLERS, event)) return [];
    const { ship } = event;
    const isPublic = isAnnounced(event, reader);
    // A shot from nowhere is still told to whoever can see it land.
    if (!isPublic && !reader.sees(ship) && !(event.type === "fired" && reader.sees(event.target))) return [];
    const name = (isPublic ? reader.subject(ship)?.name : undefined) ?? reader.name(ship);
    const earlier = () => shipEventsOf(reader, place).filter((each) => each.ship === ship);
    const telling: Telling = {
      reader,
      known: reader.knows(ship) && reader.sees(ship),
      isSquadron: isSquadron(ship),
      group: String(place),
      cause: () => earlier().findLast((each) => CAUSES.includes(each.type)),
      told: (key, params) => sayEvent(key, { ship: name, ...params }),
      label: (part) => reader.label(ship, part),
    };
    return [...tell(TELLERS, event, telling), ...droppedDieLines(event, earlier, telling)];
  };
}
