// A token's properties as the rules' data, and back. The converter's own mapping does it, so the two always agree.
import { ACTOR_TYPES, actorSchema, type ActorType, type ScenarioActor } from "../../rules/campaign/scenario.ts";
import { marksOf, STATE_NAMES } from "../exchange/markers.ts";
import { actorTypeNamed, DATA_PROPERTY, propertiesOf, PROPERTY_TYPES } from "../exchange/properties.ts";
import { readProperties, type TokenSheet } from "../exchange/properties.ts";
import { holdsNewer, parseRecord } from "../exchange/stored-json.ts";
import type { HostToken } from "./host.ts";
import type { Figure } from "./table.ts";
import { Refused } from "./text.ts";

export type ActorOf<Type extends ActorType> = Extract<ScenarioActor, { type: Type }>;

function storedOn(token: HostToken): Record<string, unknown> {
  return parseRecord(token.getRawProperty(DATA_PROPERTY)) ?? {};
}

/** The data comes first, since MapTool resets property types on importing a map. */
export function actorTypeOf(token: HostToken, propertyType: string): ActorType | undefined {
  const { type } = storedOn(token);
  return ACTOR_TYPES.find((each) => each === type) ?? actorTypeNamed(propertyType);
}

/** The id by which a ship's seats name a character. */
export const actorIdOf = ({ token, id }: Figure): unknown => storedOn(token).id ?? id;

/** Refuses a token with a property that cannot be read, so that what was typed there is never overwritten. */
export function sheetOf({ id, name, type, token }: Figure): TokenSheet {
  if (holdsNewer(storedOn(token))) throw new Refused("newerData", { name });
  const identity = { id, name, propertyType: PROPERTY_TYPES[type] };
  const { sheet, unreadable } = readProperties((property) => token.getRawProperty(property), identity);
  const [first] = unreadable;
  if (!sheet || first) throw new Refused("invalidData", { name, field: first?.property ?? DATA_PROPERTY });
  return sheet;
}

function isOfType<Type extends ActorType>(actor: ScenarioActor, type: Type): actor is ActorOf<Type> {
  return actor.type === type;
}

export function actorIn<Type extends ActorType>({ actor }: TokenSheet, type: Type): ActorOf<Type> {
  if (!isOfType(actor, type)) throw new Refused("noToken");
  return actor;
}

/** Writes only what differs, since each write crosses the network. The markers follow. */
export function saveSheet({ token }: Figure, sheet: TokenSheet): void {
  const changed = Object.entries(propertiesOf(sheet)).filter(
    ([name, text]) => (token.getRawProperty(name) ?? "") !== text,
  );
  for (const [name, text] of changed) token.setProperty(name, text);
  const { states, bars } = marksOf(sheet);
  const shown = Array.from(token.getActiveStates());
  for (const state of STATE_NAMES) {
    if (states.includes(state) !== shown.includes(state)) token.setState(state, states.includes(state));
  }
  if (changed.length > 0) for (const [name, share] of Object.entries(bars)) token.setBar(name, share);
}

/** A sheet with some of its actor's members replaced. Whatever is not stored data is dropped. */
export function withActor(sheet: TokenSheet, members: object): TokenSheet {
  return { ...sheet, actor: actorSchema.parse({ ...sheet.actor, ...members }) };
}

export function saveSystem(figure: Figure, system: object): void {
  saveSheet(figure, withActor(sheetOf(figure), { system }));
}

export const readCharacter = (figure: Figure) => actorIn(sheetOf(figure), "crew").system;
export const readSquad = (figure: Figure) => actorIn(sheetOf(figure), "squad").system;
export const readUnit = (figure: Figure) => actorIn(sheetOf(figure), "mass").system;

/** Where the rules left a fighting ship's nose, so that a turn by hand can be noticed. */
const FACING_PROPERTY = "DeimosFacing";

export function lastFacingOf({ token }: Figure): number | undefined {
  const text = token.getRawProperty(FACING_PROPERTY) ?? "";
  return /^[0-7]$/.test(text) ? Number(text) : undefined;
}

export function noteFacing(figure: Figure, facing: number): void {
  if (lastFacingOf(figure) !== facing) figure.token.setProperty(FACING_PROPERTY, String(facing));
}
