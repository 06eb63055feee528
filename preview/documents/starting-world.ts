/** Turns a file of `worlds/` into stored data. The format is in docs/preview-table.md. */
import { USER_ROLES } from "../core/constants.ts";
import { dataListOf, dataOf, isData, numberOf, required, textOf, type Data } from "../core/data.ts";
import { systemId } from "../core/manifest.ts";
import { idFromName, session } from "../core/session.ts";
import { mergeObject, randomID } from "../core/utils.ts";
import { words } from "../page/words.ts";
import { Actor } from "./actor.ts";
import { packs } from "./packs.ts";
import { User } from "./plain.ts";
import { Scene } from "./scene.ts";

const { GAMEMASTER, ASSISTANT, PLAYER } = USER_ROLES;
const ROLES = {
  gm: GAMEMASTER,
  assistant: ASSISTANT,
  player1: PLAYER,
  player2: PLAYER,
  player3: PLAYER,
  player4: PLAYER,
};

const users = Object.entries(ROLES).map(([key, role]) => ({ _id: idFromName(key), name: words.choices[key], role }));

/** Any value may be written as `{ "en": …, "fr": … }`. */
export function inOwnLanguage(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inOwnLanguage);
  if (!isData(value)) return value;
  if ("en" in value && "fr" in value) return value[session.lang];
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inOwnLanguage(item)]));
}

async function sourceOf(pack: unknown, entry: unknown): Promise<Data> {
  const original = pack ? await packs.get(`${systemId()}.${textOf(pack)}`)?.getDocument(textOf(entry)) : undefined;
  return pack ? required(original, `Entry ${textOf(entry)} of the pack ${textOf(pack)}`).toObject() : {};
}

async function buildActor({ key, pack, entry, ownership, ...overrides }: Data): Promise<Actor> {
  const base = await sourceOf(pack, entry);
  const levels = Object.entries(dataOf(ownership)).map(([user, level]) => [
    user in ROLES ? idFromName(user) : user,
    level,
  ]);
  const own = { _id: idFromName(textOf(key)), ownership: Object.fromEntries(levels) };
  const data = mergeObject(base, { ...overrides, ...own });
  const actor = new Actor.implementation(data);
  await actor._preCreate(data, {}, new User(users[0]));
  // The world file has the last word over the system's defaults.
  actor.updateSource(overrides);
  return new Actor(actor.toObject());
}

async function buildScene({ key, pack, entry, tokens, ...data }: Data, actors: Actor[]): Promise<Data> {
  const scene = new Scene({ ...mergeObject(await sourceOf(pack, entry), data), _id: idFromName(textOf(key)) });
  const { sceneX, sceneY, size } = scene.dimensions;
  const sources = dataListOf(tokens).map(({ key, actor, column, row, ...overrides }) => {
    const found = actors.find((candidate) => candidate.id === idFromName(textOf(actor)));
    const position = { x: sceneX + numberOf(column) * size, y: sceneY + numberOf(row) * size };
    const _id = key ? idFromName(textOf(key)) : randomID();
    return required(found, `The actor ${textOf(actor)}`)._tokenSource({ _id, ...position, ...overrides });
  });
  return { ...scene.toObject(), tokens: sources };
}

function buildCombat({ scene, combatants, ...data }: Data, scenes: Data[]): Data {
  const sceneId = idFromName(textOf(scene));
  const tokens = dataListOf(scenes.find((candidate) => candidate._id === sceneId)?.tokens);
  const sources = dataListOf(combatants).map(({ token, ...rest }) => {
    const found = tokens.find((candidate) => candidate._id === idFromName(textOf(token)));
    const { _id: tokenId, actorId } = required(found, `The token ${textOf(token)}`);
    return { _id: randomID(), tokenId, actorId, sceneId, ...rest };
  });
  return { _id: randomID(), active: true, scene: sceneId, ...data, combatants: sources };
}

/** What an adventure of a compendium holds, as if it had been imported and its first scene shown. */
async function buildAdventure({ pack, entry }: Data) {
  const { actors, scenes, combats, journal } = await sourceOf(pack, entry);
  return {
    actors: dataListOf(actors).map((data) => new Actor(data).toObject()),
    scenes: dataListOf(scenes).map((data, index) => new Scene({ ...data, active: index === 0 }).toObject()),
    combats: dataListOf(combats),
    journal: dataListOf(journal),
  };
}

export async function buildStartingWorld(file: Data): Promise<Data> {
  const imported = await buildAdventure(dataOf(file.adventure));
  const actors = await Promise.all(dataListOf(file.actors).map(buildActor));
  const scenes = await Promise.all(dataListOf(file.scenes).map((scene) => buildScene(scene, actors)));
  const combats = dataListOf(file.combats).map((combat) => buildCombat(combat, scenes));
  return {
    users,
    actors: [...imported.actors, ...actors.map((actor) => actor.toObject())],
    scenes: [...imported.scenes, ...scenes],
    combats: [...imported.combats, ...combats],
    journal: imported.journal,
  };
}
