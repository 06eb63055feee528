import type { ArchivedFight } from "../../rules/autopilot/archive.ts";
import type { Heading } from "../../rules/autopilot/replay.ts";
import type { ChatCard, ChatFight } from "../autopilot/chat-fight.ts";
import { timeOf } from "../autopilot/chat-fights.ts";
import { worldFolder } from "../foundry/uploads.ts";
import { UNDO } from "../referee/cards.ts";
import { uuidOfCard } from "../referee/core/host.ts";
import { Refused } from "../refusals.ts";
import { actorAt } from "../viewer.ts";
import { isCrewed } from "../voyage/reading.ts";
import { addArchived, amendArchived, archivedFight } from "./list.ts";

// The file is saved and read back, then it is listed, and only then do the cards go. Cut short at any point, the fight
// is whole in the chat or in its replay.

const ENDINGS: readonly unknown[] = ["fightDecided", "verdict"];

const changedBy = (cards: readonly ChatCard[]) =>
  cards.flatMap(({ changes }) => changes.map(({ document }) => document));

/**
 * A fight, after the finished ones that must be put away before it. A replay is worked out backwards from the present,
 * so an earlier fight of the same forces needs this one's cards.
 */
export function withEarlier(fight: ChatFight, all: readonly ChatFight[]): ChatFight[] {
  const [found, changed] = [[fight], new Set(changedBy(fight.cards))];
  for (const earlier of all.slice(0, all.indexOf(fight)).reverse()) {
    const own = changedBy(earlier.cards);
    if (!earlier.isOver || !own.some((document) => changed.has(document))) continue;
    found.unshift(earlier);
    for (const document of own) changed.add(document);
  }
  return found;
}

/** The fight's cards, with those that were undone or taken back while it lasted, and the records of those undos. */
function cardsToDelete({ cards }: ChatFight, chat: readonly ChatCard[]): string[] {
  const [first, last] = [cards[0], cards.at(-1)].map((end) => chat.findIndex(({ id }) => id === end?.id));
  const [changed, games] = [new Set(changedBy(cards)), new Set(cards.map(({ game }) => game))];
  const isVoid = ({ status, game }: ChatCard) => (status === "undone" || status === "failed") && games.has(game);
  const voided = chat
    .slice(first, last)
    .filter((card) => isVoid(card) && changedBy([card]).some((one) => changed.has(one)));
  const undone = new Set(voided.map(({ id }) => uuidOfCard(id)));
  const undos = chat.filter((card) => card.game === UNDO && changedBy([card]).some((one) => undone.has(one)));
  return [...cards, ...voided, ...undos].map(({ id }) => id);
}

/** The players' ships that fought, or else all of them. */
function shipsOf({ cast }: Heading): string[] {
  const fought = cast.flatMap(({ id }) => actorAt(id) ?? []).filter(isCrewed);
  return (fought.length > 0 ? fought : game.actors.filter(isCrewed)).map(({ uuid }) => uuid);
}

async function contentsAt(file: string): Promise<string | undefined> {
  return fetch(file)
    .then((answer) => (answer.ok ? answer.text() : undefined))
    .catch(() => undefined);
}

/** The recording of a fight that was put away, not yet checked. */
export async function recordingOfArchived({ file, name }: ArchivedFight): Promise<unknown> {
  try {
    return JSON.parse((await contentsAt(file)) ?? "");
  } catch {
    throw new Refused({ code: "replayMissing", params: { name } });
  }
}

/** Takes the cards of a listed fight out of the chat. It can be done again. */
export async function finishPuttingAway({ id, name, leftover }: ArchivedFight): Promise<void> {
  const left = () => leftover.filter((card) => game.messages.has(card));
  await ChatMessage.implementation.deleteDocuments(left()).catch(() => undefined);
  // A module can veto a write in silence.
  if (left().length > 0) throw new Refused({ code: "cardsLeft", params: { name } });
  await amendArchived(id, { leftover: [] });
}

/** Gives the fight's id in the list. */
export async function putAway(fight: ChatFight, recording: Heading, chat: readonly ChatCard[]): Promise<string> {
  const [id, json] = [foundry.utils.randomID(), JSON.stringify(recording)];
  const [{ name, cards, tracker }, time] = [fight, timeOf(fight)];
  const notSaved = new Refused({ code: "replayNotSaved", params: { name } });

  // Foundry serves a world's files to whoever knows their name, hence the random part.
  const fileName = `${new Date(time).toISOString().slice(0, 10)}-${id}.replay.json`;
  const file = await (await worldFolder("replays")).upload(new File([json], fileName, { type: "application/json" }));
  if (!file || (await contentsAt(file)) !== json) throw notSaved;

  const deciding = cards.filter(({ events }) => events.some(({ type }) => ENDINGS.includes(type)));
  const endings = [...deciding.map((card) => uuidOfCard(card.id)), ...(tracker ? [tracker] : [])];
  const [ships, leftover] = [shipsOf(recording), cardsToDelete(fight, chat)];
  await addArchived({ id, name, time, file, isShared: false, ships, endings, leftover }).catch((error: unknown) => {
    throw error instanceof Refused ? error : notSaved;
  });
  const listed = archivedFight(id);
  if (!listed) throw notSaved;

  await finishPuttingAway(listed);
  return id;
}
