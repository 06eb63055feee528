export type Point = Readonly<Record<"x" | "y", number>>;
type Ring = readonly Point[];

const edgesOf = (ring: Ring) => ring.map((from, index) => ({ from, to: ring[(index + 1) % ring.length] ?? from }));
const isClockwise = (ring: Ring) =>
  edgesOf(ring).reduce((sum, { from, to }) => sum + from.x * to.y - to.x * from.y, 0) > 0;

function fromLeftmost(ring: Ring): Ring {
  const { x } = boundsOf(ring);
  const start = ring.findIndex((point) => point.x === x);
  return [...ring.slice(start), ...ring.slice(0, start + 1)];
}

/** Joins a hole to the nearest edge on its left, by a slit that has no width. */
function joined(outline: Ring, hole: Ring): Ring {
  const [start] = hole;
  if (!start) return outline;
  const crossings = edgesOf(outline).flatMap(({ from, to }, index) => {
    if (from.y > start.y === to.y > start.y) return [];
    const x = from.x + ((start.y - from.y) / (to.y - from.y)) * (to.x - from.x);
    return x <= start.x ? { x, index } : [];
  });
  const [nearest] = crossings.sort((one, other) => other.x - one.x);
  if (!nearest) return outline;
  const mouth = { x: nearest.x, y: start.y };
  return [...outline.slice(0, nearest.index + 1), mouth, ...hole, mouth, ...outline.slice(nearest.index + 1)];
}

/** One outline that fills the same area as a polygon with holes, which Foundry lacks. */
export function withHolesJoined(outline: Ring, holes: readonly Ring[]): Ring {
  const direction = isClockwise(outline);
  return holes
    .map((hole) => fromLeftmost(isClockwise(hole) === direction ? hole.toReversed() : hole))
    .sort(([one], [other]) => (one?.x ?? 0) - (other?.x ?? 0))
    .reduce(joined, outline);
}

export function boundsOf(points: Ring): Point & Readonly<Record<"width" | "height", number>> {
  const least = (of: (point: Point) => number) => points.reduce((low, point) => Math.min(low, of(point)), Infinity);
  const [x, y] = [least((point) => point.x), least((point) => point.y)];
  return { x, y, width: -least((point) => -point.x) - x, height: -least((point) => -point.y) - y };
}
