// A scenario's tokens as MapTool's, and back.
import type { TableRules } from "../../rules/campaign/house-rules.ts";
import { tokenSchema, type ScenarioActor, type ScenarioToken } from "../../rules/campaign/scenario.ts";
import { clamp } from "../../rules/core/numbers.ts";
import { DEGREES_PER_FACING } from "../../rules/ship/geometry.ts";
import type { Difference } from "../format/differences.ts";
import { bearingToFacing, createId, createToken, facingToBearing, getProperty, tokenBounds } from "../format/index.ts";
import type { Asset, LightSource, Token } from "../format/index.ts";
import { isSameName } from "../format/properties.ts";
import { boundsInSquares, type Frame } from "./frame.ts";
import { isImage, PLACEHOLDER, sizeOf } from "./images.ts";
import type { Lose } from "./losses.ts";
import { MARK_NAMES, marksOf } from "./markers.ts";
import {
  actorTypeNamed,
  DATA_PROPERTY,
  FACING_PROPERTY,
  PILOT_PROPERTY,
  propertiesOf,
  PROPERTY_TYPES,
  propertyMeantBy,
} from "./properties.ts";
import type { TokenSheet } from "./properties.ts";
import { remainderOf, remainderSchema, restored, withFlagsUpgraded } from "./remainder.ts";
import { inertJson, parseRecord } from "./stored-json.ts";
import { laidOut, layoutOf } from "./token-layout.ts";
import { markedUp, markupOf, plainNotes } from "./token-notes.ts";
import { readSheet } from "./token-sheet.ts";
import { glowOf, lit } from "./walls-and-lights.ts";

export const TOKEN_PROPERTY = "DeimosToken";
export const USUAL_PROPERTY_TYPE = "Basic";
export const USUAL_SIGHT = "Normal";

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

const LAYERS = { TOKEN: "token", GM: "gm", OBJECT: "object", BACKGROUND: "background" } as const;
const SHAPES = { TOP_DOWN: "square", SQUARE: "square", CIRCLE: "circle", FIGURE: "figure" } as const;

export function imageIdOf(id: string | null, owner: string, { assets, lose }: Source): string {
  if (id === null || id === PLACEHOLDER.id) return "";
  if (isImage(assets.get(id))) return id;
  lose("image", owner);
  return "";
}

const isBookkeeping = (name: string) => [TOKEN_PROPERTY, FACING_PROPERTY].some((ours) => isSameName(name, ours));

/** Whether a difference is in what `writeToken` works out anew from the scenario, and so loses nothing. */
export function isDerived({ field, key = "", text }: Difference, actor: ScenarioActor | undefined): boolean {
  if (field === "properties") return isBookkeeping(key) || (!!actor && !!propertyMeantBy(key, actor.type));
  if (field === "propertyType") return !!actor && (text === USUAL_PROPERTY_TYPE || !!actorTypeNamed(text));
  return field === "state" && !!actor && MARK_NAMES.includes(key);
}

/** What the table has added to a token, or all that another game keeps on it. */
function foreignStatsOf(token: Token, actor: ScenarioActor | undefined, misspelt: readonly string[]) {
  const isOurs = (name: string) =>
    isBookkeeping(name) ||
    isSameName(name, PILOT_PROPERTY) ||
    (actor && propertyMeantBy(name, actor.type) && !misspelt.includes(name));
  const marks = actor ? MARK_NAMES : [];
  // Importing a map into MapTool resets its tokens' property types to the usual one.
  const isUsualType = token.propertyType === USUAL_PROPERTY_TYPE || (actor && actorTypeNamed(token.propertyType));
  return {
    propertyType: isUsualType ? "" : token.propertyType,
    properties: [...token.properties].flatMap(([name, value]) => (isOurs(name) ? [] : { name, value })),
    states: [...token.states].flatMap(([name, isOn]) => (isOn && !marks.includes(name) ? name : [])),
    bars: [...token.bars].flatMap(([name, value]) => (marks.includes(name) ? [] : { name, value })),
  };
}

