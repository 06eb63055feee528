// Terrain and objectives on a map of MapTool's.
import { inflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readyBattles } from "../../scripts/battles.ts";
import { fromMapTool } from "../../src/maptool/exchange/from-maptool.ts";
import { toMapTool } from "../../src/maptool/exchange/to-maptool.ts";
import * as maptool from "../../src/maptool/format/index.ts";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import { PIXEL } from "../maptool/samples.ts";

const saved = (file) => maptool.readMapToolFile(maptool.writeMapToolFile(file));

test.each(Object.entries(readyBattles()))("the ready battle %s comes back whole from a campaign", (_, battle) => {
  expect(fromMapTool(saved(toMapTool(battle, "cmpgn").file))).toEqual({ scenario: battle, losses: [] });
});

const ROCK = { kind: "solid", look: "asteroid", bottom: -1, top: 2 };
/** An L, with its corner at the top left. */
const TERRAIN = [
  { ...ROCK, x: 4, y: 2, width: 3, height: 1 },
  { ...ROCK, x: 4, y: 3, width: 1, height: 1 },
];
const zone = (x) => ({ x, y: 10, width: 4, height: 2 });
const BATTLE = parseScenario({
  format: 2,
  actors: [{ id: "ship", type: "ship" }],
  scenes: [
    {
      id: "belt",
      name: "Belt",
      terrain: TERRAIN,
      tokens: [
        { id: "one", name: "Hauler", actor: "ship", side: "blue" },
        { id: "two", name: "Raider", actor: "ship", side: "red", x: 9 },
      ],
      objectives: {
        sides: [
          { side: "blue", name: "Convoy", objective: { kind: "reach", zone: zone(20), ships: ["one"] } },
          { side: "red", objective: { kind: "destroy", ships: ["one"] } },
        ],
        reinforcements: [{ ships: ["two"], zone: zone(1) }],
      },
    },
  ],
});

function exported() {
  const file = saved(toMapTool(BATTLE, "rpmap").file);
  return { file, map: file.map, stamp: file.map.tokens.find(({ layer }) => layer === "BACKGROUND") };
}

/** The scene and the losses, after a GM has edited the exported map. */
function edited(edit) {
  const parts = exported();
  edit(parts);
  const { scenario, losses } = fromMapTool(saved(parts.file));
  return { scene: scenario.scenes[0], losses };
}

describe("a patch of terrain", () => {
  test("is one stamp on its squares, named for its look and band", () => {
    const { map, stamp } = exported();
    expect(map.tokens.filter(({ layer }) => layer === "BACKGROUND")).toHaveLength(1);
    expect(maptool.tokenBounds(stamp, map.grid)).toEqual({ x: 400, y: 200, width: 300, height: 200 });
    expect(stamp.name).toMatch(/^asteroid −1.\+2$/);
  });

  test("has a picture that is clear where the patch is not", () => {
    const { file, stamp } = exported();
    const png = Buffer.from(file.assets.get(stamp.image).bytes);
    const [width, height, data] = [png.readUInt32BE(16), png.readUInt32BE(20), png.indexOf("IDAT")];
    const rows = inflateSync(png.subarray(data + 4, data + 4 + png.readUInt32BE(data - 4)));
    const alphaOf = ([x, y]) => rows[((y + 0.5) / 2) * height * (1 + 4 * width) + 4 * ((x + 0.5) / 3) * width + 4];
    expect(
      [
        [0, 0],
        [2, 0],
        [0, 1],
        [1, 1],
        [2, 1],
      ].map(alphaOf),
    ).toEqual([255, 255, 255, 0, 0]);
  });

  test("follows its stamp when that is moved and stretched", () => {
    const moved = edited(({ stamp }) => Object.assign(stamp, { x: 1000, scaleY: 2 * stamp.scaleY }));
    expect(moved.scene.terrain).toEqual([
      { ...ROCK, x: 10, y: 2, width: 3, height: 2 },
      { ...ROCK, x: 10, y: 4, width: 1, height: 2 },
    ]);
    expect(moved.losses).toEqual([]);
  });

  test("is copied and deleted with it", () => {
    const copied = edited(({ map, stamp }) => map.tokens.push({ ...stamp, id: maptool.createId(), y: 600, z: 50 }));
    expect([copied.scene.terrain.map(({ y }) => y), copied.losses]).toEqual([[2, 3, 6, 7], []]);
    const deleted = edited(({ map, stamp }) => map.tokens.splice(map.tokens.indexOf(stamp), 1));
    expect([deleted.scene.terrain, deleted.losses]).toEqual([undefined, []]);
  });

  test("may be typed as the name of a look", () => {
    const { scene } = edited(({ stamp }) => maptool.setProperty(stamp, "DeimosTerrain", " Nebula"));
    expect(scene.terrain).toEqual([
      { kind: "cloud", look: "nebula", x: 4, y: 2, width: 3, height: 2, bottom: -5, top: 5 },
    ]);
  });

  test("that cannot be read stays a picture, and its text is shown", () => {
    const { scene, losses } = edited(({ stamp }) => {
      Object.assign(stamp, { name: "Rock" }).properties.set("DeimosTerrain", "lava");
    });
    expect([scene.terrain, scene.tokens.at(-1).layer]).toEqual([undefined, "background"]);
    expect(losses).toEqual([{ code: "damaged", subjects: ["Rock · “lava”"] }]);
  });

  test("lists what a GM has added to its stamp", () => {
    const { losses } = edited(({ file, stamp }) => {
      file.assets.set(PIXEL.id, PIXEL);
      Object.assign(stamp, { name: "Vesta", gmNotes: "Hollow", image: PIXEL.id }).properties.set("Ore", "12");
    });
    expect(losses.flatMap(({ subjects }) => subjects).sort()).toEqual(
      ["Ore: “12”", "gmNotes: “Hollow”", "imageAssetMap", "name: “Vesta”"].map((part) => `Vesta · ${part}`),
    );
  });
});

