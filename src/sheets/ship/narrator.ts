import { altitudeText, percent, refusalText, signed, text, type Params } from "../../documents/text.ts";
import { manoeuvreText } from "../../documents/ship/labels.ts";
import { actorAt } from "../../documents/sight.ts";
import { storedAt } from "../../documents/stored.ts";
import { sumOf } from "../../rules/core/dice.ts";
import type { Score } from "../../rules/core/modifiers.ts";
import type { Command } from "../../rules/ship/commands.ts";
import type { Event, EventOf, Test } from "../../rules/ship/events.ts";
import { FAULT_RESULTS } from "../../rules/ship/vocabulary.ts";
import { resultOf } from "../../rules/ship/wording.ts";
import { breakdownOf, diceOf, type Breakdown, type Button, type Line, type Narrator } from "../cards/lines.ts";
import { isToldBy, tell, type Tellers } from "../cards/tellers.ts";
import { witnessOf, type Witness } from "../cards/witness.ts";

/** One event's telling to one user. */
interface Telling {
  readonly witness: Witness;
  /** Whether the user is shown the ship's numbers (S37). */
  readonly known: boolean;
  readonly slot: string;
  readonly say: (key: string, params?: Params) => string;
  readonly label: (part: string) => string;
}

function scoreOf(witness: Witness, ship: string, label: string, score: Score): Breakdown {
  if (!witness.knows(ship)) return diceOf(label, score.roll);
  return breakdownOf(label, score, ({ source, of }) =>
    text(`modifier.${source}`, { name: witness.label(ship, of ?? "") }),
  );
}

function testOf({ witness }: Telling, ship: string, test: Test): Breakdown {
  return scoreOf(witness, ship, text("card.against", { difficulty: test.difficulty }), test);
}

function faultButtons(slot: string, commandFor: (result: (typeof FAULT_RESULTS)[number]) => Command): Button[] {
  if (!game.user.isGM) return [];
  return FAULT_RESULTS.map((result) => ({
    label: text(`fault.${result}`),
    game: "ship",
    slot,
    commands: [commandFor(result)],
  }));
}

function tellShot(event: EventOf<"fired">, { witness, known, say, label }: Telling): Line[] {
  const target = witness.name(event.target);
  const face = sumOf(event.attack.roll);
  const odds = known ? ` ${text("card.chance", { chance: percent(event.chance) })}` : "";
  return [
    {
      tone: "title",
      text: known ? say("fired", { target, weapon: label(event.weapon) }) : say("firedUnknown", { target }),
    },
    {
      tone: event.hit ? "good" : "bad",
      text: say(resultOf(event), { face }) + odds,
      rolls: [
        scoreOf(witness, event.ship, text("card.attack"), event.attack),
        scoreOf(witness, event.target, text("card.defence"), event.defence),
      ],
    },
  ];
}

function tellDamage(event: EventOf<"damaged">, { known, say, label }: Telling): Line[] {
  const { cause, roll, compartment } = event;
  if (!known && cause !== "shot") return [{ text: say("damagedWithin") }];
  const rolls = [diceOf(text("card.damage"), roll)];
  const layers = (["shield", "armour", "hull"] as const).filter((layer) => event[layer] > 0);
  const losses = layers.map((layer) => `${text(`ship.${layer}`)} ${signed(-event[layer])}`).join(" · ");
  const told = say(`damaged.${cause}`, { count: sumOf(roll), compartment: label(compartment ?? "") });
  return [{ text: told, rolls }, ...(known ? [{ text: losses, tone: "bad" } as const] : [])];
}

