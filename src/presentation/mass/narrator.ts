import { asRolled, isLoss } from "../../rules/campaign/combined-battle.ts";
import { sumOf } from "../../rules/core/dice.ts";
import type { Blow, Event } from "../../rules/mass/events.ts";
import { chanceOf, type Test, type Throw } from "../../rules/mass/trials.ts";
import { GAP } from "../../rules/mass/vocabulary.ts";
import { isToldBy, tell, type Breakdown, type Line, type Narrator, type Reader, type Tellers } from "../core/cards.ts";
import { DETAIL, OVERRIDE } from "../core/folding.ts";
import { joined, listOf, percent, reasonOf, say, sayUnder, signed } from "../core/text.ts";
import type { KeyUnder, Params, Text } from "../core/text.ts";
import { crewNarrator } from "../crew/narrator.ts";
import type { CrewWorld } from "../crew/world.ts";
import { diceText, orderText } from "./words.ts";

type EventKey = KeyUnder<"mass.event">;

const sayEvent = sayUnder("mass.event");

interface Telling {
  readonly reader: Reader;
  readonly told: (key: EventKey, params?: Params) => Text;
}

/** The dice are open to all. What makes up the step is for those who know the unit. */
function throwOf({ reader }: Telling, unit: string, { step, rolls, total, modifiers }: Throw): Breakdown[] {
  if (!reader.sees(unit)) return [];
  const parts = reader.knows(unit) && modifiers.length > 1 ? modifiers : [];
  const shown = parts.map(({ source, value }, index) => ({
    label: say(`mass.modifier.${source}`),
    value: index > 0 ? signed(value) : String(value),
  }));
  const label = say("mass.card.step", { step });
  return [{ label, die: diceText(step), faces: rolls.map(sumOf), modifiers: shown, total: String(total) }];
}

function throwLine(telling: Telling, { unit, roll }: { unit: string; roll: Throw }, key: EventKey): Line {
  return { ...DETAIL, text: telling.told(key), rolls: throwOf(telling, unit, roll) };
}

function testLine(telling: Telling, unit: string, test: Test, key: EventKey, params?: Params): Line {
  const level = say(test.allOnes ? "mass.card.allOnes" : `mass.level.${test.level}`);
  const verdict = say("mass.card.verdict", { level, difficulty: test.difficulty, chance: percent(chanceOf(test)) });
  const brief = telling.told(key, params);
  return {
    tone: test.success ? "good" : "bad",
    text: joined([brief, verdict]),
    brief,
    rolls: throwOf(telling, unit, test),
  };
}

function blowLine(telling: Telling, { unit, by, roll, parry, damage }: Blow & { unit: string }, key: EventKey): Line {
  const rolls = [...throwOf(telling, by, roll), ...(parry ? throwOf(telling, unit, parry) : [])];
  return { text: telling.told(key, { damage }), rolls, ...(damage > 0 && { victim: unit }) };
}

