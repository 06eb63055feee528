import * as z from "zod";
import { squadSchema } from "../../src/rules/boarding/schema.ts";
import { linksSchema } from "../../src/rules/campaign/link-state.ts";
import { sceneOfShip, waitingPlace } from "../../src/rules/campaign/ship-scene.ts";
import { createShip } from "../../src/rules/ship/battle.ts";
import { battlefieldSchema, objectivesSchema } from "../../src/rules/ship/battlefield.ts";
import { withShipIds } from "../../src/rules/ship/objective-ids.ts";
import { altitudeField, equipmentSchema, shipSchema } from "../../src/rules/ship/schema.ts";
import { castMember, castSource, memberOf, tokenOf, type Cast } from "./cast.ts";
import { contentOf, eachSource } from "./content.ts";
import { idFor, servedPath, stamp, type PackDocument } from "./document.ts";
import { madeDeckOf, madeDeckSource } from "./made-deck.ts";
import { journalOf } from "./manual.ts";
import { inLanguage, itemSource, readSource, storedData } from "./sources.ts";

const SQUARE = 100;
const DEFAULT_LEVEL = "defaultLevel0000";

const { _id: id, name, system } = itemSource.shape;

const tokenSource = z.strictObject({
  actor: id,
  column: z.int(),
  row: z.int(),
  rotation: z.int().default(0),
  elevation: z.int().default(0),
  hidden: z.boolean().default(false),
});

const mapSource = z.strictObject({
  _id: id,
  name,
  background: z.string(),
  columns: z.int(),
  rows: z.int(),
  /** Whether its tokens wait in the combat tracker. */
  fight: z.boolean().default(false),
  tokens: z.array(tokenSource),
  /** Its ground, terrain, mines, modifiers and objectives, which name ships by their actors' ids. */
  field: system.optional(),
});
export type MapSource = z.output<typeof mapSource>;

const fieldSchema = battlefieldSchema.extend({ ground: altitudeField.optional(), objectives: objectivesSchema });

export function fieldOf(field: object, language: string) {
  return fieldSchema.parse(storedData({ field: fieldSchema }, "field", inLanguage(field, language)));
}

const deckSource = z.strictObject({
  _id: id,
  name,
  deckOf: z.strictObject({ scene: id, actor: id }),
  squads: z.array(id),
  leaders: z.array(z.strictObject({ character: id, squad: id })),
});

/** A borrowed actor belongs to another adventure, so that importing this one places its tokens and never resets it. */
const roleSource = castSource.extend({ borrowed: z.boolean().optional() });

export const adventureSource = z.strictObject({
  _id: id,
  name,
  summary: name,
  img: z.string(),
  /** Where its scenes start in a world's list, after those of an earlier adventure. */
  firstSort: z.int().optional(),
  actors: z.array(roleSource),
  items: z.array(itemSource),
  scenes: z.array(z.union([mapSource, deckSource, madeDeckSource])),
});

export type AdventureSource = z.output<typeof adventureSource>;

function flagsOf(scene: string, given: object, language: string) {
  const { objectives, ...field } = fieldOf(given, language);
  return { deimos: { ...field, objectives: withShipIds(objectives, (actor) => `Scene.${scene}.Token.${actor}`) } };
}

function mapOf({ _id, background, columns, rows, tokens, field }: MapSource, cast: Cast, language: string) {
  return {
    width: columns * SQUARE,
    height: rows * SQUARE,
    padding: 0,
    tokenVision: false,
    backgroundColor: "#070c13",
    background: { src: servedPath(background) },
    grid: { type: 1, size: SQUARE, distance: 1, color: "#8fb4d9", alpha: 0.14 },
    tokens: tokens.map(({ actor, column, row, ...rest }) =>
      tokenOf(cast, actor, { x: column * SQUARE, y: row * SQUARE, ...rest }),
    ),
    ...(field && { flags: flagsOf(_id, field, language) }),
  };
}

/** A ship of the cast, with as much of it as its deck depends on. */
export function shipOf(cast: Cast, actor: string) {
  const { system: data, items } = memberOf(cast, actor);
  const equipment = items
    .filter(({ type }) => type === "equipment")
    .map((item) => ({ ...equipmentSchema.parse(item.system), id: item._id }));
  return { ...createShip({ id: actor }), ...shipSchema.parse(data), equipment };
}

