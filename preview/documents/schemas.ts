/** The stored fields of each core document, without its embedded collections. */
import { GRID_TYPES, TOKEN_DISPLAY_MODES, TOKEN_DISPOSITIONS } from "../core/constants.ts";
import { dataOf, type Data } from "../core/data.ts";
import { manifest } from "../core/manifest.ts";
import { generation } from "../core/session.ts";
import { randomID } from "../core/utils.ts";
import { ArrayField, BooleanField, DataField, NumberField, ObjectField } from "../data/fields.ts";
import { SchemaField, StringField, type Fields } from "../data/fields.ts";
import { DEFAULT_LEVEL } from "./levels.ts";

export const PORTRAIT = "icons/svg/mystery-man.svg";

const text = (initial: unknown = "") => new StringField({ required: true, initial });
const optionalText = () => new StringField({ required: true, nullable: true, blank: false });
const name = () => new StringField({ required: true, blank: false });
const flag = (initial = false) => new BooleanField({ initial });
const group = (fields: Fields) => new SchemaField(fields);
const number = (initial: unknown, options: Data = {}) =>
  new NumberField({ required: true, nullable: false, initial, ...options });
const optionalNumber = () => new NumberField({ required: true });
const oneOf = (values: object, initial: unknown) => number(initial, { choices: Object.values(values) });
const id = () =>
  new StringField({ required: true, nullable: true, validate: (value: string) => /^[a-zA-Z0-9]{16}$/.test(value) });
const typed = () => ({ type: text("base"), system: new ObjectField() });
const listed = () => ({
  name: name(),
  folder: id(),
  sort: number(0, { integer: true }),
  ownership: new ObjectField({ initial: { default: 0 } }),
  _stats: new ObjectField(),
});
const gridDefault = (key: string, fallback: unknown) => () => dataOf(manifest.grid)[key] ?? fallback;

class AngleField extends NumberField {
  protected override convert(value: unknown, path: string): unknown {
    return ((Number(super.convert(value, path)) % 360) + 360) % 360;
  }
}

