// What a map looks like, in both directions, and a campaign's tables.
import { describe, expect, test } from "vitest";
import { fromMapTool } from "../../src/maptool/exchange/from-maptool.ts";
import { imageOf } from "../../src/maptool/exchange/images.ts";
import { toMapTool } from "../../src/maptool/exchange/to-maptool.ts";
import { encloses } from "../../src/maptool/format/codecs/area.ts";
import * as maptool from "../../src/maptool/format/index.ts";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import { contentOf, PIXEL, square, zipOf } from "../maptool/samples.ts";

const saved = (file) => maptool.readMapToolFile(maptool.writeMapToolFile(file));
const fileOf = (members) => maptool.createMapFile(maptool.createMap({ name: "Map", ...members }), [PIXEL]);
const layers = (given) => ({ BACKGROUND: [], OBJECT: [], GM: [], TOKEN: [], ...given });

function roundTrip(file) {
  const { scenario, losses } = fromMapTool(saved(file));
  return { scenario, scene: scenario.scenes[0], losses, back: saved(toMapTool(scenario, file.kind).file) };
}

function exported(scene) {
  const scenes = [{ id: "scene", name: "Map", ...scene }];
  const { file, losses } = toMapTool(parseScenario({ format: 2, scenes, images: [imageOf(PIXEL)] }), "rpmap");
  return { map: saved(file).map, losses };
}

test.each([
  [{ background: { image: PIXEL.id, scale: 2 } }, { texture: { image: PIXEL.id, scale: 2 } }],
  [{ background: { colour: "#336699" } }, { colour: "#336699", texture: null }],
  [{ vision: "DAY" }, { vision: true, night: false, fog: false }],
  [
    { vision: "NIGHT", hasFog: true },
    { vision: true, night: true, fog: null },
  ],
  [
    { hasFog: true, exposed: [] },
    { vision: false, fog: true },
  ],
  [{ playerAlias: "A cave", visible: false }, { foreign: { playerAlias: "A cave", visible: false } }],
])("a map with %j is a scene with %j, and goes back the same", (members, ours) => {
  const { scene, losses, back } = roundTrip(fileOf(members));
  expect([scene, back.map, losses]).toMatchObject([ours, members, []]);
});

test("a picture that is not scaled goes back so, though its size in squares is rounded", () => {
  const grid = maptool.createGrid({ size: 18 });
  const { back, losses } = roundTrip(fileOf({ grid, image: PIXEL.id }));
  expect([back.map.imageScaleX, back.map.imageScaleY, losses]).toEqual([1, 1, []]);
});

