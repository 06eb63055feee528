import { signed } from "../../rules/core/wording.ts";
import { apply } from "../../rules/crew/apply.ts";
import { decide } from "../../rules/crew/decide.ts";
import type { Event } from "../../rules/crew/events.ts";
import { RESOURCE_BONUS } from "../../rules/crew/rolls.ts";
import type { CrewData } from "../../rules/crew/schema.ts";
import { createStory } from "../../rules/crew/story.ts";
import { APPROACHES, type Approach } from "../../rules/crew/vocabulary.ts";
import { scoreText, tell, type Line } from "./chat.ts";
import { dice } from "./host.ts";
import { paragraph, row, type Button } from "./html.ts";
import { intent, RESOURCE } from "./intent.ts";
import { inHand, sees, type Figure, type Table } from "./table.ts";
import { Refused, text } from "./text.ts";
import { readCharacter, saveSystem } from "./token-data.ts";

function tellRoll({ name }: Figure, { traits }: CrewData, event: Event): Line[] {
  if (event.type !== "rolled") return [];
  const score = scoreText(event.score, ({ source, of }) =>
    source === "trait"
      ? (traits.find(({ id }) => id === of)?.name ?? "")
      : text(source === "approach" ? `approach.${of}` : `crew.modifier.${source}`),
  );
  return [
    { text: text("crewEvent.rolled", { name, approach: event.approach }), isTitle: true, rolls: [score] },
    { text: text(`outcomeTold.${event.outcome}`) },
  ];
}

/** Rolls for the selected character, with what the user has ticked on the panel. */
export function rollApproach(table: Table, approach: Approach): readonly Event[] {
  const figure = inHand(table, "crew");
  const [{ id }, character] = [figure, readCharacter(figure)];
  const story = createStory({ characters: [] });
  const before = { ...story, characters: { [id]: { ...character, id } } };
  const traits = character.traits.map((trait) => trait.id).filter((trait) => intent.ticked.has(trait));
  const resource = intent.ticked.has(RESOURCE);
  const decision = decide(before, { type: "roll", character: id, approach, traits, resource }, dice);
  intent.ticked.clear();
  if (!decision.ok) throw new Refused(decision.refusal.code, { ...decision.refusal.params, who: figure.name });
  saveSystem(figure, apply(before, decision.events).characters[id] ?? character);
  tell((player) => (sees(player, figure) ? decision.events.flatMap((each) => tellRoll(figure, character, each)) : []));
  return decision.events;
}

export function crewPanel(figure: Figure): string[] {
  const { approaches, traits, resources, wounds, fate } = readCharacter(figure);
  const tick = (trait: string, label: string): Button => ({
    label,
    order: { do: "tick", trait },
    isPressed: intent.ticked.has(trait),
  });
  const rolls = APPROACHES.map((approach): Button => ({
    label: `${text(`approach.${approach}`)} ${signed(approaches[approach])}`,
    order: { do: "roll", approach },
  }));
  const health = text(fate === "alive" ? `wound.${wounds}` : `crew.${fate}`);
  return [
    paragraph(`${health} · ${text("crew.resourceCount", { count: resources })}`),
    row(text("crew.nextRoll"), [
      ...traits.map(({ id, name, bonus }) => tick(id, `${name} ${signed(bonus)}`)),
      tick(RESOURCE, text("crew.spendResource", { bonus: signed(RESOURCE_BONUS) })),
    ]),
    row(text("kit.crewRoll"), rolls),
  ];
}
