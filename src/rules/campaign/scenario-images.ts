// Every place where a scenario names an image.
import type { ScenarioTexture } from "./scenario-drawings.ts";
import type { Scenario } from "./scenario.ts";

/** The scenario with each image that it names passed through `rename`. Its `images` stay as they are. */
export function withImagesRenamed(scenario: Scenario, rename: (image: string) => string): Scenario {
  const renamed = (image: string) => image && rename(image);
  const shown = <Part extends { readonly image: string }>(part: Part) => ({ ...part, image: renamed(part.image) });
  const textured = <Part extends { readonly texture: ScenarioTexture | null }>(part: Part) => ({
    ...part,
    texture: part.texture && shown(part.texture),
  });
  return {
    ...scenario,
    actors: scenario.actors.map((actor) => ({ ...shown(actor), items: actor.items.map(shown) })),
    items: scenario.items.map(shown),
    tables: scenario.tables.map((table) => ({ ...shown(table), entries: table.entries.map(shown) })),
    scenes: scenario.scenes.map((scene) => ({
      ...textured(shown(scene)),
      tokens: scene.tokens.map((token) => ({
        ...shown(token),
        portrait: renamed(token.portrait),
        handout: renamed(token.handout),
      })),
      drawings: scene.drawings.map((drawing) => ({
        ...drawing,
        stroke: drawing.stroke && textured(drawing.stroke),
        fill: drawing.fill && textured(drawing.fill),
      })),
    })),
  };
}

/** Each image that a scenario names, once. */
export function imagesNamedIn(scenario: Scenario): string[] {
  const named = new Set<string>();
  withImagesRenamed(scenario, (image) => {
    named.add(image);
    return image;
  });
  return [...named];
}
