import { describe, expect, test } from "vitest";
import { getProperty, tokenBounds, type GameMap } from "../../../src/maptool/format/index.ts";
import { seededDice } from "../../../src/rules/core/dice.ts";
import { openBattle, submit } from "./battle-table.ts";
import { openCampaign, plain, type Computer } from "./stand-in.ts";

const heard = ({ chat }: Computer) => plain(chat.at(-1) ?? "");
const shown = ({ panel }: Computer) => plain(panel ?? "");
const clicks = (computer: Computer, ...names: string[]) => names.forEach((name) => computer.click(name));

/** The first ship has the first turn. Later rolls give what is put in `faces`, and then a high face. */
function loaded() {
  const faces = [99];
  return { faces, dice: (sides: number) => faces.shift() ?? Math.ceil(sides * 0.7) };
}

/** The starter duel, with the ships on columns 21 and 27 of row 23. */
function duel() {
  const { faces, dice } = loaded();
  const table = openCampaign(dice);
  const [ours, theirs] = [table.named("SC Déimos"), table.named("Raider")];
  theirs.x = ours.x + 6 * table.map.grid.size;
  table.gm.press("Start the fight");
  return { ...table, ours, theirs, faces };
}

/** The Relay, with the Jackal brought within range of SC Enyo, whose player has the panel open. */
async function relay() {
  const { faces, dice } = loaded();
  const table = await openBattle("relay", dice);
  const [ours, theirs] = [table.named("SC Enyo"), table.named("Jackal")];
  Object.assign(theirs, { x: ours.x + 3 * table.map.grid.size, y: ours.y });
  table.gm.press("Start the fight");
  table.ada.press("Controls");
  return { ...table, ours, theirs, faces };
}

/** The squares of the stamps that have this property, from MapTool's square 0,0. */
const stampsWith = ({ tokens, grid }: GameMap, property: string) =>
  tokens
    .filter((token) => getProperty(token, property))
    .map((token) => Object.values(tokenBounds(token, grid)).map((pixels) => pixels / grid.size));

describe("a player's stations", () => {
  test("Command scans an enemy, which shows its figures and lets the guns call a shot", async () => {
    const { ada, events, faces } = await relay();
    expect(shown(ada)).not.toContain("80 / 80");
    ada.click("Scan");
    expect(shown(ada)).toContain("Hull 80 / 80");
    faces.push(99, 1);
    clicks(ada, "Cockpit", "Fire Spike");
    expect(events).toContainEqual(expect.objectContaining({ type: "fired" }));
    expect(heard(ada)).toMatch(/called shot/i);
  });

  test("Engineering diverts power, at the cost of energy", async () => {
    const { ada } = await relay();
    expect(shown(ada)).toMatch(/Energy 4 \/ 4.*Propulsion 6 \/ 6/);
    ada.click("Divert power: Propulsion");
    expect(shown(ada)).toMatch(/Energy 3 \/ 4.*Propulsion 8 \/ 8/);
  });

  test("a drag ends at the facing and altitude that were picked, once", () => {
    const { ada, ours } = duel();
    ada.press("Controls");
    clicks(ada, "End facing South-east", "End altitude +1");
    expect(ada.panel).toContain("<details open>");
    expect(ada.drag(ours, 2, 0)).toBe(true);
    expect([ours.facing, getProperty(ours, "Altitude")]).toEqual([-45, "1"]);
    expect(ada.panel).not.toContain("<details open>");
  });

  test("the score is shown, and neither the reinforcements nor the GM's pages are", async () => {
    const { ada, gm } = await relay();
    ada.click("Battlefield");
    expect(shown(ada)).toMatch(/Hold the zone for 3 rounds.*Blocks flight and fire/);
    expect(shown(gm)).toContain("Reinforcements in round 5");
    expect([shown(ada), ...ada.chat].join()).not.toMatch(/Reinforcements|Hyena|Autopilot|Paint/);
    ada.order({ do: "battle", order: { type: "clear", what: "terrain" } });
    expect(heard(ada)).toContain("Only the GM");
  });
});

describe("terrain", () => {
  test("is painted as stamps, blocks flight and fire wherever they are moved, and is erased", () => {
    const { gm, ada, map, ours } = duel();
    gm.click("Battlefield");
    const box = { Column: 23, Row: 22, Width: 2, Height: 3 };
    submit(gm, "Paint", box);
    expect(stampsWith(map, "DeimosTerrain").sort()).toEqual([
      [3, 2, 2, 2],
      [3, 4, 1, 1],
      [4, 4, 1, 1],
    ]);
    ada.press("Controls");
    expect(ada.drag(ours, 2, 0)).toBe(false);
    ada.click("Fire Rail");
    expect(heard(ada)).not.toContain("fires at");

    submit(gm, "Paint", { ...box, Terrain: "erase", Row: 24 });
    expect(stampsWith(map, "DeimosTerrain")).toEqual([[3, 2, 2, 2]]);
    Object.assign(map.tokens.at(-1) ?? {}, { y: 10 * map.grid.size });
    ada.click("Fire Rail");
    expect(heard(ada)).toContain("fires at");
    gm.click("Remove Asteroid");
    expect(stampsWith(map, "DeimosTerrain")).toEqual([]);
  });

  test("that cannot be read is named and changes nothing", () => {
    const { gm, map } = duel();
    gm.click("Battlefield");
    submit(gm, "Paint");
    for (const stamp of map.tokens.slice(-1)) gm.edit(stamp, "DeimosTerrain", "lava");
    expect(shown(gm)).toContain("cannot be read, and is out of play");
    const count = map.tokens.length;
    submit(gm, "Paint", { Width: "wide" });
    expect(heard(gm)).toContain("cannot be read");
    expect(map.tokens).toHaveLength(count);
  });

  test("a map with no edges is given some, and a modifier then counts for every ship", () => {
    const { gm, ada, map, ours } = duel();
    map.tokens.splice(2);
    gm.click("Battlefield");
    submit(gm, "Set the edges", { Column: 0, Row: 0, Width: 10, Height: 8 });
    expect(ada.drag(ours, -2, 0)).toBe(false);
    submit(gm, "Add", { Name: "Solar storm", Value: -15 });
    expect(ada.drag(ours, 1, 0)).toBe(true);
    expect(heard(ada)).toContain("Solar storm −15");
  });
});

