// A token's properties as the rules' data, and back. The converter's own mapping does it, so the two always agree.
import { ACTOR_TYPES, actorSchema, type ActorType, type ScenarioActor } from "../../rules/campaign/scenario.ts";
import { isRecord } from "../../rules/core/changes.ts";
import { shipSchema } from "../../rules/ship/schema.ts";
import { TERRAIN_PROPERTY } from "../exchange/battlefield.ts";
import {
  actorTypeNamed,
  DATA_PROPERTY,
  FACING_PROPERTY,
  propertiesOf,
  propertyNamesOf,
} from "../exchange/properties.ts";
import { PROPERTY_TYPES, readProperties } from "../exchange/properties.ts";
import type { TokenSheet } from "../exchange/properties.ts";
import { holdsNewer, parseRecord } from "../exchange/stored-json.ts";
import { hasChanges } from "./draft.ts";
import { call, type Call, type HostToken } from "./host.ts";
import { memory } from "./memory.ts";
import { Refused } from "./text.ts";

type ActorOf<Type extends ActorType> = Extract<ScenarioActor, { type: Type }>;

/** A token of one of our four property types. */
export interface GameToken {
  readonly id: string;
  /** The id by which a ship's seats name a character. */
  readonly actorId: string;
  readonly name: string;
  readonly type: ActorType;
  readonly isHidden: boolean;
  /** The characters seated aboard, if it is a ship. */
  readonly crew: readonly string[];
  readonly host: HostToken;
}

/** Remembers what was last worked out for each token, for as long as it comes from the same text. */
function lastResults<Result>() {
  const results = new Map<string, { readonly text: string; readonly result: Result }>();
  return (id: string, text: string, work: () => Result): Result => {
    const last = results.get(id);
    if (last?.text === text) return last.result;
    const result = work();
    results.set(id, { text, result });
    return result;
  };
}

interface Outline {
  readonly type: ActorType | undefined;
  readonly actorId: string;
  readonly crew: readonly string[];
}

const lastOutline = lastResults<Outline>();

function outlineOf(host: HostToken): Outline {
  const text = host.getRawProperty(DATA_PROPERTY) ?? "";
  return lastOutline(host.getId(), text, () => {
    const stored = parseRecord(text) ?? {};
    const seats = isRecord(stored.system) ? shipSchema.shape.seats.safeParse(stored.system.seats).data : undefined;
    return {
      type: ACTOR_TYPES.find((each) => each === stored.type),
      actorId: typeof stored.id === "string" ? stored.id : host.getId(),
      crew: seats?.map(({ character }) => character) ?? [],
    };
  });
}

/** What will be asked of the macro language about this token, so that one script can ask it for the whole map. */
export function questionsAbout(host: HostToken): Call[] {
  const [id, { type }] = [host.getId(), outlineOf(host)];
  const about = (...names: readonly TokenQuestion[]) => names.map((name): Call => [name, id]);
  const size = about("getTokenWidth", "getTokenHeight");
  if (!type) return host.getRawProperty(TERRAIN_PROPERTY) ? size : about("getPropertyType");
  return [...about("getVisible", "getLayer"), ...(type === "ship" ? [...about("getTokenFacing"), ...size] : [])];
}

type TokenQuestion = "getPropertyType" | "getVisible" | "getLayer" | `getToken${"Facing" | "Width" | "Height"}`;

export function gameTokenOf(host: HostToken): GameToken | undefined {
  const [id, { type: storedType, actorId, crew }] = [host.getId(), outlineOf(host)];
  if (!storedType && host.getRawProperty(TERRAIN_PROPERTY)) return undefined;
  // The data comes first, since MapTool resets property types on importing a map.
  const type = storedType ?? actorTypeNamed(call("getPropertyType", id));
  if (!type) return undefined;
  const isHidden = call("getVisible", id) !== "1" || call("getLayer", id) === "GM";
  return { id, type, host, actorId, name: host.getName(), isHidden, crew };
}

function parseSheet({ id, name, type, host }: GameToken): TokenSheet | Refused {
  const identity = { id, name, propertyType: PROPERTY_TYPES[type] };
  const { sheet, unreadable } = readProperties((property) => host.getRawProperty(property), identity);
  const [first] = unreadable;
  if (sheet && !first) return sheet;
  if (holdsNewer(parseRecord(host.getRawProperty(DATA_PROPERTY)))) {
    return new Refused({ code: "newerData", params: { name } });
  }
  return new Refused({ code: "invalidData", params: { name, field: first ?? DATA_PROPERTY } });
}

const lastSheet = lastResults<TokenSheet | Refused>();
const [firstSheets, savedTexts] = [memory<TokenSheet | null>("command"), new WeakMap<TokenSheet, SavedTexts>()];
type SavedTexts = readonly (readonly [name: string, text: string])[];

function textsOf(sheet: TokenSheet): SavedTexts {
  const texts = savedTexts.get(sheet) ?? Object.entries(propertiesOf(sheet));
  savedTexts.set(sheet, texts);
  return texts;
}

function sourceOf({ name, type, host }: GameToken): string {
  return [name, ...propertyNamesOf(type).map((property) => host.getRawProperty(property) ?? "")].join("\0");
}

/**
 * Refuses a token with a property that cannot be read, so that what was typed there is never overwritten.
 * The same texts give the same sheet, which must therefore never be changed in place.
 */
export function sheetOf(token: GameToken): TokenSheet {
  const sheet = lastSheet(token.id, sourceOf(token), () => parseSheet(token));
  if (sheet instanceof Refused) throw sheet;
  const isSaved = () => textsOf(sheet).every(([name, text]) => (token.host.getRawProperty(name) ?? "") === text);
  firstSheets.recall(token.id, () => (isSaved() && !hasChanges(token.id) ? sheet : null));
  return sheet;
}

/** The sheet as the add-on last saved it, if this command found it so. */
export const untouchedSheetOf = ({ id }: GameToken): TokenSheet | undefined => firstSheets.answers.get(id) ?? undefined;

function isOfType<Type extends ActorType>(actor: ScenarioActor, type: Type): actor is ActorOf<Type> {
  return actor.type === type;
}

export function actorIn<Type extends ActorType>({ actor }: TokenSheet, type: Type): ActorOf<Type> {
  if (!isOfType(actor, type)) throw new Refused({ code: "noToken" });
  return actor;
}

/** The markers follow when the command ends. */
export function saveSheet(token: GameToken, sheet: TokenSheet): void {
  for (const [name, text] of textsOf(sheet)) token.host.setProperty(name, text);
  lastSheet(token.id, sourceOf(token), () => sheet);
}

/** A sheet with some of its actor's members replaced. Whatever is not stored data is dropped. */
export function withActor(sheet: TokenSheet, members: object): TokenSheet {
  return { ...sheet, actor: actorSchema.parse({ ...sheet.actor, ...members }) };
}

export function saveSystem(token: GameToken, system: object): void {
  saveSheet(token, withActor(sheetOf(token), { system }));
}

export const readCharacter = (token: GameToken) => actorIn(sheetOf(token), "crew").system;
export const readSquad = (token: GameToken) => actorIn(sheetOf(token), "squad").system;
export const readUnit = (token: GameToken) => actorIn(sheetOf(token), "mass").system;

export function lastFacingOf({ host }: GameToken): number | undefined {
  const text = host.getRawProperty(FACING_PROPERTY);
  return text !== null && /^[0-7]$/.test(text) ? Number(text) : undefined;
}

export function noteFacing(token: GameToken, facing: number): void {
  if (lastFacingOf(token) !== facing) token.host.setProperty(FACING_PROPERTY, String(facing));
}
