import { describe, expect, it } from "vitest";
import { LIMITS } from "../../../src/rules/core/protocol.ts";
import { ship as rules } from "../../../src/rules/index.ts";
import { REFUSALS } from "../../../src/rules/ship/refusals.ts";
import {
  area,
  climb,
  codeOf,
  duel,
  fire,
  gun,
  lineUp,
  manoeuvre,
  move,
  play,
  pool,
  refusal,
  scripted,
  turn,
} from "../fixture.ts";

const fly = (to) => ({ type: "fly", to });
const repair = (job) => ({ type: "repair", job });
const burning = (changes = {}) => [{ id: 1, kind: "fire", ...changes }];
const putOut = repair({ kind: "effect", effect: 1 });
const target = (placement) => ({ b: { placement } });
const aftermath = {
  compartment: "main",
  piece: null,
  pieces: [],
  effects: [{ id: 1, kind: "fire" }],
  armour: 0,
  hull: 0,
};

const rock = (y, changes = {}) => ({ space: { terrain: [area("solid", 20, y, changes)] } });
const commanded = (turn = {}, b = {}) => ({ a: { skills: { command: 30 }, turn }, b });
const powered = (changes = {}) => ({ a: { divertsPower: true, ...changes } });
const armed = (trait, changes = {}) => ({ weapons: [gun({ trait, ...changes })] });
const divert = (use) => ({ type: "divert", use, weapon: "gun" });
const modifier = { name: "Glare", value: -10 };

