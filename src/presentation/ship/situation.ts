import { isFighting, isOpen } from "../../rules/ship/battle.ts";
import { isWreck } from "../../rules/ship/performance.ts";
import { gmModifierSchema, type GmModifier } from "../../rules/ship/schema.ts";
import { AIM } from "../../rules/ship/aim.ts";
import { scoreOf } from "../../rules/ship/objectives.ts";
import { standingOf } from "../../rules/ship/standing.ts";
import { stationsOf } from "../../rules/ship/stations.ts";
import { HINDRANCES, type Hindrance } from "../../rules/ship/vocabulary.ts";
import { joined, say, signed, type Text } from "../core/text.ts";
import { isInsider } from "../core/viewer.ts";
import { manningOf, offer, type ShipView } from "./stations.ts";

// What concerns the whole ship and no one station: what hinders or helps it, the GM's modifiers, and giving up.

interface Notice {
  readonly icon: string;
  readonly label: Text;
  readonly hint?: Text;
}

const HINTS: Readonly<Record<Hindrance, Text>> = {
  jammed: say("situation.jammedHint", { penalty: signed(AIM.jammed) }),
  held: say("situation.heldHint"),
};

/** What a turn that has ended suffered or gained is over, though the ship stores it until its next. */
function effectsOf({ battle, ship }: ShipView): Notice[] {
  if (!isFighting(battle, ship)) return [];
  const { hindered, encouraged } = isOpen(ship.turn) ? ship.turn : { hindered: undefined, encouraged: [] };
  const hindrances = HINDRANCES.flatMap((kind) => {
    const [notice, effect] = [{ icon: kind, label: say(`situation.${kind}`) }, HINTS[kind]];
    if (hindered?.includes(kind)) return [{ ...notice, hint: effect }];
    return ship.turn.hinderedNext.includes(kind) ? [{ ...notice, hint: say("situation.nextTurn", { effect }) }] : [];
  });
  const helped = encouraged.map((station) => say("situation.encouragedHint", { station }));
  const encouragement = { icon: "command", label: say("situation.encouraged"), hint: joined(helped, ", ") };
  return helped.length > 0 ? [...hindrances, encouragement] : hindrances;
}

function rollsText(on: GmModifier["on"]): Text {
  if (on === "all") return say("situation.allRolls");
  return say(on === "defence" ? "ship.defence" : `stationName.${on}`);
}

function modifierText({ name, value, on }: Omit<GmModifier, "once">, scope: Text | false): Text {
  return joined([joined([name || say("situation.modifier"), signed(value)]), rollsText(on), scope], " · ");
}

/** The GM's modifiers that bear on the ship, and for the GM the means to add one (T6). */
export function modifiersView(view: ShipView) {
  const { battle, ship } = view;
  const ofScene = (battle.space.modifiers ?? []).map((each) => ({
    label: modifierText(each, say("situation.wholeScene")),
    remove: undefined,
  }));
  const own = ship.modifiers.map((modifier) => {
    const label = modifierText(modifier, modifier.once && say("situation.once"));
    const command = { type: "removeModifier", ship: ship.id, modifier } as const;
    return { label, remove: offer(view, command, "×", say("sheet.remove", { name: label })) };
  });
  const usual = gmModifierSchema.parse({});
  const add = offer(view, { type: "addModifier", ship: ship.id, modifier: usual }, say("situation.add"));
  const rolls = (["all", ...stationsOf(ship), "defence"] as const).map((on) => ({ value: on, label: rollsText(on) }));
  /** Each part is a path in the command. */
  const parts = [
    { kind: "text", part: "modifier.name", label: say("situation.modifier"), value: usual.name },
    { kind: "number", part: "modifier.value", label: say("situation.value"), value: usual.value },
    { kind: "select", part: "modifier.on", label: say("situation.rolls"), options: rolls },
    { kind: "check", part: "modifier.once", label: say("situation.once"), value: usual.once },
  ];
  return { list: [...own, ...ofScene], composer: add && { add, parts } };
}

/** The helm or Command gives up, in a fight that objectives have yet to decide. The GM can always take that back (T9). */
function standingChoices(view: ShipView) {
  const { viewer, battle, ship } = view;
  if (!isFighting(battle, ship) || isWreck(ship)) return {};
  const now = standingOf(battle, ship);
  const manning = manningOf(viewer, ship, "helm", new Set()) ?? manningOf(viewer, ship, "command", new Set());
  const mayGiveUp = view.hasOpenObjectives ?? (!!battle.objectives && !scoreOf(battle).result);
  const choiceOf = (standing: "fighting" | "withdrawing" | "surrendered", label: Text) => {
    const choice = manning && offer(view, { type: "setStanding", ship: ship.id, standing, by: manning.by }, label);
    return standing === now || choice?.refusal?.code === "outOfPlay" ? undefined : choice;
  };
  return {
    withdraw: mayGiveUp ? choiceOf("withdrawing", say("situation.withdraw")) : undefined,
    surrender: mayGiveUp ? choiceOf("surrendered", say("situation.surrender")) : undefined,
    recall: choiceOf("fighting", say("situation.recall")),
  };
}

/** With more notices than this, each has room for its icon and not for its word. */
const MOST_WORDED = 2;

export function situationView(view: ShipView) {
  const { viewer, battle, ship } = view;
  if (!isInsider(viewer, ship.id)) return undefined;
  const [effects, modifiers, standings] = [effectsOf(view), modifiersView(view), standingChoices(view)];
  const standing = standingOf(battle, ship);
  const changed = standing === "fighting" ? undefined : say(`standing.${standing}`);
  const flag = changed ?? (standings.surrender && say("situation.giveUp"));
  const notices: Notice[] = [
    ...effects,
    ...(modifiers.list.length > 0 ? [{ icon: "modifier", label: modifiers.list.length }] : []),
    ...(flag ? [{ icon: "finish", label: flag }] : []),
  ];
  const told = [
    ...effects.map(({ label, hint }) => joined([label, hint], " — ")),
    ...modifiers.list.map(({ label }) => label),
  ];
  return {
    title: say("situation.title"),
    effects,
    modifiers,
    standings,
    standing: flag && say(`standing.${standing}`),
    /** Always in sight, beside the gauges. A plain ship has none. The flag leaves its word's room to the others. */
    notices: notices.map(({ icon, label }) => ({
      icon,
      label: notices.length <= (icon === "finish" ? 1 : MOST_WORDED) ? label : undefined,
    })),
    summary: joined([...told, flag], " / "),
  };
}
