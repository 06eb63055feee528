import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { zonesOf } from "../../../src/rules/boarding/deployment.ts";
import { contains } from "../../../src/rules/boarding/geometry.ts";
import { deckProblems } from "../../../src/rules/boarding/problems.ts";
import { volleyOf } from "../../../src/rules/boarding/volley.ts";
import { LINK_REFUSALS, linksSchema } from "../../../src/rules/campaign/link-state.ts";
import { campaignRules } from "../../../src/rules/campaign/links.ts";
import { deckOfShip } from "../../../src/rules/campaign/ship-deck.ts";
import { roomAt } from "../../../src/rules/decks/plan.ts";
import { boarding } from "../../../src/rules/index.ts";
import { battleSchema, massSchema } from "../../../src/rules/mass/schema.ts";
import { createBattle, createShip } from "../../../src/rules/ship/battle.ts";
import { energyPerTurn } from "../../../src/rules/ship/performance.ts";
import manifest from "../../../system.json" with { type: "json" };
import { RIFLE, squad } from "../boarding/fixture.ts";
import { storyWith } from "../crew/fixture.ts";

const { apply, check, decide } = campaignRules;

const PREY = {
  id: "prey",
  placement: { x: 1, y: 1 },
  compartments: [
    { id: "bridge", neighbours: ["guns"] },
    { id: "guns" },
    { id: "hold", neighbours: ["guns"] },
    { id: "engines", neighbours: ["hold"] },
  ],
  stations: { helm: "bridge", gun: "guns", engineering: "engines" },
  skills: { piloting: 40, gunnery: 30, engineering: 10 },
  equipment: [
    { id: "core", serves: "energy", compartment: "engines" },
    { id: "radio", compartment: "hold" },
  ],
};
const BOARD = { type: "board", boarder: "own", target: "prey" };
const effects = (...list) => list.map(([kind, compartment], index) => ({ id: index + 1, kind, compartment }));

function campaignOf({ prey = {}, mission = {}, links = {}, dead = [], people = {} } = {}) {
  const fleet = createBattle({ ships: [{ id: "own" }, { ...PREY, ...prey }], space: { width: 9, height: 9 } });
  const models = (id, count) => ({ count, lost: dead.includes(id) ? count : 0 });
  const squads = [
    squad("a1", 10, 12, { model: models("a1", 5), gun: RIFLE }),
    squad("d1", 20, 12, { model: models("d1", 12) }),
    squad("d2", 24, 12, { model: models("d2", 8) }),
    squad("dChief", 30, 12, { role: "hq", model: models("dChief", 1) }),
  ];
  const deck = deckOfShip(fleet.ships.prey);
  const units = { foot: { ...massSchema.parse({}), id: "foot", vessel: null, carrier: null } };
  return {
    action: boarding.createBattle({ squads, deck, mission: { type: "boarding", ...mission } }),
    links: linksSchema.parse({ target: "prey", ...links }),
    combined: { fleet, story: storyWith(people), battle: { ...battleSchema.parse({}), units } },
  };
}

function play(campaign, command, ...faces) {
  const decision = decide(campaign, command, () => faces.shift() ?? expect.unreachable("One die too many"));
  expect([decision.refusal, faces]).toEqual([undefined, []]);
  return apply(campaign, decision.events);
}

const roomOf = ({ marks }, id) => marks.find((mark) => mark.id === `room.${id}`);
const lampsIn = (deck, id) => deck.lamps.filter((lamp) => contains(roomOf(deck, id), lamp));
const won = (objective, more = {}) =>
  campaignOf({ mission: { stage: "over", verdict: "attacker", objective }, links: { boarder: "own" }, ...more });

