import { canSee, type Light, type Lookout } from "../../rules/autopilot/lookout.ts";
import type { Fleets } from "../../rules/autopilot/sides.ts";
import { inchesOf } from "../../rules/boarding/scene.ts";
import { deckOf, frameOf } from "../boarding/scene.ts";
import type { ShipRef } from "../ship/ship-refs.ts";
import { storedAt, type Sourced } from "../stored.ts";

// A scene's token vision, from its stored walls and lights. The GM's canvas may be showing another scene.

function numberAt(document: Sourced, path: string, otherwise: number): number {
  const value = storedAt(document, path);
  return typeof value === "number" ? value : otherwise;
}

export function isDaylight(scene: Scene.Implementation): boolean {
  const threshold = numberAt(scene, "environment.globalLight.darkness.max", 1);
  const isOn = storedAt(scene, "environment.globalLight.enabled") === true;
  return isOn && numberAt(scene, "environment.darknessLevel", 0) <= threshold;
}

/** In the scene's units. `path` leads to a light's settings. */
function radiusOf(document: Sourced, path: string): number {
  if (storedAt(document, "hidden") || storedAt(document, `${path}.negative`)) return 0;
  return Math.max(numberAt(document, `${path}.dim`, 0), numberAt(document, `${path}.bright`, 0));
}

/** Undefined where token vision is off, and every ship sees every other. */
export function sightOn(scene: Scene.Implementation, shipRefs: readonly ShipRef[]): Fleets["sees"] {
  if (!scene.tokenVision) return undefined;
  const frame = frameOf(scene);
  const centreOf = ({ _source: { x, y, width, height } }: TokenDocument.Implementation) =>
    inchesOf(frame, { x: x + (width * scene.grid.size) / 2, y: y + (height * scene.grid.size) / 2 });
  const lights: Light[] = [
    ...scene.lights.map((light) => ({ ...inchesOf(frame, light._source), radius: radiusOf(light, "config") })),
    ...scene.tokens.map((token) => ({ ...centreOf(token), radius: radiusOf(token, "light") })),
  ].flatMap((light) => (light.radius > 0 ? { ...light, radius: light.radius / frame.unitsPerInch } : []));
  const visibility = { deck: deckOf(scene), isDaylight: isDaylight(scene), lights };
  const lookoutOf = (token: TokenDocument.Implementation): Lookout => {
    // A GM seldom gives their own tokens sight, and that must not blind their crews.
    const range = storedAt(token, "sight.enabled") ? numberAt(token, "sight.range", Infinity) : Infinity;
    return { ...centreOf(token), range: range / frame.unitsPerInch };
  };
  const lookouts = new Map(shipRefs.map(({ id, token }) => [id, token && lookoutOf(token)]));
  return (ship, other) => {
    const [from, to] = [lookouts.get(ship), lookouts.get(other)];
    return !!from && !!to && canSee(visibility, from, to);
  };
}