describe("the GM", () => {
  test("sets an objective, which then ends the fight", () => {
    const { gm, ada, map, ours, events } = duel();
    clicks(gm, "Objectives", "Allies · Objective · Reach a zone");
    submit(gm, "Allies · Type the zone", { Column: 23, Row: 23, Width: 2, Height: 2 });
    expect(stampsWith(map, "DeimosMark")).toEqual([[3, 3, 2, 2]]);
    ada.drag(ours, 2, 0);
    ada.press("End the turn");
    gm.press("End the turn");
    expect(events).toContainEqual(expect.objectContaining({ type: "fightDecided" }));
  });

  test("moves a converted map's zone, and stamps take the place of its drawing", async () => {
    const { gm, map } = await relay();
    const drawn = () => Object.values(map.drawings).flatMap((layer) => layer.map(({ name }) => name));
    expect([drawn().includes("Deimos zone"), stampsWith(map, "DeimosMark")]).toEqual([true, []]);
    gm.click("Objectives");
    submit(gm, "Allies · Type the zone", { Column: 1, Row: 1 });
    expect(drawn()).toEqual(["Deimos edges"]);
    expect(stampsWith(map, "DeimosMark")).toEqual([
      [1, 1, 4, 4],
      [13, 8, 4, 4],
      [26, 1, 3, 3],
    ]);
    expect(map.tokens.at(-1)?.layer).toBe("GM");
    expect(heard(gm)).toContain("old label");
  });

  test("sets a gauge, adds a fault and places a ship", () => {
    const { gm, theirs, map, events } = duel();
    gm.select(theirs);
    gm.click("GM’s tools");
    submit(gm, "Set Hull", { Hull: 12 });
    submit(gm, "Put the ship there", { Column: 30, Altitude: 2, Facing: 0 });
    expect([getProperty(theirs, "Hull"), getProperty(theirs, "Altitude")]).toEqual(["12 / 60", "2"]);
    expect([theirs.x, theirs.facing]).toEqual([10 * map.grid.size, 90]);
    submit(gm, "Add a fault");
    expect(events).toContainEqual(expect.objectContaining({ type: "faulted", ship: theirs.id }));
  });

  test("is shown the autopilot's turn in secret, and has it play that one turn", () => {
    const { gm, ada, theirs, map, events } = duel();
    gm.select(theirs);
    gm.edit(theirs, "Side", "");
    gm.click("Autopilot");
    expect(shown(gm)).toContain("A neutral ship has no enemies");
    clicks(gm, "Enemies", "Play its next turn", "Suggest a turn");
    expect(heard(gm)).toMatch(/Fire .* at SC Déimos/);
    expect(heard(ada)).not.toContain("Fire");
    ada.press("End the turn");
    expect(events).toContainEqual(expect.objectContaining({ type: "fired", ship: theirs.id }));
    expect(map.initiative).toMatchObject({ round: 2, current: 0 });
    gm.next();
    expect(map.initiative).toMatchObject({ round: 2, current: 1 });
  });

  test("orders several ships at once", async () => {
    const { gm, ada, named, ours, theirs, faces } = await relay();
    ada.press("End the turn");
    gm.select(theirs, named("Hyena"));
    const before = getProperty(ours, "Shield");
    faces.push(99, 1);
    clicks(gm, "Fire");
    expect(getProperty(ours, "Shield")).not.toBe(before);
  });
});

test("an imported map, whose tokens have new ids, plays itself to its end, with a stamp for each mine", async () => {
  const { gm, ada, campaign, importMap, map, events } = await openBattle("blockade", seededDice(1));
  const index = importMap(map);
  for (const computer of [gm, ada]) computer.goTo(index);
  gm.press("Start the fight");
  clicks(gm, "Autopilot", "Hostile ships", "Friendly ships");
  const count = (type: string) => events.filter((event) => "type" in event && event.type === type).length;
  expect(count("fightDecided")).toBe(1);
  expect(heard(gm)).toContain("the autopilot has stopped");
  const texts = (name: string) => campaign.maps[index]?.tokens.flatMap((token) => getProperty(token, name) ?? []) ?? [];
  const { mines } = JSON.parse(texts("DeimosBattlefield").join());
  expect(count("mineLaid")).toBeGreaterThan(0);
  expect(texts("DeimosMark")).toHaveLength(mines.length);
}, 120_000);
