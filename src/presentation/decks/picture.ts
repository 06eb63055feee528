import { marksOf, radiusOfLamp, type Deck, type Mark, type Wall } from "../../rules/boarding/deck.ts";
import {
  between,
  contains,
  crossing,
  distance,
  edgesOf,
  headingOf,
  inset,
  middleOf,
  type Box,
  type Point,
} from "../../rules/boarding/geometry.ts";
import { clamp, least, range } from "../../rules/core/numbers.ts";
import { diceFor } from "../../rules/decks/chance.ts";
import { boxAround, encloses, sidesOf } from "../../rules/decks/outline.ts";
import { TILE, tileMiddlesOf, type FurnitureKind, type Purpose, type Room } from "../../rules/decks/plan.ts";
import { BLIGHT_DEFS, breachPaint, growthPaint, scorchPaint } from "./blight.ts";
import { fitting, FITTING_DEFS } from "./fittings.ts";
import { corridorFloor, FLOOR_DEFS, roomFloor, type PaintedRoom } from "./floors.ts";
import { hullPaint, space } from "./hull.ts";
import { nameplate } from "./lettering.ts";
import { disc, glow, linesOf, panel, placed, shapeOf, stroked, tag } from "./svg.ts";

export interface PictureOptions {
  /** Without it, no names are drawn. */
  readonly nameOf?: (room: Pick<Room, "purpose" | "name">) => string;
  readonly pixelsPerInch?: number;
}

/** A deck that was drawn by hand says only which of its rooms are special. */
const SPECIAL: Readonly<Partial<Record<Mark["room"], readonly [Purpose, FurnitureKind]>>> = {
  control: ["bridge", "console"],
  generators: ["reactor", "machine"],
  lab: ["lab", "bench"],
  armoury: ["armoury", "rack"],
};

const cornersOf = (box: Box) => edgesOf(box).map(({ a }) => a);

function roomsOf(deck: Deck): PaintedRoom[] {
  const marks = marksOf(deck, "room");
  if (!deck.plan)
    return marks.map((box) => ({ box, outline: cornersOf(box), purpose: SPECIAL[box.room]?.[0], name: "" }));
  return deck.plan.rooms.map((room) => ({
    ...room,
    box: marks.find(({ id }) => id === room.id) ?? boxAround(room.outline),
  }));
}

/** Follows the marks of cover, which the GM may have added to or removed. */
function furniturePaint(deck: Deck): string[] {
  return marksOf(deck, "cover").map((mark) => {
    const piece = deck.plan?.furniture.find(({ id }) => id === mark.id);
    const room = marksOf(deck, "room").find((box) => contains(box, middleOf(mark)));
    const usual = SPECIAL[room?.room ?? "plain"]?.[1] ?? "crates";
    return fitting(piece?.kind ?? usual, mark, piece?.back ?? (mark.height > mark.width ? 1 : 0));
  });
}

/** A grated walkway down the middle of the corridors. */
function walkwayPaint(deck: Deck): string {
  const stretches = deck.plan?.corridors ?? [];
  const isCorridor = (point: Point) => stretches.some((stretch) => encloses(stretch.outline, point));
  const tiles = stretches.length > 0 ? tileMiddlesOf(deck).filter(isCorridor) : [];
  const d = linesOf(
    tiles.flatMap((a) =>
      [
        { x: a.x + TILE, y: a.y },
        { x: a.x, y: a.y + TILE },
      ]
        .filter(isCorridor)
        .map((b) => ({ a, b })),
    ),
  );
  const square = { "stroke-linecap": "square" };
  return (
    stroked(d, "#7c8a78", 1.66, square) + stroked(d, "#3d4852", 1.5, square) + stroked(d, "url(#grating)", 1.5, square)
  );
}

/** A pool of light, which stops at the walls of a room. */
function lampPaint(deck: Deck, rooms: readonly PaintedRoom[]): string[] {
  return deck.lamps.map((lamp) => {
    const index = rooms.findIndex(({ outline }) => encloses(outline, lamp));
    return disc(lamp, radiusOfLamp(lamp.grade), "url(#lamp)", index < 0 ? {} : { "clip-path": `url(#room${index})` });
  });
}

/** A frame and a sill, the same open or shut: the host shows the door's state. */
function doorPaint({ a, b }: Wall): string {
  const half = distance(a, b) / 2;
  const post = (x: number) =>
    panel({ x: x - 0.22, y: -0.42, width: 0.44, height: 0.84 }, "#c3ccd4", {
      rx: 0.08,
      stroke: "#0a0e13",
      "stroke-width": 0.07,
    }) + panel({ x: x - 0.08, y: -0.22, width: 0.16, height: 0.44 }, "#36b9e0");
  return placed(
    between(a, b, 0.5),
    headingOf(a, b),
    panel({ x: -half, y: -0.34, width: 2 * half, height: 0.68 }, "url(#hazard)", { opacity: 0.85 }),
    panel({ x: -half, y: -0.17, width: 2 * half, height: 0.34 }, "#20272e"),
    post(0.1 - half),
    post(half - 0.1),
  );
}

