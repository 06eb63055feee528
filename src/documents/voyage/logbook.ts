import * as z from "zod";
import { say, listOf } from "../../presentation/core/text.ts";
import { SIDES } from "../../rules/boarding/vocabulary.ts";
import { isSame } from "../../rules/core/changes.ts";
import { isOffMap } from "../../rules/ship/standing.ts";
import { deedSchema, entriesIn, fightDeed, withEntry, type Deed, type Entry } from "../../rules/voyage/logbook.ts";
import { updateDocument } from "../foundry/untyped.ts";
import { audienceOf, type Card } from "../referee/cards.ts";
import { decisionOn } from "../ship/fight-end.ts";
import { readableShip } from "../ship/reading.ts";
import { nameOf, shipRefOfToken } from "../ship/ship-refs.ts";
import { scenesOf } from "../ship/turn-order.ts";
import { storedAt } from "../stored.ts";
import { inform } from "../text.ts";
import { actorAt } from "../viewer.ts";
import { MISSING } from "./losses.ts";
import { crewOf, isCrewed } from "./reading.ts";

// The log is a flag, which no command reads. It follows the cards and is no part of them, so that a line written
// since never stands in the way of an undo.

const LOG = "flags.deimos.log";

type Line = readonly [ship: Actor.Implementation, deed: Deed];

export function logOf(ship: Actor.Implementation): Entry[] {
  return entriesIn(storedAt(ship, LOG));
}

let writing: Promise<unknown> = Promise.resolve();

/** One at a time, since each edit rewrites the whole list. */
function editLog(ship: Actor.Implementation, change: (entries: readonly Entry[]) => readonly Entry[]) {
  const write = async () => {
    const before = logOf(ship);
    const after = change(before);
    if (ship.isOwner && !isSame(before, after)) await updateDocument(ship, { [LOG]: after });
  };
  return (writing = writing.then(write).catch(reportError));
}

export function strike(ship: Actor.Implementation, id: string): Promise<unknown> {
  return editLog(ship, (entries) => entries.filter((entry) => entry.id !== id));
}

async function writeLines(lines: readonly Line[], id: string, audience: readonly string[]): Promise<void> {
  const time = Date.now();
  for (const [ship, deed] of lines) await editLog(ship, (entries) => withEntry(entries, { id, time, audience, deed }));
}

/** A scene's own name may be the GM's secret, where it has another for the players. */
function placeOf(scene: Scene.Implementation): string {
  const shown = storedAt(scene, "navName");
  return typeof shown === "string" && shown ? shown : scene.name;
}

/** A line for each of the players' ships in a fight, whose tracker may be gone. */
function fightLines(combat: Combat.Implementation, scene: Scene.Implementation): Line[] {
  const fighters = combat.combatants.contents.flatMap((row) => {
    const shipRef = row.sceneId === scene.id ? shipRefOfToken(row.token) : undefined;
    const ship = readableShip(shipRef);
    if (!shipRef || ship?.turn.fight !== combat.id) return [];
    // Under token vision, nobody can say which ships the players saw.
    const hidden = row.hidden || scene.tokenVision || (!!row.token?.hidden && !isOffMap(ship.turn.standing));
    return [{ ship, hidden, actor: shipRef.actor, name: nameOf(shipRef) }];
  });
  const decided = decisionOn(scene, combat.id);
  const fight = { place: placeOf(scene), rounds: decided?.round ?? combat.round, fighters, decided };
  return fighters.filter(({ ship }) => ship.player).map(({ actor, ship }) => [actor, fightDeed(ship, fight)]);
}

/** A fight that its objectives have decided was written then. */
export function logEndedFight(combat: Combat.Implementation): Promise<void> {
  const scenes = scenesOf(combat).filter((scene) => !decisionOn(scene, combat.id));
  return writeLines(
    scenes.flatMap((scene) => fightLines(combat, scene)),
    combat.uuid,
    [],
  );
}