describe("drawings", () => {
  const corners = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
  const box = { x: 100, y: 200, width: 300, height: 100 };
  const drawn = (figure, pen, layer = "TOKEN") =>
    roundTrip(fileOf({ drawings: layers({ [layer]: [maptool.createDrawing({ figure, pen })] }) }));

  test.each([
    [
      { kind: "rectangle", ...box },
      { shape: "polygon", points: corners([1, 2], [4, 2], [4, 3], [1, 3]) },
    ],
    [
      { kind: "oval", ...box },
      { shape: "ellipse", points: corners([1, 2], [4, 3]) },
    ],
    [
      { kind: "line", points: corners([0, 50], [250, 0]) },
      { shape: "line", points: corners([0, 0.5], [2.5, 0]) },
    ],
    [{ kind: "polygon", points: corners([0, 0], [100, 0], [0, 100]) }, { points: corners([0, 0], [1, 0], [0, 1]) }],
  ])("%j is %j, and goes back the same", (figure, ours) => {
    const { scene, back, losses } = drawn(figure);
    expect([scene.drawings, back.map.drawings.TOKEN, losses]).toMatchObject([[ours], [{ figure }], []]);
  });

  test.each([
    [
      { stroke: { colour: "#ff0000" }, thickness: 10, squareCap: true },
      { stroke: { colour: "#ff0000", width: 0.1, sharp: true } },
    ],
    [
      { stroke: null, fill: { colour: "#00ff00" }, opacity: 0.5 },
      { stroke: null, fill: { colour: "#00ff00", opacity: 0.5 } },
    ],
    [{ fill: { image: PIXEL.id, scale: 1 } }, { fill: { texture: { image: PIXEL.id } } }],
    [{ eraser: true }, { erases: true }],
  ])("a pen with %j draws %j", (pen, ours) => {
    const { scene, back } = drawn({ kind: "rectangle", ...box }, pen);
    expect([scene.drawings, back.map.drawings.TOKEN]).toMatchObject([[ours], [{ pen }]]);
  });

  test("an opacity of 0 is full in MapTool, and none in a scenario", () => {
    expect(drawn({ kind: "oval", ...box }, { opacity: 0 }).scene.drawings[0].stroke.opacity).toBe(1);
    const { map } = exported({ drawings: [{ points: corners([0, 0], [1, 0], [0, 1]), fill: { opacity: 0 } }] });
    expect(map.drawings.TOKEN[0].pen).toMatchObject({ stroke: null, fill: null });
  });

  test.each([
    ["BACKGROUND", { layer: "background", hidden: false }],
    ["OBJECT", { layer: "object", hidden: false }],
    ["GM", { hidden: true }],
  ])("one on the layer %s has %j", (layer, ours) => {
    const { scene, back } = drawn({ kind: "oval", ...box }, {}, layer);
    expect([scene.drawings, back.map.drawings[layer].length]).toMatchObject([[ours], 1]);
  });

  test("an area keeps its holes, and an island in a hole is a drawing of its own", () => {
    const { scene } = drawn({ kind: "area", area: [square(0, 900), square(100, 800), square(400, 500)] });
    expect(scene.drawings.map(({ holes }) => holes.length)).toEqual([1, 0]);
  });

  test("a group becomes its members, which is listed", () => {
    const drawings = ["oval", "rectangle"].map((kind) => maptool.createDrawing({ figure: { kind, ...box } }));
    const { scene, losses } = drawn({ kind: "group", drawings });
    expect(scene.drawings.map(({ shape }) => shape)).toEqual(["ellipse", "polygon"]);
    expect(losses).toEqual([{ code: "drawingForms", subjects: ["Map"] }]);
  });

  /** With a drawable that we never write, as MapTool's classes have it. */
  function withDrawable(type, fields) {
    const drawings = layers({ TOKEN: [maptool.createDrawing({ figure: { kind: "oval", ...box } })] });
    const xml = contentOf(maptool.writeMapToolFile(fileOf({ drawings }))).replace(
      /<drawable class[^]*<\/drawable>/,
      `<drawable class="net.rptools.maptool.model.drawing.${type}">${fields}</drawable>`,
    );
    const { scenario, losses } = fromMapTool(maptool.readMapToolFile(zipOf({ "content.xml": xml })));
    return { drawings: scenario.scenes[0].drawings, codes: losses.map(({ code }) => code) };
  }
  const at = (name, x, y) => `<${name}><x>${x}</x><y>${y}</y></${name}>`;

  test.each([
    ["RadiusTemplate", "<radius>2</radius>", [".##.", "####", "####", ".##."]],
    ["ConeTemplate", "<radius>2</radius><direction>SOUTH_EAST</direction>", ["....", "....", "..##", "..#."]],
    ["ConeTemplate", "<radius>2</radius><direction>NORTH</direction>", [".##.", ".##.", "....", "...."]],
    ["BurstTemplate", "<radius>1</radius>", ["....", ".###", ".###", ".###"]],
    ["BlastTemplate", "<radius>2</radius><offsetX>-2</offsetX><offsetY>0</offsetY>", ["....", "....", "##..", "##.."]],
  ])("a %s with %s covers its squares", (type, fields, rows) => {
    const [{ points }] = withDrawable(type, at("vertex", 200, 200) + fields).drawings;
    const mark = (x, y) => (encloses(points, { x: x + 0.5, y: y + 0.5 }) ? "#" : ".");
    expect(rows.map((_, y) => [0, 1, 2, 3].map((x) => mark(x, y)).join(""))).toEqual(rows);
  });

  test("an old rectangle may have been drawn from any corner", () => {
    const { drawings } = withDrawable("Rectangle", at("startPoint", 300, 100) + at("endPoint", 100, 200));
    expect(drawings[0].points).toEqual(corners([1, 1], [3, 1], [3, 2], [1, 2]));
  });

  test("a kind that we do not know is listed", () => {
    expect(withDrawable("Spiral", "<turns>3</turns>")).toEqual({ drawings: [], codes: ["drawings", "drawingForms"] });
  });
});

describe("labels", () => {
  test("keep their text, place, size and colours", () => {
    const members = {
      text: "<Égout> & co",
      x: 250,
      y: 100,
      fontSize: 20,
      colour: "#ff0000",
      backgroundColour: "#000080",
    };
    const { scene, back, losses } = roundTrip(fileOf({ labels: [maptool.createLabel(members)] }));
    const ours = { text: "<Égout> & co", x: 2.5, y: 1, size: 0.2, colour: "#ff0000", background: "#000080" };
    expect([scene.labels, back.map.labels, losses]).toMatchObject([[ours], [members], []]);
  });

  test("that are hidden are not shown, and are listed", () => {
    const { map, losses } = exported({ labels: [{ x: 1, y: 1, text: "Trap", hidden: true }] });
    expect([map.labels, losses]).toEqual([[], [{ code: "hiddenLabels", subjects: ["Map · Trap"] }]]);
  });
});