function wallPaint(walls: readonly Wall[]): string {
  const plain = walls.filter(({ door, stopsMoves }) => door === "none" && stopsMoves);
  const [solid = "", glass = ""] = [true, false].map((isSolid) =>
    linesOf(plain.filter(({ stopsSight }) => stopsSight === isSolid)),
  );
  return tag(
    "g",
    { "stroke-linecap": "round" },
    stroked(solid, "#000", 1.7, { opacity: 0.12 }),
    stroked(solid, "#000", 1, { opacity: 0.2 }),
    stroked(solid + glass, "#0a0e13", 0.56),
    stroked(solid, "#93a1ae", 0.38),
    stroked(solid, "#c9d3db", 0.1),
    stroked(glass, "#7fdcff", 0.24),
    ...walls.filter(({ door }) => door !== "none").map(doorPaint),
  );
}

const overlap = (one: Box, other: Box) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;

const LETTER = 0.66;
const NARROWEST_NAME = 3.2;

/** Near the middle, between the room's walls, and clear of furniture and of the pins that a host puts on the map. */
function namePaint(deck: Deck, { box, outline }: PaintedRoom, name: string): string {
  const [middle, wanted] = [middleOf(box), (name.length + 1) * LETTER];
  const around = ({ x, y }: Point, reach: number) => inset({ x, y, width: 0, height: 0 }, -reach);
  const pins = [
    ...deck.lamps.map((lamp) => around(lamp, 0.6)),
    ...marksOf(deck, "generator").map((mark) => around(mark, 1.2)),
  ];
  const taken = [...marksOf(deck, "cover"), ...pins, ...pins];
  const sites = range(-12, 12)
    .map((step) => ({ x: middle.x, y: middle.y + step * 0.3 }))
    .filter(({ y }) => Math.abs(y - middle.y) <= box.height / 2 - 0.9)
    .map((at) => {
      const wallTowards = (way: number) =>
        at.x +
        way *
          deck.width *
          Math.min(
            1,
            ...sidesOf(outline).flatMap((side) => crossing(at, { x: at.x + way * deck.width, y: at.y }, side) ?? []),
          );
      const [left, right] = [wallTowards(-1) + 0.5, wallTowards(1) - 0.5];
      const width = Math.max(NARROWEST_NAME, Math.min(wanted, right - left));
      const x = width < right - left ? clamp(at.x, left + width / 2, right - width / 2) : (left + right) / 2;
      const hidden = taken.filter((other) => overlap(other, { x: x - width / 2, y: at.y - 0.55, width, height: 1.1 }));
      return {
        x,
        y: at.y,
        width,
        cost: 3 * hidden.length + Math.abs(at.y - middle.y) + 8 * (1 - Math.min(1, width / wanted)),
      };
    });
  const site = least(sites, ({ cost }) => cost) ?? { ...middle, width: NARROWEST_NAME };
  return nameplate(name, site, site.width);
}

/** A deck painted as a ship's interior, in SVG. It shows no sensor, entry, patrol or artefact. */
export function deckPicture(deck: Deck, { nameOf, pixelsPerInch = 50 }: PictureOptions = {}): string {
  const { width, height, plan } = deck;
  const [sky, rooms] = [{ x: 0, y: 0, width, height }, roomsOf(deck)];
  const hull = plan?.hull ?? cornersOf(sky);
  const size = { width: Math.round(width * pixelsPerInch), height: Math.round(height * pixelsPerInch) };
  const inside = tag("clipPath", { id: "inside" }, tag("path", { d: shapeOf(hull) }));
  return tag(
    "svg",
    { xmlns: "http://www.w3.org/2000/svg", ...size, viewBox: `0 0 ${width} ${height}` },
    tag("defs", {}, FLOOR_DEFS, FITTING_DEFS, BLIGHT_DEFS, glow("lamp", "#fff1cf", 0.24), inside),
    plan ? space(diceFor(plan.seed, "sky"), sky) + hullPaint(diceFor(plan.seed, "livery"), plan) : "",
    corridorFloor(hull),
    walkwayPaint(deck),
    ...rooms.map((room, index) => roomFloor(room, `room${index}`)),
    tag(
      "g",
      { "clip-path": "url(#inside)" },
      ...lampPaint(deck, rooms),
      growthPaint(plan?.growth ?? []),
      ...furniturePaint(deck),
      scorchPaint(deck),
    ),
    wallPaint(deck.walls),
    breachPaint(deck),
    ...rooms.map(({ purpose, ...room }) =>
      nameOf && purpose ? namePaint(deck, { ...room, purpose }, nameOf({ purpose, name: room.name })) : "",
    ),
  );
}
