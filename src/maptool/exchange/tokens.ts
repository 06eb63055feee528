// A scenario's tokens as MapTool's, and back.
import { tokenSchema, type ScenarioActor, type ScenarioToken } from "../../rules/campaign/scenario.ts";
import { extrasOfToken } from "../format/extras.ts";
import { bearingToFacing, createId, createToken, facingToBearing, getProperty, tokenBounds } from "../format/index.ts";
import type { Asset, LightSource, Point, Token } from "../format/index.ts";
import { boundsInPixels, boundsInSquares, nearest, placed, type Frame } from "./frame.ts";
import { isImage, PLACEHOLDER, sizeOf } from "./images.ts";
import type { Lose } from "./losses.ts";
import { BAR_NAMES, marksOf, STATE_NAMES } from "./markers.ts";
import { actorTypeNamed, propertiesOf, PROPERTY_TYPES, propertyNamesOf, readProperties } from "./properties.ts";
import type { TokenSheet } from "./properties.ts";
import { remainderOf, remainderSchema, restored, withFlagsUpgraded } from "./remainder.ts";
import { inertJson, parseRecord } from "./stored-json.ts";
import { glowOf, lit } from "./walls-and-lights.ts";

export const TOKEN_PROPERTY = "DeimosToken";
export const USUAL_PROPERTY_TYPE = "Basic";

/** What reading needs from the rest of a file. */
export interface Source {
  readonly assets: ReadonlyMap<string, Asset>;
  readonly lightSources: readonly LightSource[];
  readonly lose: Lose;
}

export interface Piece {
  readonly token: ScenarioToken;
  readonly actor: ScenarioActor | undefined;
}

const LAYERS = { TOKEN: "token", GM: "token", OBJECT: "object", BACKGROUND: "background" } as const;
const ENTITIES: Readonly<Record<string, string>> = { lt: "<", gt: ">", amp: "&", quot: '"', nbsp: "\u00a0" };

