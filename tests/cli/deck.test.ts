import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sizeOf } from "../../src/maptool/exchange/images.ts";
import { mapsOf, readMapToolFile } from "../../src/maptool/format/index.ts";
import { contentsOf, folderWith } from "./folders.ts";
import { deimos, expectRefused } from "./run.ts";

function run(home, line) {
  const result = deimos(line.split(" "), home);
  expect(result.status, result.stderr).toBe(0);
  return result.stdout;
}

const bytesOf = (home, file) => readFileSync(join(home, file));
const jsonOf = (home, file) => JSON.parse(readFileSync(join(home, file), "utf8"));

test("a deck comes with two forces and a mission, which the simulator plays", () => {
  const home = folderWith();
  expect(run(home, "deck été.json --seed 7 --size small")).toMatch(/^Wrote été\.json: .*; seed 7\n$/);
  const { scenes, actors } = jsonOf(home, "été.json");
  const [{ tokens, flags, walls }] = scenes;
  expect(flags).toMatchObject({ deck: { plan: { seed: "7", size: "small" } }, mission: { stage: "setup" } });
  expect(walls.filter(({ door }) => door === "shut").length).toBeGreaterThanOrEqual(4);
  const sideOf = (token) => actors.find(({ id }) => id === token.actor).system.side;
  expect(tokens.map(sideOf)).toEqual([...Array(6).fill("attacker"), ...Array(6).fill("defender")]);

  const { runs, wins, draws } = JSON.parse(run(home, "simulate été.json --runs 2 --json"));
  expect(Object.keys(wins)).toEqual(["attacker", "defender"]);
  expect([runs, wins.attacker + wins.defender + draws]).toEqual([2, 2]);
});

test("the seed that it prints gives the same file again, and another seed another deck", () => {
  const home = folderWith();
  const [, seed] = /seed (\d+)/.exec(run(home, "deck first.json"));
  run(home, `deck again.json --seed ${seed}`);
  run(home, "deck other.json --seed -Déimos");
  expect(bytesOf(home, "again.json").equals(bytesOf(home, "first.json"))).toBe(true);
  expect(jsonOf(home, "other.json").scenes[0].walls).not.toEqual(jsonOf(home, "first.json").scenes[0].walls);
});

test("a deck takes its picture to MapTool, by either command, and leaves it there on its return", () => {
  const home = folderWith();
  for (const file of ["deck.json", "deck.cmpgn"]) run(home, `deck ${file} --seed 7 --size small`);
  run(home, "convert deck.json converted.cmpgn");
  expect(bytesOf(home, "converted.cmpgn").equals(bytesOf(home, "deck.cmpgn"))).toBe(true);

  const [scenario, file] = [jsonOf(home, "deck.json"), readMapToolFile(bytesOf(home, "deck.cmpgn"))];
  const [[scene], [map]] = [scenario.scenes, mapsOf(file)];
  const picture = file.assets.get(map.image);
  expect(picture.extension).toBe("png");
  expect(sizeOf(picture).width * map.imageScaleX).toBeCloseTo(scene.width * 50, 1);
  expect(sizeOf(picture).height * map.imageScaleY).toBeCloseTo(scene.height * 50, 1);
  expect(map.tokens.find(({ name }) => name === "Assault captain")).toMatchObject({ type: "PC", ownedByAll: true });
  expect(map.walls).toHaveLength(scene.walls.length);
  expect(file.assets.get(map.tokens.find(({ name }) => name === "Assault captain").image).name).toBe("leader");

  run(home, "convert deck.cmpgn back.json");
  expect(jsonOf(home, "back.json")).toEqual(scenario);
});

test.each([
  [["old.json", "--size", "huge"], /'huge' is invalid.*small, medium, large/],
  [["old.json", "--seed", " "], /--seed.*1 to 60 characters/],
  [["old.json", "--seed", "7".repeat(61)], /--seed.*1 to 60 characters/],
  [["deck.rptok"], /deck\.rptok: the extension must be \.json or \.cmpgn/],
  [["nowhere/deck.json"], /there is no folder nowhere/],
])("deck %j is refused, and changes nothing", (words, cause) => {
  const home = folderWith({ "old.json": "precious" });
  expectRefused(deimos(["deck", ...words], home), cause);
  expect(contentsOf(home)).toEqual({ "old.json": "precious" });
});
