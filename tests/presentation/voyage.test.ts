import { describe, expect, it } from "vitest";
import { linesOf } from "../../src/presentation/core/cards.ts";
import { reasonOf, say } from "../../src/presentation/core/text.ts";
import { belongingsView, hasHold, jumpView } from "../../src/presentation/voyage/hold.ts";
import { logbookView } from "../../src/presentation/voyage/logbook.ts";
import { voyageNarrator } from "../../src/presentation/voyage/narrator.ts";
import { VOYAGE_REFUSALS } from "../../src/rules/voyage/refusals.ts";
import { TROUBLES } from "../../src/rules/voyage/troubles.ts";
import { good, piece, play, voyage } from "../rules/voyage/fixture.ts";
import { cardOf, GM, viewer, written } from "./viewers.ts";

const ADA = viewer({ id: "ann", owns: ["ada"] });
const drive = piece("drive", { serves: "jump" });
const viewOf = (reader, state) => ({ viewer: reader, voyage: state, holder: state.holders.ship, nameOf: (id) => id });

function told(reader, { after, events }, hidden = []) {
  const narrator = voyageNarrator({ story: after.story, ticked: new Set(), nameOf: String, isCompanion: () => true });
  return JSON.stringify(written(linesOf(cardOf(events, ["ship", "ada"], hidden), reader, narrator)));
}

describe("the hold", () => {
  const state = voyage({ goods: [good("Ore", 1)], gear: [piece("radio", { stowed: true })] });
  const labels = (reader) => {
    const { supplies, gear, goods } = written(belongingsView(viewOf(reader, state)));
    return [supplies, ...gear, ...goods].map(({ choices }) => choices.map(({ label }) => label).join());
  };

  it("offers its crew all but new supplies, and a stranger nothing", () => {
    expect(labels(GM)).toEqual(["Add,Use", "Fit,Give,×", "Use,Give"]);
    expect(labels(ADA)).toEqual(["Use", "Fit,Give,×", "Use,Give"]);
    expect(labels(viewer({ owns: ["bo"] }))).toEqual(["", "", ""]);
  });

  it("is not on the sheet of an enemy that has nothing in it, nor told when the GM fills it", () => {
    expect([0, 1].map((supplies) => hasHold(voyage({ supplies }).holders.ship, false))).toEqual([false, true]);
    const filled = play(state, { type: "addGoods", name: "Bomb" });
    expect([told(ADA, filled, ["ship"]), told(GM, filled, ["ship"])]).toEqual([
      "[]",
      expect.stringContaining("Bomb × 1"),
    ]);
  });
});

describe("a jump", () => {
  it("shows only with a drive, for the viewer's own characters", () => {
    expect(jumpView(viewOf(GM, voyage()), new Set())).toBeUndefined();
    const { jumpers } = jumpView(viewOf(ADA, voyage({ gear: [drive], crew: ["ada", "bo"] })), new Set());
    expect(jumpers.map(({ name, rolls }) => [name, rolls.length])).toEqual([["ada", 6]]);
  });

  it("tells its trouble to the GM alone", () => {
    const jump = { type: "jump", ship: "ship", character: "ada", approach: "clever" };
    const missed = play(voyage({ gear: [drive] }), jump, "d6:1,1,1");
    expect([GM, ADA].map((reader) => told(reader, missed).includes("No chart knows"))).toEqual([true, false]);
  });
});

describe("the log", () => {
  const foes = [
    { name: "Raider", fate: "wrecked", hidden: false },
    { name: "Lurker", fate: "fighting", hidden: true },
  ];
  const entries = [
    { audience: [], deed: { kind: "fight", place: "Vega", rounds: 3, result: "won", foes } },
    { audience: [], deed: { kind: "jump", name: "Ada", outcome: "miss", trouble: "lost" } },
    { audience: ["gm"], deed: { kind: "note", author: "GM", text: "A spy is aboard" } },
  ];
  const read = (reader, code) =>
    written(logbookView(reader, entries), code).lines.map(({ text, secret }) => (secret ? [text, secret] : text));

  it("keeps from the players what the GM hid", () => {
    const [jump, fight] = [
      "Wormhole jump, guided by Ada: Miss.",
      "Fight, Vega, 3 rounds: victory. Against Raider (wrecked).",
    ];
    expect(read(ADA, "en")).toEqual([jump, fight]);
    expect(read(GM, "en")).toEqual([
      "A spy is aboard",
      [jump, "No chart knows these stars."],
      [fight, "Against Lurker."],
    ]);
  });

  it("is in each reader's language", () => expect(read(ADA, "fr")[1]).toMatch(/^Combat, Vega, 3 tours.: victoire/));
});

it.each(["en", "fr"])("has every refusal and trouble in %s", (code) => {
  const params = { most: 1, count: 1, who: "ada" };
  const refusals = Object.keys(VOYAGE_REFUSALS).map((name) => reasonOf({ code: `voyage.${name}`, params }));
  const troubles = Object.values(TROUBLES).flatMap((list) => list.map((name) => say(`voyage.trouble.${name}`)));
  expect(() => written([refusals, troubles], code)).not.toThrow();
});