describe("a scene with vision", () => {
  const wall = { from: { x: 6, y: 0 }, to: { x: 6, y: 20 } };
  const hero = { id: "hero", x: 4, y: 4, player: true, sight: true };
  const isClear = ({ exposed }, [x, y]) =>
    exposed.filter((ring) => encloses(ring, { x: 100 * x + 40, y: 100 * y + 40 })).length % 2 === 1;
  const PLACES = [
    [4, 4],
    [4, 12],
    [7, 4],
  ];

  test.each([
    ["by day", { walls: [wall], tokens: [hero] }, [true, true, false]],
    ["by night", { walls: [wall], tokens: [hero], night: true }, [true, false, false]],
    ["through an open door", { walls: [{ ...wall, door: "open" }], tokens: [hero] }, [true, true, true]],
    ["with only a monster", { walls: [wall], tokens: [{ ...hero, player: false }] }, [false, false, false]],
  ])("has fog, which is clear where the players' tokens see: %s", (_, scene, clear) => {
    const { map } = exported({ vision: true, ...scene });
    expect([map.hasFog, PLACES.map((place) => isClear(map, place))]).toEqual([true, clear]);
  });

  test("lists explored fog only once more has been cleared in MapTool", () => {
    const { map } = exported({ vision: true, walls: [wall], tokens: [hero] });
    expect(roundTrip(maptool.createMapFile(map)).losses).toEqual([]);
    const explored = maptool.createMapFile({ ...map, exposed: [square(0, 2000)] });
    expect(roundTrip(explored).losses).toEqual([{ code: "fog", subjects: ["Map"] }]);
  });

  test("clears nothing of fog that only the GM lifts", () => {
    expect(exported({ fog: true, tokens: [hero] }).map).toMatchObject({ hasFog: true, exposed: [] });
  });
});

describe("walls and lights", () => {
  const wallAt = (x, members) => ({ from: { x, y: 0 }, to: { x, y: 2 }, ...members });
  const walls = [wallAt(1), wallAt(2, { door: "shut" }), wallAt(3, { door: "shut", secret: true })];

  test("walls are drawn on a scene with no picture, where a secret door looks like a wall", () => {
    const { map, losses } = exported({ walls });
    const [plain, door, secret] = map.drawings.OBJECT.map(({ pen }) => JSON.stringify(pen));
    expect([door === plain, secret === plain]).toEqual([false, true]);
    expect(losses.map(({ code }) => code)).toEqual(["doors", "secretDoors"]);
    expect(roundTrip(maptool.createMapFile(map)).scene).toMatchObject({ walls, drawings: [] });
  });

  test.each([{ image: PIXEL.id }, { texture: { image: PIXEL.id } }])("and not on one with %j", (looks) => {
    expect(exported({ walls, ...looks }).map.drawings.OBJECT).toEqual([]);
  });

  test("a door that format 1 kept is still a door, though its walls had no `secret`", () => {
    const { map } = exported({ walls: [wallAt(1, { door: "locked" })] });
    const plain = { ...wallAt(1), stopsMoves: true, stopsSight: true, door: "none" };
    const walls = {
      instead: maptool.createId(JSON.stringify([[plain]])).slice(0, 12),
      value: [{ ...plain, door: "locked" }],
    };
    maptool.setProperty(map.tokens[0], "DeimosScene", JSON.stringify({ extent: {}, remainder: { walls } }));
    expect(roundTrip(maptool.createMapFile(map)).scene.walls).toMatchObject([{ door: "locked", secret: false }]);
  });

  test("a hidden light is a token that is neither lit nor seen, and comes back hidden", () => {
    const lights = [false, true].map((hidden, x) => ({ x, y: 1, bright: 2, dim: 4, hidden }));
    const { map } = exported({ lights });
    expect(map.tokens.slice(0, 2).map((lamp) => [lamp.lights.length, lamp.visible])).toEqual([
      [1, true],
      [0, false],
    ]);
    expect(roundTrip(maptool.createMapFile(map))).toMatchObject({ scene: { lights }, losses: [] });
  });
});

describe("tables", () => {
  const entries = [
    { min: 2, max: 6, value: "0", image: null, picked: true },
    { min: 7, max: 12, value: "A <ring>", image: PIXEL.id, picked: false },
  ];
  const loot = { name: "Loot", roll: "2d6", image: PIXEL.id, visible: false, pickOnce: true, entries };
  const holding = (table) =>
    maptool.createPropertiesFile(maptool.createCampaignProperties({ tables: [maptool.createTable(table)] }), [PIXEL]);

  test("keep their roll, entries and pictures", () => {
    const { scenario, back, losses } = roundTrip(holding(loot));
    expect(scenario.tables).toMatchObject([
      {
        name: "Loot",
        formula: "2d6",
        hidden: true,
        drawsOnce: true,
        entries: [
          { text: "0", drawn: true },
          { min: 7, max: 12 },
        ],
      },
    ]);
    expect([back.properties.tables, [...back.assets.keys()], losses]).toMatchObject([[loot], [PIXEL.id], []]);
  });

  test("that players may not roll on say so", () => {
    expect(roundTrip(holding({ ...loot, allowLookup: false })).losses).toEqual([
      { code: "fields", subjects: ["Loot · allowLookup"] },
    ]);
  });

  test("of one name are numbered, and a map lists them as left out", () => {
    const scenario = parseScenario({ format: 2, tables: ["a", "b"].map((id) => ({ id, name: "Loot" })) });
    const { tables } = toMapTool(scenario, "cmpgn").file.campaign.properties;
    expect(tables.map(({ name }) => name)).toEqual(["Loot", "Loot (2)"]);
    expect(toMapTool(scenario, "rpmap").losses).toEqual([{ code: "tables", subjects: ["Loot"] }]);
  });
});
