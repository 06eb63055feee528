import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HANDICAPS } from "../../bench/autopilot/battles.ts";
import { SAMPLE_NAMES, sampleShip } from "../../bench/autopilot/duels.ts";
import { DEFAULT_ORDER } from "../../src/rules/autopilot/orders.ts";
import { flyTurn, propose } from "../../src/rules/autopilot/pilot.ts";
import { shipFight } from "../../src/rules/autopilot/ship-matchup.ts";
import { randomField } from "../../src/rules/battlefields/random.ts";
import { seededDice, ship as rules } from "../../src/rules/index.ts";
import { coverBetween } from "../../src/rules/ship/terrain.ts";
import { TRAITS } from "../../src/rules/ship/vocabulary.ts";
import { area, duel, gun, pool, row } from "../rules/fixture.ts";

// In `duel`, ship `a` is at (20, 20) and faces ship `b` at (20, 15).

const given = (order = {}) => ({ type: "autopilot", ship: "a", order: { ...DEFAULT_ORDER, ...order }, enemies: ["b"] });
const stepsOf = (battle, order?) => propose(battle, given(order));
const all = (battle, type, order?) =>
  stepsOf(battle, order).flatMap(({ command }) => (command.type === type ? command : []));
const firedBy = (battle) => all(battle, "fire").map(({ weapon }) => weapon);
const still = { slow: 0, medium: 0, fast: 0 };
const pinned = { propulsion: still, retro: still };
const full = { bottom: -5, top: 5 };
const scanned = { turn: { scans: [{ side: "a", round: 0, initiative: 0 }] } };
const entries = ["a", "b"].map((ship) => ({ ship, side: ship }));

/** The round in which a ship that fights alone first fires. */
function roundOfFirstShot(battle, pilot?) {
  for (const { round, events } of shipFight(battle, [{ ...entries[0], pilot }, entries[1]], seededDice(1))) {
    if (events.some(({ type }) => type === "fired")) return round;
  }
  return Infinity;
}

describe("among terrain", () => {
  const ridge = area("solid", 0, 19, { width: 60, bottom: -5 });

  test("it climbs to fire over a ridge, and dives back behind it when it has the points", () => {
    const battle = duel({ a: { retro: { slow: 7, medium: 4, fast: 4 } }, space: { terrain: [ridge] } });
    const steps = stepsOf(battle);
    expect(steps.filter(({ command }) => command.type === "fire").map(({ end }) => end.altitude)).toEqual([1, 1]);
    expect(coverBetween(battle.space, steps.at(-1).end, battle.ships.b.placement).solid).toBeDefined();
  });

  test("it climbs two levels at once over a taller one", () => {
    const battle = duel({ b: { placement: { altitude: 1 } }, space: { height: 21, terrain: [{ ...ridge, top: 1 }] } });
    expect(all(battle, "manoeuvre")[0].manoeuvre).toMatchObject({ kind: "climb", levels: 2 });
  });

  test("it holds its fire when it cannot get a line", () => {
    expect(firedBy(duel({ a: pinned, space: { terrain: [ridge] } }))).toEqual([]);
  });

  test.each([
    [
      "a cup that opens away from the enemy",
      [
        [14, 18, 13, 1],
        [14, 18, 1, 12],
        [26, 18, 1, 12],
      ],
    ],
    [
      "a wall with one gap, a square wide",
      [
        [0, 17, 33, 2],
        [34, 17, 26, 2],
      ],
    ],
    ["a rock that it starts inside", [[17, 17, 7, 7]]],
  ])("it finds its way out of %s", (_name, boxes) => {
    const terrain = boxes.map(([x, y, width, height]) => area("solid", x, y, { width, height, ...full }));
    expect(roundOfFirstShot(duel({ b: pinned, space: { terrain } }))).toBeLessThanOrEqual(12);
  });

  test("it goes over a wall that has no way round, unless it is forbidden to", () => {
    const battle = duel({ b: pinned, space: { terrain: [{ ...ridge, top: 3 }] } });
    expect(roundOfFirstShot(battle)).toBeLessThanOrEqual(6);
    expect(roundOfFirstShot(battle, HANDICAPS.altitude)).toBe(Infinity);
  });

  test("it flies round mines and debris that lie on its straight way", () => {
    const far = { placement: { y: 0 } };
    const mines = [{ x: 20, y: 19, altitude: 0, damage: { dice: 6, sides: 10 } }];
    for (const space of [{ mines }, { terrain: [area("debris", 20, 19)] }]) {
      const { events } = flyTurn(duel({ b: far, space }), given(), (sides) => sides);
      expect(events.map(({ type }) => type)).not.toContain("debrisMet");
      expect(events.findLast(({ type }) => type === "manoeuvred").to.y).toBeLessThan(19);
    }
  });

  test("it moves out of a cloud's line to fire at an enemy that cannot answer", () => {
    const battle = duel({ b: scanned, space: { terrain: [area("cloud", 20, 19)] } });
    const shots = stepsOf(battle).filter(({ command }) => command.type === "fire");
    expect(shots.map(({ end }) => coverBetween(battle.space, end, battle.ships.b.placement))).toEqual([{}, {}]);
  });
});

