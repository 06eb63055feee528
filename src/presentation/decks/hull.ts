import { between, distance, headingOf, offset, type Box, type Point } from "../../rules/boarding/geometry.ts";
import { pick, type Dice } from "../../rules/core/dice.ts";
import { range } from "../../rules/core/numbers.ts";
import { isStation } from "../../rules/decks/hulls.ts";
import { boxAround, encloses, sidesOf } from "../../rules/decks/outline.ts";
import { TILE, type Plan } from "../../rules/decks/plan.ts";
import { disc, filled, glow, panel, placed, shapeOf, stroked } from "./svg.ts";

// All that lies outside the walls. A fitting is drawn on a wall that runs east from -1.5 to 1.5, with space to the north.

type Livery = readonly [armour: string, stripe: string, flame: string];
const LIVERIES: readonly Livery[] = [
  ["#76828f", "#d0782f", "#58c8ff"],
  ["#566576", "#d9dde0", "#7fb0ff"],
  ["#8a877c", "#a83a32", "#ffab4a"],
  ["#5d6b5c", "#d8b545", "#6ff0d0"],
  ["#a3a9ad", "#2f6aa8", "#58c8ff"],
  ["#75564c", "#e0c9a0", "#ff8a4a"],
  ["#4f4c62", "#4fc0c0", "#c58aff"],
];
const NEBULAE = ["#27477a", "#4a2a6a", "#1d5560", "#5a3040"];
const INK = "#0a0e13";
const EDGE = { stroke: INK, "stroke-width": 0.07 };

export function space(dice: Dice, sky: Box): string {
  const anywhere = (): Point => ({ x: (dice(1000) * sky.width) / 1000, y: (dice(1000) * sky.height) / 1000 });
  return [
    glow("nebula", pick(dice, NEBULAE) ?? INK, 0.5),
    panel(sky, "#060911"),
    ...range(1, 4).map(() => disc(anywhere(), 12 + dice(14), "url(#nebula)")),
    ...range(1, 220).map(() => disc(anywhere(), 0.02 + dice(5) / 90, "#dfeaff", { opacity: dice(8) / 10 })),
  ].join("");
}

const engine = ([armour]: Livery) =>
  filled("M-1.4-1.1Q-1.5-2.3 0-3Q1.5-2.3 1.4-1.1Z", "url(#flame)") +
  filled("M-.7-1.5Q-.5-2.1 0-2.65Q.5-2.1 .7-1.5Z", "#fff", { opacity: 0.85 }) +
  filled("M-.8-.8L-1.2-1.65H1.2L.8-.8Z", "#343b44", EDGE) +
  stroked("M-.45-.9L-.65-1.6M0-.9V-1.6M.45-.9L.65-1.6", "#69747f", 0.08) +
  filled("M-1.3 0V-.85L-1.05-1.1H1.05L1.3-.85V0Z", armour, EDGE);

const DOCK =
  filled("M-2.2 0V-1.4L-1.8-1.9H1.8L2.2-1.4V0Z", "#3b434c", EDGE) +
  filled("M-1.8-1.35H1.8V-1.85H-1.8Z", "url(#hazard)") +
  filled("M-1.4-.3H1.4V-1.2H-1.4Z", "#1a2027", EDGE) +
  stroked("M0-.3V-1.2", "#7d8994", 0.08);

const SOLAR =
  stroked("M0 0V-1.5", "#8894a0", 0.25) +
  filled("M-1.4-1.35H1.4V-2.8H-1.4Z", "#1d3f7c", { stroke: "#9aa7b4", "stroke-width": 0.07 }) +
  stroked("M-.7-1.35V-2.8M0-1.35V-2.8M.7-1.35V-2.8M-1.4-2.07H1.4", "#6d9be0", 0.04);

const WINDOW = filled("M-1.25-.4H1.25L1.05-.9H-1.05Z", "#7fdcff", EDGE) + stroked("M-.4-.4V-.9M.4-.4V-.9", INK, 0.07);