const share = (initial: number) => number(initial, { min: 0, max: 1 });
const colour = (initial: string) =>
  new StringField({ required: true, initial, validate: (value: string) => /^#[0-9a-f]{6}$/i.test(value) });

const glow = () =>
  group({ dim: number(0, { min: 0 }), bright: number(0, { min: 0 }), color: optionalText(), negative: flag() });

const tokenLook = (): Fields => ({
  name: text(),
  displayName: oneOf(TOKEN_DISPLAY_MODES, 0),
  displayBars: oneOf(TOKEN_DISPLAY_MODES, 0),
  bar1: group({ attribute: optionalText() }),
  bar2: group({ attribute: optionalText() }),
  actorLink: flag(),
  width: number(1, { positive: true }),
  height: number(1, { positive: true }),
  texture: group({ src: text(PORTRAIT), scaleX: number(1), scaleY: number(1) }),
  alpha: share(1),
  lockRotation: flag(),
  rotation: new AngleField({ required: true, nullable: false, initial: 0 }),
  disposition: oneOf(TOKEN_DISPOSITIONS, TOKEN_DISPOSITIONS.HOSTILE),
  sight: group({ enabled: flag(), range: new NumberField({ required: true, initial: 0, min: 0 }) }),
  flags: new ObjectField(),
});

const level = () =>
  group({
    _id: text(() => randomID()),
    name: name(),
    background: group({ src: optionalText(), color: text("#999999") }),
    elevation: group({ bottom: number(0), top: number(4) }),
  });

const SENSES = [0, 10, 20, 30, 40];

const FIELDS: Record<string, Fields> = {
  Actor: {
    ...listed(),
    ...typed(),
    img: text(PORTRAIT),
    prototypeToken: group(tokenLook()),
    effects: new ArrayField(new ObjectField()),
  },
  Item: { ...listed(), ...typed(), img: text("icons/svg/item-bag.svg") },
  Token: {
    ...tokenLook(),
    actorId: id(),
    delta: new ObjectField({ nullable: true, initial: {} }),
    x: number(0, { integer: true }),
    y: number(0, { integer: true }),
    elevation: number(0),
    ...(generation >= 14 && { level: text(DEFAULT_LEVEL) }),
    sort: number(0, { integer: true }),
    light: glow(),
    _movementHistory: new ArrayField(new ObjectField()),
    hidden: flag(),
  },
  Scene: {
    ...listed(),
    active: flag(),
    navName: text(),
    width: number(4000, { integer: true, positive: true }),
    height: number(3000, { integer: true, positive: true }),
    padding: number(0.25, { min: 0, max: 0.5 }),
    background: group({ src: optionalText() }),
    backgroundColor: text("#999999"),
    ...(generation >= 14 && { levels: new ArrayField(level()) }),
    initial: group({ x: optionalNumber(), y: optionalNumber(), scale: optionalNumber() }),
    tokenVision: flag(true),
    environment: group({ darknessLevel: share(0), globalLight: group({ enabled: flag() }) }),
    grid: group({
      type: oneOf(GRID_TYPES, gridDefault("type", GRID_TYPES.SQUARE)),
      size: number(100, { integer: true, min: 20 }),
      distance: number(gridDefault("distance", 1), { positive: true }),
      units: text(gridDefault("units", "")),
      color: text("#000000"),
      alpha: number(0.2, { min: 0, max: 1 }),
    }),
  },
  Wall: {
    c: new ArrayField(number(0, { integer: true }), { min: 4, max: 4 }),
    move: oneOf([0, 20], 20),
    sight: oneOf(SENSES, 20),
    light: oneOf(SENSES, 20),
    sound: oneOf(SENSES, 20),
    door: oneOf([0, 1, 2], 0),
    ds: oneOf([0, 1, 2], 0),
  },
  AmbientLight: {
    x: number(0, { integer: true }),
    y: number(0, { integer: true }),
    hidden: flag(),
    config: glow(),
  },
  Tile: {
    x: number(0, { integer: true }),
    y: number(0, { integer: true }),
    width: number(0, { min: 0 }),
    height: number(0, { min: 0 }),
    rotation: number(0),
    sort: number(0, { integer: true }),
    hidden: flag(),
    elevation: number(0),
    alpha: share(1),
    texture: group({ src: optionalText(), scaleX: number(1), scaleY: number(1) }),
  },
  Drawing: {
    author: id(),
    shape: group({
      type: new StringField({ required: true, initial: "r", choices: ["r", "c", "e", "p"] }),
      width: number(0, { integer: true, min: 0 }),
      height: number(0, { integer: true, min: 0 }),
      points: new ArrayField(number(0)),
    }),
    x: number(0),
    y: number(0),
    elevation: number(0),
    sort: number(0, { integer: true }),
    rotation: number(0),
    bezierFactor: share(0),
    fillType: oneOf([0, 1, 2], 0),
    fillColor: colour("#ffffff"),
    fillAlpha: share(0.5),
    strokeWidth: number(8, { integer: true, min: 0 }),
    strokeColor: colour("#ffffff"),
    strokeAlpha: share(1),
    texture: optionalText(),
    text: text(),
    fontSize: number(48, { integer: true, min: 8, max: 256 }),
    textColor: colour("#ffffff"),
    hidden: flag(),
    locked: flag(),
  },
  Region: { name: name(), shapes: new ArrayField(new ObjectField()), behaviors: new ArrayField(new ObjectField()) },
  Combat: { ...typed(), scene: id(), active: flag(), round: number(0, { min: 0 }), turn: optionalNumber() },
  Combatant: {
    ...typed(),
    actorId: id(),
    tokenId: id(),
    sceneId: id(),
    initiative: optionalNumber(),
    hidden: flag(),
    defeated: flag(),
  },
  ChatMessage: {
    ...typed(),
    author: id(),
    style: number(0),
    timestamp: number(() => Date.now()),
    flavor: text(),
    content: text(),
    speaker: group({ scene: id(), actor: id(), token: id(), alias: new StringField() }),
    whisper: new ArrayField(id()),
    blind: flag(),
    rolls: new ArrayField(new DataField()),
    sound: optionalText(),
  },
  JournalEntry: listed(),
  JournalEntryPage: { ...listed(), type: text("text"), text: group({ content: text(), format: number(1) }) },
  RollTable: {
    ...listed(),
    img: text("icons/svg/d20-grey.svg"),
    description: text(),
    formula: text(),
    replacement: flag(true),
  },
  TableResult: {
    type: text("text"),
    name: text(),
    description: text(),
    img: optionalText(),
    drawn: flag(),
    weight: number(1, { integer: true, positive: true }),
    range: new ArrayField(number(1, { integer: true }), { min: 2, max: 2 }),
  },
  Macro: { ...listed(), type: text("chat"), author: id(), img: text(PORTRAIT), command: text() },
  Setting: { key: name(), value: text() },
  User: { name: name(), role: number(1), hotbar: new ObjectField() },
};

export const SCHEMAS = new Map(
  Object.entries(FIELDS).map(([key, fields]) => [key, group({ _id: id(), flags: new ObjectField(), ...fields })]),
);

const EMBEDDED: Record<string, string[]> = {
  Actor: ["Item"],
  Scene: ["Token", "Wall", "AmbientLight", "Tile", "Drawing", "Region"],
  Combat: ["Combatant"],
  JournalEntry: ["JournalEntryPage"],
  RollTable: ["TableResult"],
};

/** The kinds of document that a kind embeds. */
export const embeddedIn = (documentName: string): string[] => EMBEDDED[documentName] ?? [];
