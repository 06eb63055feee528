import { describe, expect, test } from "vitest";
import { marksOf } from "../../../src/rules/boarding/deck.ts";
import { middleOf } from "../../../src/rules/boarding/geometry.ts";
import { seededDice } from "../../../src/rules/core/dice.ts";
import { playAll } from "../../../src/rules/core/protocol.ts";
import { makeDeck } from "../../../src/rules/decks/make.ts";
import { areaAt } from "../../../src/rules/decks/plan.ts";
import { explorationRules } from "../../../src/rules/exploration/rules.ts";
import { ADA, beast, entry, expedition, play, ROW, TABLES, walk } from "./expedition.ts";

const refusalOf = (state, command) => explorationRules.check(state, command)?.code.replace("exploration.", "");
const roomOf = ({ rooms }, id) => rooms.find((room) => room.id === id);
const doorOf = ({ deck }, id) => deck.walls.find((wall) => wall.id === id).door;
const LOOK = { type: "look" };

describe("walking", () => {
  test("a shut door hides the next room, until it is walked through", () => {
    const { state } = play(expedition(), LOOK);
    expect(state.seen).toEqual(["airlock"]);
    const { state: next } = play(state, walk([14, 7.5]));
    expect([next.seen, doorOf(next, "shut"), next.figures[0].at]).toEqual([
      ["airlock", "lab"],
      "open",
      { x: 14, y: 7.5 },
    ]);
  });

  test("a room is seen through a door that was opened by hand, and stays shown when it shuts", () => {
    const walls = ROW.walls.map((wall) => (wall.id === "shut" ? { ...wall, door: "open" } : wall));
    const { state } = play(expedition({ deck: { ...ROW, walls } }), LOOK);
    expect(play({ ...state, deck: ROW }, walk([4, 4])).state.seen).toEqual(["airlock", "lab"]);
  });

  test("a wall stops a character short, and then refuses them", () => {
    const { state } = play(expedition(), walk([7.5, 4], [16, 4]));
    expect(state.figures[0].at.x).toBeCloseTo(11.4);
    expect([state.seen, refusalOf(state, walk([16, 4]))]).toEqual([["airlock"], "wall"]);
  });

  test("a locked door stops them, and says so", () => {
    const { state } = play(expedition(), walk([25, 7.5]));
    expect([state.seen, doorOf(state, "locked")]).toEqual([["airlock", "lab"], "locked"]);
    expect(refusalOf(state, walk([25, 7.5]))).toBe("locked");
  });

  test("a player moves only their own, and nobody walks during a mission or with no plan", () => {
    const player = (owned) => ({ id: "p", isGm: false, owns: (id) => id === owned, sees: () => true });
    const rights = (owned, command) => explorationRules.checkRights(expedition(), command, player(owned))?.code;
    expect([rights(ADA.id, walk([5, 5])), rights("other", walk([5, 5]))]).toEqual([undefined, "notYours"]);
    expect(rights(ADA.id, { type: "shift" })).toBe("gmOnly");
    expect(refusalOf(expedition({ isFighting: true }), walk([5, 5]))).toBe("fighting");
    expect(refusalOf(expedition({ deck: { ...ROW, plan: undefined } }), walk([5, 5]))).toBe("noPlan");
    expect(refusalOf(expedition({ figures: [] }), walk([5, 5]))).toBe("notInParty");
  });

  test("the party gathers in the airlock, each on a spot of their own", () => {
    const figures = ["a", "b", "c"].map((id) => ({ ...ADA, id, at: { x: 25, y: 7 } }));
    const spots = play(expedition({ figures }), { type: "gather" }).state.figures.map(({ at }) => at);
    expect(spots.map((at) => areaAt(ROW, at).id)).toEqual(["airlock", "airlock", "airlock"]);
    expect(new Set(spots.map((at) => JSON.stringify(at))).size).toBe(3);
    expect(refusalOf(expedition({ figures: [] }), { type: "gather" })).toBe("noParty");
  });

  test("the GM shows and hides a room, but not one with a character in it", () => {
    const show = (room, shown) => ({ type: "show", room, shown });
    const { state } = play(expedition(), LOOK, show("brig", true));
    expect([state.seen, play(state, show("brig", false)).state.seen]).toEqual([["airlock", "brig"], ["airlock"]]);
    expect([show("airlock", false), show("attic", true)].map((each) => refusalOf(state, each))).toEqual([
      "occupied",
      "noRoom",
    ]);
  });
});