/** For each code: the setting, the command, and the limit under which the GM may override it. */
const CASES = {
  noShip: [{}, { ...move(1), ship: "ghost" }],
  noTarget: [{}, { ...fire(), target: "ghost" }],
  noWeapon: [{}, fire("ghost")],
  noCompartment: [{}, { type: "seal", compartment: "ghost", sealed: true }],
  noOfficer: [{}, { ...move(1), by: "ghost" }],
  noResource: [{}, { ...move(1), boost: true }],
  noFault: [{}, putOut],
  wreck: [{ a: { hull: pool(0, 60) } }, move(1)],
  targetWrecked: [{ b: { hull: pool(0, 60) } }, fire()],
  selfTarget: [{}, { ...lineUp, target: "a" }],
  nothingToDo: [{ a: { speed: "stopped" } }, move(0)],
  initiativeRolled: [{}, { type: "rollInitiative" }],
  turnPlayed: [{}, { type: "startTurn" }],
  noFight: [{ fight: null }, { type: "joinFight" }],
  notFighting: [{ fight: null }, move(1), "turn"],
  notYourTurn: [{ fight: { acting: "b" } }, move(1), "turn"],
  struckOut: [{ fight: { out: ["a"] } }, move(1), "turn"],
  speedHeld: [{ a: { turn: { engineering: 1 } } }, { type: "setSpeed", speed: "fast" }, "turn"],
  noActions: [{ a: { turn: { helm: 3 } } }, move(1), "actions"],
  noPropulsion: [{}, move(7), "points"],
  noRetro: [{}, move(0, 5), "points"],
  noClimbPoints: [{}, climb(3), "points"],
  stopped: [{ a: { speed: "stopped" } }, move(1), "points"],
  outOfReach: [{}, fly({ x: 50 }), "points"],
  reachAtSpeed: [{}, fly({ y: 9 }), "points"],
  facingOutOfReach: [{}, fly({ x: 24, y: 14, facing: 4 }), "points"],
  playersShip: [{ a: { player: true } }, { type: "place", to: { x: 1 } }, "points"],
  slideInReverse: [{}, move(-1, 1)],
  offMap: [{}, fly({ x: -1 })],
  occupied: [{}, fly({ y: 15 })],
  tooHigh: [{}, fly({ altitude: 6 })],
  tooLow: [{}, { type: "place", to: { altitude: -6 } }],
  grounded: [{ a: { grounded: true }, space: { ground: 0 } }, climb(1)],
  spinAfterFiring: [{ a: { turn: { fired: ["gun"] } } }, manoeuvre("spin"), "turn"],
  notTurret: [{}, { type: "reaim", weapon: "gun", bearing: 1 }],
  blindBearing: [{}, { type: "reaim", weapon: "turret", bearing: 4 }],
  weaponDestroyed: [{ a: { weapons: [gun({ condition: "destroyed" })] } }, fire()],
  weaponStalled: [{ a: { weapons: [gun({ condition: "malfunctioning" })], turn: { stalled: ["gun"] } } }, fire()],
  alreadyFired: [{ a: { turn: { fired: ["gun"] } } }, fire(), "actions"],
  flightsSpent: [{ a: { squadron: true, turn: { fired: ["one", "two"] } } }, fire(), "actions"],
  noEnergy: [{ a: { energy: pool(0, 3) } }, fire(), "points"],
  outOfRange: [target({ y: 3 }), fire(), "range"],
  outOfArc: [target({ y: 25 }), fire(), "arc"],
  blindArc: [target({ y: 25 }), fire("turret"), "arc"],
  turretAway: [target({ x: 25, y: 20 }), fire("turret"), "arc"],
  targetAbove: [target({ altitude: 1 }), fire(), "arc"],
  targetBelow: [target({ altitude: -1 }), fire(), "arc"],
  squadron: [{ a: { squadron: true } }, { type: "addFault" }],
  noRepairsLeft: [{ a: { effects: burning(), turn: { repairs: 1 } } }, putOut, "actions"],
  noArmourRepairs: [{ a: { armour: pool(0, 40), armourRepairs: 3 } }, repair({ kind: "armour" }), "actions"],
  needsDock: [{ a: { effects: burning({ kind: "generator" }) } }, putOut],
  lastingWear: [{ a: { effects: burning({ wear: true }) } }, putOut],
  dockInFight: [{}, { type: "dock" }, "turn"],
  noSupplies: [
    { a: { player: true, hull: pool(1, 60) }, fight: null, house: { dockCostsSupplies: true } },
    { type: "dock" },
    "points",
  ],
  markerOutOfReach: [{ a: { shield: pool(0) } }, { type: "setMarker", marker: "shield", value: 2 }],
  aboveCeiling: [{}, { type: "setPool", pool: "hull", value: 61 }],
  faultChanged: [{}, { type: "swapFault", aftermath, result: "short" }],
  intoSolid: [rock(18), move(3)],
  noWayRound: [rock(18, { x: 0, width: 60, bottom: -5, top: 5 }), fly({ y: 16 }), "points"],
  placedInSolid: [rock(18), { type: "place", to: { y: 18 } }, "points"],
  behindSolid: [rock(18, { bottom: -5, top: 5 }), fire(), "arc"],
  climbToFire: [rock(18), fire(), "arc"],
  diveToFire: [rock(18, { top: 5 }), fire(), "arc"],
  noAmmunition: [{ a: armed("missile", { ammunition: pool(0, 4) }) }, fire(), "points"],
  laysMines: [{ a: armed("mine") }, fire()],
  noRoomAstern: [
    { a: armed("mine"), ...rock(21) },
    { type: "layMine", weapon: "gun" },
  ],
  targetTooLarge: [{ a: armed("tractor"), ...target({ width: 2, height: 2 }) }, fire()],
  notScanned: [{}, { ...fire(), compartment: "main" }, "arc"],
  cannotCallShot: [{ b: { squadron: true } }, { ...fire(), compartment: "main" }],
  noCommandStation: [{}, { type: "scan", target: "b" }],
  targetNotFighting: [commanded({}, { turn: { fight: "" } }), { type: "jam", target: "b" }],
  targetSurrendered: [{ b: { turn: { standing: "surrendered" } } }, fire(), "turn"],
  alreadyScanned: [
    commanded({}, { turn: { scans: [{ side: "a", round: 1, initiative: 0 }] } }),
    { type: "scan", target: "b" },
  ],
  alreadyJammed: [commanded({}, { turn: { hinderedNext: ["jammed"] } }), { type: "jam", target: "b" }],
  alreadyEncouraged: [commanded({ encouraged: ["gun"] }), { type: "encourage", station: "gun" }],
  cannotDivert: [{}, divert("retro")],
  alreadyDiverted: [powered({ turn: { diverted: ["propulsion"] } }), divert("retro"), "actions"],
  shieldFull: [powered(), divert("shield")],
  cannotOvercharge: [powered(armed("tractor")), divert("weapon")],
  alreadyOvercharged: [powered({ turn: { overcharged: "gun" } }), divert("weapon")],
  outOfPlay: [{ a: { turn: { standing: "surrendered" } } }, move(1)],
  cannotRun: [{ a: { propulsion: { slow: 0, medium: 0, fast: 0 } } }, { type: "setStanding", standing: "withdrawing" }],
  tooManyModifiers: [{ a: { modifiers: Array(20).fill(modifier) } }, { type: "addModifier", modifier }],
};

