import { join } from "node:path";
import { usualBars } from "../../src/presentation/campaign/token-bars.ts";
import { STORED_TYPES } from "../../src/rules/stored-types.ts";
import { filesIn, ROOT } from "../paths.ts";
import { idFor, servedPath, stamp, type PackDocument } from "./document.ts";
import {
  actorSource,
  inFile,
  inLanguage,
  itemSource,
  readSource,
  storedData,
  type ActorSource,
  type ItemSource,
} from "./sources.ts";

/** Values of Foundry's `CONST.TOKEN_DISPLAY_MODES`. */
const SHOWN = { never: 0, onHover: 30 };

export function eachSource<Built>(folder: string, build: (path: string) => Built): Built[] {
  const paths = filesIn(join(ROOT, folder)).filter((file) => file.endsWith(".json"));
  return paths.map((file) => `${folder}/${file}`).map((path) => inFile(path, () => build(path)));
}

export function contentOf(kind: keyof typeof STORED_TYPES, { type, name, img, system }: ItemSource, language: string) {
  return {
    type,
    name: inLanguage(name, language),
    img: servedPath(img),
    system: storedData(STORED_TYPES[kind], type, inLanguage(system, language)),
  };
}

export function itemsIn(folder: string, language: string): PackDocument[] {
  return eachSource(folder, (path) => {
    const source = readSource(itemSource, path);
    return { ...stamp("items", source._id), ...contentOf("Item", source, language) };
  });
}

export function actorsIn(folder: string, language: string): PackDocument[] {
  return eachSource(folder, (path) => actorOf(readSource(actorSource, path), language));
}

export function actorOf(source: ActorSource, language: string) {
  const content = contentOf("Actor", source, language);
  const items = source.items.map(({ from, name, system }, index) =>
    inFile(from, () => {
      const original = readSource(itemSource, `packs/${from}.json`);
      const copy = { ...original, name: name ?? original.name, system: { ...original.system, ...system } };
      const id = idFor(`${source._id}/${index}`);
      return { ...stamp("actors.items", source._id, id), ...contentOf("Item", copy, language), sort: index };
    }),
  );
  const prototypeToken = {
    name: content.name,
    texture: { src: content.img },
    width: source.size,
    height: source.size,
    actorLink: source.linked,
    // Foundry turns a token as it is dragged, and only a ship's art is drawn to turn.
    lockRotation: source.type !== "ship",
    displayName: SHOWN.onHover,
    displayBars: SHOWN.never,
    ...usualBars(source.type),
  };
  return { ...stamp("actors", source._id), ...content, prototypeToken, items };
}