function plainNotes(notes: string, type: string): string {
  if (type !== "text/html") return notes;
  return notes
    .replace(/<(br|\/p|\/div|\/li|\/tr|\/h\d)\b[^<>]*>/gi, "\n")
    .replace(/<\/?[a-z][^<>]*>/gi, "")
    .replace(/&#(\d{1,5});/g, (_, code) => String.fromCodePoint(Number(code)))
    .replace(/&(lt|gt|amp|quot|nbsp);/g, (entity, name: string) => ENTITIES[name] ?? entity);
}

export function imageIdOf(id: string | null, owner: string, { assets, lose }: Source): string {
  if (id === null || id === PLACEHOLDER.id) return "";
  if (isImage(assets.get(id))) return id;
  lose("image", owner);
  return "";
}

/** Null if writing the token would give the same `x` and `y` anyway. */
function offsetOf(token: Token, { grid }: Frame): Point | null {
  const drawn = tokenBounds(token, grid);
  const bounds = { ...drawn, x: nearest(drawn.x), y: nearest(drawn.y) };
  const usual = placed(createToken({ id: token.id, name: "", layer: token.layer }), grid, bounds, null);
  const isUsual = usual.x === token.x && usual.y === token.y && grid.type !== "isometric";
  return isUsual ? null : { x: nearest(token.x - bounds.x), y: nearest(token.y - bounds.y) };
}

function foreignOf(token: Token, actor: ScenarioActor | undefined, frame: Frame): ScenarioToken["foreign"] {
  const fold = (name: string) => name.toLowerCase().replace(/\s+/g, "");
  const ours = [TOKEN_PROPERTY, ...(actor ? propertyNamesOf(actor.type) : [])].map(fold);
  const marks: readonly string[] = actor ? [...STATE_NAMES, ...BAR_NAMES] : [];
  const isUsualType = token.propertyType === USUAL_PROPERTY_TYPE || (actor && actorTypeNamed(token.propertyType));
  return {
    propertyType: isUsualType ? "" : token.propertyType,
    properties: [...token.properties].flatMap(([name, value]) => (ours.includes(fold(name)) ? [] : { name, value })),
    states: [...token.states].flatMap(([name, isOn]) => (isOn && !marks.includes(name) ? name : [])),
    bars: [...token.bars].flatMap(([name, value]) => (marks.includes(name) ? [] : { name, value })),
    offset: actor ? null : offsetOf(token, frame),
  };
}

function reportLosses(token: Token, actor: ScenarioActor | undefined, lose: Lose): void {
  const looks = [token.handout, token.label, token.gmName, token.halo, token.flippedX, token.flippedY];
  if (looks.some(Boolean) || token.opacity < 1 || (token.portrait && !actor)) lose("looks", token.name);
  if (token.macros.length > 0) lose("macros", token.name);
  if (token.owners.length > 0 || token.ownedByAll) lose("owners", token.name);
  if (token.hasSight && !actor) lose("sight", token.name);
  for (const extra of extrasOfToken(token)) lose("extras", `${token.name} · ${extra}`);
}

export function readToken(token: Token, frame: Frame, source: Source): Piece {
  const { sheet, unreadable } = readProperties((name) => getProperty(token, name), token);
  for (const property of unreadable) source.lose("unreadable", `${token.name} · ${property}`);
  reportLosses(token, sheet?.actor, source.lose);
  const read: ScenarioToken = {
    id: token.id,
    name: token.name,
    image: imageIdOf(token.image, token.name, source),
    actor: sheet?.actor.id ?? "",
    side: sheet?.side ?? "",
    ...boundsInSquares(frame, tokenBounds(token, frame.grid)),
    facing: token.facing === null ? null : facingToBearing(token.facing) / 45,
    altitude: sheet?.altitude ?? 0,
    upright: token.shape !== "TOP_DOWN",
    hidden: !token.visible || token.visibleOnlyToOwner || token.layer === "GM",
    layer: LAYERS[token.layer],
    light: glowOf(token, source.lightSources, source.lose),
    notes: plainNotes(token.notes, token.notesType),
    gmNotes: plainNotes(token.gmNotes, token.gmNotesType),
    foreign: foreignOf(token, sheet?.actor, frame),
    flags: {},
  };
  const remainder = remainderSchema.safeParse(parseRecord(getProperty(token, TOKEN_PROPERTY))).data ?? {};
  const actor = sheet && { ...sheet.actor, image: sheet.actor.image || imageIdOf(token.portrait, token.name, source) };
  return { token: withFlagsUpgraded("token", restored(read, remainder, tokenSchema)), actor };
}

/** What writing needs from the rest of a scenario. */
export interface Target {
  /** By the id that the scenario gives them. */
  readonly art: ReadonlyMap<string, Asset>;
  /** To see how what is written will read. */
  readonly source: Source;
  readonly lose: Lose;
}

const MAPTOOL_LAYERS = { token: "TOKEN", object: "OBJECT", background: "BACKGROUND" } as const;

/** An id that came from MapTool goes back as it is. */
export const mapToolId = (id: string, scope: string): string =>
  /^[0-9A-F]{32}$/.test(id) ? id : createId(JSON.stringify([scope, id]));

/** The members of a token that show an actor. */
export function statsOfSheet(sheet: TokenSheet) {
  const { states, bars } = marksOf(sheet);
  return {
    type: sheet.actor.player ? "PC" : "NPC",
    propertyType: PROPERTY_TYPES[sheet.actor.type],
    properties: new Map(Object.entries(propertiesOf(sheet))),
    states: new Map(states.map((name) => [name, true])),
    bars: new Map(Object.entries(bars)),
  } satisfies Partial<Token>;
}

function statsOf({ token: { foreign, altitude, side }, actor }: Piece): Partial<Token> {
  const ours = actor && statsOfSheet({ actor, altitude, side });
  const pair = <Value>({ name, value }: { name: string; value: Value }) => [name, value] as const;
  return {
    type: ours?.type ?? "NPC",
    hasSight: actor?.player ?? false,
    propertyType: foreign.propertyType || (ours?.propertyType ?? USUAL_PROPERTY_TYPE),
    properties: new Map([...foreign.properties.map(pair), ...(ours?.properties ?? [])]),
    states: new Map([...foreign.states.map((name) => [name, true] as const), ...(ours?.states ?? [])]),
    bars: new Map([...foreign.bars.map(pair), ...(ours?.bars ?? [])]),
  };
}

const isUnrevealed = (actor: ScenarioActor | undefined) =>
  actor?.type === "squad" && actor.system.npc && !actor.system.revealed;

export function writeToken(piece: Piece, scene: string, frame: Frame, { art, source, lose }: Target): Token {
  const { token, actor } = piece;
  const name = token.name || actor?.name || token.id;
  const image = token.image || actor?.image;
  if (image && !art.has(image)) lose("art", name);
  const asset = (image && art.get(image)) || PLACEHOLDER;
  const blank = createToken({
    id: mapToolId(token.id, scene),
    name,
    image: asset.id,
    portrait: (actor && art.get(actor.image)?.id) ?? null,
    ...sizeOf(asset),
    facing: token.facing === null ? null : bearingToFacing(token.facing * 45),
    shape: token.upright ? "SQUARE" : "TOP_DOWN",
    layer: MAPTOOL_LAYERS[token.layer],
    visible: !token.hidden && !isUnrevealed(actor),
    notes: token.notes,
    gmNotes: token.gmNotes,
    ...statsOf(piece),
  });
  const written = lit(placed(blank, frame.grid, boundsInPixels(frame, token), token.foreign.offset), token.light);
  const remainder = remainderOf<ScenarioToken>(token, readToken(written, frame, source).token);
  if (Object.keys(remainder).length > 0) written.properties.set(TOKEN_PROPERTY, inertJson(remainder));
  return written;
}
