import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths.ts";
import { fromMapTool } from "../../src/maptool/exchange/from-maptool.ts";
import { imageOf } from "../../src/maptool/exchange/images.ts";
import { PROPERTY_TYPES } from "../../src/maptool/exchange/properties.ts";
import { toMapTool } from "../../src/maptool/exchange/to-maptool.ts";
import * as maptool from "../../src/maptool/format/index.ts";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import { SKIRMISH } from "../exchange/scenarios.ts";
import { AWKWARD_NAME, PIXEL } from "../maptool/samples.ts";
import { placeOf, systemOf, tableFor } from "./play.ts";

function sampleMap() {
  const { file } = toMapTool(parseScenario(SKIRMISH), "rpmap");
  const rat = { name: AWKWARD_NAME, notes: "<i>Bites</i>", owners: ["Ann"] };
  file.assets.set(PIXEL.id, PIXEL);
  file.map.tokens.push(
    maptool.createToken({ ...rat, x: 200, y: 200, z: 8, image: PIXEL.id }),
    maptool.createToken({ name: "Crate", layer: "OBJECT", x: 900, y: 100, z: 9, image: PIXEL.id }),
  );
  file.map.walls.push(maptool.createWall({ from: { x: 0, y: 100 }, to: { x: 300, y: 100 } }));
  return Buffer.from(maptool.writeMapToolFile(file));
}

async function openExchange(gm) {
  await (await gm.openTab("settings")).getByRole("button", { name: /^Import/ }).click();
  const window = gm.page.locator("#deimos-exchange");
  return {
    window,
    pick: (name, buffer) => window.locator("[type=file]").setInputFiles({ name, mimeType: "", buffer }),
    confirm: () => window.locator("[data-action=importFile]").click(),
    says: (words) => window.getByRole("status").getByText(words).waitFor(),
    async save(subject, kind) {
      const [download] = await Promise.all([
        gm.page.waitForEvent("download"),
        window.locator(`[data-subject=${subject}][data-kind=${kind}]`).click(),
      ]);
      return readFileSync(await download.path());
    },
    async view(scene) {
      await window.getByRole("button", { name: `View ${scene}` }).click();
      await gm.settle();
    },
    close: () => window.locator("[data-action=close]").click(),
  };
}

const counts = (gm) =>
  gm.page.evaluate(() => [game.scenes.size, game.actors.size, game.journal.size, game.tables.size]);

test.each([13, 14])("Foundry %i imports a map, moves a ship, exports it and imports it again", async (version) => {
  const gm = await (await tableFor({ world: "empty", version })).join("gm");
  const loaded = () => gm.page.evaluate(() => performance.getEntries().some(({ name }) => name.includes("transfer-")));
  let exchange = await openExchange(gm);
  expect(await loaded()).toBe(false);
  await exchange.pick("orbite.rpmap", sampleMap());
  expect(await exchange.window.locator("[data-list=made]").innerText()).toContain("Orbite · 3 tokens · 1 wall");
  expect(await exchange.window.locator("[data-list=lost]").innerText()).toContain("afterwards (Ann)");
  expect(await loaded()).toBe(true);
  await gm.screenshot(`exchange-plan-${version}`);
  await exchange.confirm();
  await exchange.says("orbite.rpmap is imported.");
  await exchange.view("Orbite");
  await exchange.close();
  expect(await placeOf(gm, "Étoile")).toEqual({ column: 4, row: 6, rotation: 270, elevation: -3 });
  const notes = await gm.page.evaluate(() => game.journal.contents.at(-1).pages.contents[0].text.content);
  expect(notes).toBe("<p>&lt;i&gt;Bites&lt;/i&gt;</p>");

  await gm.drag("Étoile", { column: 7, row: 6 });
  exchange = await openExchange(gm);
  const bytes = await exchange.save("scene", "cmpgn");
  const [map] = maptool.mapsOf(maptool.readMapToolFile(bytes));
  const named = (wanted) => map.tokens.find(({ name }) => name === wanted);
  expect(named("Étoile")).toMatchObject({ x: 700, y: 600, facing: 0 });
  expect(maptool.readMapToolFile(bytes).assets.get(named("Étoile").image).name).toBe("corvette");
  expect(named("Crate")).toMatchObject({ x: 900, y: 100, facing: null, layer: "OBJECT", image: PIXEL.id });
  expect(named(AWKWARD_NAME).notes).toBe("<i>Bites</i>");
  const { addOns, campaign } = maptool.readMapToolFile(bytes);
  expect(addOns.map(({ manifest }) => manifest.namespace)).toEqual(["deimos.vtt"]);
  expect(campaign.macros).not.toEqual([]);
  expect(named("Inès"), "the seated crew").toBeDefined();
  expect(map.walls).toMatchObject([{ from: { x: 0, y: 100 }, to: { x: 300, y: 100 } }]);

  await exchange.pick("again.cmpgn", bytes);
  await exchange.confirm();
  await exchange.says("again.cmpgn is imported.");
  await exchange.view("Orbite");
  await gm.screenshot(`exchange-done-${version}`);
  const ship = await gm.page.evaluate(() => {
    const { x, rotation, elevation, actor } = canvas.scene.tokens.find(({ name }) => name === "Étoile");
    const pilot = fromUuidSync(actor.system.seats[0].character);
    const isNewPilot = pilot === game.actors.filter(({ name }) => name === "Inès").at(-1);
    const { hull } = actor.system;
    return {
      x: x - canvas.dimensions.sceneX,
      rotation,
      elevation,
      hull,
      range: actor.items.contents[0].system.range,
      isNewPilot,
    };
  });
  expect(ship).toEqual({
    x: 700,
    rotation: 270,
    elevation: -3,
    hull: { value: 45, max: 60 },
    range: 9,
    isNewPilot: true,
  });
});

