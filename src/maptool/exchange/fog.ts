// What is already clear of fog when players first open an exported map.
import { crossing, distance, distanceTo } from "../../rules/boarding/geometry.ts";
import { centreOf, type Box } from "../../rules/core/geometry.ts";
import { tokenBounds, type Area, type GameMap, type Token } from "../format/index.ts";
import { boundsInPixels, cornersOf, pixelAt, type Frame } from "./frame.ts";
import { areaOfSquares } from "./outlines.ts";

type Size = Pick<Box, "width" | "height">;

/** In squares. MapTool clears the rest as tokens move. */
const [REACH_BY_DAY, REACH_BY_NIGHT] = [12, 4];
const CELLS_A_SQUARE = 4;

const isPlayersEye = ({ hasSight, type, owners, ownedByAll }: Token) =>
  hasSight && (type === "PC" || ownedByAll || owners.length > 0);

/**
 * What the players' tokens see from where they stand, or the whole scene by day if it has no wall. On a map with no
 * vision, only the GM clears fog.
 */
export function startingArea(map: GameMap, frame: Frame, { width, height }: Size): Area {
  if (!map.hasFog || map.vision === "OFF") return [];
  const { size } = frame.grid;
  const walls = map.walls.flatMap(({ from, to, sight }) => (sight === "Disabled" ? [] : { a: from, b: to }));
  if (walls.length === 0 && map.vision === "DAY") {
    const [from = frame.origin, to = from] = cornersOf(boundsInPixels(frame, { x: 0, y: 0, width, height }));
    return [[from, { x: from.x, y: to.y }, to, { x: to.x, y: from.y }]];
  }
  const reach = map.vision === "NIGHT" ? REACH_BY_NIGHT : REACH_BY_DAY;
  const pixelOf = (x: number, y: number) => pixelAt(frame, { x: x / CELLS_A_SQUARE, y: y / CELLS_A_SQUARE });
  const span = (pixel: number, length: number) => {
    const [middle, most] = [Math.floor((pixel / size) * CELLS_A_SQUARE), reach * CELLS_A_SQUARE];
    const cells = Array.from({ length: 2 * most + 1 }, (_, index) => middle - most + index);
    return cells.filter((cell) => cell >= 0 && cell < length * CELLS_A_SQUARE);
  };
  const seen = new Map<string, Box>();
  for (const token of map.tokens.filter(isPlayersEye)) {
    const eye = centreOf(tokenBounds(token, map.grid));
    // The nearest walls hide the most, so they are tried first.
    const near = walls
      .filter((wall) => distanceTo(wall, eye) <= reach * size)
      .sort((one, other) => distanceTo(one, eye) - distanceTo(other, eye));
    const columns = span(eye.x - frame.origin.x, width);
    for (const y of span(eye.y - frame.origin.y, height)) {
      for (const x of columns) {
        const centre = pixelOf(x + 0.5, y + 0.5);
        if (distance(eye, centre) > reach * size || seen.has(`${x} ${y}`)) continue;
        if (near.every((wall) => crossing(eye, centre, wall) === undefined))
          seen.set(`${x} ${y}`, { x, y, width: 1, height: 1 });
      }
    }
  }
  return areaOfSquares([...seen.values()], ({ x, y }) => pixelOf(x, y));
}