describe("Ship → Boarding", () => {
  test("each compartment is a room, and those with a station are the special ones", () => {
    const { deck } = campaignOf().action;
    expect(["bridge", "guns", "hold", "engines"].map((id) => roomOf(deck, id).room)).toEqual([
      "control",
      "armoury",
      "plain",
      "generators",
    ]);
  });

  test.each(["infiltration", "boarding", "raid"])("the deck is lawful for any objective of a %s", (type) => {
    for (const objective of ["sabotage", "recovery", "assassination"])
      expect(deckProblems(campaignOf({ mission: { type, objective } }).action)).toEqual([]);
  });

  test.each([1, 2, 7, 24])("a ship of %i compartments has a room for each", (length) => {
    const compartments = Array.from({ length }, (_, index) => ({ id: `c${index}` }));
    const rooms = deckOfShip(createShip({ id: "any", compartments })).marks.filter(({ kind }) => kind === "room");
    expect(rooms.filter(({ id }) => id.startsWith("room.c"))).toHaveLength(length);
  });

  test("a breach is a way in for the boarders alone, a fire is lit and dangerous, and a short puts a room out", () => {
    const prey = { effects: effects(["breach", "engines"], ["fire", "hold"], ["short", "guns"], ["patch", "bridge"]) };
    const { action } = play(campaignOf({ prey }), BOARD);
    const { deck, squads } = action;
    expect(zonesOf(action, squads[0]).slice(1)).toEqual([roomOf(deck, "engines")]);
    expect(zonesOf(action, squads[1])).toHaveLength(1);
    const dangers = deck.marks.filter(({ kind }) => kind === "dangerous");
    expect(dangers.map((mark) => contains(roomOf(deck, "hold"), mark))).toEqual([true]);
    const sound = campaignOf().action.deck;
    expect(lampsIn(deck, "hold")).toHaveLength(lampsIn(sound, "hold").length + 1);
    expect([lampsIn(sound, "guns").length, lampsIn(deck, "guns").length]).toEqual([1, 0]);
    expect(lampsIn(deck, "bridge")).toEqual(lampsIn(sound, "bridge"));
  });

  const { lamps: allLamps, plan } = campaignOf().action.deck;
  const [ALL, IN_ROOMS] = [allLamps.length, allLamps.filter((lamp) => roomAt({ plan }, lamp)).length];

  test("low power puts out the corridor, and none leaves only the fires", () => {
    const lamps = (...list) =>
      play(campaignOf({ prey: { effects: effects(...list) } }), BOARD).action.deck.lamps.length;
    const fault = ["generator", ""];
    expect([lamps(), lamps(fault), lamps(fault, fault, fault, ["fire", "hold"])]).toEqual([ALL, IN_ROOMS, 1]);
    expect(IN_ROOMS).toBeLessThan(ALL);
  });

  test.each([
    [3, ALL],
    [1, IN_ROOMS],
    [0, 0],
  ])("a ship with %i energy left of 3 keeps %i lamps", (value, lamps) => {
    expect(play(campaignOf({ prey: { energy: { value, max: 3 } } }), BOARD).action.deck.lamps).toHaveLength(lamps);
  });

  test.each([
    [1, { armour: { value: 30, max: 40 } }, 20],
    [3, { armour: { value: 0, max: 40 }, hull: { value: 40, max: 60 } }, 16],
    [5, { armour: { value: 0, max: 40 }, hull: { value: 5, max: 60 } }, 12],
  ])("damage marker %i thins 20 defenders, and spares the commander and the boarders", (_, prey, left) => {
    const [own, one, other, chief] = play(campaignOf({ prey }), BOARD).action.squads.map(
      ({ models }) => models[0].count,
    );
    expect([own, one + other, chief]).toEqual([5, left, 1]);
  });

  test("it takes an adjacent ship at the same altitude, with a deck, and only once", () => {
    const codeFor = (prey) => check(campaignOf({ prey }), BOARD)?.code;
    expect(codeFor({ placement: { x: 2 } })).toBe("linkNotAlongside");
    expect(codeFor({ placement: { x: 1, altitude: 1 } })).toBe("linkNotAlongside");
    expect(codeFor({ placement: { x: 1, width: 3, height: 3 } })).toBeUndefined();
    expect(codeFor({ squadron: true })).toBe("linkNoDeck");
    expect(check(play(campaignOf(), BOARD), BOARD).code).toBe("linkBegun");
  });
});

describe("Boarding → Ship", () => {
  const CARRY = { type: "carryBack" };

  test.each([PREY.equipment, []].map((list) => [list]))("sabotage leaves no energy, once", (equipment) => {
    const after = play(won("sabotage", { prey: { equipment } }), CARRY);
    expect(energyPerTurn(after.combined.fleet.ships.prey)).toBe(0);
    expect(check(after, CARRY).code).toBe("linkSettled");
  });

  test("an assassination costs each skill 20, down to 0", () => {
    const { skills } = play(won("assassination"), CARRY).combined.fleet.ships.prey;
    expect(skills).toEqual({ piloting: 20, gunnery: 10, engineering: 0, command: 0 });
  });

  test("a recovery takes the chosen piece", () => {
    expect(check(won("recovery"), CARRY).code).toBe("linkNoPiece");
    const { own, prey } = play(won("recovery"), { ...CARRY, piece: "core" }).combined.fleet.ships;
    expect(own.equipment).toMatchObject([{ serves: "energy", condition: "working" }]);
    expect(prey.equipment).toMatchObject([{ condition: "destroyed", wear: "destroyed" }, { condition: "working" }]);
  });

  test.each(["none", "draw", "defender"])("a verdict of %s carries nothing back", (verdict) => {
    expect(check(won("sabotage", { mission: { verdict } }), CARRY).code).toBe("linkNotWon");
  });
});

