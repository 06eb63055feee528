import { middleOf, type Box } from "../../rules/boarding/geometry.ts";
import type { Outline } from "../../rules/decks/outline.ts";
import type { Purpose } from "../../rules/decks/plan.ts";
import { filled, panel, placed, shapeOf, stroked, tag } from "./svg.ts";

export interface PaintedRoom {
  readonly outline: Outline;
  /** The largest box inside it. */
  readonly box: Box;
  readonly purpose: Purpose | undefined;
  readonly name: string;
}

const dark = (d: string, width: number, opacity = 0.35) => stroked(d, "#000", width, { opacity });
const light = (d: string, width: number, opacity = 0.1) =>
  stroked(d, "#fff", width, { opacity, "stroke-linecap": "round" });

/** Each is a square of some side that repeats, laid over a room's colour. */
const PLATINGS = {
  plates: [
    3,
    filled("M0 0H1.5V3H0Z", "#fff", { opacity: 0.03 }) +
      dark("M0 0H3V3H0ZM1.5 0V3M1.5 1.5H3", 0.06) +
      light(
        "M.25 .25h0M1.25 .25h0M.25 2.75h0M1.25 2.75h0M1.75 .25h0M2.75 .25h0M1.75 1.25h0M2.75 1.25h0M1.75 1.75h0M2.75 2.75h0".replaceAll(
          "h0",
          "h.01",
        ),
        0.09,
        0.22,
      ),
  ],
  tiles: [
    1.5,
    filled("M0 0H.75V1.5H1.5V.75H0Z", "#fff", { opacity: 0.06 }) +
      dark("M0 0H1.5V1.5H0ZM.75 0V1.5M0 .75H1.5", 0.03, 0.25),
  ],
  tread: [0.75, light("M.08 .08l.2 .2M.66 .46l-.2 .2", 0.07, 0.13) + dark("M.1 .14l.2 .2M.68 .52l-.2 .2", 0.04, 0.25)],
  grating: [
    1.5,
    dark("M.15 .3H1.35M.15 .6H1.35M.15 .9H1.35M.15 1.2H1.35", 0.13, 0.3) + dark("M0 0H1.5V1.5H0Z", 0.05, 0.5),
  ],
  octagons: [
    1.5,
    dark("M.4 0H1.1L1.5 .4V1.1L1.1 1.5H.4L0 1.1V.4Z", 0.05) +
      filled("M0 0H.4L0 .4ZM1.5 0V.4L1.1 0ZM1.5 1.5H1.1L1.5 1.1ZM0 1.5V1.1L.4 1.5Z", "#fff", { opacity: 0.09 }),
  ],
  strips: [
    3,
    dark("M0 0H3M0 .75H3M0 1.5H3M0 2.25H3M0 3H3M1 0v.75M2.4 .75v.75M.4 1.5v.75M1.8 2.25v.75", 0.04, 0.28) +
      filled("M0 .75H2.4V1.5H0ZM1.8 2.25H3V3H1.8Z", "#fff", { opacity: 0.04 }),
  ],
  panels: [
    3,
    dark("M0 0H3V3H0Z", 0.07, 0.45) +
      filled("M.6 .3H2.4L2.7 .6V2.4L2.4 2.7H.6L.3 2.4V.6Z", "#fff", { opacity: 0.045 }) +
      dark("M.6 .3H2.4L2.7 .6V2.4L2.4 2.7H.6L.3 2.4V.6Z", 0.035, 0.3),
  ],
} as const;

type Floor = readonly [plating: keyof typeof PLATINGS, colour: string, trim: string];

/** Floors are of middling darkness, so that tokens and light show on them. */
const FLOORS: Readonly<Record<Purpose | "plain", Floor>> = {
  plain: ["plates", "#4a5560", "#8795a3"],
  airlock: ["panels", "#4d5358", "#e0b33a"],
  bridge: ["octagons", "#31486a", "#5fc6f0"],
  reactor: ["grating", "#524a45", "#f09a3a"],
  lab: ["tiles", "#5c7c82", "#7fe6dc"],
  armoury: ["tread", "#57403f", "#d9564a"],
  quarters: ["strips", "#665848", "#c9a877"],
  cargo: ["plates", "#55564a", "#d6b545"],
  medbay: ["tiles", "#73828c", "#f0f4f6"],
  mess: ["tiles", "#6b5c50", "#e0a070"],
  workshop: ["tread", "#4e5157", "#e08a3c"],
  hydroponics: ["strips", "#41594a", "#86d26a"],
  cryo: ["octagons", "#4a667e", "#b5e6ff"],
  lifeSupport: ["grating", "#3f5b5e", "#58c7b4"],
  comms: ["panels", "#444868", "#9aa0f0"],
  brig: ["plates", "#424448", "#a8574e"],
  engines: ["grating", "#504a52", "#e6c04a"],
};

export const FLOOR_DEFS = [
  ...Object.entries(PLATINGS).map(([id, [side, drawing]]) =>
    tag("pattern", { id, width: side, height: side, patternUnits: "userSpaceOnUse" }, drawing),
  ),
  tag(
    "pattern",
    { id: "hazard", width: 0.6, height: 0.6, patternUnits: "userSpaceOnUse" },
    panel({ x: 0, y: 0, width: 0.6, height: 0.6 }, "#d9ae32"),
    filled("M0 0H.3L0 .3ZM.6 0V.3L.3 .6H0Z", "#1b1c1e"),
  ),
].join("");

/** A ring where boarders muster, with arrows that lead in. */
const MUSTER =
  "M0-2.8a2.8 2.8 0 1 0 .01 0M-1.4-5.2l.7 .7l-.7 .7M-.3-5.2l.7 .7l-.7 .7M.8-5.2l.7 .7l-.7 .7M-1.4 5.2l.7-.7l-.7-.7M-.3 5.2l.7-.7l-.7-.7M.8 5.2l.7-.7l-.7-.7";

/** What is not a room is corridor. */
export function corridorFloor(hull: Outline): string {
  return filled(shapeOf(hull), "#2f3841") + filled(shapeOf(hull), "url(#plates)");
}

/** A room's plating, with a painted line that runs round it a little way from the walls. */
export function roomFloor({ outline, purpose, box }: PaintedRoom, clipId: string): string {
  const [d, [plating, colour, trim]] = [shapeOf(outline), FLOORS[purpose ?? "plain"]];
  const isRisky = purpose === "airlock" || purpose === "reactor";
  return (
    tag("clipPath", { id: clipId }, tag("path", { d })) +
    tag(
      "g",
      { "clip-path": `url(#${clipId})` },
      filled(d, colour),
      filled(d, `url(#${plating})`),
      stroked(d, isRisky ? "url(#hazard)" : trim, isRisky ? 1.5 : 1.2, { opacity: 0.6 }),
      stroked(d, colour, 1),
      purpose === "airlock" ? placed(middleOf(box), 0, stroked(MUSTER, trim, 0.22, { opacity: 0.4 })) : "",
    )
  );
}
