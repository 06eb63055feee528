import type * as z from "zod";
import { usualBars } from "../presentation/campaign/token-bars.ts";
import { followsMaximum, isPool, issueWith } from "../presentation/core/forms.ts";
import { isRecord } from "../rules/core/changes.ts";
import { isOlder } from "../rules/core/upgrade.ts";
import { STORED_SCHEMAS, STORED_TYPES } from "../rules/stored-types.ts";
import { dataModelOf } from "./foundry/data-models.ts";
import { isUpgrading, updateDocument } from "./foundry/untyped.ts";
import { registerSceneDefaults } from "./scene-defaults.ts";
import { storedAt, type Sourced } from "./stored.ts";
import { text, warn, written } from "./text.ts";
import { asSaved } from "./upgrade/set-aside.ts";
import { tokensOf } from "./viewer.ts";

export function issueText(issue: z.core.$ZodIssue, field: string): string {
  return written(issueWith(issue, field));
}

function followMaximums(stored: Record<string, unknown>, changed: Record<string, unknown>): void {
  for (const [key, change] of Object.entries(changed)) {
    const pool = stored[key];
    if (!isPool(pool) || !isRecord(change) || typeof change.max !== "number" || "value" in change) continue;
    if (followsMaximum(pool, change.max)) change.value = change.max;
  }
}

/**
 * Why a partial change cannot be stored, in the user's language, or undefined if it can. `changed` may be completed.
 * Only what the change touches is judged, so one bad value never blocks the other fields.
 */
function problemWith(schema: z.ZodType, stored: unknown, changed: unknown, label?: string): string | undefined {
  if (!isRecord(stored) || !isRecord(changed)) return undefined;
  followMaximums(stored, changed);
  const merged: Record<string, unknown> = foundry.utils.mergeObject(stored, changed, { inplace: false });
  const issue = schema.safeParse(merged).error?.issues.find(({ path }) => String(path[0]) in changed);
  if (issue) return issueText(issue, label ?? issue.path.join("."));
  for (const key of Object.keys(changed)) {
    const pool = merged[key];
    if (isPool(pool) && pool.value > pool.max) return text("edit.tooBig", { field: label ?? key, limit: pool.max });
  }
  return undefined;
}

type Stored = Actor.Implementation | Item.Implementation;

const SCHEMAS: Readonly<Record<string, z.ZodType>> = STORED_SCHEMAS;

interface Defaults {
  /** A file of `assets/`. */
  readonly art: string;
  /** An actor's prototype token settings, such as whether it is linked. */
  readonly token?: Readonly<Record<string, unknown>>;
}

const defaults = new Map<string, Defaults>();

/** What a document of a type starts with when it is made from nothing. */
export function registerDefaults(type: string, given: Defaults): void {
  defaults.set(type, given);
}

/** Why a change to a document's system data cannot be stored, if it cannot. */
export function problemWithUpdate(document: Stored, changed: object, label?: string): string | undefined {
  const schema = SCHEMAS[document.type];
  const change = asSaved(Reflect.get(changed, "system"));
  // An import of older data is set aside for the upgrade, and judged there.
  return schema && !isOlder(change) ? problemWith(schema, storedAt(document, "system"), change, label) : undefined;
}

function allows(problem: string | undefined): boolean {
  if (problem) warn(problem);
  return !problem;
}

function allowsUpdate(document: Stored, changed: object, options: object): boolean {
  return isUpgrading(options) || allows(problemWithUpdate(document, changed));
}

/** Foundry's own placeholders are no choice of the user's. */
function chosenArt(given: object, path: string): string | undefined {
  const art: unknown = foundry.utils.getProperty(given, path);
  return typeof art === "string" && art !== "" && !art.startsWith("icons/svg/") ? art : undefined;
}

function applyDefaults(document: Stored, given: object, { art, token }: Defaults): void {
  const [portrait, picture] = [chosenArt(given, "img"), chosenArt(given, "prototypeToken.texture.src")];
  const img = portrait ?? picture ?? `systems/deimos/assets/${art}`;
  if (!(document instanceof Actor)) return void document.updateSource({ img });
  // A copy or an import keeps its token's settings.
  const isBlank = !(portrait ?? picture) || !("prototypeToken" in given);
  document.updateSource({
    img,
    prototypeToken: { ...(isBlank && { ...usualBars(document.type), ...token }), texture: { src: picture ?? img } },
  });
}

function prepareNew(document: Stored, given: object): boolean {
  const usual = defaults.get(document.type);
  if (usual) applyDefaults(document, given, usual);
  const schema = SCHEMAS[document.type];
  return allows(schema && problemWith(schema, {}, storedAt(document, "system")));
}

// Foundry passes a new portrait on only to a token that wears its own placeholder, and ours never do.

/** An update's option, which carries the old portrait to the moment when the new one is saved. */
const OLD_PORTRAIT = "deimosOldPortrait";

function dressPrototype(actor: Actor.Implementation, changed: object, options: object): void {
  const old = storedAt(actor, "img");
  const img: unknown = Reflect.get(changed, "img");
  if (typeof img !== "string" || !img || img === old) return;
  Reflect.set(options, OLD_PORTRAIT, old);
  const path = "prototypeToken.texture.src";
  const isChosen = storedAt(actor, path) !== old || foundry.utils.getProperty(changed, path) !== undefined;
  if (!actor.isToken && !isChosen) foundry.utils.setProperty(changed, path, img);
}

/** A token that has a picture of its own keeps it. */
async function dressTokens(actor: Actor.Implementation, old: unknown): Promise<void> {
  const wearsOld = (token: Sourced) => storedAt(token, "texture.src") === old;
  for (const token of tokensOf(actor).filter(wearsOld)) {
    if (token.isOwner && token.actor?.img === actor.img) await updateDocument(token, { "texture.src": actor.img });
  }
}

export function registerStoredDocuments(): void {
  for (const name of ["Actor", "Item"] as const) {
    const models = Object.entries<z.ZodType>(STORED_TYPES[name]).map(([type, schema]) => [type, dataModelOf(schema)]);
    Object.assign(CONFIG[name].dataModels, Object.fromEntries(models));
  }
  Hooks.on("preCreateActor", prepareNew);
  Hooks.on("preCreateItem", prepareNew);
  Hooks.on("preUpdateActor", allowsUpdate);
  Hooks.on("preUpdateItem", allowsUpdate);
  Hooks.on("preUpdateActor", dressPrototype);
  Hooks.on("updateActor", (actor, changed, options, userId) => {
    const isOurs = userId === game.user.id && !actor.pack && changed.img && OLD_PORTRAIT in options;
    if (isOurs) void dressTokens(actor, options[OLD_PORTRAIT]);
  });
  registerSceneDefaults();
}