describe("what rooms hold", () => {
  const lowDice = (state, ...commands) => playAll(explorationRules, state, commands, () => 1).state;

  test("is drawn once, spares what was written, and puts no hazard in the airlock", () => {
    const state = lowDice(expedition({ rooms: [{ id: "brig", sign: { text: "Mine" } }] }), LOOK);
    expect(roomOf(state, "lab")).toMatchObject({
      find: { name: "Flares", count: 4 },
      hazard: { harm: 2, segments: 6 },
    });
    expect([roomOf(state, "airlock").hazard.name, roomOf(state, "brig").find.name]).toEqual(["", ""]);
    expect(refusalOf(state, LOOK)).toBe("nothingNew");
  });

  test("suits the room's purpose, and does not repeat while the table has more", () => {
    const description = [entry("cells", { purpose: "brig" }), entry("one"), entry("two")];
    const { rooms } = lowDice(expedition({ tables: { ...TABLES, description } }), LOOK);
    expect(rooms.map((room) => room.description.text)).toEqual(["About one", "About two", "About cells"]);
  });

  test("with no tables, rooms are bare and can still be written", () => {
    const tables = { description: [], find: [], hazard: [], sign: [] };
    const [reveal, edit] = ["reveal", "write"].map((type) => ({ type, room: "lab", feature: "find" }));
    const { state } = play(expedition({ tables }), LOOK);
    expect([reveal, { ...reveal, type: "redraw" }].map((each) => refusalOf(state, each))).toEqual(["empty", "noTable"]);
    const written = play(state, { ...edit, edit: { name: "Key" } }, { ...edit, edit: { count: 2 } }, reveal).state;
    expect(roomOf(written, "lab").find).toMatchObject({ name: "Key", count: 2, revealed: true });
    expect(refusalOf(written, reveal)).toBe("alreadyRevealed");
    expect(roomOf(play(written, { ...edit, edit: { name: "" } }).state, "lab").find.revealed).toBe(false);
  });

  test("a find is taken once, by a character or a ship that exists", () => {
    const state = lowDice(expedition(), LOOK);
    const take = (to) => ({ type: "take", room: "lab", to });
    expect(["ada", "deimos", "ghost"].map((to) => refusalOf(state, take(to)))).toEqual([
      undefined,
      undefined,
      "noTaker",
    ]);
    expect(refusalOf(play(state, take("ada")).state, take("deimos"))).toBe("alreadyTaken");
  });
});

describe("the motion scanner", () => {
  const SCAN = { type: "scan", token: ADA.id };
  const dead = { ...beast("dead", 15), stirs: false };
  const figures = [ADA, beast("near", 25.5), beast("far", 26), beast("waiting", 7.5, 14), dead];

  test("costs a resource, and finds through walls what lives aboard within 18 inches, until another room is found", () => {
    const { state } = play(expedition({ figures }), LOOK, SCAN);
    expect([state.blips, state.story.characters.ada.resources]).toEqual([[{ x: 25.5, y: 7.5 }], 2]);
    expect([walk([5, 5]), walk([14, 7.5])].map((each) => play(state, each).state.blips.length)).toEqual([1, 0]);
  });

  test("is refused with no resource", () => {
    expect(refusalOf(expedition({ resources: 0 }), SCAN)).toBe("noResource");
  });
});

describe("the ship shifts", () => {
  function aboard(seed, size) {
    const deck = makeDeck({ seed, size, rooms: [{ id: "nest", name: "Nest" }] });
    const beasts = marksOf(deck, "room").map((mark) => ({ id: mark.id, stirs: true, at: middleOf(mark) }));
    const rooms = [{ id: "nest", find: { name: "Egg" } }];
    return play(expedition({ deck, rooms, figures: [ADA, ...beasts] }), { type: "gather" }, LOOK).state;
  }

  test.each(["small", "medium", "large"])("on a %s deck, only what is unseen changes, twice over", (size) => {
    let before = aboard(size, size);
    for (let seed = 1; seed <= 2; seed++) {
      const { state, events } = playAll(explorationRules, before, [{ type: "shift" }], seededDice(seed));
      const seenOf = ({ deck }) => deck.plan.rooms.filter(({ id }) => before.seen.includes(id));
      expect(events[0].type).toBe("shifted");
      expect(seenOf(state)).toEqual(seenOf(before));
      expect(state.deck.plan.rooms).not.toEqual(before.deck.plan.rooms);
      expect(state.rooms.map(({ id }) => id).sort()).toEqual(state.deck.plan.rooms.map(({ id }) => id).sort());
      expect(roomOf(state, "nest").find.name).toBe("Egg");
      expect(areaAt(state.deck, state.figures.find(({ id }) => id === "nest").at).id).toBe("nest");
      for (const [index, { at }] of before.figures.entries()) {
        const now = state.figures[index].at;
        if (before.seen.includes(areaAt(before.deck, at)?.id)) expect(now).toEqual(at);
        else expect(before.seen).not.toContain(areaAt(state.deck, now).id);
      }
      before = state;
    }
  });

  test("a deck whose doors the GM has all walled up still shifts", () => {
    const state = aboard(4, "medium");
    const walls = state.deck.walls.map((wall) => ({ ...wall, door: "none" }));
    const { events, refusals } = play({ ...state, deck: { ...state.deck, walls } }, { type: "shift" });
    expect([events[0].type, refusals]).toEqual(["shifted", []]);
  });

  test("is refused once every room has been seen", () => {
    expect(refusalOf(expedition({ seen: ["lab", "brig"] }), { type: "shift" })).toBe("allSeen");
  });
});