const TELLERS: Tellers<Event, Telling> = {
  overridden: ({ refusal }, { known, say }) => ({
    tone: "note",
    text: known ? say("overridden", { reason: refusalText(refusal) }) : say("overriddenUnknown"),
  }),
  initiativeRolled: ({ ship, score }, { witness, known, say }) => ({
    text: say("initiative", { total: score.total }),
    // The die and the total together would give away an enemy's Piloting.
    rolls: known ? [scoreOf(witness, ship, "", score)] : [],
  }),
  fightJoined: (_event, { say }) => ({ tone: "note", text: say("fightJoined") }),
  turnStarted: ({ round }, { say }) => ({ tone: "title", text: say("turnStarted", { round }) }),
  pieceTried: ({ piece, roll, works }, { known, say, label }) =>
    known && { text: say(works ? "pieceWorks" : "pieceStalls", { piece: label(piece) }), rolls: [diceOf("", roll)] },
  recharged: ({ shield }, { known, say }) => known && shield > 0 && { text: say("recharged", { shield }) },
  turnEnded: (_event, { say }) => ({ tone: "note", text: say("turnEnded") }),
  speedSet: ({ speed, coasting }, { say }) => ({ text: say(coasting ? "coasted" : "speedSet", { speed }) }),
  acted: () => false,
  resourceSpent: ({ officer }, { say, label }) => ({
    tone: "note",
    text: say("resourceSpent", { name: label(officer) }),
  }),
  manoeuvred({ ship, manoeuvre, test, flown }, telling) {
    const rolls = test ? [testOf(telling, ship, test)] : [];
    const ordered: Line = { text: telling.say("manoeuvred", { manoeuvre: manoeuvreText(manoeuvre) }), rolls };
    if (test?.success ?? true) return ordered;
    const failure = flown ? telling.say("fellShort", { manoeuvre: manoeuvreText(flown) }) : telling.say("wentNowhere");
    return [ordered, { tone: "bad", text: failure }];
  },
  placed: ({ to }, { say }) => ({ tone: "note", text: say("placed", { altitude: altitudeText(to.altitude) }) }),
  linedUp: ({ ship, target, test, bonus }, telling) => ({
    text: telling.say(telling.known ? "linedUp" : "linedUpUnknown", { target: telling.witness.name(target), bonus }),
    rolls: [testOf(telling, ship, test)],
  }),
  reaimed: ({ weapon, bearing }, { known, say, label }) =>
    known && { text: say("reaimed", { weapon: label(weapon), bearing }) },
  fired: tellShot,
  damaged: tellDamage,
  craftLost: ({ roll, lost }, { known, say }) => [
    { text: say("damaged.shot", { count: sumOf(roll) }), rolls: [diceOf(text("card.damage"), roll)] },
    ...(known ? [{ tone: "bad", text: say("craftLost", { count: lost }) } as const] : []),
  ],
  wrecked: ({ hulk }, { say }) => ({ tone: "title", text: say(hulk ? "hulk" : "destroyed") }),
  faultTested: ({ roll, fault }, { known, say }) =>
    known && { tone: "note", text: say(fault ? "faultComes" : "noFault"), rolls: [diceOf("", roll)] },
  faultProposed({ ship, compartment, result: proposed, score }, { witness, slot, say, label }) {
    const buttons = faultButtons(slot, (result) => ({ type: "addFault", ship, compartment, result }));
    const accept = buttons[FAULT_RESULTS.indexOf(proposed)];
    if (!accept) return false;
    const told = say("faultProposed", { compartment: label(compartment), fault: text(`fault.${proposed}`) });
    const rolls = score ? [scoreOf(witness, ship, "", score)] : [];
    return [
      { text: told, rolls, buttons: [{ ...accept, label: text("card.accept") }] },
      { text: "", menu: text("card.swap"), buttons },
    ];
  },
  faulted({ ship, score, result, aftermath }, { witness, known, slot, say, label }) {
    if (!known) return { tone: "bad", text: say("faultedUnknown") };
    return {
      tone: "bad",
      text: say("faulted", { compartment: label(aftermath.compartment), fault: text(`fault.${result}`) }),
      rolls: score ? [scoreOf(witness, ship, "", score)] : [],
      menu: text("card.swap"),
      buttons: faultButtons(slot, (other) => ({ type: "swapFault", ship, aftermath, result: other })),
    };
  },
  faultWithdrawn: (_event, { known, say }) => known && { tone: "note", text: say("faultWithdrawn") },
  pieceChanged: ({ piece, condition }, { known, say, label }) =>
    known && { text: say("pieceChanged", { piece: label(piece), condition: text(`condition.${condition}`) }) },
  effectAdded: ({ effect }, { known, say, label }) =>
    known && {
      text: say("effectAdded", { effect: text(`effect.${effect.kind}`), compartment: label(effect.compartment) }),
    },
  effectRemoved: ({ effect }, { known, say, label }) =>
    known && {
      tone: "good",
      text: say("effectRemoved", { effect: text(`effect.${effect.kind}`), compartment: label(effect.compartment) }),
    },
  spreadTested: ({ effect, roll, spreads }, { known, say }) =>
    known && {
      text: say(spreads ? "spreads" : "holds", { effect: text(`effect.${effect.kind}`) }),
      rolls: [diceOf("", roll)],
    },
  crewHurt: ({ compartment, lost, roll }, { known, say, label }) =>
    known &&
    lost > 0 && {
      tone: "bad",
      text: say("crewHurt", { compartment: label(compartment), count: lost }),
      rolls: roll ? [diceOf("", roll)] : [],
    },
  officerExposed({ officer, compartment, wounds }, { known, slot, say, label }) {
    const commands = [{ type: "harm", character: officer, wounds }];
    const buttons = game.user.isGM
      ? [{ label: text("crew.applyHarm", { count: wounds }), game: "crew", slot, commands }]
      : [];
    const told = say("officerExposed", { name: label(officer), compartment: label(compartment), count: wounds });
    return known && { tone: "bad", text: told, buttons };
  },
  sealed: ({ compartment, sealed }, { known, say, label }) =>
    known && { text: say(sealed ? "sealed" : "unsealed", { compartment: label(compartment) }) },
  repairTried: ({ ship, test }, telling) =>
    telling.known && {
      tone: test.success ? "good" : "bad",
      text: telling.say(test.success ? "repaired" : "repairFailed"),
      rolls: [testOf(telling, ship, test)],
    },
  armourRestored: ({ roll, armour }, { known, say }) =>
    known && { text: say("armourRestored", { armour }), rolls: [diceOf("", roll)] },
  poolsSet({ ship, shield, armour, hull, craft }, { known, say }) {
    const actor = actorAt(ship);
    const key = actor && storedAt(actor, "system.squadron") ? "craftSet" : "poolsSet";
    return known && { tone: "note", text: say(key, { shield, armour, hull, craft }) };
  },
  docked: (_event, { say }) => ({ tone: "good", text: say("docked") }),
};

export const narrateShips: Narrator = (card) => {
  const witness = witnessOf(card);
  return card.events.flatMap((event, index) => {
    if (!isToldBy(TELLERS, event)) return [];
    const { ship } = event;
    // A shot from nowhere is still told to whoever can see it land.
    if (!witness.sees(ship) && !(event.type === "fired" && witness.sees(event.target))) return [];
    return tell(TELLERS, event, {
      witness,
      known: witness.knows(ship) && witness.sees(ship),
      slot: String(index),
      say: (key, params) => text(`event.${key}`, { ship: witness.name(ship), ...params }),
      label: (part) => witness.label(ship, part),
    });
  });
};