test("a mine is shown by a stamp that the add-on knows, and comes back as a mine", () => {
  const mined = parseScenario({ format: 2, scenes: [{ id: "s", mines: [{ x: 3, y: 4, altitude: -1 }] }] });
  const file = saved(toMapTool(mined, "rpmap").file);
  expect(file.map.tokens[0]).toMatchObject({ x: 300, y: 400, properties: new Map([["DeimosMark", "mine 3 4 -1"]]) });
  expect(fromMapTool(file)).toEqual({ scenario: mined, losses: [] });
});

test("what the add-on has put on a map with no edges comes in as terrain and mines, and not as pictures", () => {
  const art = { ...PIXEL, name: "deimos.vtt/public/stamps/cloud.png" };
  const stamp = (name, layer, x, property, text) =>
    maptool.createToken({ name, layer, x, image: art.id, shape: "TOP_DOWN", properties: new Map([[property, text]]) });
  const mines = [{ x: 9_990, y: 10_000, altitude: 0 }];
  const space = { format: 2, origin: { x: -1e6, y: -1e6 }, width: 20_000, height: 20_000, mines };
  const tokens = [
    stamp("Nébuleuse +1", "BACKGROUND", 200, "DeimosTerrain", '{"look":"nebula","bottom":1,"top":1}'),
    stamp("Mine 0", "OBJECT", -1000, "DeimosMark", "mine 9990 10000 0"),
    stamp("Déimos", "GM", -100, "DeimosOpenSpace", JSON.stringify(space)),
  ];
  const { scenario, losses } = fromMapTool(
    saved(maptool.createMapFile(maptool.createMap({ name: "Void", tokens }), [art])),
  );
  const [scene] = scenario.scenes;
  expect([scene.tokens, scene.terrain[0].x - scene.mines[0].x, losses]).toEqual([[], 12, []]);
});

describe("objectives", () => {
  test("show the map's edges and each goal to all, and where reinforcements enter to the GM", () => {
    const { drawings, labels } = exported().map;
    expect(drawings.OBJECT.map(({ figure }) => figure)).toMatchObject([
      { x: 0, y: 0, width: 3000, height: 2000 },
      { x: 2000, y: 1000, width: 400, height: 200 },
    ]);
    expect(drawings.GM.map(({ figure }) => figure)).toMatchObject([{ x: 100, y: 1000 }]);
    expect(labels).toMatchObject([{ text: expect.stringContaining("Convoy"), x: 2200 }]);
  });

  test("outlive MapTool's import of a map, which renews ids and resets property types", () => {
    const { scene, losses } = edited(({ map }) => {
      map.id = maptool.createId();
      for (const token of map.tokens) Object.assign(token, { id: maptool.createId(), propertyType: "Basic" });
    });
    const nameOf = (ids) => ids.map((id) => scene.tokens.find((token) => token.id === id).name);
    const { sides, reinforcements } = scene.objectives;
    expect([sides[1].objective, ...reinforcements].map(({ ships }) => nameOf(ships))).toEqual([["Hauler"], ["Raider"]]);
    expect([scene.terrain, scene.drawings, scene.labels, losses]).toEqual([TERRAIN, [], [], []]);
  });

  test("stay where they were when a zone's drawing is moved, which is listed", () => {
    const { scene, losses } = edited(({ map }) => (map.drawings.OBJECT[1].figure.x = 500));
    expect(scene.objectives).toEqual(BATTLE.scenes[0].objectives);
    expect(losses).toEqual([{ code: "drawingForms", subjects: ["Belt"] }]);
  });
});