/** With no owner, nobody could play a players' actor. */
const isEveryones = (actor: ScenarioActor | undefined, owners: readonly string[]) =>
  !!actor && (actor.ownedByAll || (actor.player && owners.length === 0));

/** Who plays a token and who sees it, where its actor does not say so already. */
function readAccess(token: Token, actor: ScenarioActor | undefined) {
  const unlessActors = (value: boolean) => (value === (actor?.player ?? false) ? null : value);
  return {
    player: unlessActors(token.type === "PC"),
    owners: token.owners.filter((owner) => !actor?.owners.includes(owner)),
    ownedByAll: token.ownedByAll && !isEveryones(actor, token.owners),
    hidden: !token.visible,
    ownersOnly: token.visibleOnlyToOwner,
    layer: LAYERS[token.layer],
    sight: unlessActors(token.hasSight),
    sightType: token.sightType === USUAL_SIGHT ? "" : (token.sightType ?? ""),
    sightRange: 0,
  } satisfies Partial<ScenarioToken>;
}

function readLooks(token: Token, source: Source) {
  const art = (id: string | null) => imageIdOf(id, token.name, source);
  return {
    image: art(token.image),
    portrait: art(token.portrait),
    handout: art(token.handout),
    label: token.label,
    gmName: token.gmName,
    upright: token.shape !== "TOP_DOWN",
    shape: SHAPES[token.shape],
    flippedX: token.flippedX,
    flippedY: token.flippedY,
    opacity: clamp(token.opacity || 0, 0, 1),
  } satisfies Partial<ScenarioToken>;
}

const remainderOn = (token: Token) =>
  remainderSchema.safeParse(parseRecord(getProperty(token, TOKEN_PROPERTY))).data ?? {};

/** The id that a token has in a scenario. */
export const scenarioIdOf = (token: Token): string =>
  restored({ id: token.id }, remainderOn(token), tokenSchema.pick({ id: true })).id;

export function readToken(token: Token, frame: Frame, source: Source): Piece {
  const { sheet, misspelt } = readSheet(token, source.lose);
  const looks = readLooks(token, source);
  const isNewActor = sheet && !getProperty(token, DATA_PROPERTY)?.trim();
  const actor = isNewActor ? { ...sheet.actor, image: looks.portrait } : sheet?.actor;
  const read: ScenarioToken = {
    id: token.id,
    name: token.name,
    actor: actor?.id ?? "",
    side: sheet?.side ?? "",
    ...boundsInSquares(frame, tokenBounds(token, frame.grid)),
    facing: token.facing === null ? null : facingToBearing(token.facing) / DEGREES_PER_FACING,
    altitude: sheet?.altitude ?? 0,
    ...looks,
    portrait: looks.portrait === actor?.image ? "" : looks.portrait,
    ...readAccess(token, actor),
    light: glowOf(token, source.lightSources, source.lose),
    notes: plainNotes(token.notes, token.notesType),
    gmNotes: plainNotes(token.gmNotes, token.gmNotesType),
    foreign: {
      ...foreignStatsOf(token, actor, misspelt),
      ...layoutOf(token, frame, source.assets.get(looks.image) ?? PLACEHOLDER),
      halo: token.halo?.slice(0, 7) ?? null,
      notes: markupOf(token.notes, token.notesType),
      gmNotes: markupOf(token.gmNotes, token.gmNotesType),
    },
    flags: {},
  };
  return { token: withFlagsUpgraded("token", restored(read, remainderOn(token), tokenSchema)), actor };
}

/** What writing needs from the rest of a scenario. */
export interface Target {
  /** By the id that the scenario gives them. */
  readonly art: ReadonlyMap<string, Asset>;
  /** To see how what is written will read. */
  readonly source: Source;
  /** Adds an image that the scenario does not hold to the file. */
  readonly keep: (asset: Asset) => void;
  readonly rules: TableRules | undefined;
  readonly lose: Lose;
}