/** The deck of a ship in good order, which boarding it will scar. */
function deckOf({ _id, deckOf: of, squads, leaders }: z.output<typeof deckSource>, cast: Cast) {
  const target = `Scene.${of.scene}.Token.${of.actor}`;
  const scene = sceneOfShip({ ...shipOf(cast, of.actor), id: target });
  const sideOf = (squad: string) => squadSchema.parse(memberOf(cast, squad).system).side;
  const placeOf = (squad: string) =>
    waitingPlace(scene, sideOf(squad), squads.filter((other) => sideOf(other) === sideOf(squad)).indexOf(squad));
  const links = linksSchema.parse({
    target,
    leaders: leaders.map(({ character, squad }) => ({
      character: `Actor.${character}`,
      squad: `Scene.${_id}.Token.${squad}`,
    })),
  });
  return {
    ...scene,
    tokens: squads.map((squad) => tokenOf(cast, squad, placeOf(squad))),
    flags: { deimos: { ...scene.flags.deimos, ties: links } },
  };
}

function sceneFrom(source: AdventureSource["scenes"][number], cast: Cast, language: string) {
  if ("background" in source) return mapOf(source, cast, language);
  const scene = "made" in source ? madeDeckOf(source, cast, language) : deckOf(source, cast);
  const withIds = (list: "walls" | "lights") =>
    scene[list].map((each, index) => ({ _id: idFor(`${source._id}/${list}/${index}`), ...each }));
  return { ...scene, walls: withIds("walls"), lights: withIds("lights") };
}

/** Foundry 14 reads a background from a level, and may not migrate the scenes inside an adventure. 13 ignores levels. */
function withLevel<Scene extends { backgroundColor: string; background?: { src: string } }>(scene: Scene) {
  const background = { ...scene.background, color: scene.backgroundColor };
  return { ...scene, levels: [{ _id: DEFAULT_LEVEL, name: "Déimos", background }], initialLevel: DEFAULT_LEVEL };
}

function fightOn({ _id: sceneId, tokens }: MapSource) {
  const combatants = tokens.map(({ actor, hidden }) => ({
    _id: actor,
    actorId: actor,
    tokenId: actor,
    sceneId,
    hidden,
  }));
  return { ...stamp("combats", sceneId), scene: sceneId, active: true, combatants };
}

/** An adventure is stored whole, so what it holds has no keys of its own. */
function withoutKeys(content: object): object {
  return z
    .looseObject({})
    .parse(JSON.parse(JSON.stringify(content, (key, value: unknown) => (key === "_key" ? undefined : value))));
}

export function castIn({ actors }: AdventureSource, language: string): Cast {
  return actors.map(({ borrowed: _borrowed, ...actor }) => castMember(actor, language));
}

/** Its journal is the `<name>.<language>.md` beside its source. */
export function adventureOf(source: AdventureSource, path: string, language: string): PackDocument {
  const [cast, { firstSort = 0 }] = [castIn(source, language), source];
  const content = {
    actors: cast.filter((_actor, index) => !source.actors[index]?.borrowed),
    items: source.items.map((item) => ({
      ...stamp("items", item._id),
      ...contentOf("Item", item, language),
    })),
    scenes: source.scenes.map((scene, index) => ({
      ...stamp("scenes", scene._id),
      ...withLevel(sceneFrom(scene, cast, language)),
      name: inLanguage(scene.name, language),
      sort: firstSort + index,
      navOrder: firstSort + index,
    })),
    combats: source.scenes.flatMap((scene) => ("fight" in scene && scene.fight ? [fightOn(scene)] : [])),
    journal: [journalOf(path.replace(/json$/, `${language}.md`), source._id)],
  };
  return {
    ...stamp("adventures", source._id),
    name: inLanguage(source.name, language),
    img: servedPath(source.img),
    description: `<p>${String(inLanguage(source.summary, language))}</p>`,
    ...withoutKeys(content),
  };
}

export function adventuresIn(folder: string, language: string): PackDocument[] {
  return eachSource(folder, (path) => adventureOf(readSource(adventureSource, path), path, language));
}
