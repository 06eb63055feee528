import * as z from "zod";
import { squadSchema } from "../../src/rules/boarding/schema.ts";
import { linksSchema } from "../../src/rules/campaign/link-state.ts";
import { sceneOfShip, waitingPlace } from "../../src/rules/campaign/ship-scene.ts";
import { createShip } from "../../src/rules/ship/battle.ts";
import { equipmentSchema, shipSchema } from "../../src/rules/ship/schema.ts";
import { actorOf, contentOf, eachSource } from "./content.ts";
import { idFor, servedPath, stamp, type PackDocument } from "./document.ts";
import { journalOf } from "./manual.ts";
import { actorSource, inLanguage, itemSource, readSource, type ActorSource } from "./sources.ts";

const SQUARE = 100;
const DEFAULT_LEVEL = "defaultLevel0000";
/** Foundry's ownership levels, token dispositions and display modes. */
const [NONE, OBSERVER, OWNER] = [0, 2, 3];
const DISPOSITIONS = { crew: 1, enemy: -1 };
const ALWAYS = 50;

const { _id: id, name, system } = itemSource.shape;

/** An actor of another pack, with what the adventure changes. All the players own those of the crew's side. */
export const castSource = z.strictObject({
  _id: id,
  from: z.string(),
  side: z.enum(["crew", "enemy"]),
  name: name.optional(),
  img: z.string().optional(),
  system: system.default({}),
  /** The sources of the gear that it does without, as `gear/rail-cannon`, and what it carries besides. */
  without: z.array(z.string()).default([]),
  items: actorSource.shape.items,
});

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
  /** What the system keeps in the scene's flags. */
  flags: system.optional(),
});

const deckSource = z.strictObject({
  _id: id,
  name,
  deckOf: z.strictObject({ scene: id, actor: id }),
  squads: z.array(id),
  leaders: z.array(z.strictObject({ character: id, squad: id })),
});

const adventureSource = z.strictObject({
  _id: id,
  name,
  summary: name,
  img: z.string(),
  actors: z.array(castSource),
  items: z.array(itemSource),
  scenes: z.array(z.union([mapSource, deckSource])),
});

export type AdventureSource = z.output<typeof adventureSource>;

function changedActor({ from, without, ...own }: Omit<z.output<typeof castSource>, "side">): ActorSource {
  const base = readSource(actorSource, `packs/${from}.json`);
  const absent = without.find((gear) => !base.items.some((item) => item.from === gear));
  if (absent) throw new Error(`${from} has no ${absent} to do without.`);
  return {
    ...base,
    _id: own._id,
    name: own.name ?? base.name,
    img: own.img ?? base.img,
    system: { ...base.system, ...own.system },
    items: [...own.items, ...base.items.filter((item) => !without.includes(item.from))],
  };
}

export function castMember({ side, ...source }: z.output<typeof castSource>, language: string) {
  const actor = actorOf(changedActor(source), language);
  // Each player flies the ship from their character's station alone.
  const shared = actor.type === "ship" ? OBSERVER : OWNER;
  return {
    ...actor,
    ownership: { default: side === "crew" ? shared : NONE },
    prototypeToken: {
      ...actor.prototypeToken,
      // A squad's losses belong to one deck.
      actorLink: actor.type !== "squad",
      disposition: DISPOSITIONS[side],
      ...(actor.type !== "squad" && { displayName: ALWAYS }),
    },
  };
}

type Cast = readonly ReturnType<typeof castMember>[];

function memberOf(cast: Cast, actor: string): Cast[number] {
  const member = cast.find(({ _id }) => _id === actor);
  if (!member) throw new Error(`${actor} is not among the adventure's actors.`);
  return member;
}

/** An actor has one token on a scene, which takes its id. */
function tokenOf(cast: Cast, actor: string, place: object) {
  return { ...memberOf(cast, actor).prototypeToken, _id: actor, actorId: actor, ...place };
}

function mapOf({ background, columns, rows, tokens, flags }: z.output<typeof mapSource>, cast: Cast) {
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
    ...(flags && { flags: { deimos: flags } }),
  };
}

/** The deck of a ship in good order, which boarding it will scar. */
function deckOf({ _id, deckOf: of, squads, leaders }: z.output<typeof deckSource>, cast: Cast) {
  const { system: data, items } = memberOf(cast, of.actor);
  const equipment = items
    .filter(({ type }) => type === "equipment")
    .map((item) => ({ ...equipmentSchema.parse(item.system), id: item._id }));
  const target = `Scene.${of.scene}.Token.${of.actor}`;
  const scene = sceneOfShip({ ...createShip({ id: target }), ...shipSchema.parse(data), equipment });
  const sideOf = (squad: string) => squadSchema.parse(memberOf(cast, squad).system).side;
  const placeOf = (squad: string) =>
    waitingPlace(scene, sideOf(squad), squads.filter((other) => sideOf(other) === sideOf(squad)).indexOf(squad));
  const withIds = (list: "walls" | "lights") =>
    scene[list].map((each, index) => ({ _id: idFor(`${_id}/${list}/${index}`), ...each }));
  const links = linksSchema.parse({
    target,
    leaders: leaders.map(({ character, squad }) => ({
      character: `Actor.${character}`,
      squad: `Scene.${_id}.Token.${squad}`,
    })),
  });
  return {
    ...scene,
    walls: withIds("walls"),
    lights: withIds("lights"),
    tokens: squads.map((squad) => tokenOf(cast, squad, placeOf(squad))),
    flags: { deimos: { ...scene.flags.deimos, ties: links } },
  };
}

/** Foundry 14 reads a background from a level, and may not migrate the scenes inside an adventure. 13 ignores levels. */
function withLevel<Scene extends { backgroundColor: string; background?: { src: string } }>(scene: Scene) {
  const background = { ...scene.background, color: scene.backgroundColor };
  return { ...scene, levels: [{ _id: DEFAULT_LEVEL, name: "Déimos", background }], initialLevel: DEFAULT_LEVEL };
}

function fightOn({ _id: sceneId, tokens }: z.output<typeof mapSource>) {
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

/** Its journal is the `<name>.<language>.md` beside its source. */
export function adventureOf(source: AdventureSource, path: string, language: string): PackDocument {
  const actors = source.actors.map((actor) => castMember(actor, language));
  const content = {
    actors,
    items: source.items.map((item) => ({
      ...stamp("items", item._id),
      ...contentOf("Item", item, language),
    })),
    scenes: source.scenes.map((scene, index) => ({
      ...stamp("scenes", scene._id),
      ...withLevel("deckOf" in scene ? deckOf(scene, actors) : mapOf(scene, actors)),
      name: inLanguage(scene.name, language),
      sort: index,
      navOrder: index,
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