test("a ship made in MapTool keeps its own picture", async () => {
  const gm = await (await tableFor({ world: "empty" })).join("gm");
  const exchange = await openExchange(gm);
  const token = maptool.createToken({ name: "Barge", image: PIXEL.id, propertyType: PROPERTY_TYPES.ship });
  await exchange.pick("barge.rptok", Buffer.from(maptool.writeMapToolFile(maptool.createTokenFile(token, [PIXEL]))));
  await exchange.confirm();
  await expect.poll(() => counts(gm)).toEqual([1, 1, 0, 0]);
  const { img, prototypeToken } = await gm.page.evaluate(() => game.actors.contents[0].toObject());
  const picture = `data:image/png;base64,${Buffer.from(PIXEL.bytes).toString("base64")}`;
  expect([img, prototypeToken.texture.src]).toEqual([picture, picture]);
});

test("a bad file or a failed write leaves nothing behind, and an actor travels as a token", async () => {
  const gm = await (await tableFor({ lang: "fr", theme: "light" })).join("gm");
  const exchange = await openExchange(gm);
  const before = await counts(gm);
  await exchange.pick("moitié.rpmap", sampleMap().subarray(0, 900));
  await exchange.says(/moitié\.rpmap\s: le fichier est tronqué/);

  const dropped = await gm.page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "orbite.rpmap"));
      return transfer;
    },
    [...sampleMap()],
  );
  await exchange.window.dispatchEvent("drop", { dataTransfer: dropped });
  await gm.page.evaluate(() => previewTable.failWrite(5));
  await exchange.confirm();
  await exchange.says(/Rien n’a été importé du fichier orbite/);
  await gm.screenshot("exchange-failed-fr");
  expect(await counts(gm)).toEqual(before);

  await exchange.pick("déimos.rptok", await exchange.save("actor", "rptok"));
  await exchange.confirm();
  await exchange.says("déimos.rptok est importé.");
  expect(await counts(gm)).toEqual([before[0], before[1] + 1, before[2], before[3]]);
  const copy = await gm.page.evaluate(() => game.actors.contents.at(-1).toObject());
  expect(copy).toMatchObject({
    img: "systems/deimos/assets/ships/corvette.svg",
    system: await systemOf(gm, "SC Déimos"),
  });
});