/** The players' ships that a boarding joins, or all of them if it joins none and the players are in it. */
function shipsOfBoarding(scene: Scene.Implementation): Actor.Implementation[] {
  const tied = ["boarder", "target"].flatMap((end) => {
    const id = storedAt(scene, `flags.deimos.ties.${end}`);
    return (typeof id === "string" && actorAt(id)) || [];
  });
  if (tied.some(isCrewed)) return tied.filter(isCrewed);
  return scene.tokens.some(({ actor }) => !!actor?.hasPlayerOwner) ? game.actors.filter(isCrewed) : [];
}

const eventSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("fightDecided"), ship: z.string() }),
  z.object({ type: z.literal("verdict"), word: z.enum(["draw", ...SIDES]) }),
  z.object({
    type: z.literal("milestoneDeclared"),
    milestone: z.object({ size: z.string() }),
    characters: z.array(z.string()),
  }),
  z.object({ type: z.literal("noted"), holder: z.string(), text: z.string() }),
  z.object({ type: z.literal("jumped"), holder: z.string(), character: z.string(), outcome: z.string() }),
]);

function linesOf(event: z.output<typeof eventSchema>, card: Card): Line[] {
  const on = (ships: readonly (Actor.Implementation | undefined)[], given: object) => {
    const deed = deedSchema.safeParse(given).data;
    return ships.flatMap((ship): Line[] => (ship && deed ? [[ship, deed]] : []));
  };
  switch (event.type) {
    case "noted":
      return on([actorAt(event.holder)], {
        kind: "note",
        author: game.users.get(card.sender)?.name ?? "",
        text: event.text,
      });
    case "jumped": {
      const trouble = card.events.find(({ type }) => type === "troubleDrawn")?.trouble;
      const jump = { kind: "jump", name: actorAt(event.character)?.name, outcome: event.outcome };
      return on([actorAt(event.holder)], trouble ? { ...jump, trouble } : jump);
    }
    case "milestoneDeclared": {
      const isTheirs = (ship: Actor.Implementation) => crewOf(ship).some(({ uuid }) => event.characters.includes(uuid));
      return on(game.actors.filter(isCrewed).filter(isTheirs), { kind: "milestone", size: event.milestone.size });
    }
    case "verdict": {
      const scene = game.scenes.get(String(card.commands[0]?.scene));
      return scene ? on(shipsOfBoarding(scene), { kind: "boarding", place: placeOf(scene), result: event.word }) : [];
    }
    case "fightDecided":
      return game.combats.contents.flatMap((combat) =>
        scenesOf(combat)
          .filter((scene) => decisionOn(scene, combat.id) && event.ship.startsWith(`${scene.uuid}.`))
          .flatMap((scene) => fightLines(combat, scene)),
      );
  }
}

/** The card of a mission's end does not say what it took from the world's squads. */
function tellOfLosses({ changes }: Card): void {
  const thinned = changes.filter(({ path, after }) => path === MISSING && !isSame(after, []));
  const names = thinned.flatMap(({ document }) => actorAt(document)?.name ?? []);
  if (names.length > 0) inform(say("voyage.lossesFollow", { squads: listOf(names) }));
}

/** Writes what a card did into the logs, or takes it back out once the card is undone. */
export async function logCard(message: ChatMessage.Implementation, card: Card): Promise<void> {
  if (card.status === "applied") {
    tellOfLosses(card);
    const events = card.events.flatMap((event) => eventSchema.safeParse(event).data ?? []);
    const { whisper } = audienceOf(message);
    for (const [index, event] of events.entries()) {
      await writeLines(linesOf(event, card), `${message.uuid} ${index}`, whisper);
    }
  } else if (card.status === "undone") {
    const copies = game.scenes.contents.flatMap(({ tokens }) => tokens.contents.flatMap(({ actor }) => actor ?? []));
    for (const ship of new Set([...game.actors.contents, ...copies].filter(({ type }) => type === "ship"))) {
      await editLog(ship, (entries) => entries.filter(({ id }) => !id.startsWith(`${message.uuid} `)));
    }
  }
}
