import type { Squad } from "./battle.ts";
import { barrierOn, floorOf } from "./course.ts";
import type { Deck } from "./deck.ts";
import { contains, distance, type Point } from "./geometry.ts";

interface Node {
  readonly at: Point;
  readonly previous?: Node;
}

/** The eight neighbours on a grid of inches, with the cost of each in fifths of an inch. */
const STEPS = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].map((y) => ({ x, y, cost: x && y ? 7 : 5 })))
  .filter(({ x, y }) => x || y);

/** The shortest way round the walls, to within the grid's inch, or undefined if the squad is boxed in. */
export function routeTo(deck: Deck, squad: Squad, goal: Point): Point[] | undefined {
  const isOpen = (from: Point, to: Point) => !barrierOn(deck, squad, from, to);
  if (isOpen(squad.at, goal)) return [goal];
  const reached = new Set<string>();
  // Costs are whole numbers, so a list of lists is all the priority queue that this needs.
  const byCost: (Node[] | undefined)[] = [[{ at: squad.at }]];
  for (const [cost, nodes = []] of byCost.entries()) {
    for (const node of nodes) {
      const key = `${node.at.x} ${node.at.y}`;
      if (reached.has(key)) continue;
      reached.add(key);
      if (distance(node.at, goal) < 2 && isOpen(node.at, goal)) return tightened({ at: goal, previous: node }, isOpen);
      for (const step of STEPS) {
        const at = { x: Math.floor(node.at.x) + 0.5 + step.x, y: Math.floor(node.at.y) + 0.5 + step.y };
        if (reached.has(`${at.x} ${at.y}`) || !contains(floorOf(deck), at) || !isOpen(node.at, at)) continue;
        (byCost[cost + step.cost] ??= []).push({ at, previous: node });
      }
    }
  }
  return undefined;
}

/** Keeps only the corners that a straight line cannot cut. */
function tightened(last: Node, isOpen: (from: Point, to: Point) => boolean): Point[] {
  const corners = [last.at];
  for (let node = last.previous; node?.previous; node = node.previous) {
    if (!isOpen(node.previous.at, corners[0] ?? last.at)) corners.unshift(node.at);
  }
  return corners;
}
