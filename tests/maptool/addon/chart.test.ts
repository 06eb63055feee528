import { expect, test } from "vitest";
import { actionsIn } from "./battle-table.ts";
import { openCampaign, plain, type Computer } from "./stand-in.ts";

const chartOn = ({ panel = "" }: Computer) => /<div class="chart">.*?<\/div>/.exec(panel)?.[0] ?? "";
const count = (html: string, look: string) => html.split(`class="${look}"`).length - 1;

/** It is the turn of SC Déimos, whose chart Ada has opened. */
function charted() {
  const faces = [90, 10];
  const table = openCampaign((sides) => faces.shift() ?? sides);
  const [ours, theirs] = [table.named("SC Déimos"), table.named("Raider")];
  table.gm.press("Start the fight");
  table.ada.select(ours);
  table.ada.press("Controls");
  expect(chartOn(table.ada)).toBe("");
  table.ada.click("Arcs and reach");
  return { ...table, ours, theirs };
}

test("each weapon has its two outlines and its name, on the computer that asked only", () => {
  const { ada, gm } = charted();
  expect(["near", "far", "own", "target"].map((look) => count(chartOn(ada), look))).toEqual([2, 2, 1, 1]);
  expect(plain(ada.panel ?? "")).toMatch(/■ Pulse turret +■ Rail cannon/);
  expect(chartOn(gm)).toBe("");
});

test("a click on a square in reach flies there, and out of its turn a ship has no reach", () => {
  const { ada, ours, map } = charted();
  const flights = actionsIn(chartOn(ada));
  const across = flights.map(({ command }) => command.to.x);
  const furthest = flights[across.indexOf(Math.max(...across))];
  const start = JSON.stringify([ours.x, ours.y]);
  ada.order(furthest);
  expect(JSON.stringify([ours.x, ours.y])).not.toBe(start);
  expect(plain(ada.panel ?? "")).toContain(`Column ${furthest.command.to.x}, row ${furthest.command.to.y},`);
  ada.press("End the turn");
  expect([actionsIn(chartOn(ada)), count(chartOn(ada), "near"), map.initiative.current]).toEqual([[], 2, 1]);
});

test("a hidden ship is drawn for the GM, and not for a player", () => {
  const { ada, gm, ours, theirs } = charted();
  theirs.visible = false;
  gm.select(ours);
  gm.click("Arcs and reach");
  const others = (computer: Computer) => count(chartOn(computer), "target") + count(chartOn(computer), "other");
  expect([others(gm), others(ada)]).toEqual([1, 0]);
});
