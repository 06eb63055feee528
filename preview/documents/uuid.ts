import { stepsOf } from "../server/stored-world.ts";
import type { ClientDocument } from "./document.ts";
import { packs } from "./packs.ts";
import { findDocument } from "./requests.ts";

const IN_PACK = /^Compendium\.([^.]+\.[^.]+)\.\w+\.(\w+)(.*)$/;

function descend(start: ClientDocument | null, path: string): ClientDocument | null {
  let found = start;
  for (const [name, id] of stepsOf(path)) {
    found = findDocument(name, id, found) ?? null;
    if (!found) break;
  }
  return found;
}

export const findInWorld = (uuid: string): ClientDocument | null => descend(null, uuid);

export async function fromUuid(uuid: string | null | undefined): Promise<ClientDocument | null> {
  const [, pack, id = "", rest = ""] = IN_PACK.exec(uuid ?? "") ?? [];
  if (!pack) return findInWorld(uuid ?? "");
  const document = await packs.get(pack)?.getDocument(id);
  return document ? descend(document, rest) : null;
}

/** For a compendium's document this gives only its index entry. */
export function fromUuidSync(uuid: string | null | undefined): unknown {
  const [, pack, id] = IN_PACK.exec(uuid ?? "") ?? [];
  return pack ? (packs.get(pack)?.index.get(id) ?? null) : findInWorld(uuid ?? "");
}
