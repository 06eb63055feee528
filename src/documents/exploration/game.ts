import * as z from "zod";
import { say } from "../../presentation/exploration/words.ts";
import { markingsSchema, wallIn, type Deck } from "../../rules/boarding/deck.ts";
import { wallData } from "../../rules/boarding/scene.ts";
import { embeddedChange, type Change } from "../../rules/core/changes.ts";
import type { Command } from "../../rules/exploration/commands.ts";
import type { Event } from "../../rules/exploration/events.ts";
import { contentsIn, figureIn, type Expedition } from "../../rules/exploration/expedition.ts";
import { explorationRules } from "../../rules/exploration/rules.ts";
import { explorationSchema } from "../../rules/exploration/schema.ts";
import { mapChanges } from "../boarding/game.ts";
import { cornerAt } from "../boarding/reading.ts";
import { frameOf } from "../boarding/scene.ts";
import type { Game, Reading } from "../referee/games.ts";
import { Refused } from "../refusals.ts";
import { written } from "../text.ts";
import { changesOfFind } from "../voyage/finds.ts";
import { charactersOn, isCharacter, playersShips, readExpedition } from "./reading.ts";
import { loadTables } from "./tables.ts";

/** A command, and the scene that it is played on. */
type SceneCommand = Command & { readonly scene: string };

function recordsOf(scene: Scene.Implementation, state: Expedition): Record<string, object> {
  const deimos = { exploration: explorationSchema.parse(state), deck: markingsSchema.parse(state.deck) };
  const places = scene.tokens.contents.flatMap((token): [string, object][] => {
    const figure = figureIn(state, token.uuid);
    return figure ? [[token.uuid, cornerAt(scene, token, figure.at)]] : [];
  });
  const characters = Object.values(state.story.characters).map(({ id, resources }): [string, object] => [
    id,
    { system: { resources } },
  ]);
  return { [scene.uuid]: { flags: { deimos } }, ...Object.fromEntries([...places, ...characters]) };
}

/** A shift's new walls are whole ones, where boarding's are pieces of the old. */
function deckChanges(scene: Scene.Implementation, before: Deck, after: Deck): Change[] {
  const built = after.walls.filter(({ id }) => !wallIn(before, id));
  return [
    ...built.map((wall) =>
      embeddedChange(scene.uuid, "Wall", foundry.utils.randomID(), null, wallData(frameOf(scene), wall)),
    ),
    ...mapChanges(scene, before, { ...after, walls: after.walls.filter((wall) => !built.includes(wall)) }),
  ];
}

function findChanges({ room, to }: Extract<Command, { type: "take" }>, before: Expedition, after: Expedition) {
  const find = contentsIn(after, room)?.find;
  if (!find?.taken || contentsIn(before, room)?.find.taken) return [];
  return changesOfFind(to, {
    name: find.name.trim() || written(say("feature.find")),
    count: find.count,
    text: find.text,
  });
}

function read(commands: readonly SceneCommand[]): Reading<Expedition> {
  const [id = "", another] = new Set(commands.map(({ scene }) => scene));
  const [take, anotherTake] = commands.filter((command) => command.type === "take");
  // A find's changes are worked out from what its holder has stored, so a card has one at most.
  if (another || anotherTake) throw new Refused("malformed", { field: another ? "scene" : "take" });
  const scene = game.scenes.get(id);
  if (!scene) throw new Refused({ code: "exploration.notExplored" });
  const state = readExpedition(scene);
  const named = [...scene.tokens.filter(({ actor }) => isCharacter(actor)), ...charactersOn(scene), ...playersShips()];
  return {
    state,
    recordsOf: (next) => recordsOf(scene, next),
    otherChanges: (next) => [
      ...deckChanges(scene, state.deck, next.deck),
      ...(take ? findChanges(take, state, next) : []),
    ],
    subjects: named.map(({ uuid, name }) => ({ id: uuid, name, hidden: false, labels: [] })),
    mayChange: [scene.uuid],
  };
}

export async function loadGame(): Promise<Game<Expedition, SceneCommand, Event>> {
  await loadTables();
  return {
    rules: explorationRules,
    commandSchema: z.intersection(explorationRules.schema, z.object({ scene: z.string() })),
    read,
    isSecret: () => false,
    readsBystanders: true,
  };
}