const corners = (...numbers) => numbers.flatMap((x, index) => (index % 2 ? [] : { x, y: numbers[index + 1] }));
const texture = { image: PIXEL.id, scale: 1 };
const STRANGERS = ["Ann", "Bob", "Cy", "Di", "<b>Ed</b>"];
const CAVE = parseScenario({
  format: 2,
  images: [imageOf(PIXEL)],
  tables: [
    {
      id: "loot",
      name: "Loot",
      formula: "2d6",
      drawsOnce: true,
      entries: [{ min: 2, max: 12, text: "<b>[[1d6]]\ngold", image: PIXEL.id }],
    },
    { id: "omens", name: "Omens", formula: "[r: luck]", hidden: true, entries: [{ min: 0, max: 9, text: "Crow" }] },
  ],
  scenes: [
    {
      id: "cave",
      name: "Cave",
      image: PIXEL.id,
      imageBounds: { x: 1, y: 1, width: 4, height: 4 },
      texture,
      vision: true,
      night: true,
      foreign: { playerAlias: "A dark place" },
      drawings: [
        { points: corners(10, 1, 14, 1, 14, 5, 10, 5), fill: { colour: "#0000ff" } },
        { shape: "ellipse", points: corners(11, 2, 13, 4), fill: {}, erases: true },
        { points: corners(1, 1, 9, 1, 9, 9), layer: "background", fill: { colour: "#ffffff", texture } },
        { shape: "ellipse", points: corners(2, 2, 6, 4), layer: "object", fill: { colour: "#ff0000", opacity: 0.5 } },
        { shape: "line", points: corners(0, 5, 3, 6, 4, 5), hidden: true, stroke: { colour: "#00ff00", width: 0.1 } },
      ],
      labels: [{ x: 3, y: 8, text: "Mind the gap", colour: "#ffffff", background: "#000080" }],
      walls: [{ from: { x: 0, y: 0 }, to: { x: 2, y: 0 }, door: "locked", secret: true }],
      lights: [{ x: 5, y: 5, dim: 3, hidden: true }],
      tokens: [
        { id: "crate", name: "Crate", image: PIXEL.id, layer: "background", flippedY: true, opacity: 0.25 },
        {
          ...{
            id: "hero",
            name: "Hero",
            image: PIXEL.id,
            portrait: PIXEL.id,
            x: 3,
            y: 3,
            upright: true,
            shape: "circle",
          },
          ...{ player: true, owners: ["Player 1", ...STRANGERS], sight: true, sightRange: 6, flippedX: true },
          ...{ label: "Scout", gmName: "The <mole>" },
          foreign: {
            properties: [{ name: "<HP>", value: "[[2d6]]" }],
            states: ["Prone"],
            bars: [{ name: "Health", value: 0.25 }],
          },
        },
        { id: "spy", name: "Spy", image: PIXEL.id, x: 4, y: 3, ownersOnly: true },
        { id: "trap", name: "Trap", image: PIXEL.id, x: 5, y: 3, layer: "gm" },
      ],
    },
  ],
});
const caveFile = Buffer.from(JSON.stringify(CAVE));
const withoutIds = (list) => list.map((part) => ({ ...part, id: "" }));

