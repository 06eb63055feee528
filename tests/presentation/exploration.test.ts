import { expect, test } from "vitest";
import { linesOf } from "../../src/presentation/core/cards.ts";
import { boardView, scannerView } from "../../src/presentation/exploration/board.ts";
import { coverOf, isDoorUnder, isUnder } from "../../src/presentation/exploration/cover.ts";
import { explorationNarrator } from "../../src/presentation/exploration/narrator.ts";
import { ADA, beast, expedition, play, ROW, TABLES, walk } from "../rules/exploration/expedition.ts";
import { cardOf, GM, viewer, written } from "./viewers.ts";

const PLAYER = viewer({ owns: [ADA.id, "ada"] });
const LAB = { id: "lab", description: { text: "Jars." }, find: { name: "Key", text: "Brass.", count: 2 } };
const START = expedition({ seen: ["airlock"], rooms: [LAB], figures: [ADA, beast("stalker", 17.5)] });
const nameOf = (id) => id.toUpperCase();

function told(reader, command, language = "en") {
  const card = cardOf(play(START, command).events, [ADA.id, "ada", "deimos"]);
  return written(linesOf(card, reader, explorationNarrator(String)), language);
}
const textOf = (...args) => told(...args).map(({ text }) => text);

test("finding a room tells its name and nothing that it holds, and only the GM can open it", () => {
  const [forPlayer, forGm] = [PLAYER, GM].map((reader) => told(reader, walk([14, 7.5])));
  expect(forPlayer).toEqual([{ text: expect.stringMatching(/^ADATOKEN discovers: Lab/), tone: "title", buttons: [] }]);
  expect(forGm[0].buttons).toHaveLength(1);
});

test("stocking and editing rooms tell nothing", () => {
  const edit = { type: "write", room: "lab", feature: "sign", edit: { text: "Secret" } };
  expect([told(PLAYER, { type: "look" }), told(PLAYER, edit)]).toEqual([[], []]);
});

test("a reveal tells that one thing, and a find that is given unseen comes with its text", () => {
  expect(textOf(PLAYER, { type: "reveal", room: "lab", feature: "find" })).toEqual(["Find: Key × 2", "Brass."]);
  const take = { type: "take", room: "lab", to: "ada" };
  expect(textOf(PLAYER, take, "fr")).toEqual(["ADA emporte\u00a0: Key × 2", "Brass."]);
});

test("a scan tells how many and how near, and its card holds no name", () => {
  const scan = { type: "scan", token: ADA.id };
  expect(textOf(PLAYER, scan)[1]).toBe("1 blip, 10″ away.");
  expect(JSON.stringify(play(START, scan).events)).not.toContain("stalker");
});

test("the scanner is offered to its character's player alone, greyed when they have no resource", () => {
  expect(scannerView(START, viewer(), ADA.id, nameOf)).toBeUndefined();
  const { scan, left } = written(scannerView(expedition({ resources: 0 }), PLAYER, ADA.id, nameOf));
  expect([scan.refusal.code, left]).toEqual(["exploration.noResource", "ADA: 0 resources"]);
});

test("the GM's board falls back on the party's room, offers a find to all who can take it, and names an empty table", () => {
  const state = { ...START, tables: { ...TABLES, sign: [] } };
  expect(boardView(state, GM, "gone", nameOf).room.id).toBe("airlock");
  const { room, alerts } = written(boardView(state, GM, "lab", nameOf));
  expect(room.features[1].takers.map(({ label }) => label)).toEqual(["Give it to ADA", "Stow it aboard DEIMOS"]);
  expect(room.features.map(({ reveal }) => reveal.length)).toEqual([1, 1, 0, 0]);
  expect(alerts).toEqual([expect.stringContaining("Sign of life")]);
});

test("the cover lies over what is unseen inside the hull, but not over the doors of what is seen", () => {
  const cover = coverOf(ROW.plan, ["airlock"]);
  expect([1, 7, 15].map((x) => isUnder(cover, { x, y: 7 }))).toEqual([false, false, true]);
  const doors = ROW.walls.filter(({ door }) => door !== "none");
  expect(doors.map((door) => isDoorUnder(cover, door))).toEqual([false, true]);
});