describe("refusals", () => {
  it("all have a case here", () => {
    expect(Object.keys(CASES).sort()).toEqual(Object.keys(REFUSALS).sort());
  });

  it.each(Object.entries(CASES))("%s", (code, [setting, command, limit]) => {
    const battle = code === "initiativeRolled" ? play(duel(), command, "d100:1").battle : duel(setting);
    const given = (override) => ({ ship: "a", ...command, override });
    const others = LIMITS.filter((each) => each !== limit);
    const refused = rules.decide(battle, given(others), scripted().dice);
    expect([refused.refusal?.code, refused.refusal?.limit]).toEqual([code, limit]);
    if (!limit) return;
    const { events } = rules.decide(battle, given([limit]), () => 1);
    expect(events[0]).toEqual({ type: "overridden", ship: "a", refusal: refused.refusal });
  });
});

describe("overrides", () => {
  it("must cover every refusal, and each is told", () => {
    const battle = duel({ fight: { acting: "b" } });
    expect(codeOf(battle, { ...move(9), override: ["turn"] })).toBe("noPropulsion");
    const { a, all } = play(battle, { ...move(9), override: ["turn", "points"] }, "d100:50");
    expect([a.placement.y, all("overridden").map(({ refusal }) => refusal.code)]).toEqual([
      11,
      ["notYourTurn", "noPropulsion"],
    ]);
  });

  it("are not offered while something else bars the way", () => {
    expect(codeOf(duel({ fight: { acting: "b" } }), move(5))).toBe("occupied");
  });

  it("put a ship where no plan reaches, and never leave a pool below 0", () => {
    expect(play(duel(), { ...fly({ x: 50 }), override: ["points"] }).a.placement.x).toBe(50);
    const drained = duel({ a: { energy: pool(0, 3) } });
    expect(play(drained, { ...fire(), override: ["points"] }, "d100:1,1").a.energy.value).toBe(0);
  });
});

describe("bad input", () => {
  it.each([
    [move(NaN), "manoeuvre.ahead"],
    [move(1.5), "manoeuvre.ahead"],
    [move("2"), "manoeuvre.ahead"],
    [move(1, Infinity), "manoeuvre.sideways"],
    [turn(5), "manoeuvre.steps"],
    [climb(1, -1), "manoeuvre.propulsion"],
    [manoeuvre("weave", { ahead: -1 }), "manoeuvre.ahead"],
    [manoeuvre("warp"), "manoeuvre.kind"],
    [fly({ x: 0.5 }), "to.x"],
    [fly({ facing: 8 }), "to.facing"],
    [{ type: "setSpeed", speed: "ludicrous" }, "speed"],
    [{ type: "setMarker", marker: "damage", value: 6 }, "value"],
    [{ ...move(1), override: ["all"] }, "override.0"],
    [{ ...move(1), ship: "" }, "ship"],
    [{ type: "selfDestruct" }, "type"],
    [{ type: "constructor" }, "type"],
  ])("%j is malformed at %s", (command, field) => {
    expect(refusal(duel(), command)).toEqual({ code: "malformed", params: { field } });
  });

  it.each([[null], [undefined], ["fire"], [[]]])("%j is no command", (command) => {
    expect(rules.decide(duel(), command, scripted().dice)).toMatchObject({ ok: false, refusal: { code: "malformed" } });
  });

  it.each(["__proto__", "constructor", "toString"])("the id %s names nothing", (id) => {
    const codes = [{ ...move(1), ship: id }, { ...fire(), target: id }, fire(id)].map((each) => codeOf(duel(), each));
    expect(codes).toEqual(["noShip", "noTarget", "noWeapon"]);
  });

  it("a ship may really be called __proto__", () => {
    const battle = rules.createBattle({ ships: [{ id: "__proto__" }], space: { width: 9, height: 9 } });
    const { ships } = play(battle, { type: "setSpeed", ship: "__proto__", speed: "fast" }).battle;
    expect(Object.values(ships).map(({ speed }) => speed)).toEqual(["fast"]);
    expect(Object.getPrototypeOf(ships)).toBe(Object.prototype);
  });
});