test("a drawn scene is shown to its players, and comes back whole", async () => {
  const table = await tableFor({ world: "empty", version: 14 });
  const gm = await table.join("gm");
  const exchange = await openExchange(gm);
  await exchange.pick("cave.json", caveFile);
  const lost = exchange.window.locator("[data-list=lost]");
  await lost.getByText("afterwards (5)").click();
  expect(await lost.locator("details[open] li").allInnerTexts()).toEqual(STRANGERS);
  expect(await lost.innerText()).toContain("(Omens · [r: luck])");

  // The last write, after the tables and the drawings.
  const before = await counts(gm);
  await gm.page.evaluate(() => previewTable.failWrite(9));
  await exchange.confirm();
  await exchange.says(/Nothing was imported/);
  expect(await counts(gm)).toEqual(before);
  await exchange.confirm();
  await exchange.says("cave.json is imported.");
  expect(await lost.innerText(), "what is left to do stays in sight").toContain("afterwards (5)");

  const made = await gm.page.evaluate(() => {
    const { drawings, tiles, environment } = game.scenes.contents.at(-1).toObject();
    return {
      environment,
      elevations: [drawings, tiles].map((list) => list.map(({ elevation }) => elevation)),
      formulas: game.tables.map(({ formula }) => formula),
      page: game.journal.contents.at(-1).pages.contents[0].text.content,
    };
  });
  expect(made).toMatchObject({
    environment: { darknessLevel: 1, globalLight: { enabled: false } },
    elevations: [
      [-3, -2, -1, 0, 0],
      [-2, -1, 0],
    ],
    formulas: ["2d6", "1d10 - 1"],
  });
  expect(made.page).toContain('<section class="secret"><p>GM’s name: The &lt;mole&gt;</p><table>');
  expect(made.page).toContain("<th>&lt;HP&gt;</th><td>[<wbr>[2d6]]</td>");
  expect(made.page).toContain("<p>States: Prone</p><p>Bars: Health 25%</p>");

  const opacities = await gm.page.evaluate(async () => {
    const { texture } = game.scenes.contents.at(-1).tiles.contents.at(-1);
    const pen = new OffscreenCanvas(400, 400).getContext("2d");
    pen.drawImage(await createImageBitmap(await (await fetch(texture.src)).blob()), 0, 0);
    return [50, 200].map((at) => pen.getImageData(at, at, 1, 1).data[3]);
  });
  expect(opacities, "beside the eraser's stroke, and under it").toEqual([255, 0]);

  const back = parseScenario(JSON.parse(await exchange.save("scene", "json")));
  const [[scene], [original]] = [back.scenes, CAVE.scenes];
  expect(back.actors).toEqual([]);
  expect(withoutIds(back.tables)).toEqual(withoutIds(CAVE.tables));
  expect(withoutIds(scene.tokens)).toEqual(withoutIds(original.tokens));
  expect(scene).toMatchObject({ ...original, id: scene.id, tokens: scene.tokens });

  await gm.page.evaluate(async () => void (await game.scenes.contents.at(-1).activate()));
  const player = await table.join("player1");
  await player.drag("Hero", { column: 3, row: 5 });
  expect(await placeOf(gm, "Hero")).toMatchObject({ column: 3, row: 5 });
  const seen = await player.page.evaluate(() =>
    canvas.tokens.placeables.flatMap((one) => (one.isVisible ? one.document.name : [])),
  );
  expect(seen).toEqual(["Hero"]);
  expect(await (await gm.openTab("journal")).innerText()).toContain("Notes: Cave");
  await player.openTab("journal");
  await player.openSheet("Hero");
  const shown = await player.page.locator("body").innerText();
  expect(shown).toContain("A dark place");
  expect(shown).not.toMatch(/mole|Cave/);

  await gm.page.evaluate(async () => {
    const trap = canvas.scene.tokens.find(({ name }) => name === "Trap");
    await trap.update({ displayName: CONST.TOKEN_DISPLAY_MODES.NONE });
  });
  await gm.page.setViewportSize({ width: 1366, height: 500 });
  await exchange.pick("cave.json", caveFile);
  await exchange.save("scene", "rpmap");
  await exchange.says("Cave.rpmap is exported.");
  const status = exchange.window.getByRole("status");
  expect(await status.innerText()).toMatch(/MapTool shows it to them \(Trap\)[^]*Secret doors.*\(Cave\)/);
  const { y, height } = await status.boundingBox();
  expect(y + height, "under a plan, the outcome is scrolled into sight").toBeLessThanOrEqual(500);
});

const REAL = join(ROOT, "../shared/maptool-files");

test.skipIf(!existsSync(REAL))(
  "real maps come back as they went (skipped without ../shared/maptool-files)",
  async () => {
    const names = readdirSync(REAL).filter((name) => /\.(cmpgn|rpmap)$/.test(name));
    expect(names).not.toEqual([]);
    const gm = await (await tableFor({ world: "empty" })).join("gm");
    const exchange = await openExchange(gm);
    const scenesIn = (bytes) =>
      fromMapTool(maptool.readMapToolFile(bytes)).scenario.scenes.map((scene) => ({
        ...scene,
        id: "",
        tokens: withoutIds(scene.tokens),
        imageBounds:
          scene.imageBounds && Object.values(scene.imageBounds).map((at) => Math.round(at * scene.grid.size)),
      }));
    for (const name of names) {
      const bytes = readFileSync(join(REAL, name));
      await exchange.pick(name, bytes);
      await exchange.confirm();
      await exchange.says(`${name} is imported.`);
      expect(scenesIn(await exchange.save("scene", "cmpgn")), name).toEqual(scenesIn(bytes).slice(0, 1));
    }
  },
);
