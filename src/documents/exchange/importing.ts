import { withImagesRenamed } from "../../rules/campaign/scenario-images.ts";
import type { Scenario, ScenarioActor, ScenarioItem, ScenarioScene } from "../../rules/campaign/scenario.ts";
import { createAllEmbedded, createWithIds, type Creator } from "../foundry/untyped.ts";
import { text } from "../text.ts";
import { uploadImages, withStrokeColours } from "./art.ts";
import { journalData } from "./journal.ts";
import { ownershipData } from "./owners.ts";
import { relinked } from "./references.ts";
import { tableData } from "./roll-tables.ts";
import { contentsData, lookData, sceneData, type Names } from "./scene-data.ts";

/** Foundry skips a document that it finds invalid, and carries on. */
async function createAll(data: readonly object[], create: (data: readonly object[]) => Promise<unknown[]>) {
  if (data.length > 0 && (await create(data)).length < data.length) throw new Error(text("exchange.refused"));
}

/** Everything gets a new id, so an import never replaces anything. */
function namesFor(scenario: Scenario): Names {
  const ids = new Map<object, string>();
  const idOf = (part: object) => {
    const id = ids.get(part) ?? foundry.utils.randomID();
    ids.set(part, id);
    return id;
  };
  const uuids = new Map([
    ...scenario.scenes.flatMap((scene) =>
      scene.tokens.map((token) => [token.id, `Scene.${idOf(scene)}.Token.${idOf(token)}`] as const),
    ),
    ...scenario.items.map((item) => [item.id, `Item.${idOf(item)}`] as const),
    ...scenario.actors.map((actor) => [actor.id, `Actor.${idOf(actor)}`] as const),
  ]);
  return {
    actors: new Map(scenario.actors.map((actor) => [actor.id, actor])),
    idOf,
    relink: (data) => relinked(data, (id) => uuids.get(id) ?? id),
  };
}

function sheetData(part: ScenarioActor | ScenarioItem, system: unknown, names: Names): object {
  const img = part.image;
  const name = part.name.trim() || part.id;
  return { _id: names.idOf(part), type: part.type, name, ...(img && { img }), system: names.relink(system) };
}

function actorData(actor: ScenarioActor, { scenes }: Scenario, names: Names): object {
  const pieces = new Map(actor.items.map((item) => [item.id, names.idOf(item)]));
  const system = relinked(actor.system, (id) => pieces.get(id) ?? id);
  const token = scenes.flatMap(({ tokens }) => tokens).find((one) => one.actor === actor.id);
  return {
    ...sheetData(actor, system, names),
    ...ownershipData(actor),
    items: actor.items.map((item, sort) => ({ ...sheetData(item, item.system, names), sort })),
    prototypeToken: token ? lookData(token, actor) : { actorLink: actor.linked },
  };
}

async function withImagePaths(scenario: Scenario): Promise<Scenario> {
  const paths = await uploadImages(scenario.images);
  // Foundry refuses a path that is not an image's.
  const pathOf = (image: string) =>
    paths.get(image) ?? (/\.(svg|png|jpe?g|webp|gif|avif|bmp)$/i.test(image) ? image : "");
  return withImagesRenamed(await withStrokeColours(scenario), pathOf);
}

async function furnish(scene: ScenarioScene, names: Names): Promise<void> {
  const made = game.scenes.get(names.idOf(scene));
  if (!made) throw new Error(text("exchange.refused"));
  const corner = { x: made.dimensions.sceneX, y: made.dimensions.sceneY };
  for (const [kind, list] of Object.entries(await contentsData(scene, corner, names))) {
    await createAll(list, (data) => createAllEmbedded(made, kind, data));
  }
}

/** Some of an import could not be taken back. */
export class HalfImported extends Error {}

/**
 * Makes all of a scenario's documents, or none, and gives the first scene.
 * Without `withScenes`, its tokens only give actors their look.
 */
export async function importScenario(given: Scenario, withScenes: boolean): Promise<Scene.Implementation | undefined> {
  const scenario = await withImagePaths(given);
  const names = namesFor(scenario);
  const scenes = withScenes ? scenario.scenes : [];
  const batches: [Creator, { get(id: string): { delete(): Promise<unknown> } | undefined }, object[]][] = [
    [Actor.implementation, game.actors, scenario.actors.map((actor) => actorData(actor, scenario, names))],
    [Item.implementation, game.items, scenario.items.map((item) => sheetData(item, item.system, names))],
    [JournalEntry.implementation, game.journal, journalData(scenario)],
    [RollTable.implementation, game.tables, scenario.tables.map((table) => tableData(table, names.idOf(table)))],
    [Scene.implementation, game.scenes, scenes.map((scene) => sceneData(scene, names))],
  ];
  try {
    for (const [kind, , list] of batches) await createAll(list, (data) => createWithIds(kind, data));
    for (const scene of scenes) await furnish(scene, names);
    return scenes[0] && game.scenes.get(names.idOf(scenes[0]));
  } catch (error) {
    const made = batches.flatMap(([, world, list]) => list.map((data) => world.get(String(Reflect.get(data, "_id")))));
    const undone = await Promise.allSettled(made.reverse().flatMap((document) => document?.delete() ?? []));
    throw undone.some(({ status }) => status === "rejected") ? new HalfImported(String(error)) : error;
  }
}
