import { takesPaint } from "../../presentation/decks/painted.ts";
import { resolutionOf } from "../../presentation/decks/resolution.ts";
import type { Deck } from "../../rules/boarding/deck.ts";
import { deckOfScene } from "../../rules/campaign/scenario-deck.ts";
import type { Scenario, ScenarioImage, ScenarioScene } from "../../rules/campaign/scenario.ts";
import { createAsset, type FileKind } from "../format/index.ts";
import { artOf, imageOf } from "./images.ts";

// Foundry paints a deck from its data. MapTool cannot, so the deck takes a picture there, and sheds it on its return.

const PICTURE = "deimos-deck-picture-";

/** Gives a deck's picture as a PNG. */
export type DeckPainter = (deck: Deck, pixelsPerInch: number) => Promise<Uint8Array>;

function paintedDeckOf(scene: ScenarioScene): Deck | undefined {
  const art = { hasBackground: scene.image !== "", hasTiles: scene.tokens.some(({ layer }) => layer !== "token") };
  const deck = deckOfScene(scene);
  return takesPaint(deck, art) ? deck : undefined;
}

/** Each deck that Foundry would paint is given its picture, if this kind of file holds maps. */
export async function withDeckPictures(scenario: Scenario, kind: FileKind, paint: DeckPainter): Promise<Scenario> {
  if (kind !== "cmpgn" && kind !== "rpmap") return scenario;
  const [scenes, images]: [ScenarioScene[], ScenarioImage[]] = [[], [...scenario.images]];
  for (const scene of scenario.scenes) {
    const deck = paintedDeckOf(scene);
    const picture = deck && createAsset("deck", await paint(deck, resolutionOf(deck)));
    const id = picture && PICTURE + picture.id;
    if (id && !images.some((image) => image.id === id)) images.push({ ...imageOf(picture), id });
    scenes.push(id ? { ...scene, image: id, imageBounds: null } : scene);
  }
  return { ...scenario, scenes, images };
}

/** A picture that was moved or replaced in MapTool is the GM's own, and stays. */
export function withoutDeckPictures(scenario: Scenario): Scenario {
  const isOurs = (scene: ScenarioScene) =>
    scene.image.startsWith(PICTURE) && !scene.imageBounds && !!paintedDeckOf({ ...scene, image: "" });
  if (!scenario.scenes.some(isOurs)) return scenario;
  const scenes = scenario.scenes.map((scene) => (isOurs(scene) ? { ...scene, image: "" } : scene));
  const shown = artOf({ ...scenario, scenes });
  return {
    ...scenario,
    scenes,
    images: scenario.images.filter(({ id }) => !id.startsWith(PICTURE) || shown.includes(id)),
  };
}
