import { threatItems } from "../../documents/crew/characters.ts";
import { give } from "../../documents/orders.ts";
import { announceChange } from "../../documents/refresh.ts";
import { signed, text } from "../../documents/text.ts";
import type { CommandOf } from "../../rules/crew/commands.ts";
import { RESOURCE_BONUS } from "../../rules/crew/rolls.ts";
import type { Character, Story } from "../../rules/crew/story.ts";
import { isOvercome } from "../../rules/crew/threats.ts";
import type { Approach } from "../../rules/crew/vocabulary.ts";

// What this user has ticked for a next roll. The sheet and the cards share it, and it is never saved.

interface Tick {
  readonly key: string;
  readonly label: string;
  readonly pressed: boolean;
}

const ticked = new Set<string>();

/** `owner` is a character's id, or the name of a window that has ticks of its own. */
export function tickOf(owner: string, kind: "resource" | "trait" | "threat" | "with", id: string, label: string): Tick {
  const key = [owner, kind, id].join(" ");
  return { key, label, pressed: ticked.has(key) };
}

function untick(prefix: string): void {
  for (const key of ticked) if (key.startsWith(prefix)) ticked.delete(key);
}

export function toggleTick(key: string): void {
  const [owner, kind] = key.split(" ");
  const wasTicked = ticked.has(key);
  // A roll faces one threat at most.
  untick(kind === "threat" ? `${owner} threat ` : key);
  if (!wasTicked) ticked.add(key);
  announceChange();
}

export function bonusTicks({ id, traits, resources }: Character): Tick[] {
  const resource = tickOf(id, "resource", "", text("crew.spendResource", { bonus: signed(RESOURCE_BONUS) }));
  return [
    ...(resources > 0 || resource.pressed ? [resource] : []),
    ...traits.map((trait) =>
      tickOf(id, "trait", trait.id, `${trait.name || text(`traitKind.${trait.kind}`)} ${signed(trait.bonus)}`),
    ),
  ];
}

export function threatTicks({ threats }: Story, owner: string): (Tick & { readonly id: string })[] {
  return threatItems().flatMap(({ uuid: id, name }) => {
    const threat = threats[id];
    if (!threat || isOvercome(threat) || !(threat.revealed || game.user.isGM)) return [];
    return [{ id, ...tickOf(owner, "threat", id, `${name} ${threat.clock.value}/${threat.clock.max}`) }];
  });
}

export function tickedThreat(story: Story, owner: string): string | undefined {
  return threatTicks(story, owner).find(({ pressed }) => pressed)?.id;
}

export function tickedRoll(story: Story, character: Character, approach: Approach): CommandOf<"roll"> {
  const { id } = character;
  return {
    type: "roll",
    character: id,
    approach,
    traits: character.traits.filter((trait) => tickOf(id, "trait", trait.id, "").pressed).map((trait) => trait.id),
    resource: tickOf(id, "resource", "", "").pressed,
    threat: tickedThreat(story, id),
  };
}

/** Bonuses serve one roll (C5). The threat stays ticked, as it usually takes several. */
export async function giveRoll(command: CommandOf<"roll">): Promise<boolean> {
  if (!(await give("crew", [command]))) return false;
  untick(`${command.character} resource `);
  untick(`${command.character} trait `);
  announceChange();
  return true;
}
