import { expect, test } from "vitest";
import * as maptool from "../../src/maptool/format/index.ts";
import { square, tokenXml } from "./samples.ts";

const grid = maptool.createGrid({ size: 50, offsetX: -10 });
const sized = (name: string) =>
  new Map([["square", maptool.footprintsFor("square").find((one) => one.name === name).id]]);
const token = (given = {}) => maptool.createToken({ name: "", ...given });

test.each([
  [90, 0, 180],
  [0, 90, 270],
  [-90, 180, 0],
  [180, 270, 90],
  [135, 315, 135],
])("facing %i is bearing %i and rotation %i", (facing, bearing, rotation) => {
  expect([maptool.facingToBearing(facing), maptool.facingToRotation(facing)]).toEqual([bearing, rotation]);
  expect([maptool.bearingToFacing(bearing), maptool.rotationToFacing(rotation)]).toEqual([facing, facing]);
});

test("no facing is south", () => expect(maptool.facingToBearing(null)).toBe(180));

test("cells allow for the offset and for negative coordinates", () => {
  expect(maptool.cellAt(grid, { x: -11, y: -50 })).toEqual({ x: -1, y: -1 });
  expect(maptool.positionInCell(grid, { x: -2, y: 3 })).toEqual({ x: -110, y: 150 });
});

test.each(["square", "hex-vertical", "hex-horizontal", "isometric"] as const)(
  "a token put on a %s cell is on it",
  (type) => {
    const other = { ...grid, type };
    for (const x of [-3, -2, 1, 4]) {
      for (const y of [-3, -2, 1, 4])
        expect(maptool.cellAt(other, maptool.positionInCell(other, { x, y }))).toEqual({ x, y });
    }
  },
);

test("odd columns of hexagons sit half a cell lower, and own the corners beside them", () => {
  const hexes = maptool.createGrid({ type: "hex-vertical", size: 100, hexRatio: 1 });
  expect(maptool.cellBounds(hexes, { x: 1, y: 0 })).toEqual({ x: 75, y: 50, width: 100, height: 100 });
  expect(maptool.cellAt(hexes, { x: 2, y: 98 })).toEqual({ x: -1, y: 0 });
});

test.each([
  [{ footprints: sized("Large") }, [40, 50, 100, 100]],
  [{ footprints: sized("Tiny") }, [52.5, 62.5, 25, 25]],
  [{ snapToGrid: false, snapToScale: false, scaleX: 2 }, [45, 60, 200, 100]],
])("the bounds of a token with %j", (given, bounds) => {
  expect(Object.values(maptool.tokenBounds(token({ x: 45, y: 60, ...given }), grid))).toEqual(bounds);
});

test("the default footprints have MapTool's ids", () => {
  const ids = ["square", "hex-vertical", "gridless"].map((type) =>
    Buffer.from(maptool.footprintOf(token(), type).id, "hex").toString("base64"),
  );
  expect(ids).toEqual(["fwABAc9lFSoFAAAAKgABAQ==", "fwABAQllXDgBAAAAOAABAQ==", "wKgPDr7+0KIMAAAAgIAODg=="]);
});

test("a token's blocking turns with it", () => {
  const west = token({ x: 40, facing: 180, blocking: maptool.createBlocking({ wall: [square(0, 20)] }) });
  expect(maptool.tokenBlocking(west, grid).wall[0][0]).toEqual({ x: expect.closeTo(90), y: expect.closeTo(0) });
});

test("a curve becomes straight pieces", () => {
  const curve = (order: number, values: object) =>
    `<sun.awt.geom.Order${order}>${Object.entries(values)
      .map(([name, value]) => `<${name}>${value}</${name}>`)
      .join("")}</sun.awt.geom.Order${order}>`;
  const curves = curve(0, { x: 0, y: 8 }) + curve(2, { direction: -1, x0: 0, y0: 0, cx0: 8, cy0: 4, x1: 0, y1: 8 });
  const [ring] = maptool.readMapToolFile(Buffer.from(tokenXml(`<vbl><curves>${curves}</curves></vbl>`))).token.blocking
    .wall;
  expect([ring[0], ring[4], ring[8]]).toEqual([
    { x: 0, y: 8 },
    { x: 4, y: 4 },
    { x: 0, y: 0 },
  ]);
});

test("properties are found whatever their case and spacing", () => {
  const hero = token({ properties: new Map([["Hit Points ", "3"]]) });
  maptool.setProperty(hero, "hitpoints", 4);
  expect([maptool.getProperty(hero, "HIT POINTS"), [...hero.properties.keys()]]).toEqual(["4", ["Hit Points "]]);
});

test.each([
  [" 6,25 ", 6.25],
  ["6.25", 6.25],
  ["+ 3", 3],
  ["−2", -2],
  ["1\u202f200", 1200],
  ["0,125", 0.125],
  ["1,200", undefined],
  ["", undefined],
  ["1 2", undefined],
  ["2d6", undefined],
])("%j is the number %s", (text, value) => {
  expect(maptool.parseNumber(text)).toBe(value);
});

test.each([
  ["12 / 40", { value: 12, max: 40 }],
  ["7", { value: 7, max: 7 }],
  ["1/2/3", undefined],
  ["12 /", undefined],
])("%j is the gauge %j", (text, gauge) => {
  expect(maptool.parseGauge(text)).toEqual(gauge);
});
