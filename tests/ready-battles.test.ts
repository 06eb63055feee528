import { describe, expect, test } from "vitest";
import { readyBattles } from "../scripts/battles.ts";
import { adventuresIn } from "../scripts/packs/adventure.ts";
import { battlesIn } from "../scripts/packs/battles.ts";
import { matchupOf } from "../src/rules/autopilot/scenario-matchup.ts";
import { officerAt } from "../src/rules/campaign/stations.ts";
import { OBJECTIVE_KINDS, TERRAIN_LOOKS } from "../src/rules/ship/battlefield.ts";
import { solidAt } from "../src/rules/ship/terrain.ts";
import { STATIONS, TRAITS } from "../src/rules/ship/vocabulary.ts";

const adventures = battlesIn("en");
const stories = adventuresIn("packs/adventure", "en");
const descent = stories.find(({ _id }) => _id === "advDescent000000");
const battles = Object.entries(readyBattles()).map(([name, scenario]) => ({
  name,
  scene: scenario.scenes[0],
  start: matchupOf(scenario).start,
  adventure: adventures.find((each) => each.name === scenario.name),
}));

test("between them, the battles have every objective, trait and way to give up, and each option of a fight", () => {
  const objectives = battles.map(({ scene }) => scene.objectives);
  const sides = objectives.flatMap((each) => each.sides);
  const weapons = battles.flatMap(({ start }) => Object.values(start.ships).flatMap((ship) => ship.weapons));
  expect(new Set(sides.map(({ objective }) => objective.kind))).toEqual(new Set(OBJECTIVE_KINDS));
  expect(new Set(weapons.map(({ trait }) => trait))).toEqual(new Set(TRAITS));
  expect(new Set(sides.flatMap((side) => (side.givesUpAt > 0 ? side.givesUpBy : []))).size).toBe(2);
  expect(objectives.some(({ reinforcements }) => reinforcements.length > 0)).toBe(true);
  expect(objectives.some(({ lastRound }) => lastRound > 0)).toBe(true);
  expect(battles.some(({ scene }) => scene.ground !== null)).toBe(true);
});

test("no two adventures share a document, so importing one replaces nothing of another", () => {
  const ids = [...stories, ...adventures].flatMap((adventure) =>
    ["actors", "scenes", "combats", "journal"].flatMap((list) => adventure[list].map(({ _id }) => `${list} ${_id}`)),
  );
  expect(ids).toEqual([...new Set(ids)]);
});

describe.each(battles)("$name", ({ scene, start, adventure }) => {
  const [{ _id: sceneId, tokens, flags }] = adventure.scenes;

  test("keeps its terrain and its zones on the map, and its ships out of the rocks", () => {
    const { sides, reinforcements } = scene.objectives;
    const zones = [...sides.map(({ objective }) => objective), ...reinforcements].flatMap(({ zone }) => zone ?? []);
    const isAstray = ({ x, y, width, height }) =>
      x < 0 || y < 0 || x + width > scene.width || y + height > scene.height;
    expect([...scene.terrain, ...zones].filter(isAstray)).toEqual([]);
    expect(scene.terrain.filter(({ kind, look }) => !TERRAIN_LOOKS[kind].includes(look))).toEqual([]);
    expect(Object.values(start.ships).filter(({ placement }) => solidAt(start.space, placement))).toEqual([]);
  });

  test("is the same fight in Foundry as in its scenario", () => {
    const ROTATIONS = [180, 225, 270, 315, 0, 45, 90, 135];
    expect(tokens).toMatchObject(
      scene.tokens.map(({ name, x, y, altitude, facing, side }) => ({
        name,
        x: 100 * x,
        y: 100 * y,
        elevation: altitude,
        rotation: ROTATIONS[facing],
        disposition: side === "friendly" ? 1 : -1,
        actorLink: true,
      })),
    );
    const withUuids = scene.tokens.reduce(
      (json, { id }, index) => json.replaceAll(`"${id}"`, `"Scene.${sceneId}.Token.${tokens[index]._id}"`),
      JSON.stringify(scene.objectives),
    );
    expect(flags.deimos.objectives).toEqual(JSON.parse(withUuids));
    expect([flags.deimos.terrain, flags.deimos.ground ?? null]).toEqual([scene.terrain, scene.ground]);
  });

  test("seats the first adventure's characters, whose skills are those that its odds were measured with", () => {
    const [{ system }, ...others] = adventure.actors.filter((actor) => actor.system.seats.length > 0);
    const characterOf = ({ character }) => descent.actors.find(({ _id }) => character === `Actor.${_id}`).system;
    const { piloting, gunnery, engineering, command } = system.skills;
    expect(others).toEqual([]);
    expect(system.divertsPower).toBe(true);
    expect(system.seats.map(({ station }) => station)).toEqual(STATIONS);
    expect(system.seats.map((seat) => officerAt(seat, characterOf(seat)).skill)).toEqual([
      piloting,
      gunnery,
      engineering,
      command,
    ]);
  });
});
