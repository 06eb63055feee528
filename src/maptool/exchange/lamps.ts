// Only tokens give light in MapTool, so each light of a scene has a token to carry it.
import type { ScenarioScene } from "../../rules/campaign/scenario.ts";
import { centreOf } from "../../rules/core/geometry.ts";
import { createId, createToken, getProperty, tokenBounds, type GameMap, type Token } from "../format/index.ts";
import { pixelAt, squaresAt, type Frame } from "./frame.ts";
import { PLACEHOLDER } from "./images.ts";
import type { Source } from "./tokens.ts";
import { glowOf, lit } from "./walls-and-lights.ts";

export const LAMP_PROPERTY = "DeimosLamp";
const LAMP_PIXELS = 16;

export const isLamp = (token: Token): boolean => getProperty(token, LAMP_PROPERTY) !== undefined;

/** A lamp that is not lit is a hidden light. */
export function lampsOf(map: GameMap, frame: Frame, { lightSources, lose }: Source): ScenarioScene["lights"] {
  return map.tokens.filter(isLamp).flatMap((lamp) => {
    const hidden = lamp.lights.length === 0;
    const glow = glowOf(hidden ? { ...lamp, lights: lamp.lightSources.map(({ id }) => id) } : lamp, lightSources, lose);
    return glow ? { ...squaresAt(frame, centreOf(tokenBounds(lamp, map.grid))), ...glow, hidden } : [];
  });
}

export function lampTokensOf({ id, lights }: ScenarioScene, frame: Frame): Token[] {
  return lights.map((light, index) => {
    const { x, y } = pixelAt(frame, light);
    const lamp = createToken({
      id: createId(`lamp ${index} ${id}`),
      name: `Light ${index + 1}`,
      image: PLACEHOLDER.id,
      ...{ x: x - LAMP_PIXELS / 2, y: y - LAMP_PIXELS / 2, width: LAMP_PIXELS, height: LAMP_PIXELS },
      ...{ snapToGrid: false, snapToScale: false, opacity: 0.25 },
      layer: "OBJECT",
      properties: new Map([[LAMP_PROPERTY, "1"]]),
    });
    return light.hidden ? { ...lit(lamp, light), lights: [], visible: false } : lit(lamp, light);
  });
}
