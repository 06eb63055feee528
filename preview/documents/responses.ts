/** A write as every client receives it: documents follow the stored data, then the methods and hooks run. */
import { dataListOf, required, textOf, type Data } from "../core/data.ts";
import { Hooks } from "../core/hooks.ts";
import { deepClone } from "../core/utils.ts";
import { world, worldCollection } from "../core/world.ts";
import { server } from "../server/connection.ts";
import { collectionName, deltaOwner, findStored, type Operation } from "../server/stored-world.ts";
import { Actor } from "./actor.ts";
import type { ClientDocument } from "./document.ts";
import { packs } from "./packs.ts";
import { classOf, documentConfigs } from "./registry.ts";
import { findDocument } from "./requests.ts";
import { TokenDocument } from "./token.ts";
import { findInWorld } from "./uuid.ts";

/** One bad document or listener must not leave this tab behind the others. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    reportError(error);
    return undefined;
  }
}

export function loadDocuments(stored: Data): void {
  for (const collection of Object.keys(world)) {
    const name = [...documentConfigs.keys()].find((candidate) => collectionName(candidate) === collection);
    const DocumentClass = classOf(required(name, collection));
    for (const source of dataListOf(stored[collection])) {
      attempt(() => worldCollection(collection).set(textOf(source._id), new DocumentClass(source)));
    }
  }
}

function follow(operation: Operation, parent: ClientDocument | null, entry: Data): ClientDocument | undefined {
  const { action, documentName } = operation;
  const id = textOf(entry._id);
  const before = findDocument(documentName, id, parent);
  const tokenUuid = deltaOwner(operation);
  const siblings = parent ? parent._collections.get(documentName) : worldCollection(collectionName(documentName));
  if (tokenUuid) findInWorld(tokenUuid)?._loadOwn(findStored(server.stored, tokenUuid));
  else if (action === "create") siblings?.set(id, new (classOf(documentName))(entry, { parent }));
  else if (action === "delete") siblings?.delete(id);
  else before?._loadOwn(findStored(server.stored, before.uuid));
  return before ?? findDocument(documentName, id, parent);
}

function announce({ action, documentName, userId }: Operation, document: ClientDocument, entry: Data, options: Data) {
  if (action === "create") {
    attempt(() => document._onCreate(entry, options, userId));
    Hooks.callAll(`create${documentName}`, document, options, userId);
  } else if (action === "update") {
    attempt(() => document._onUpdate(entry, options, userId));
    Hooks.callAll(`update${documentName}`, document, entry, options, userId);
  } else {
    attempt(() => document._onDelete(options, userId));
    Hooks.callAll(`delete${documentName}`, document, options, userId);
  }
}

function tokensShowing(actor: Actor): TokenDocument[] {
  if (actor.token) return [actor.token];
  return world.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => token.actorId === actor.id));
}

export function applyToDocuments(operation: Operation): void {
  if (operation.pack) return packs.get(operation.pack)?._reload();
  const parent = operation.parentUuid ? findInWorld(operation.parentUuid) : null;
  if (operation.parentUuid && !parent) return;
  const options = { ...deepClone(operation.options), parent };
  const changes = operation.entries.flatMap((entry) => {
    const document = attempt(() => follow(operation, parent, entry));
    return document ? [{ document, entry: deepClone(entry) }] : [];
  });
  if (parent && !(parent instanceof TokenDocument)) attempt(() => parent.reset());

  const actors = parent instanceof Actor ? [{ document: parent, entry: {} }] : changes;
  const related = actors.flatMap(({ document, entry }) =>
    document instanceof Actor ? tokensShowing(document).map((token) => ({ token, entry })) : [],
  );
  if (!deltaOwner(operation)) for (const { token } of related) attempt(() => token._followBaseActor());

  for (const { document, entry } of changes) announce(operation, document, entry, options);
  for (const { token, entry } of related) attempt(() => token._onRelatedUpdate(entry, options));
  if (operation.options.render !== false) parent?.render();
}
