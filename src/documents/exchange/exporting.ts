import type { Lose } from "../../maptool/exchange/losses.ts";
import { imagesNamedIn, withImagesRenamed } from "../../rules/campaign/scenario-images.ts";
import { parseScenario, SCENARIO_FORMAT, type Scenario } from "../../rules/campaign/scenario.ts";
import { isSame } from "../../rules/core/changes.ts";
import { STORED_SCHEMAS } from "../../rules/stored-types.ts";
import { houseRules } from "../house-rules.ts";
import { storedAt, systemOf } from "../stored.ts";
import { fetchImage } from "./art.ts";
import { keptOfActor, keptOn } from "./kept.ts";
import { readOwners } from "./owners.ts";
import { referencesIn } from "./references.ts";
import { readTable } from "./roll-tables.ts";
import { readScene } from "./scene-reading.ts";

// Documents keep their uuids for ids, so the references in their data need no change.

type Sheet = Actor.Implementation | Item.Implementation;

const SCHEMAS = new Map(Object.entries(STORED_SCHEMAS));
/** What a scenario's token names as its actor when it has none. */
const NO_ACTOR = "";

function sheetOf(document: Sheet, id: string) {
  const schema = SCHEMAS.get(document.type);
  const { type, name, img } = document;
  return schema ? [{ type, id, name, image: img ?? "", system: systemOf(document, schema) }] : [];
}

function itemsOf(actor: Actor.Implementation) {
  const items = actor.items.contents.toSorted((one, other) => one.sort - other.sort);
  return items.flatMap((item) => (item.id ? sheetOf(item, item.id) : []));
}

/** A character that an import made for a plain token, and whose sheet nobody has filled in. */
function isBlankCharacter(actor: Actor.Implementation): boolean {
  if (!keptOn(actor, keptOfActor).isForPlainToken || actor.items.size > 0) return false;
  return isSame(systemOf(actor, STORED_SCHEMAS.crew), STORED_SCHEMAS.crew.parse({}));
}

/** Gathers actors, and with them the characters and ships that they name. */
function createActorList() {
  const actors = new Map<string, object>();
  function add(actor: Actor.Implementation): string {
    const [sheet] = sheetOf(actor, actor.uuid);
    if (!sheet) return NO_ACTOR;
    if (actors.has(sheet.id)) return sheet.id;
    const linked = !actor.isToken && storedAt(actor, "prototypeToken.actorLink") === true;
    actors.set(sheet.id, { ...sheet, ...readOwners(actor), linked, items: itemsOf(actor) });
    const named = referencesIn(sheet.system);
    for (const other of game.actors.contents) if (named.includes(other.uuid)) add(other);
    return sheet.id;
  }
  /** A copy that has not changed is still its original. */
  function addOf({ actor, actorId }: TokenDocument.Implementation): string {
    if (!actor || isBlankCharacter(actor)) return NO_ACTOR;
    const original = actorId ? game.actors.get(actorId) : undefined;
    const dataOf = (one: Actor.Implementation) => [sheetOf(one, ""), itemsOf(one)];
    return add(original && isSame(dataOf(original), dataOf(actor)) ? original : actor);
  }
  return { actors, add, addOf };
}

/** An actor alone stands on a scene of its own, as its prototype token. */
function portraitScene(actor: Actor.Implementation) {
  const [image, width, height, upright] = ["texture.src", "width", "height", "lockRotation"].map(
    (path) => storedAt(actor, `prototypeToken.${path}`) ?? undefined,
  );
  const token = { id: "token", name: actor.name, actor: actor.uuid, image, width, height, upright };
  return { id: actor.uuid, name: actor.name, tokens: [token] };
}

async function withImages(scenario: Scenario, lose: Lose): Promise<Scenario> {
  const fetched = new Map(
    await Promise.all(imagesNamedIn(scenario).map(async (path) => [path, await fetchImage(path)] as const)),
  );
  for (const [path, image] of fetched) if (!image) lose("image", path);
  const images = new Map([...fetched.values()].flatMap((image) => (image ? [[image.id, image] as const] : [])));
  return { ...withImagesRenamed(scenario, (path) => fetched.get(path)?.id ?? path), images: [...images.values()] };
}

/** The world's roll tables go with it if `withTables`. */
export async function exportScenario(
  source: Scene.Implementation | Actor.Implementation,
  withTables: boolean,
  lose: Lose,
): Promise<Scenario> {
  const cast = createActorList();
  if (source instanceof Actor) cast.add(source);
  else if (game.combats.some((combat) => storedAt(combat, "scene") === source.id)) lose("initiative", source.name);
  const scenes = [source instanceof Actor ? portraitScene(source) : readScene(source, cast.addOf)];
  const isOurs = (uuid: string) => cast.actors.has(uuid) || uuid.startsWith(source.uuid);
  for (const item of game.items.contents) {
    if (item.type === "battle" && referencesIn(storedAt(item, "system")).some(isOurs)) lose("battles", item.name);
  }
  const actors = [...cast.actors.values()];
  const tables = withTables ? game.tables.contents.map(readTable) : [];
  const scenario = parseScenario({
    format: SCENARIO_FORMAT,
    name: source.name,
    rules: houseRules(),
    actors,
    scenes,
    tables,
  });
  return withImages(scenario, lose);
}
