// A scenario may only name the system's own art. MapTool needs the pictures, which are lent and shed on the way back.
import { SYSTEM_PATH } from "../../rules/campaign/deck-scenario.ts";
import { imagesNamedIn } from "../../rules/campaign/scenario-images.ts";
import type { Scenario } from "../../rules/campaign/scenario.ts";
import { createAsset } from "../format/index.ts";
import { imageOf } from "./images.ts";

/** With no dot in it, such a path cannot lead out of the system's folder. */
const OWN_ART = new RegExp(`^${SYSTEM_PATH}(assets/(?:[\\w-]+/)*([\\w-]+)\\.svg)$`);
const LENT = " (Déimos)";

/** Gives a PNG of an SVG of the system, by its path there; undefined if there is none. */
export type ArtPainter = (path: string) => Promise<Uint8Array | undefined> | Uint8Array | undefined;

/** Adds the system's art that a scenario names and does not hold. It keeps its path for an id, as in Foundry's export. */
export async function withOwnArt(scenario: Scenario, paint: ArtPainter, suffix = ""): Promise<Scenario> {
  const images = [...scenario.images];
  const held = new Set(images.map(({ id }) => id));
  for (const id of imagesNamedIn(scenario)) {
    const [, path, name = ""] = OWN_ART.exec(id) ?? [];
    const png = path && !held.has(id) && (await paint(path));
    if (png) images.push({ ...imageOf(createAsset(name + suffix, png)), id });
  }
  return { ...scenario, images };
}

export const withLentArt = (scenario: Scenario, paint: ArtPainter): Promise<Scenario> =>
  withOwnArt(scenario, paint, LENT);

export function withoutLentArt(scenario: Scenario): Scenario {
  return { ...scenario, images: scenario.images.filter(({ id, name }) => !(OWN_ART.test(id) && name.endsWith(LENT))) };
}
