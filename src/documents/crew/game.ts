import type { Subject } from "../../presentation/core/cards.ts";
import { NEW_CONTEST } from "../../presentation/crew/views.ts";
import { isSame } from "../../rules/core/changes.ts";
import type { Command } from "../../rules/crew/commands.ts";
import type { Event } from "../../rules/crew/events.ts";
import { crewRules } from "../../rules/crew/rules.ts";
import { contestSchema, type Contest, type ContestEntry } from "../../rules/crew/schema.ts";
import { entryOf, type Story } from "../../rules/crew/story.ts";
import { documentAt } from "../foundry/untyped.ts";
import { cardOf, type Card } from "../referee/cards.ts";
import type { Game, Reading } from "../referee/games.ts";
import { Refused } from "../refusals.ts";
import { crewActorAt, crewActors, readCharacter, readStory } from "./characters.ts";
import { threatAt, threatName } from "./threats.ts";

// A contest is stored on the card that opened it, and its id is that card's uuid.

export function contestOn(card: Card | undefined): Contest | undefined {
  if (card?.status !== "applied" || !card.state) return undefined;
  try {
    return contestSchema.safeParse(JSON.parse(card.state)).data;
  } catch {
    return undefined;
  }
}

function messageAt(uuid: string): ChatMessage.Implementation | undefined {
  const message = documentAt(uuid);
  return message instanceof ChatMessage ? message : undefined;
}

/** The card of a roll made in a contest. A contest saved in format 1 does not name its cards, so they are looked for. */
export function cardOfRoll(id: string, { card, character, round }: ContestEntry) {
  if (card) return messageAt(card);
  const isTheRoll = (event: Card["events"][number]) =>
    event.character === character && !event.revised && isSame(event.contest, { id, round });
  return game.messages.contents.findLast((message) => {
    const found = cardOf(message);
    return found?.status !== "undone" && !!found?.events.some(isTheRoll);
  });
}

/** A contest as it is stored. The rolls that it has gained since it was read are those of `card`. */
function contestRecord(now: Contest | undefined, before: Contest | undefined, card: string): object {
  const rolls = now?.rolls.map((entry, index) => (before?.rolls[index] ? entry : { ...entry, card }));
  return { system: { state: now ? JSON.stringify({ ...now, rolls }) : "" } };
}

/** The characters and threats that a command names. */
function namedBy(command: Command): (string | undefined)[] {
  return [
    ...("character" in command ? [command.character] : []),
    ...("characters" in command ? command.characters : []),
    ...("patient" in command ? [command.patient] : []),
    ...("to" in command ? [command.to] : []),
    ...("ally" in command ? [command.ally] : []),
    ...("threat" in command ? [command.threat] : []),
  ];
}

function involvedIn({ threat, waiting, rolls }: Contest): (string | null)[] {
  return [threat, ...waiting, ...rolls.map(({ character }) => character)];
}

function subjectsOf({ characters, threats }: Story, actors: readonly Actor.Implementation[]): Subject[] {
  return [
    ...actors.flatMap(({ uuid: id, name }) => {
      const labels = entryOf(characters, id)?.traits.map((trait) => ({ id: trait.id, name: trait.name }));
      return labels ? [{ id, name, hidden: false, labels }] : [];
    }),
    ...Object.entries(threats).flatMap(([id, { revealed }]) => {
      const threat = threatAt(id);
      return threat ? [{ id, name: threatName(threat), hidden: !revealed, labels: [] }] : [];
    }),
  ];
}

function read(commands: readonly Command[], card: string): Reading<Story> {
  if (commands.some((command) => command.type === "openContest" && command.contest !== NEW_CONTEST))
    throw new Refused("malformed", { field: "contest" });
  const contestIds = commands.flatMap((command) => ("contest" in command ? (command.contest ?? []) : []));
  const contests = Object.fromEntries(
    contestIds.flatMap((id) => {
      const contest = contestOn(cardOf(messageAt(id)));
      return contest ? [[id, contest] as const] : [];
    }),
  );
  const ids = [...commands.flatMap(namedBy), ...Object.values(contests).flatMap(involvedIn)];
  const named = new Set(ids.filter((id) => typeof id === "string"));
  const namedActors = [...named].flatMap((id) => crewActorAt(id) ?? []);
  // A damaged character is refused by name here, and not taken for a deleted one.
  namedActors.forEach(readCharacter);
  const needsEveryone = commands.some(({ type }) => type === "deal" || type === "declareMilestone");
  const actors = [...new Set([...namedActors, ...(needsEveryone ? crewActors() : [])])];
  const threats = [...named].flatMap((id) => threatAt(id) ?? []);
  const story = readStory(actors, threats);
  const recordsOf = (next: Story) =>
    Object.fromEntries<object>([
      ...Object.values(next.characters).map(({ id, ...system }) => [id, { system }] as const),
      ...Object.entries(next.threats).map(([id, system]) => [id, { system }] as const),
      ...contestIds.map((id) => {
        const record = contestRecord(entryOf(next.contests, id), entryOf(contests, id), card);
        return [id === NEW_CONTEST ? card : id, record] as const;
      }),
    ]);
  const mayChange = [...named, ...Object.keys(contests)];
  return { state: { ...story, contests }, recordsOf, subjects: subjectsOf(story, actors), mayChange };
}

export const crewGame: Game<Story, Command, Event> = {
  rules: crewRules,
  commandSchema: crewRules.schema,
  read,
  // It repeats dice that fell earlier, perhaps in secret.
  isSecret: (event) => event.type === "contestChanged" && !event.opened,
  goesOnInPause: true,
};
