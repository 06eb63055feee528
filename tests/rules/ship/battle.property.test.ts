import fc from "fast-check";
import { expect, it } from "vitest";
import { changesBetween, reversed } from "../../../src/rules/core/changes.ts";
import { LIMITS } from "../../../src/rules/core/protocol.ts";
import { seededDice, ship as rules } from "../../../src/rules/index.ts";
import { commandSchema } from "../../../src/rules/ship/commands.ts";
import { markersOf } from "../../../src/rules/ship/markers.ts";
import { equipmentSchema, shipSchema, weaponSchema } from "../../../src/rules/ship/schema.ts";
import { dueCommands } from "../../../src/rules/ship/turn-order.ts";
import { FAULT_RESULTS, POOLS, POWER_USES, SERVICES, SPEEDS, TRAITS } from "../../../src/rules/ship/vocabulary.ts";
import { area, climb, conditions, duel, gun, manoeuvre, move, pool, row, turn } from "../fixture.ts";

const COMPARTMENTS = ["bow", "waist", "stern"];
const TERRAIN = [area("solid", 18, 17), area("debris", 19, 18, { width: 4 }), area("cloud", 20, 16, { top: 2 })];
const OBJECTIVES = {
  sides: [
    { side: "blue", objective: { kind: "hold", zone: { x: 18, y: 18, width: 5, height: 5 } } },
    { side: "red", objective: { kind: "disable" }, givesUpAt: 4 },
  ],
  lastRound: 4,
};