const GREEBLES: readonly ((livery: Livery) => string)[] = [
  ([armour]) =>
    stroked("M-.2-1V-2.4M.2-1V-2.4", "#a4afba", 0.15) +
    disc({ x: 0, y: -0.95 }, 0.65, armour, EDGE) +
    disc({ x: 0, y: -0.95 }, 0.28, "#2b323a"),
  () =>
    filled("M-1.1-.9H1.1V-1.6H-1.1Z", "#2b323a", EDGE) +
    stroked("M-.8-1V-1.5M-.4-1V-1.5M0-1V-1.5M.4-1V-1.5M.8-1V-1.5", "#c4683a", 0.12),
  () => stroked("M0-1V-2.5M-.4-1.9H.4M.6-1V-1.8", "#a4afba", 0.08) + disc({ x: 0, y: -2.5 }, 0.11, "#ff6055"),
  ([, stripe]) =>
    panel({ x: -1.2, y: -1.65, width: 2.4, height: 0.85 }, "#aab3bb", { rx: 0.42, ...EDGE }) +
    stroked("M-.6-1.62V-.83M.6-1.62V-.83", stripe, 0.2),
  ([armour, stripe]) => filled("M-1.5-.5V-1L-1-1.5H1L1.5-1V-.5Z", armour, EDGE) + stroked("M-.8-1.15H.8", stripe, 0.2),
  ([armour, stripe]) => filled("M-1.5-.5V-1L-1-1.5H1L1.5-1V-.5Z", stripe, EDGE) + stroked("M-.8-1.1H.8", armour, 0.12),
];

/** Armour, engines and what else stands on a hull. It is the same on both sides of the keel. */
export function hullPaint(dice: Dice, { hull, style }: Plan): string {
  const [livery = ["#76828f", "#d0782f", "#58c8ff"], box, d] = [pick(dice, LIVERIES), boxAround(hull), shapeOf(hull)];
  const [armour, stripe, flame] = livery;
  const keel = box.y + box.height / 2;
  const chosen = new Map<string, string>();
  const fittings = sidesOf(hull).flatMap(({ a, b }) => {
    const [heading, count] = [headingOf(a, b), Math.round(Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y)) / TILE)];
    return range(1, count).map((step) => {
      const at = between(a, b, (step - 0.5) / count);
      const out = Math.round(Math.abs(at.y - keel));
      const isOpen = (reach: number) =>
        range(1, reach).every((inches) => !encloses(hull, offset(at, heading - 90, inches)));
      const key = `${Math.round(at.x)} ${out}`;
      const draw = () => {
        if (heading === 270 && at.x === box.x && out <= TILE) return out === 0 ? DOCK : "";
        if (heading === 270 && !isStation(style) && isOpen(10)) return engine(livery);
        if (at.x > box.x + box.width - 2 * TILE && out <= 2 * TILE && heading > 0 && heading < 180) return WINDOW;
        if (!isOpen(5)) return "";
        if (isStation(style) && heading % 90 === 0 && distance(a, b) > 2 * TILE) return SOLAR;
        return dice(2) === 1 ? (pick(dice, GREEBLES)?.(livery) ?? "") : "";
      };
      const drawing = chosen.get(key) ?? draw();
      chosen.set(key, drawing);
      return drawing && placed(at, heading, drawing);
    });
  });
  return [
    glow("flame", flame, 1, 0.35),
    stroked(d, INK, 2.3),
    stroked(d, armour, 2.14),
    stroked(d, "#000", 2.14, { opacity: 0.16, "stroke-dasharray": "2.3 3.1 1.2 1.7" }),
    stroked(d, INK, 2.14, { opacity: 0.6, "stroke-dasharray": ".06 2.24 .06 3.04 .06 1.14 .06 1.64" }),
    stroked(d, stripe, 1.4),
    stroked(d, "#252c34", 1.05),
    ...fittings,
  ].join("");
}