describe("Crew → Boarding", () => {
  const URGE = { type: "urge", character: "ana", approach: "clever" };
  const FALL = { type: "fall", character: "ana" };
  const playing = { stage: "play", round: 1, objective: "assassination" };
  const led = (more = {}) =>
    campaignOf({ mission: playing, links: { leaders: [{ character: "ana", squad: "a1" }] }, ...more });
  const rerolls = ({ action }) => volleyOf(action, action.squads[0], action.squads[1]).salvos[0].rerolls;

  test("7 wins the squad a reroll and 6 does not, once a turn, until that turn ends", () => {
    // Ana is Clever +3.
    const [hit, miss] = [play(led(), URGE, 2, 2), play(led(), URGE, 1, 2)];
    expect([rerolls(led()), rerolls(hit), rerolls(miss)]).toEqual([false, true, false]);
    expect(check(miss, URGE).code).toBe("linkRolled");
    const ending = (campaign, side) =>
      ["movement", "shooting", "assault"].reduce((state, phase) => {
        const { events } = boarding.decide(state.action, { type: "endPhase", side, phase }, () => 1);
        return { ...state, action: boarding.apply(state.action, events) };
      }, campaign);
    const theirs = ending(hit, "attacker");
    expect([rerolls(theirs), check(theirs, URGE).code]).toEqual([false, "linkNotNow"]);
    expect(check(ending(theirs, "defender"), URGE)).toBeUndefined();
  });

  test("a leader's roll takes a resource, as any roll does", () => {
    const after = play(led(), { ...URGE, resource: true }, 1, 1);
    expect([rerolls(after), after.combined.story.characters.ana.resources]).toEqual([true, 2]);
  });

  test("a change of approach takes the rerolls away or gives them, while the turn of the roll lasts", () => {
    const changed = (approach, other, ...faces) => {
      const { events } = decide(led(), { ...URGE, approach }, () => faces.shift());
      const [{ score }, { turn }] = [events[0], events.at(-1)];
      return [apply(led(), events), { type: "changeUrge", character: "ana", approach: other, score, turn }];
    };
    // Ana is Sneaky +0.
    expect(rerolls(play(...changed("clever", "sneaky", 2, 2)))).toBe(false);
    const [missed, change] = changed("sneaky", "clever", 2, 2);
    expect(rerolls(play(missed, change))).toBe(true);
    const later = { ...missed, action: { ...missed.action, mission: { ...missed.action.mission, round: 2 } } };
    expect(check(play(later, URGE, 1, 1), change).code).toBe("linkTurnOver");
  });

  test("a squad has one leader", () => {
    expect(check(led(), { type: "lead", character: "bo", squad: "a1" }).code).toBe("linkLed");
    expect(play(led(), { type: "lead", character: "ana" }).links.leaders).toEqual([]);
  });

  test("a leader whose squad is wiped out takes 3 wounds, once, and is at worst dying", () => {
    expect(check(led(), FALL).code).toBe("linkStanding");
    const after = play(led({ dead: ["a1"] }), FALL);
    expect(after.combined.story.characters.ana).toMatchObject({ wounds: 3, fate: "alive" });
    expect(check(after, FALL).code).toBe("linkSettled");
    const hurt = play(led({ dead: ["a1"], people: { ana: { wounds: 5 } } }), FALL);
    expect(hurt.combined.story.characters.ana.fate).toBe("dying");
  });
});

describe("Boarding → Mass", () => {
  test("a victory gives one unit 2 steps on its next Offensive", () => {
    const command = { type: "hearten", unit: "foot" };
    expect(check(campaignOf(), command).code).toBe("linkNotWon");
    const after = play(won("sabotage"), command);
    expect([after.combined.battle.units.foot.nextOffensive, check(after, command).code]).toEqual([2, "linkSettled"]);
  });

  test("a killed commander forces one morale test", () => {
    const command = { type: "dismay", unit: "foot", side: "defender" };
    expect(check(campaignOf(), command).code).toBe("linkStanding");
    const before = campaignOf({ dead: ["dChief"] });
    const after = apply(before, decide(before, command, () => 1).events);
    expect([after.combined.battle.units.foot.routed, check(after, command).code]).toEqual([true, "linkSettled"]);
  });
});

test("every refusal has its sentence", () => {
  const words = manifest.languages.filter(({ lang }) => lang === "fr").map(({ path }) => readFileSync(path, "utf8"));
  expect(Object.keys(LINK_REFUSALS).filter((code) => !words.join().includes(`"${code}"`))).toEqual([]);
});