const TELLERS: Tellers<Event, Telling> = {
  overridden: ({ refusal }, { told }) => ({ ...OVERRIDE, text: told("overridden", { reason: reasonOf(refusal) }) }),
  enlisted: ({ side }, { told }) => ({ text: told("enlisted", { side: say(`mass.side.${side}`) }) }),
  arranged: (_event, { told, reader }) => reader.isGm && { tone: "note", text: told("arranged") },
  dismissed: (_event, { told }) => ({ tone: "note", text: told("dismissed") }),
  declared: ({ order, revised }, { told, reader }) => ({
    text: told(revised ? "revised" : "declared", { order: orderText(order, reader.name) }),
  }),
  readied: ({ ready }, { told }) => ({ tone: "note", text: told(ready ? "ready" : "notReady") }),
  locked: ({ turn }, { told }) => ({ tone: "title", text: told("locked", { turn }) }),
  commandTested: ({ unit, test, steps }, telling) => ({
    ...testLine(telling, unit, test, "commandTested", { steps: signed(steps) }),
    ...DETAIL,
  }),
  initiativeRolled: (event, telling) => throwLine(telling, event, "initiative"),
  tieRerolled: (event, telling) => ({ tone: "note", ...throwLine(telling, event, "tie") }),
  ranked: ({ ranking }, { told, reader }) => ({
    tone: "note",
    text: told("ranked", { units: listOf(ranking.filter(reader.sees).map(reader.name)) }),
  }),
  inspired: ({ hero, steps }, { told, reader }) => ({
    text: told("inspired", { hero: reader.name(hero), steps: signed(steps) }),
  }),
  cancelled({ manoeuvre, target, refusal }, { told, reader }) {
    const order = say(`mass.order.${manoeuvre}`, { target: reader.name(target) });
    return { tone: "note", text: told("cancelled", { order, reason: reasonOf(refusal) }) };
  },
  attacked: ({ unit, attack, target, test }, telling) =>
    testLine(telling, unit, test, `${attack}${test.success ? "Won" : "Lost"}`, { target: telling.reader.name(target) }),
  retreatTried: ({ unit, test }, telling) =>
    testLine(telling, unit, test, test.success ? "retreated" : test.needs === "excellent" ? "pinned" : "cutOff"),
  reported: () => false,
  exposed: ({ steps }, { told }) => ({ ...DETAIL, tone: "note", text: told("exposed", { steps: signed(steps) }) }),
  hit: (event, telling) => blowLine(telling, event, event.wound ? "wounded" : "hit"),
  vesselHit: (event, telling) => blowLine(telling, event, "vesselHit"),
  damageSet: ({ from, damage }, { told }) => ({ text: told("damageSet", { from, damage }) }),
  destroyed: ({ unit }, { told }) => ({ tone: "title", victim: unit, text: told("destroyed") }),
  moraleTested: ({ unit, test }, telling) =>
    test.success
      ? testLine(telling, unit, test, "steady")
      : { ...testLine(telling, unit, test, "routed"), victim: unit },
  fled: ({ declined }, { told }) => ({ text: told(declined ? "declined" : "fled") }),
  followed: ({ pursuing }, { told }) => ({ tone: "note", text: told(pursuing ? "follows" : "halts") }),
  pursued: (event, telling) => throwLine(telling, event, "pursued"),
  chased({ unit, test, gap }, telling) {
    const key = gap === GAP.away ? "escaped" : gap === GAP.caught ? "caught" : "gap";
    return test ? testLine(telling, unit, test, key, { gap }) : { text: telling.told(key) };
  },
  bonusGranted: ({ steps }, { told }) => ({ tone: "good", text: told("bonus", { steps: signed(steps) }) }),
  phaseBegan: () => false,
  turnBegan: ({ turn, lastTurn: last }, { told }) => ({
    tone: "title",
    text: last ? told("turnOf", { turn, last }) : told("turn", { turn }),
  }),
  ended({ winner, lastTurn: turn }, { told }) {
    if (!winner) return { tone: "title", text: turn ? told("outOfTime", { turn }) : told("ended") };
    const side = say(`mass.side.${winner}`);
    return { tone: "title", text: turn ? told("lasted", { side, turn }) : told("won", { side }) };
  },
};

/** A battle's cards also hold the events of its ships and heroes, which their own narrators tell. */
export function massNarrator(ships: Narrator, world: CrewWorld): Narrator {
  // A hero's roll is settled by the battle, so it offers none of the crew game's follow-ups.
  const crew = crewNarrator(world, { isSettled: true, changeApproach: () => undefined });
  return (event, reader, place) => {
    // The amount was never rolled, so its line shows no dice.
    if (isLoss(event)) return ships(asRolled(event), reader, place).map((line) => ({ ...line, rolls: [] }));
    if ("ship" in event) return ships(event, reader, place);
    if (!("unit" in event)) return crew(event, reader, place);
    if (!isToldBy(TELLERS, event) || (event.unit && !reader.sees(event.unit))) return [];
    const unit = reader.name(event.unit);
    return tell(TELLERS, event, { reader, told: (key, params) => sayEvent(key, { unit, ...params }) });
  };
}