describe("traits", () => {
  const armed = (...weapons) => ({ ...pinned, speed: "slow", weapons });
  const missile = (changes = {}) => gun({ id: "missile", trait: "missile", ...changes });

  test("ion goes first, though the other gun is heavier", () => {
    const ion = gun({ id: "ion", trait: "ion", damage: { dice: 1, sides: 10 } });
    expect(firedBy(duel({ a: armed(gun(), ion) }))).toEqual(["ion", "gun"]);
  });

  test("with energy for one shot, ion is for a shield that is up", () => {
    const a = { ...armed(gun({ id: "ion", trait: "ion" }), gun({ damage: { dice: 4, sides: 10 } })), energy: pool(1) };
    expect([30, 0].map((shield) => firedBy(duel({ a, b: { shield: pool(shield, 30) } })))).toEqual([["ion"], ["gun"]]);
  });

  test("a missile crosses altitudes with no lining up, but is not wasted on a fast ship or fired from an empty rack", () => {
    expect(firedBy(duel({ a: { ...armed(missile()), turn: { helm: 3 } }, b: { placement: { altitude: 3 } } }))).toEqual(
      ["missile"],
    );
    expect(firedBy(duel({ a: armed(missile()), b: { speed: "fast", defence: { fast: 300 } } }))).toEqual([]);
    expect(firedBy(duel({ a: armed(missile({ ammunition: pool(0, 4) })) }))).toEqual([]);
  });

  test("point defence is held once the enemy is known to have missiles", () => {
    const a = armed(gun(), gun({ id: "flak", trait: "pointDefence" }));
    const against = (left, more = {}) =>
      firedBy(duel({ a, b: { weapons: [missile({ ammunition: pool(left, 4) })], ...more } }));
    expect([against(4), against(3), against(4, scanned), against(0, scanned)]).toEqual([
      ["gun", "flak"],
      ["gun"],
      ["gun"],
      ["gun", "flak"],
    ]);
  });

  test("a mine is laid for a pursuer, and not for an enemy far ahead", () => {
    const minesFor = (y) => all(duel({ a: armed(gun({ trait: "mine" })), b: { placement: { y } } }), "layMine").length;
    expect([minesFor(26), minesFor(5)]).toEqual([1, 0]);
  });

  test("a tractor holds a ship that is no larger", () => {
    const against = (width) => firedBy(duel({ a: armed(gun({ trait: "tractor" })), b: { placement: { width } } }));
    expect([against(1), against(2)]).toEqual([["gun"], []]);
  });
});

