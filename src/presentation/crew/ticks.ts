import { totalOf } from "../../rules/core/modifiers.ts";
import type { Bonuses } from "../../rules/crew/commands.ts";
import { isOvercome } from "../../rules/crew/outcomes.ts";
import { modifiersOf, RESOURCE_BONUS } from "../../rules/crew/rolls.ts";
import type { Character } from "../../rules/crew/story.ts";
import type { Approach } from "../../rules/crew/vocabulary.ts";
import { joined, say, signed, type Text } from "../core/text.ts";
import type { Viewer } from "../core/viewer.ts";
import type { CrewWorld } from "./world.ts";

// What a viewer ticks before a roll. A command takes only the ticks that are shown beside its button.

interface Tick {
  readonly key: string;
  /** The id of the trait, threat or character that it stands for. */
  readonly id: string;
  readonly label: Text;
  readonly pressed: boolean;
}

type Ticked = CrewWorld["ticked"];

/** A roll and a contest each have their own threat, since they are on different tabs. */
type ThreatKind = "rollThreat" | "contestThreat";
type TickKind = "resource" | "trait" | "entrant" | ThreatKind;

/** `owner` is a character's id, or the name of a window that has ticks of its own. */
function keyOf(kind: TickKind, owner: string, id = ""): string {
  return [kind, owner, id].join("|");
}

function without(ticked: Ticked, ...prefixes: readonly string[]): Set<string> {
  return new Set([...ticked].filter((key) => !prefixes.some((prefix) => key.startsWith(prefix))));
}

export function tickOf(ticked: Ticked, kind: TickKind, owner: string, id: string, label: Text): Tick {
  const key = keyOf(kind, owner, id);
  return { key, id, label, pressed: ticked.has(key) };
}

export function pressedIds(ticks: readonly Tick[]): string[] {
  return ticks.filter(({ pressed }) => pressed).map(({ id }) => id);
}

/** The threat that a tick stands for, if it stands for one. */
export function threatOfTick(key: string): string | undefined {
  const [kind, , id] = key.split("|");
  return kind === "rollThreat" || kind === "contestThreat" ? id : undefined;
}

/** A roll faces one threat at most, so ticking one unticks the others. */
export function toggled(ticked: Ticked, key: string): Ticked {
  if (ticked.has(key)) return new Set([...ticked].filter((other) => other !== key));
  const threat = threatOfTick(key);
  return (threat ? without(ticked, key.slice(0, -threat.length)) : new Set(ticked)).add(key);
}

/** Bonuses serve one roll (C5). The threat stays ticked, as it usually takes several. */
export function withoutBonuses(ticked: Ticked, character: string): Ticked {
  return without(ticked, keyOf("resource", character), keyOf("trait", character));
}

export function bonusesOf(ticked: Ticked, { id, traits }: Character): Bonuses {
  return {
    traits: traits.map((trait) => trait.id).filter((trait) => ticked.has(keyOf("trait", id, trait))),
    resource: ticked.has(keyOf("resource", id)),
  };
}

/** A roll with the bonuses that are ticked, what they add up to, and its button's label. */
export function tickedRoll(ticked: Ticked, character: Character, approach: Approach) {
  const command = { type: "roll", character: character.id, approach, ...bonusesOf(ticked, character) } as const;
  const bonus = totalOf(modifiersOf(character, command));
  return { command, bonus, label: joined([say(`approach.${approach}`), signed(bonus)]) };
}

export function bonusTicks(ticked: Ticked, { id: owner, traits, resources }: Character): Tick[] {
  const resource = tickOf(ticked, "resource", owner, "", say("crew.spendResource", { bonus: signed(RESOURCE_BONUS) }));
  return [
    ...(resources > 0 || resource.pressed ? [resource] : []),
    ...traits.map(({ id, name, kind, bonus }) =>
      tickOf(ticked, "trait", owner, id, joined([name || say(`traitKind.${kind}`), signed(bonus)])),
    ),
  ];
}

export function threatTicks(world: CrewWorld, viewer: Viewer, kind: ThreatKind, owner: string): Tick[] {
  const { story, ticked, nameOf, targeted } = world;
  const ticks = Object.entries(story.threats)
    .filter(([, threat]) => !isOvercome(threat) && (threat.revealed || viewer.isGm))
    .map(([id, { clock }]) => tickOf(ticked, kind, owner, id, `${nameOf(id)} ${clock.value}/${clock.max}`));
  if (!ticks.some(({ id }) => id === targeted)) return ticks;
  return ticks.map((tick) => ({ ...tick, pressed: tick.id === targeted }));
}
