import * as z from "zod";
import { standingOrderSchema } from "../../rules/autopilot/orders.ts";
import { markingsSchema } from "../../rules/boarding/deck.ts";
import { missionSchema } from "../../rules/boarding/mission.ts";
import { tableRulesSchema } from "../../rules/campaign/house-rules.ts";
import { linksSchema } from "../../rules/campaign/link-state.ts";
import { isRecord, isSame } from "../../rules/core/changes.ts";
import { FORMAT } from "../../rules/core/fields.ts";
import type { Data, StoredKind } from "../../rules/core/migrations.ts";
import { repaired } from "../../rules/core/repair.ts";
import { isNewer, isOlder, upgraded } from "../../rules/core/upgrade.ts";
import { STORED_SCHEMAS, storedKindOf } from "../../rules/stored-types.ts";
import { replaceFields, type Replaceable } from "../foundry/untyped.ts";
import { packCard, unpackCard } from "../referee/packing.ts";
import { storedAt, type Sourced } from "../stored.ts";
import { text } from "../text.ts";
import { asSaved, isSetAside } from "./set-aside.ts";

type Mended = ReturnType<typeof repaired> & {
  /** For an unlinked token, once both it and its actor have been written. */
  readonly followAgain?: () => Promise<void>;
};

/** One place where a world keeps data of ours. */
export interface Store {
  /** A document's uuid, or the name of a setting. Copies refer to it. */
  readonly key: string;
  readonly name: string;
  /** The key of the actor that an unlinked token copies. */
  readonly base?: string;
  readonly saved: () => Data;
  /** What it should hold instead, if anything. A migration may throw. */
  readonly mend: () => Mended | undefined;
  readonly write: (data: Data) => Promise<unknown>;
}

type Stored = Sourced & Replaceable & { readonly uuid: string };

/** A card is a record of the past, so it is converted but never repaired. */
const SCHEMAS: Partial<Record<StoredKind, z.ZodType>> = {
  ...STORED_SCHEMAS,
  houseRules: tableRulesSchema,
  scene: z.object({ mission: missionSchema.optional(), deck: markingsSchema.optional(), ties: linksSchema.optional() }),
  token: z.object({ order: standingOrderSchema.optional() }),
};

/** A card of today's format is not even unpacked. Migrations see the others plain. */
function mendCard(stored: unknown): Mended | undefined {
  if (!isSetAside(stored) && !isOlder(stored)) return undefined;
  return { data: packCard(upgraded("card", unpackCard(asSaved(stored)))), fields: [] };
}

function mend(kind: StoredKind, stored: unknown): Mended | undefined {
  if (kind === "card") return mendCard(stored);
  const [saved, schema] = [asSaved(stored), SCHEMAS[kind]];
  const data = upgraded(kind, saved);
  const mended = schema ? repaired(schema, data) : { data, fields: [] };
  return isSetAside(stored) || !isSame(mended.data, saved) ? mended : undefined;
}

function store(key: string, name: string, kind: StoredKind, stored: () => unknown, write: Store["write"]): Store {
  return { key, name, saved: () => asSaved(stored()), mend: () => mend(kind, stored()), write };
}

function systemStore(document: Stored, name: string): Store[] {
  const type = storedAt(document, "type");
  const kind = type === "card" ? type : storedKindOf(type);
  const write = (system: Data) => replaceFields(document, { system });
  return kind ? [store(document.uuid, name, kind, () => storedAt(document, "system"), write)] : [];
}

function flagsStore(document: Stored, name: string, kind: StoredKind): Store[] {
  const write = (deimos: Data) =>
    replaceFields(document, { flags: { ...asSaved(storedAt(document, "flags")), deimos } });
  const stored = () => storedAt(document, "flags.deimos");
  return stored() === undefined ? [] : [store(document.uuid, name, kind, stored, write)];
}

/** Leaves a token only its own values. If its actor does not then read as before, it keeps them all. */
async function keepOnly(token: TokenDocument.Implementation, own: Data): Promise<void> {
  const read = () => token.actor && asSaved(storedAt(token.actor, "system"));
  const whole = structuredClone(read());
  if (!token.delta || !whole) return;
  await replaceFields(token.delta, { system: own });
  if (token.actor && !isSame(read(), whole)) await replaceFields(token.actor, { system: whole });
}

/**
 * An unlinked token stores only what differs from its actor, and follows it in all the rest. It is mended through its
 * own actor, as Foundry advises, which takes whole data. The values that were not its own are taken out afterwards.
 */