describe("Engineering and Command", () => {
  const usesOf = (a, rest = {}, order?) =>
    all(duel({ a: { divertsPower: true, ...a }, ...rest }), "divert", order).map(({ use }) => use);
  const commanded = { skills: { piloting: 30, gunnery: 30, command: 40 } };

  test("spare energy overcharges a gun, and energy that the guns need does not", () => {
    const weapons = ["one", "two"].map((id) => gun({ id, damage: { dice: 4, sides: 10 } }));
    expect([3, 2].map((energy) => usesOf({ ...pinned, weapons, speed: "slow", energy: pool(energy) }))).toEqual([
      ["weapon"],
      [],
    ]);
  });

  test("with no shot to take, it recharges the shield", () => {
    expect(usesOf({ ...pinned, shield: pool(5, 30) }, { b: { placement: { x: 59 } } })).toContain("shield");
  });

  test("a ship in flight puts power into its engines", () => {
    expect(
      usesOf({}, {}, { kind: "flee", pace: "medium" }).some((use) => use === "propulsion" || use === "retro"),
    ).toBe(true);
  });

  test("Command jams an enemy in range, and scans one that is not", () => {
    const ordersAt = (x) =>
      stepsOf(duel({ a: { ...pinned, ...commanded }, b: { placement: { x } } })).map(({ command }) => command.type);
    expect(ordersAt(20)).toContain("jam");
    expect(ordersAt(59)).toEqual(["scan"]);
  });

  test("a ship with neither gives no such command", () => {
    expect(["divert", "scan", "jam", "encourage"].flatMap((type) => all(duel(), type))).toEqual([]);
  });

  test("an enemy's gear is a secret until it is scanned", () => {
    const planAgainst = (b) => stepsOf(duel({ a: { ...commanded, divertsPower: true }, b }));
    const [strong, bare] = [{ weapons: [gun({ range: 40 })], compartments: row(), hull: pool(900) }, { weapons: [] }];
    expect(planAgainst(strong)).toEqual(planAgainst(bare));
    expect(planAgainst({ ...strong, ...scanned })).not.toEqual(planAgainst({ ...bare, ...scanned }));
  });
});

test("with any gear on any field, no command is refused", { timeout: 60_000 }, () => {
  const ship = fc.record({
    name: fc.constantFrom(...SAMPLE_NAMES),
    traits: fc.array(fc.constantFrom(...TRAITS), { minLength: 4, maxLength: 4 }),
    command: fc.constantFrom(0, 40),
    divertsPower: fc.boolean(),
    altitude: fc.nat(2),
  });
  const zone = { x: 8, y: 8, width: 3, height: 3, bottom: 1, top: 2 };
  const objective = fc.constantFrom(
    ...["destroy", "disable", "survive"].map((kind) => ({ kind })),
    ...["hold", "reach"].map((kind) => ({ kind, zone })),
    { kind: "protect", ships: ["s0"] },
  );
  const terms = fc.record({ objective, givesUpAt: fc.nat(3), givesUpBy: fc.constantFrom("withdraw", "surrender") });
  const kind = fc.constantFrom("asteroids", "nebula", "wrecks", "planet");
  fc.assert(
    fc.property(
      fc.array(ship, { minLength: 2, maxLength: 4 }),
      kind,
      terms,
      terms,
      fc.nat(),
      (fleet, field, one, other, seed) => {
        const ships = fleet.map(({ name, traits, command, divertsPower, altitude }, index) => {
          const sample = sampleShip(name, `s${index}`, { x: 4 * index, y: 3 * index, altitude });
          const weapons = sample.weapons.map((weapon, place) => ({ ...weapon, trait: traits[place] ?? "none" }));
          return { ...sample, side: String(index % 2), weapons, divertsPower, skills: { ...sample.skills, command } };
        });
        const map = { width: 20, height: 16 };
        const start = rules.createBattle({
          ships,
          space: { ...map, ...randomField({ kind: field, seed, ...map }) },
          objectives: { sides: [one, other].map((each, side) => ({ ...each, side: String(side) })), lastRound: 6 },
        });
        const turns = [
          ...shipFight(
            start,
            ships.map(({ id, side }) => ({ ship: id, side })),
            seededDice(seed),
          ),
        ];
        expect(turns.at(-1).battle.score.result).not.toBeNull();
      },
    ),
    { numRuns: 25 },
  );
});
