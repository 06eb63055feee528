import { isHull, marksOf, type Deck } from "../../rules/boarding/deck.ts";
import { between, distance, middleOf, offset, type Point } from "../../rules/boarding/geometry.ts";
import type { Dice } from "../../rules/core/dice.ts";
import { range } from "../../rules/core/numbers.ts";
import { diceFor, within } from "../../rules/decks/chance.ts";
import type { Plan } from "../../rules/decks/plan.ts";
import { disc, filled, glow, pair, shapeOf, stroked } from "./svg.ts";

// Growth and damage. Each patch is drawn from its own place, so that it looks the same whatever else changes.

export const BLIGHT_DEFS = [
  glow("slime", "#1c0a24", 0.85, 0.35),
  glow("spore", "#b6f542", 0.55),
  glow("soot", "#050403", 0.9, 0.3),
  glow("ember", "#ff7a1f", 0.8),
].join("");

const diceAt = ({ x, y }: Point) => diceFor(x, y);
const near = (dice: Dice, at: Point, reach: number) => offset(at, dice(360), (reach * dice(100)) / 100);

function ragged(dice: Dice, at: Point, radius: number, points: number): Point[] {
  return range(1, points).map((index) =>
    offset(at, (360 * index) / points, (radius * within(dice, index % 2 ? 50 : 75, index % 2 ? 80 : 110)) / 100),
  );
}

function blob(dice: Dice, at: Point, radius: number): string {
  const points = ragged(dice, at, radius, 12);
  const middle = (index: number) => pair(between(points.at(index - 1) ?? at, points[index % points.length] ?? at, 0.5));
  return `M${middle(0)}${points.map((point, index) => `Q${pair(point)} ${middle(index + 1)}`).join("")}Z`;
}

/** A tendril winds outwards, and thins as it goes. */
function tendril(dice: Dice, from: Point, length: number): string {
  let [at, heading] = [from, dice(360)];
  const spine = range(0, 9).map((step) => {
    [at, heading] = [offset(at, heading, length / 10), heading + within(dice, -32, 32)];
    return [-90, 90].map((turn) => offset(at, heading + turn, 0.17 * (1 - step / 9)));
  });
  return shapeOf([...spine.map(([left = from]) => left), ...spine.map(([, right = from]) => right).reverse()]);
}

const NEST = 2;

/** In layers, so that patches run into one mass. */
export function growthPaint(patches: Plan["growth"]): string {
  const layers = patches.map(({ radius, ...at }) => {
    const dice = diceAt(at);
    const some = (count: number, draw: () => string) => range(1, count).map(draw).join("");
    const egg = () => {
      const [spot, size] = [near(dice, at, radius * 0.55), within(dice, 22, 40) / 100];
      return (
        disc(spot, size * 2.4, "url(#spore)") +
        disc(spot, size, "#7f9c3a", { stroke: "#22101f", "stroke-width": 0.07 }) +
        disc(offset(spot, 225, size * 0.2), size * 0.5, "#d7f77a")
      );
    };
    return [
      disc(at, radius * 1.45, "url(#slime)"),
      filled(
        some(6, () => tendril(dice, at, radius * 1.7)),
        "#5e2d63",
        { stroke: "#1b0a20", "stroke-width": 0.04 },
      ),
      filled(blob(dice, at, radius * 0.85), "#43204d"),
      filled(
        some(3, () => blob(dice, near(dice, at, radius * 0.45), radius * 0.36)),
        "#672f6b",
        { opacity: 0.8 },
      ),
      filled(
        some(3, () => tendril(dice, near(dice, at, radius * 0.4), radius)),
        "#a04f8e",
        { opacity: 0.6 },
      ),
      some(4, () => disc(near(dice, at, radius * 0.8), within(dice, 4, 10) / 100, "#c9e86a", { opacity: 0.8 })) +
        some(radius > NEST ? dice(3) : 0, egg),
    ];
  });
  return range(0, 5)
    .flatMap((layer) => layers.map((patch) => patch[layer]))
    .join("");
}

function debris(dice: Dice, at: Point, radius: number): string {
  const scraps = range(1, Math.min(40, Math.ceil(radius * 9))).map(() =>
    shapeOf(ragged(dice, near(dice, at, radius), within(dice, 12, 36) / 100, 4)),
  );
  return filled(scraps.join(""), "#77818a", { stroke: "#14181c", "stroke-width": 0.04 });
}

/** Fires and other dangerous ground, rubble, and difficult ground. */
export function scorchPaint(deck: Deck): string {
  const patchesOf = (kind: "dangerous" | "difficult") =>
    marksOf(deck, kind).map((mark) => ({ ...middleOf(mark), radius: Math.min(mark.width, mark.height) / 2 }));
  const burns = patchesOf("dangerous").map(({ radius, ...at }) => {
    const dice = diceAt(at);
    const embers = range(1, 9).map(() =>
      filled(
        shapeOf(ragged(dice, near(dice, at, radius * 0.7), (radius * dice(4)) / 14, 8)),
        dice(2) === 1 ? "#ff9a2e" : "#ffd45e",
        { opacity: 0.8 },
      ),
    );
    return disc(at, radius * 1.8, "url(#soot)") + disc(at, radius * 1.15, "url(#ember)") + embers.join("");
  });
  const heaps = [...patchesOf("difficult"), ...deck.rubble].filter(({ radius }) => radius > 0);
  return [
    ...burns,
    ...heaps.map(
      ({ radius, ...at }) => disc(at, radius * 1.2, "url(#soot)", { opacity: 0.5 }) + debris(diceAt(at), at, radius),
    ),
  ].join("");
}

/** Holes in the hull. One cut inside shows only as a gap in its wall, since it may not have been found yet. */
export function breachPaint(deck: Deck): string {
  const holes = deck.openings.filter((hole) => hole.found && isHull(deck, hole));
  return holes
    .map(({ a, b }) => {
      const [at, radius] = [between(a, b, 0.5), Math.max(1.2, distance(a, b) * 0.6)];
      const dice = diceAt(at);
      const d = shapeOf(ragged(dice, at, radius, 18));
      return (
        disc(at, radius * 1.9, "url(#soot)") +
        debris(dice, at, radius * 1.4) +
        stroked(d, "#8d979f", 0.3) +
        filled(d, "#04060b", { stroke: "#e8722a", "stroke-width": 0.08 })
      );
    })
    .join("");
}
