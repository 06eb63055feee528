import { linesOf } from "../../presentation/core/cards.ts";
import { say } from "../../presentation/core/text.ts";
import { crewNarrator } from "../../presentation/crew/narrator.ts";
import { bonusTicks, tickedRoll } from "../../presentation/crew/ticks.ts";
import { personOf, type CrewWorld } from "../../presentation/crew/world.ts";
import type { Event } from "../../rules/crew/events.ts";
import { crewRules } from "../../rules/crew/rules.ts";
import { createStory, type Character } from "../../rules/crew/story.ts";
import { APPROACHES, type Approach } from "../../rules/crew/vocabulary.ts";
import { picks } from "./actions.ts";
import { paragraph, row, tell, type Button } from "./html.ts";
import { dice } from "./host.ts";
import { houseRules } from "./house-rules.ts";
import { readMap, selectedOwn, tokenAt, type CurrentMap } from "./map.ts";
import { readField } from "./ship/field.ts";
import { Refused, sayInKit } from "./text.ts";
import { readCharacter, saveSystem, type GameToken } from "./token-data.ts";
import { notePlayed } from "./undo/journal.ts";

/** The add-on keeps no story, so each character rolls in one of their own. */
function worldOf(token: GameToken): { world: CrewWorld; character: Character } {
  const character = { ...readCharacter(token), id: token.id };
  const rules = houseRules(readField(readMap())).crew;
  const story = { ...createStory({ characters: [], rules }), characters: { [token.id]: character } };
  return { character, world: { story, ticked: picks.ticked, nameOf: () => token.name, isCompanion: () => true } };
}

function playFor(map: CurrentMap, token: GameToken, command: Parameters<typeof crewRules.decide>[1]): readonly Event[] {
  const { world, character } = worldOf(token);
  const decision = crewRules.decide(world.story, command, dice);
  if (!decision.ok) throw new Refused(decision.refusal);
  const { events } = decision;
  saveSystem(token, crewRules.apply(world.story, events).characters[token.id] ?? character);
  notePlayed(command, ...events);
  const subjects = [{ id: token.id, name: token.name, hidden: false, labels: character.traits }];
  tell(map, (viewer) => (viewer.sees(token.id) ? linesOf({ events, subjects }, viewer, crewNarrator(world)) : []));
  return events;
}

/** Rolls for the selected character, with what the user has ticked on the panel. */
export function rollApproach(map: CurrentMap, approach: Approach): readonly Event[] {
  const token = selectedOwn(map, "crew");
  const { character } = worldOf(token);
  const { command } = tickedRoll(picks.ticked, character, approach);
  for (const { key } of bonusTicks(picks.ticked, character)) picks.ticked.delete(key);
  return playFor(map, token, command);
}

/** Wounds a character whom a ship's fault has reached. `id` is the one by which its seats name them. */
export function harm(map: CurrentMap, id: string, wounds: number): readonly Event[] {
  const token = tokenAt(map.tokens, id);
  if (!token) throw new Refused({ code: "noCharacter" });
  return playFor(map, token, { type: "harm", character: token.id, wounds });
}

export function crewPanel(token: GameToken): string[] {
  const { world, character } = worldOf(token);
  const ticks = bonusTicks(picks.ticked, character).map((tick): Button => ({
    ...tick,
    action: { do: "tick", trait: tick.key },
  }));
  const rolls = APPROACHES.map((approach): Button => ({
    label: tickedRoll(picks.ticked, character, approach).label,
    action: { do: "roll", approach },
  }));
  return [
    paragraph(personOf(world, character).state),
    row(say("crew.nextRoll"), ticks),
    row(sayInKit("crewRoll"), rolls),
  ];
}
