import { salvaged, type Salvage } from "../../rules/battlefields/salvage.ts";
import { battlefieldSchema, type Battlefield } from "../../rules/ship/battlefield.ts";
import { storedAt } from "../stored.ts";

/** Parses a flag's list once for each change. An update replaces a list's entries, so it is enough to compare those. */
function readerOf<Entry>(flag: keyof Battlefield, schema: Parameters<typeof salvaged<Entry>>[1]) {
  const known = new WeakMap<
    Scene.Implementation,
    { readonly from: readonly unknown[]; readonly list: Salvage<Entry> }
  >();
  return (scene: Scene.Implementation): Salvage<Entry> => {
    const [stored, last] = [storedAt(scene, `flags.deimos.${flag}`), known.get(scene)];
    if (!Array.isArray(stored)) return salvaged(stored, schema);
    if (last?.from.length === stored.length && last.from.every((entry, index) => entry === stored[index]))
      return last.list;
    const list = salvaged(stored, schema);
    known.set(scene, { from: stored.slice(), list });
    return list;
  };
}

const { shape } = battlefieldSchema;
const READERS = {
  terrain: readerOf("terrain", shape.terrain.unwrap().element),
  mines: readerOf("mines", shape.mines.unwrap().element),
  modifiers: readerOf("modifiers", shape.modifiers.unwrap().element),
};

/** A scene's terrain, mines and modifiers, which its flags hold under the same names. An empty list is left out. */
export function battlefieldOf(scene: Scene.Implementation): Battlefield {
  const terrain = READERS.terrain(scene).entries;
  const mines = READERS.mines(scene).entries;
  const modifiers = READERS.modifiers(scene).entries;
  return {
    ...(terrain.length > 0 && { terrain }),
    ...(mines.length > 0 && { mines }),
    ...(modifiers.length > 0 && { modifiers }),
  };
}

/** How many stored entries `battlefieldOf` leaves out, in all of the lists or in some. */
export function unreadableOn(scene: Scene.Implementation, flags: readonly string[] = Object.keys(READERS)): number {
  return Object.entries(READERS).reduce((sum, [flag, read]) => sum + (flags.includes(flag) ? read(scene).lost : 0), 0);
}