function frozen(value) {
  if (typeof value === "object" && value !== null && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

function fleet(any) {
  const fitted = () => ({
    compartments: row(),
    crew: pool(any([4, 20, 130])),
    gunners: any([1, 2]),
    skills: { command: any([0, 40]) },
    divertsPower: any([true, false]),
    weapons: [
      gun({ compartment: "bow", trait: any(["none", any(TRAITS)]) }),
      gun({ id: "turret", turret: true, mount: any(["fore", "port"]), trait: any(["none", any(TRAITS)]) }),
      gun({ id: "mines", trait: "mine" }),
    ],
    equipment: SERVICES.map((serves) => ({
      id: serves,
      serves,
      grade: any(["minor", "major", "vital"]),
      compartment: any(COMPARTMENTS),
    })),
    turn: { fight: "" },
  });
  const size = any([1, 2]);
  return duel({
    a: {
      ...fitted(),
      player: true,
      side: "blue",
      officers: [{ id: "ada", station: any(["helm", "gun", "engineering"]), skill: 50, resources: 2 }],
    },
    b: { ...fitted(), side: "red", squadron: any([true, false, false]), placement: { width: size, height: size } },
    space: { width: 26, height: 26, ground: any([null, 0]), mines: [], hidden: [], terrain: any([[], TERRAIN]) },
    objectives: any([undefined, OBJECTIVES]),
    house: { faults: any(["automatic", "automatic", "proposed", "off"]), rollRoutine: any([true, false]) },
  });
}

/** A command of any kind but the clock's, legal or not. */
function anyCommand({ ships, fight }, any, lastFault) {
  const ship = any([fight.acting, fight.acting, fight.acting, "a", "b"]);
  const { x, y, altitude } = ships[ship].placement;
  const target = ship === "a" ? "b" : "a";
  const few = () => any([-3, -2, -1, 0, 1, 2, 3, 4]);
  const direction = any([0, 1, 2, 3, 4, 5, 6, 7]);
  const to = {
    x: x + few(),
    y: y + few(),
    altitude: altitude + any([0, 0, 0, 1, -1, 4]),
    facing: any([undefined, direction]),
  };
  const job = any([
    { kind: "armour" },
    { kind: "effect", effect: any([1, 2]) },
    { kind: "piece", piece: any(SERVICES) },
  ]);
  const command = any([
    { type: "rollInitiative" },
    { type: "setSpeed", speed: any(SPEEDS) },
    any([move(few(), few()), turn(few()), climb(few())]),
    manoeuvre(any(["loop", "spin", "weave"]), { ahead: 1 }),
    { type: any(["fly", "fly", "place"]), to },
    { type: "lineUp", target },
    { type: "reaim", weapon: "turret", bearing: direction },
    { type: "fire", weapon: "gun", target },
    { type: "fire", weapon: "turret", target },
    { type: "seal", compartment: any(COMPARTMENTS), sealed: any([true, false]) },
    { type: "repair", job },
    { type: "dock" },
    { type: "setMarker", marker: any(["damage", "shield", "faults"]), value: any([0, 1, 2, 3, 4, 5]) },
    { type: "setPool", pool: any(POOLS), value: any([0, 1, 3, 20, 40, 999]) },
    { type: "addFault", result: any([undefined, ...FAULT_RESULTS]), wear: any([false, false, true]) },
    { type: "swapFault", ship: lastFault?.ship, aftermath: lastFault?.aftermath, result: any(FAULT_RESULTS) },
    { type: "clearFault", fault: job },
    any([
      { type: "layMine", weapon: "mines" },
      { type: "divert", use: any(POWER_USES), weapon: "gun" },
      { type: "fire", weapon: "turret", target, compartment: any(COMPARTMENTS) },
    ]),
    { type: any(["scan", "jam", "encourage"]), target, station: any(["helm", "gun", "engineering"]) },
    any([
      { type: any(["addModifier", "removeModifier"]), modifier: { name: "Glare", once: any([true, false]) } },
      { type: "setStanding", standing: any(["fighting", "fighting", "fighting", "withdrawing", "surrendered"]) },
    ]),
  ]);
  return {
    ship,
    ...any([{}, {}, {}, { by: "ada", boost: true }, { override: LIMITS }, { together: true }]),
    ...command,
  };
}

/** Plays a random fight on frozen states, and gives each command with the states around it. */
function* randomFight(seed, rounds) {
  const [choices, seeded] = [seededDice(seed), seededDice(seed + 1)];
  const any = (options) => options[choices(options.length) - 1];
  let battle = fleet(any);
  let lastFault;
  function attempt(command) {
    const before = frozen(battle);
    let drawn = 0;
    const decision = rules.decide(before, frozen(command), (sides) => (drawn++, seeded(sides)));
    if (decision.ok) battle = rules.apply(before, frozen(decision.events));
    lastFault = decision.events?.findLast(({ type }) => type === "faulted") ?? lastFault;
    return { before, command, decision, drawn, after: battle };
  }
  for (let round = 1; round <= rounds; round++) {
    for (const acting of ["a", "b"]) {
      battle = { ...battle, fight: { id: "fight", round, acting } };
      const entrants = Object.values(battle.ships).map(({ id, turn }) => ({ id, turn, passed: id < acting }));
      for (const command of dueCommands(battle.fight, entrants)) yield attempt(command);
      for (let count = 0; count < 12; count++) yield attempt(anyCommand(battle, any, lastFault));
      if (any([true, false])) yield attempt({ type: "passTurn", ship: acting });
    }
  }
}

function forEveryStep(seed, numRuns, inspect) {
  const property = fc.property(fc.noBias(fc.nat(1e9)), (fight) => {
    for (const step of randomFight(fight, 5)) inspect(step);
  });
  fc.assert(property, { seed, numRuns, endOnFailure: true });
}

it("check agrees with decide, and a refused command draws no die and changes nothing", () => {
  forEveryStep(1, 40, ({ before, command, decision, drawn }) => {
    expect(rules.check(before, command)).toEqual(decision.refusal);
    if (!decision.ok) expect([drawn, decision.events]).toEqual([0, undefined]);
  });
});

it("events survive JSON, and undo restores the state exactly", () => {
  forEveryStep(2, 20, ({ before, decision, after }) => {
    if (!decision.ok) return;
    const stored = (value) => JSON.parse(JSON.stringify(value));
    expect(stored(decision.events)).toEqual(decision.events);
    expect(rules.apply(before, stored(decision.events))).toEqual(after);
    const undone = stored(after);
    for (const change of reversed(stored(changesBetween("battle", before, after)))) {
      const keys = change.path.split(".");
      keys.slice(0, -1).reduce((parent, key) => parent[key], undone)[keys.at(-1)] = change.after;
    }
    expect(stored(undone)).toStrictEqual(stored(before));
  });
});

/** S33–S36, as the rules word them. */
function markersByTheRules(ship) {
  const { armour, hull, placement, squadron } = ship;
  const fifths = ({ value, max }) => [0, 1, 2, 3, 4, 5].find((marker) => 5 * (max - value) <= marker * max);
  if (squadron) return { altitude: placement.altitude, damage: fifths(ship.craft), shield: 0, faults: 0 };
  const lost = (armour.max + hull.max - armour.value - hull.value) / (armour.max + hull.max);
  const applies = [true, lost > 0, lost > 1 / 4, lost > 1 / 2, hull.value <= hull.max / 3, hull.value <= hull.max / 6];
  const faults = ship.effects.length + Object.values(conditions(ship)).filter((each) => each !== "working").length;
  return {
    altitude: placement.altitude,
    damage: applies.lastIndexOf(true),
    shield: fifths(ship.shield),
    faults: Math.min(faults, 5),
  };
}

function brokenInvariants(ship, space) {
  const breaches = ship.effects.filter(({ kind }) => kind === "breach" || kind === "patch").length;
  const { altitude, facing } = ship.placement;
  const holds = {
    pools: ["shield", "armour", "hull", "energy", "crew", "craft"].every(
      (name) => ship[name].value >= 0 && ship[name].value <= ship[name].max,
    ),
    breaches: ship.armour.value <= Math.max(0, ship.armour.max - 5 * breaches),
    altitude: altitude >= (space.ground ?? -5) && altitude <= 5,
    facing: Number.isInteger(facing) && facing >= 0 && facing <= 7,
    effectIds: new Set(ship.effects.map(({ id }) => id)).size === ship.effects.length,
    schema: shipSchema.safeParse(ship).success,
    weapons: ship.weapons.every((weapon) => weaponSchema.safeParse(weapon).success),
    equipment: ship.equipment.every((piece) => equipmentSchema.safeParse(piece).success),
  };
  return Object.keys(holds).filter((name) => !holds[name]);
}

it("thousands of legal commands, of every kind, break no invariant", () => {
  const played = [];
  forEveryStep(3, 100, ({ command, decision, after }) => {
    if (!decision.ok) return;
    played.push(command.type);
    for (const ship of Object.values(after.ships)) {
      expect(brokenInvariants(ship, after.space), JSON.stringify(command)).toEqual([]);
      expect(markersOf(ship)).toMatchObject(markersByTheRules(ship));
    }
    if (command.type === "setMarker") expect(markersOf(after.ships[command.ship])[command.marker]).toBe(command.value);
  });
  expect(played.length).toBeGreaterThan(5000);
  expect(new Set(played)).toEqual(new Set(commandSchema.options.map(({ shape }) => shape.type.value)));
});

it("spreading and implosions end on any layout, even with dice that always show their top face", () => {
  // Neighbours may be loops, the compartment itself, or one that does not exist.
  const layouts = fc.array(
    fc.record({
      neighbours: fc.array(fc.nat(12), { maxLength: 5 }),
      sealed: fc.constantFrom(false, false, false, true),
    }),
    { minLength: 1, maxLength: 24, size: "max" },
  );
  const property = fc.property(layouts, fc.option(fc.nat(), { freq: 2 }), (layout, seed) => {
    const dice = seed === null ? (sides) => sides : seededDice(seed);
    const compartments = layout.map(({ neighbours, sealed }, index) => ({
      id: `${index}`,
      neighbours: neighbours.map(String),
      sealed,
    }));
    const battle = duel({
      a: {
        compartments,
        hull: pool(9999),
        weapons: [],
        equipment: [{ id: "generator", serves: "energy", condition: "malfunctioning" }],
        effects: [
          { id: 1, kind: "fire" },
          { id: 2, kind: "short" },
        ],
      },
    });
    const { events } = rules.decide(battle, { type: "addFault", ship: "a", result: "nothing" }, dice);
    const struck = events.filter(({ cause }) => cause === "implosion").map(({ compartment }) => compartment);
    expect([struck[0], new Set(struck).size]).toEqual(["0", struck.length]);

    let ship = battle.ships.a;
    for (let turns = 0; turns < 12; turns++) {
      const open = { ...battle, ships: { a: { ...ship, turn: battle.ships.a.turn } } };
      const next = rules.apply(open, rules.decide(open, { type: "endTurn", ship: "a" }, dice).events).ships.a;
      expect(next.effects.length).toBeLessThanOrEqual(2 * Math.min(ship.effects.length, compartments.length));
      ship = next;
    }
  });
  fc.assert(property, { seed: 4, numRuns: 150 });
});