function copyStore(token: TokenDocument.Implementation, base: Actor.Implementation, name: string): Store[] {
  const kind = storedKindOf(base.type);
  if (!kind) return [];
  const [own, inherited] = [() => storedAt(token, "delta.system"), () => storedAt(base, "system")];
  const merged = (under: Data, over: Data): Data => foundry.utils.mergeObject(under, over, { inplace: false });
  return [
    {
      key: `${token.uuid}.Actor.${base.id}`,
      name,
      base: base.uuid,
      saved: () => merged(asSaved(inherited()), asSaved(own())),
      mend() {
        const mended = mend(kind, own());
        const under = mended && (mend(kind, inherited())?.data ?? asSaved(inherited()));
        if (!under) return undefined;
        // A copy, since the write changes the token's stored data in place.
        const { format: _format, ...differences } = structuredClone(mended.data);
        return { ...mended, data: merged(under, mended.data), followAgain: () => keepOnly(token, differences) };
      },
      write: async (system) => token.actor && replaceFields(token.actor, { system }),
    },
  ];
}

/** Read from the token's data, since Foundry builds an unlinked token's actor only when asked for it. */
function copiedItemStores(token: TokenDocument.Implementation, name: string): Store[] {
  const items = () => [storedAt(token, "delta.items")].flat().filter(isRecord);
  return items().flatMap(({ _id, type, name: itemName }) => {
    const kind = storedKindOf(type);
    const stored = () => items().find((item) => item._id === _id)?.system;
    const write = async (system: Data) => {
      const item = token.actor?.items.get(String(_id));
      if (item) await replaceFields(item, { system });
    };
    const key = `${token.uuid}.Actor.${token.actorId}.Item.${String(_id)}`;
    return kind ? [store(key, `${name} / ${String(itemName)}`, kind, stored, write)] : [];
  });
}

function tokenStores(token: TokenDocument.Implementation): Store[] {
  const name = `${token.parent?.name ?? ""} / ${token.name}`;
  // With no actor there is nothing to write through. The token keeps its data until it has one again.
  const base = token.actorLink || !token.actorId ? undefined : game.actors.get(token.actorId);
  const copied = base ? [...copyStore(token, base, name), ...copiedItemStores(token, name)] : [];
  return [...flagsStore(token, name, "token"), ...copied];
}

/** The stores in a document and in those inside it. */
export function storesIn(document: unknown): Store[] {
  if (document instanceof Actor) {
    const items = document.items.contents.flatMap((item) => systemStore(item, `${document.name} / ${item.name}`));
    return [...systemStore(document, document.name), ...items];
  }
  if (document instanceof Scene) {
    return [...flagsStore(document, document.name, "scene"), ...document.tokens.contents.flatMap(tokenStores)];
  }
  if (document instanceof TokenDocument) return tokenStores(document);
  if (document instanceof Item) return systemStore(document, document.name);
  if (document instanceof Combat) return flagsStore(document, text("upgrade.combat"), "combat");
  return document instanceof ChatMessage ? systemStore(document, text("upgrade.card")) : [];
}

function settingStore(key: "houseRules" | "archive"): Store {
  const stored = () => game.settings.get("deimos", key);
  return store(key, text(`${key}.title`), key, stored, (data) => game.settings.set("deimos", key, data));
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SettingConfig {
    "deimos.packsFormat": number;
  }
}

export interface Survey {
  /** Older or damaged. */
  readonly due: readonly Store[];
  readonly newer: readonly Store[];
}

export function arePacksBehind(): boolean {
  return game.settings.get("deimos", "packsFormat") < FORMAT;
}

export async function notePacksCurrent(): Promise<void> {
  if (arePacksBehind()) await game.settings.set("deimos", "packsFormat", FORMAT);
}

/** Entries of other compendiums, and adventures, are upgraded once imported. */
export function worldPacks() {
  return game.packs.filter(
    ({ metadata, documentName }) =>
      metadata.packageType === "world" && ["Actor", "Item", "Scene"].includes(documentName),
  );
}

/** The cards of another format. There may be thousands of the others, which need no attention. */
export function cardsSetAside(): ChatMessage.Implementation[] {
  return game.messages.filter(({ _source }) => isSetAside(_source.system));
}

export async function allStores(withPacks: boolean, messages: unknown[] = game.messages.contents): Promise<Store[]> {
  const documents: unknown[][] = [game.actors, game.items, game.scenes, game.combats].map(({ contents }) => contents);
  documents.push(messages);
  for (const pack of withPacks ? worldPacks() : []) documents.push(await pack.getDocuments());
  return [settingStore("houseRules"), settingStore("archive"), ...documents.flat().flatMap(storesIn)];
}

/** A migration that throws leaves its store due, for the upgrade to report. */
export function isDue(store: Store): boolean {
  try {
    return !isNewer(store.saved()) && store.mend() !== undefined;
  } catch {
    return true;
  }
}

/** Nothing records that an upgrade was done: what is still due is read from the data itself. */
export function surveyOf(stores: readonly Store[]): Survey {
  return { due: stores.filter(isDue), newer: stores.filter(({ saved }) => isNewer(saved())) };
}