const MAPTOOL_LAYERS = { token: "TOKEN", gm: "GM", object: "OBJECT", background: "BACKGROUND" } as const;
const MAPTOOL_SHAPES = { square: "SQUARE", circle: "CIRCLE", figure: "FIGURE" } as const;

/** An id that came from MapTool goes back as it is. */
export const mapToolId = (id: string, scope: string): string =>
  /^[0-9A-F]{32}$/.test(id) ? id : createId(JSON.stringify([scope, id]));

/** The members of a token that show an actor. */
function statsOfSheet(sheet: TokenSheet) {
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
    propertyType: foreign.propertyType || (ours?.propertyType ?? USUAL_PROPERTY_TYPE),
    properties: new Map([...foreign.properties.map(pair), ...(ours?.properties ?? [])]),
    states: new Map([...foreign.states.map((name) => [name, true] as const), ...(ours?.states ?? [])]),
    bars: new Map([...foreign.bars.map(pair), ...(ours?.bars ?? [])]),
  };
}

const isUnrevealed = (actor: ScenarioActor | undefined) =>
  actor?.type === "squad" && actor.system.npc && !actor.system.revealed;

function accessOf({ token, actor }: Piece): Partial<Token> {
  const isPlayers = actor?.player ?? false;
  const owners = [...new Set([...(actor?.owners ?? []), ...token.owners])];
  return {
    type: (token.player ?? isPlayers) ? "PC" : "NPC",
    owners,
    ownedByAll: token.ownedByAll || isEveryones(actor, owners),
    visible: !token.hidden && !isUnrevealed(actor),
    visibleOnlyToOwner: token.ownersOnly,
    layer: MAPTOOL_LAYERS[token.layer],
    hasSight: token.sight ?? isPlayers,
    sightType: token.sightType || USUAL_SIGHT,
  };
}

function looksOf({ token, actor }: Piece, name: string, { art, lose }: Target): Partial<Token> {
  const image = token.image || actor?.image;
  if (image && !art.has(image)) lose("art", name);
  if ([token.portrait, token.handout].some((picture) => picture && !art.has(picture))) lose("image", name);
  const asset = (image && art.get(image)) || PLACEHOLDER;
  return {
    image: asset.id,
    ...sizeOf(asset),
    portrait: art.get(token.portrait || (actor?.image ?? ""))?.id ?? null,
    handout: art.get(token.handout)?.id ?? null,
    label: token.label,
    gmName: token.gmName,
    shape: token.upright ? MAPTOOL_SHAPES[token.shape] : "TOP_DOWN",
    flippedX: token.flippedX,
    flippedY: token.flippedY,
    opacity: token.opacity,
    halo: token.foreign.halo,
  };
}

function notesOf({ notes, gmNotes, foreign }: ScenarioToken): Partial<Token> {
  const [open, secret] = [markedUp(notes, foreign.notes), markedUp(gmNotes, foreign.gmNotes)];
  return { notes: open.text, notesType: open.type, gmNotes: secret.text, gmNotesType: secret.type };
}

export function writeToken(piece: Piece, scene: string, frame: Frame, target: Target): Token {
  const { token, actor } = piece;
  const name = token.name || actor?.name || token.id;
  if (token.sightRange > 0) target.lose("sight", name);
  const blank = createToken({
    id: mapToolId(token.id, scene),
    name,
    facing: token.facing === null ? null : bearingToFacing(token.facing * DEGREES_PER_FACING),
    ...looksOf(piece, name, target),
    ...accessOf(piece),
    ...notesOf(token),
    ...statsOf(piece),
  });
  const written = lit(laidOut(blank, frame, token), token.light);
  const remainder = remainderOf<ScenarioToken>(token, readToken(written, frame, target.source).token);
  if (Object.keys(remainder).length > 0) written.properties.set(TOKEN_PROPERTY, inertJson(remainder));
  return written;
}
