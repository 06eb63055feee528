import { readFileSync } from "node:fs";
import { join } from "node:path";
import { imageOf } from "../../src/maptool/exchange/images.ts";
import { withOwnArt } from "../../src/maptool/exchange/lent-art.ts";
import { lossLines } from "../../src/maptool/exchange/losses.ts";
import { toPlayableMapTool } from "../../src/maptool/exchange/ready-to-play.ts";
import type { MapToolFile } from "../../src/maptool/format/index.ts";
import { parseScenario, SCENARIO_FORMAT, type Scenario } from "../../src/rules/campaign/scenario.ts";
import { readyBattles } from "../battles.ts";
import { ROOT } from "../paths.ts";
import { sampleShowing, samplesIn, type Sample } from "../samples.ts";
import { rasterise } from "./art.ts";
import { kitIn } from "./parts.ts";
import { sentencesIn, type Language } from "./sentences.ts";
import { starfieldTile, TILE_PIXELS } from "./starfield.ts";

/** MapTool opens at 100 %, where squares of 100 pixels would leave the enemy off the screen. */
const GRID = { size: 50 };
const PIXELS = { token: 256, background: 30 * GRID.size };
const FACINGS = { east: 2, south: 4, west: 6 };

/** Players open a map at its pixel 0,0, so the ships start there, with this many squares of sky above and to the left. */
const AROUND = 20;
const STARFIELD = imageOf(rasterise("starfield", starfieldTile(), TILE_PIXELS));
const OPEN_SKY = {
  grid: GRID,
  origin: { x: -AROUND * GRID.size, y: -AROUND * GRID.size },
  width: 70,
  height: 60,
  texture: { image: STARFIELD.id },
};

const pictures = new Map<string, Uint8Array>();

function paint(path: string): Uint8Array {
  const width = path.includes("/backgrounds/") ? PIXELS.background : PIXELS.token;
  const png = pictures.get(path) ?? rasterise(path, readFileSync(join(ROOT, path), "utf8"), width).bytes;
  pictures.set(path, png);
  return png;
}

function tokenOf({ actor, size }: Sample, x: number, y: number, facing: number) {
  const look = actor.type === "ship" ? { facing } : { upright: true, shape: "circle" };
  const place = { x: AROUND + x, y: AROUND + y, width: size, height: size };
  return { id: actor.id, name: actor.name, actor: actor.id, ...place, ...look };
}

/** Two corvettes face to face, a map with a row for each kind of sample, and the ready battles. */
function starterScenario(language: Language): Scenario {
  const sentences = sentencesIn(language);
  const say = (key: string) => sentences[key] ?? key;
  const rows = ["ships", "crew", "squads", "units"].map((folder) => samplesIn(folder, language));
  const { actor: corvette, size } = sampleShowing(rows.flat(), "corvette");
  const ours = { size, actor: { ...corvette, id: "deimos", name: "SC Déimos", player: true } };
  const image = corvette.image.replace(".svg", "-hostile.svg");
  const raider = { size, actor: { ...corvette, id: "raider", name: say("kit.raider"), image } };
  const duel = [tokenOf(ours, 1, 3, FACINGS.east), tokenOf(raider, 13, 3, FACINGS.west)];
  const samples = rows.flatMap((row, y) => row.map((one, x) => tokenOf(one, 1 + 4 * x, 1 + 4 * y, FACINGS.south)));
  const samplesWidth = 2 * AROUND + 4 * Math.max(...rows.map(({ length }) => length));
  const battles = Object.entries(readyBattles(language));
  const battleScenes = battles.flatMap(([id, { scenes, notes }]) =>
    scenes.map((scene) => ({
      ...scene,
      id,
      grid: { ...scene.grid, ...GRID },
      labels: [{ text: notes, x: scene.width / 2, y: 0.5, colour: "#f2f7fb", background: "#08111c" }],
    })),
  );
  return parseScenario({
    format: SCENARIO_FORMAT,
    name: "Déimos",
    actors: [
      ...[ours, raider, ...rows.flat()].map(({ actor }) => actor),
      ...battles.flatMap(([, { actors }]) => actors),
    ],
    scenes: [
      { id: "duel", name: say("kit.map.duel"), ...OPEN_SKY, tokens: duel },
      { id: "samples", name: say("kit.map.samples"), ...OPEN_SKY, width: samplesWidth, tokens: samples },
      ...battleScenes,
    ],
    images: [STARFIELD],
  });
}

export async function starterCampaign(language: Language): Promise<MapToolFile> {
  const scenario = await withOwnArt(starterScenario(language), paint);
  const { file, losses } = await toPlayableMapTool(scenario, "cmpgn", () => kitIn(language));
  if (losses.length > 0) throw new Error(`The starter campaign would lose ${losses.flatMap(lossLines).join("\n")}`);
  return file;
}
