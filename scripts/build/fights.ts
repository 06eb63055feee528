import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeScenarioFile } from "../../src/maptool/exchange/scenario-file.ts";
import { parseScenario, SCENARIO_FORMAT, type Scenario } from "../../src/rules/campaign/scenario.ts";
import { readyBattles } from "../battles.ts";
import { sampleShowing, samplesIn, type Sample } from "../samples.ts";

const MAP = { width: 40, height: 30 };
const START = { x: 10, y: 12, spacing: 3 };

const FIGHTS = {
  "corvette-duel": [["corvette"], ["corvette"]],
  "interceptor-duel": [["interceptor"], ["interceptor"]],
  "frigate-duel": [["frigate"], ["frigate"]],
  "cruiser-duel": [["cruiser"], ["cruiser"]],
  "squadron-duel": [["squadron"], ["squadron"]],
  "cruiser-hunt": [["corvette", "corvette", "squadron"], ["cruiser"]],
  "pitched-battle": [
    ["infantry", "archers"],
    ["cavalry", "militia"],
  ],
} as const;

/** Two lines that face each other, each the other's image through the middle of the map. */
function faceToFace(name: string, blue: readonly Sample[], red: readonly Sample[]): Scenario {
  const lineOf = (side: string, samples: readonly Sample[]) =>
    samples.map(({ actor, size }, index) => {
      const [x, y] = [START.x, START.y + START.spacing * index];
      const place =
        side === "blue" ? { x, y, facing: 2 } : { x: MAP.width - size - x, y: MAP.height - size - y, facing: 6 };
      return { id: `${side}${index}`, actor: actor.id, side, width: size, height: size, ...place };
    });
  const actors = [...new Set([...blue, ...red].map(({ actor }) => actor))];
  const tokens = [...lineOf("blue", blue), ...lineOf("red", red)];
  return parseScenario({ format: SCENARIO_FORMAT, name, actors, scenes: [{ id: "scene", name, ...MAP, tokens }] });
}

/** Writes the scenario files that `deimos simulate` knows by name, from the compendiums. */
export function writeSampleFights(folder: string): void {
  const samples = ["ships", "units"].flatMap((pack) => samplesIn(pack, "en"));
  const cast = (pictures: readonly string[]) => pictures.map((picture) => sampleShowing(samples, picture));
  mkdirSync(folder, { recursive: true });
  const duels = Object.entries(FIGHTS).map(
    ([name, [blue, red]]) => [name, faceToFace(name, cast(blue), cast(red))] as const,
  );
  for (const [name, scenario] of [...duels, ...Object.entries(readyBattles())]) {
    writeFileSync(join(folder, `${name}.json`), writeScenarioFile(scenario));
  }
}
