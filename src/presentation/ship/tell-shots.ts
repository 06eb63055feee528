import { sumOf } from "../../rules/core/dice.ts";
import type { EventOf } from "../../rules/ship/events.ts";
import { diceOf, type Line, type Tag } from "../core/cards.ts";
import { DETAIL, MISS } from "../core/folding.ts";
import { joined, percent, say } from "../core/text.ts";
import { changeText, scoreOf, testOf, type SomeTellers, type Telling } from "./telling.ts";

// What is told of shots, mines and debris, and of their damage.

type Hit = EventOf<"damaged" | "craftLost">;

/** The damage that a hit dealt, which may be half of what was rolled. */
export function pointsOf({ points, roll }: Hit): number {
  return points ?? sumOf(roll);
}

/** A shot's result is natural when the die alone overruled the totals (S24). */
function resultOf({ hit, stopped, attack, defence }: EventOf<"fired">) {
  if (stopped) return "stopped";
  return `${hit ? "hit" : "miss"}${hit === attack.total >= defence.total ? "" : "Natural"}` as const;
}

function tagsOf({ hit, stopped, target }: EventOf<"fired">, { reader, known }: Telling): Tag[] {
  if (!hit) return [stopped ? { text: say("card.stopped"), tone: "note" } : MISS];
  // The damage stands for the hit, unless it lands out of sight.
  return known && !reader.sees(target) ? [{ text: say("card.hit") }] : [];
}

function tellShot(event: EventOf<"fired">, telling: Telling): Line[] {
  const [{ trait, compartment, overcharged }, { reader, known, told, label }] = [event, telling];
  const target = reader.name(event.target);
  const face = sumOf(event.attack.roll);
  const odds = known && say("card.chance", { chance: percent(event.chance) });
  const title = known ? told("fired", { target, weapon: label(event.weapon) }) : told("firedUnknown", { target });
  const rolls = [
    scoreOf(reader, event.ship, say("card.attack"), event.attack),
    scoreOf(reader, event.target, say("card.defence"), event.defence),
  ];
  const aim =
    compartment !== undefined &&
    (known || reader.knows(event.target)) &&
    say("card.calledShot", { compartment: reader.label(event.target, compartment) });
  // Anyone can tell a trait by the look of its shot.
  const features = [trait && say(`trait.${trait}`), aim, known && overcharged && say("card.overcharged")];
  const weapon = known ? label(event.weapon) : event.hit ? say("card.hit") : "";
  return [
    { tone: "title", text: title, brief: told("firedUnknown", { target }) },
    ...(features.some(Boolean) ? [{ ...DETAIL, tone: "note", text: joined(features, " · ") } as const] : []),
    {
      text: joined([told(resultOf(event), { face }), odds]),
      rolls,
      brief: aim ? joined([weapon, aim], " · ") : weapon,
      tags: tagsOf(event, telling),
    },
  ];
}

function pointsLine(event: Hit, { told }: Telling): Line {
  const [count, full] = [pointsOf(event), sumOf(event.roll)];
  const trait = event.type === "damaged" && event.trait;
  // These three would leave the losses that follow unexplained.
  const twist = (trait === "ion" || trait === "piercing" || trait === "radiation") && trait;
  const text = joined([
    told("damaged.shot", { count }),
    count > 0 && count < full && say("card.halved", { full }),
    twist && told(`trait.${twist}`),
  ]);
  const tags: Tag[] = [{ text: say("card.points", { count }), tone: "title" }];
  if (twist) tags.push({ text: say(`trait.${twist}`), tone: "note" });
  return { ...DETAIL, text, rolls: [diceOf(say("card.damage"), event.roll)], tags };
}

function tellDamage(event: EventOf<"damaged">, telling: Telling): Line[] {
  const { ship: victim, cause, roll, compartment } = event;
  const { known, told, label } = telling;
  const layers = (["shield", "armour", "hull"] as const).filter((layer) => event[layer] > 0);
  const losses = joined(
    layers.map((layer) => changeText(layer, -event[layer])),
    " · ",
  );
  if (cause === "shot" || cause === "debris") {
    return [pointsLine(event, telling), ...(known && layers.length > 0 ? [{ text: losses, victim }] : [])];
  }
  if (!known) return [{ text: told("damagedWithin"), topic: victim }];
  const text = joined([told(`damaged.${cause}`, { compartment: label(compartment ?? "") }), losses]);
  return [{ text, victim, rolls: [diceOf(say("card.damage"), roll)] }];
}

export const SHOT_TELLERS = {
  fired: tellShot,
  damaged: tellDamage,
  craftLost(event, telling) {
    const { ship, lost } = event;
    const loss = { text: telling.told("craftLost", { count: lost }), ...(lost > 0 && { victim: ship }) };
    return [pointsLine(event, telling), ...(telling.known ? [loss] : [])];
  },
  interceptionTried: ({ weapon, roll, stopped }, { known, told, label }) => ({
    ...DETAIL,
    text: told(stopped ? "intercepted" : "notIntercepted"),
    rolls: [diceOf(known ? label(weapon) : say("trait.pointDefence"), roll)],
  }),
  shortTested: ({ roll, shorts }, { known, told }) =>
    known && { ...DETAIL, tone: "note", text: told(shorts ? "shorts" : "noShort"), rolls: [diceOf("", roll)] },
  mineLaid: (_event, { told }) => ({ text: told("mineLaid") }),
  debrisMet: ({ ship, look, test, mine }, { reader, told }) => ({
    text: mine ? told("mineMet") : told("debrisMet", { terrain: say(`terrain.${look}`) }),
    rolls: [testOf(reader, ship, test)],
  }),
  reloaded: ({ weapon }, { known, told, label }) =>
    known && { ...DETAIL, tone: "note", text: told("reloaded", { weapon: label(weapon) }) },
} satisfies SomeTellers;
