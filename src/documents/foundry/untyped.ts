import type { Roll as Thrown } from "../../rules/core/dice.ts";
import type { Heading } from "../referee/core/host.ts";
import { unhinderedMove } from "./versions.ts";

// Foundry's types describe neither dotted update paths nor custom operation options, both of which Foundry documents.
// This file holds the casts that they need.

export type Update = Readonly<Record<string, unknown>>;

/** Marks a write as the referee's own, so that the guards on hand-made changes let it through. */
export const REFEREED = "deimosRefereed";

export interface Replaceable {
  update(data: never, options: never): Promise<unknown>;
}

export async function updateDocument(document: Replaceable, update: Update): Promise<void> {
  await document.update({ ...update } as never, {} as never);
}

const KEEP_ID = { keepId: true } as never;

interface Parent {
  createEmbeddedDocuments(name: never, data: never, options: never): unknown;
}

/** Ids are kept. Foundry leaves out a document that it finds invalid, so the list may come back short. */
export async function createAllEmbedded<Made>(parent: Parent, name: string, data: readonly object[]): Promise<Made[]> {
  return (await parent.createEmbeddedDocuments(name as never, structuredClone(data) as never, KEEP_ID)) as Made[];
}

/** Moves a token in one update. The rules have already judged the move, so nothing on its way has a say. */
export async function moveToken(token: TokenDocument.Implementation, position: Update, stamp = {}): Promise<void> {
  // A squad's glide would cut through walls, and show where it was before it was found.
  const isSquad = token.actor?.type === "squad" || !!foundry.utils.getProperty(token, "flags.deimos.fighter.joins");
  const options = { animate: !isSquad, [REFEREED]: true, ...stamp };
  // Foundry splits a walk at the edges of a region, but a displacement passes through none.
  if (token.parent?.regions.size) await token.move({ ...position, action: "displace" }, options);
  else if (token.id) await token.update({ ...position }, { ...unhinderedMove(token.id), ...options });
}

export interface Waypoint extends Readonly<Record<"x" | "y" | "elevation", number>> {
  readonly action?: string;
  readonly intermediate?: boolean;
}

/** Where a drag or a key asks a token to end. The update itself may stop sooner, at a region's edge. */
export function lastWaypointAsked({ id }: TokenDocument.Implementation, options: object): Partial<Waypoint> {
  const { movement } = options as { movement?: Record<string, { waypoints?: Partial<Waypoint>[] } | undefined> };
  return (id && movement?.[id]?.waypoints?.at(-1)) || {};
}

/** The path of this user's drag of a token, from where it stands. */
export function draggedPath(token: Token.Implementation): readonly Waypoint[] {
  const plans = Reflect.get(token, "_plannedMovement") as Record<string, { foundPath: Waypoint[] } | undefined>;
  return plans[game.user.id]?.foundPath ?? [];
}

/** Whether an update comes from Ctrl+Z. */
export function isUndo(options: object): boolean {
  return Reflect.get(options, "isUndo") === true;
}

export function isRefereed(options: object): boolean {
  return Reflect.get(options, REFEREED) === true;
}

/** The types know only the name patterns of a uuid written in the source. */
export function documentAt(uuid: string): foundry.abstract.Document.Any | undefined {
  // A compendium's documents load lazily and never take part in play.
  if (uuid.startsWith("Compendium.")) return undefined;
  try {
    const found: unknown = fromUuidSync(uuid as never, { strict: false });
    return typeof found === "object" && found !== null ? (found as foundry.abstract.Document.Any) : undefined;
  } catch {
    // A uuid can come from a player, or name an embedded collection that its parent does not have.
    return undefined;
  }
}

// Nor can the types follow a whole document that the rules have made.

export async function createScene(data: object): Promise<Scene.Implementation | undefined> {
  const [scene] = await Scene.implementation.createDocuments([data] as never);
  return scene;
}

export interface Creator {
  createDocuments(data: never, options: never): Promise<unknown>;
}

/** As `createAllEmbedded`, for the world's own documents. */
export async function createWithIds<Made>(kind: Creator, data: readonly object[]): Promise<Made[]> {
  return (await kind.createDocuments([...data] as never, KEEP_ID)) as Made[];
}

export function unsaved<Made>(Kind: new (data: never) => Made, data: object): Made {
  return new Kind(data as never);
}

/** The types want a template's context to hold all of Foundry's own, which only Foundry's templates read. */
export function asTemplateContext(view: object): never {
  return view as never;
}

/** The types lack the HUD's `bind`. */
export async function openHud(token: Token.Implementation): Promise<void> {
  await (canvas.tokens?.hud as unknown as { bind(token: object): unknown }).bind(token);
}

/** Whether Foundry would stop a walk short. The types take a token's stored shape for no shape. */
export function isHindered(token: Token.Implementation, to: Readonly<Record<"x" | "y", number>>): boolean {
  const { x, y, elevation, width, height, shape } = token.document._source;
  const from = { x, y, elevation, width, height, shape, action: "walk" };
  return token.constrainMovementPath([from, { ...from, ...to }] as never, {} as never)[1];
}

/** Marks a write as an upgrade's, so that the guards on older and newer data let it through. */
const UPGRADING = "deimosUpgrading";

/** Replaces each given field whole, so that keys which the client never loaded go too. */
export async function replaceFields(document: Replaceable, fields: object): Promise<void> {
  const options = { diff: false, recursive: false, [UPGRADING]: true };
  await document.update(structuredClone(fields) as never, options as never);
}

export function isUpgrading(options: object): boolean {
  return Reflect.get(options, UPGRADING) === true;
}

/**
 * Dice that have already fallen, as Foundry and its 3D dice modules expect them on a message. They are built from
 * a roll's stored form, which says outright that they are evaluated. The types ask for fields that have defaults.
 */
export function fallenDice({ sides, faces }: Thrown) {
  const results = faces.map((result) => ({ result, active: true }));
  const die = { class: "Die", number: faces.length, faces: sides, modifiers: [], results, evaluated: true };
  const [formula, total] = [`${faces.length}d${sides}`, faces.reduce((sum, face) => sum + face, 0)];
  return Roll.fromData({ class: "Roll", formula, terms: [die], dice: [], total, evaluated: true } as never);
}

/** The fields that a card's data model has checked. The types cannot see a model that is built from a schema. */
export function plainFieldsOf(message: ChatMessage.Implementation): Omit<Heading, "id"> {
  return message._source.system as never;
}

/** PIXI's buffers take typed arrays, but its types ask for an `ArrayBuffer`, which TypeScript does not take them for. */
export function asBufferData(data: Float32Array | Uint16Array): never {
  return data as never;
}
