import { SCENARIO_FORMAT } from "../rules/campaign/scenario.ts";
import actors from "./simulate-actors.json" with { type: "json" };

// The actors are the compendiums' own. A test keeps the copy in step with them.

const MAP = { width: 40, height: 30 };
const START = { x: 10, y: 12, spacing: 3 };

/** Two lines that face each other, each the other's image through the middle of the map. */
function facing(blue: readonly string[], red: readonly string[]) {
  const lineOf = (side: string, names: readonly string[]) =>
    names.map((actor, index) => {
      const size = actor === "cruiser" ? 2 : 1;
      const [x, y] = [START.x, START.y + START.spacing * index];
      const place =
        side === "blue" ? { x, y, facing: 2 } : { x: MAP.width - size - x, y: MAP.height - size - y, facing: 6 };
      return { id: `${side}${index}`, actor, side, width: size, height: size, ...place };
    });
  const tokens = [...lineOf("blue", blue), ...lineOf("red", red)];
  return { format: SCENARIO_FORMAT, actors, scenes: [{ id: "scene", ...MAP, tokens }] };
}

/** Scenarios, as their files would hold them. */
export const SAMPLES = new Map<string, unknown>([
  ...["corvette", "interceptor", "frigate", "cruiser", "squadron"].map(
    (ship) => [`${ship}-duel`, facing([ship], [ship])] as const,
  ),
  ["cruiser-hunt", facing(["corvette", "corvette", "squadron"], ["cruiser"])],
  ["pitched-battle", facing(["infantry", "archers"], ["cavalry", "militia"])],
]);
