import * as z from "zod";
import { gradeOfLight, markingsSchema, type Deck } from "../boarding/deck.ts";
import type { Point } from "../boarding/geometry.ts";
import type { ScenarioScene } from "./scenario.ts";

const flagsSchema = z.object({ deck: markingsSchema, unitsPerInch: z.number().positive().default(1) });

/** The deck that a scenario's scene holds, if it holds one that can be read. */
export function deckOfScene({ flags, grid, width, height, walls, lights }: ScenarioScene): Deck | undefined {
  const stored = flagsSchema.safeParse(flags).data;
  if (!stored) return undefined;
  const inchesPerSquare = grid.distance / stored.unitsPerInch;
  const inches = ({ x, y }: Point) => ({ x: x * inchesPerSquare, y: y * inchesPerSquare });
  return {
    ...stored.deck,
    width: width * inchesPerSquare,
    height: height * inchesPerSquare,
    walls: walls.map(({ from, to, secret: _, ...wall }, index) => ({
      id: `wall${index}`,
      a: inches(from),
      b: inches(to),
      ...wall,
      stopsLight: wall.stopsSight,
    })),
    lamps: lights.flatMap((light, index) => {
      const radius = Math.max(light.dim, light.bright) / stored.unitsPerInch;
      return radius > 0 && !light.hidden ? [{ id: `lamp${index}`, ...inches(light), grade: gradeOfLight(radius) }] : [];
    }),
  };
}
