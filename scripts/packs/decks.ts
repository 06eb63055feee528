import * as z from "zod";
import { deckSchema } from "../../src/rules/boarding/deck.ts";
import { sceneOf } from "../../src/rules/boarding/scene.ts";
import { eachSource } from "./content.ts";
import { idFor, stamp, type PackDocument } from "./document.ts";
import { inLanguage, itemSource, readSource } from "./sources.ts";

const deckSource = z.strictObject({ _id: itemSource.shape._id, name: itemSource.shape.name, deck: deckSchema });

/** One scene for each deck of the folder. */
export function decksIn(folder: string, language: string): PackDocument[] {
  return eachSource(folder, (path) => {
    const { _id, name, deck } = readSource(deckSource, path);
    const scene = sceneOf(deck);
    const stamped = (list: "walls" | "lights") =>
      scene[list].map((data, index) => ({
        ...stamp(`scenes.${list}`, _id, idFor(`${_id}/${list}/${index}`)),
        ...data,
      }));
    const children = { walls: stamped("walls"), lights: stamped("lights") };
    return { ...stamp("scenes", _id), ...scene, ...children, name: inLanguage(name, language) };
  });
}
