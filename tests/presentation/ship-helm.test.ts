import { describe, expect, test } from "vitest";
import { isChoice } from "../../src/presentation/core/choices.ts";
import { fleetView } from "../../src/presentation/ship/fleet.ts";
import { helmView } from "../../src/presentation/ship/helm.ts";
import { markerChoices, markersView, removalQuestion, sheetView } from "../../src/presentation/ship/sheet.ts";
import { postsView } from "../../src/presentation/ship/stations.ts";
import { playAll } from "../../src/rules/core/protocol.ts";
import { seededDice, ship as rules } from "../../src/rules/index.ts";
import { cutOffCompartments, removalOf, withNeighboursToggled } from "../../src/rules/ship/layout.ts";
import { duel, fire, gun, play, pool, row } from "../rules/fixture.ts";
import { GM, viewer, written } from "./viewers.ts";

const officer = (id, station, skill = 50, resources = 2) => ({ id, station, skill, resources });
const OFFICERS = [officer("ilka", "helm"), officer("osei", "gun"), officer("nour", "engineering")];
const FIRE = { id: 1, kind: "fire", compartment: "waist" };

function crewed({ officers = OFFICERS, ...a } = {}, more = {}) {
  const seats = officers.map(({ id, station }) => ({ character: id, station }));
  return duel({ a: { officers, seats, compartments: row(), effects: [FIRE], ...a }, ...more });
}

const playing = (...owns) => viewer({ owns, crews: ["a"] });
const STRANGER = viewer({ owns: ["b"] });

function viewOf(battle, who, boosted = []) {
  const { a: ship, b: target } = battle.ships;
  const nameOf = (id) => id.toUpperCase();
  return { viewer: who, battle, ship, target, boosted: new Set(boosted), nameOf, checkHost: () => undefined };
}

const helmOf = (battle, who, boosted = [], code = "en") => written(helmView(viewOf(battle, who, boosted)), code);

function choicesIn(value) {
  if (isChoice(value)) return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(choicesIn) : [];
}

const typesIn = (view) => [...new Set(choicesIn(view).map(({ command }) => command.type))].sort();

describe.each(["en", "fr"])("in %s", (code) => {
  test.each([
    ["the pilot", playing("ilka"), ["lineUp", "manoeuvre", "passTurn", "setSpeed"]],
    ["the gunner", playing("osei"), ["fire", "passTurn", "reaim"]],
    ["the engineer", playing("nour"), ["passTurn", "repair", "seal"]],
    ["an observer", viewer({ observes: ["a"] }), []],
    ["a stranger", STRANGER, []],
  ])("%s is offered their own commands and no others", (_, who, types) => {
    expect(typesIn(helmOf(crewed(), who, [], code))).toEqual(types);
  });

  test("the owner has every station, and the GM has their tools too", () => {
    const stations = ["fire", "lineUp", "manoeuvre", "passTurn", "reaim", "repair", "seal", "setSpeed"];
    expect(typesIn(helmOf(crewed(), viewer({ owns: ["a"] }), [], code))).toEqual(stations);
    expect(typesIn(helmOf(crewed(), GM, [], code))).toEqual(
      [...stations, "addFault", "addModifier", "clearFault", "dock"].sort(),
    );
  });

  test("a stranger is shown the markers, and neither the sheet nor who has actions left", () => {
    const view = viewOf(crewed({ shield: pool(12, 30) }), STRANGER);
    expect(written(markersView(view.ship), code).map(({ value }) => value)).toEqual([0, 0, 3, 1]);
    expect([sheetView(view), postsView(view), markerChoices(view)]).toEqual([undefined, [], []]);
    const aboard = { ...view, viewer: playing("osei") };
    expect(written(sheetView(aboard), code).pools[0]).toMatchObject({ value: 12, max: 30 });
    expect(postsView(aboard).map(({ name }) => name)).toEqual(["ILKA", "OSEI", "NOUR"]);
    expect(typesIn(sheetView(aboard))).toEqual([]);
    expect(written(markerChoices({ ...view, viewer: GM }), code)).toHaveLength(3);
  });

  test("the helm tells nothing of the target but the chance to hit it", () => {
    const armed = { skills: { gunnery: 90 }, shield: pool(9, 99), hull: pool(500), weapons: [gun({ id: "lance" })] };
    expect(helmOf(crewed({}, { b: armed }), playing("osei"), [], code)).toEqual(
      helmOf(crewed(), playing("osei"), [], code),
    );
  });
});

describe("the console", () => {
  const tabsOf = (who, battle = crewed()) => {
    const { tabs, firstTab } = helmOf(battle, who);
    return [tabs.map(({ id }) => id), firstTab];
  };
  const ALL = ["pilot", "guns", "engineering"];

  test("has a tab for each station held, and opens on the player's own job", () => {
    expect(tabsOf(playing("osei"))).toEqual([["guns"], "guns"]);
    expect(tabsOf(playing("a", "nour"))).toEqual([ALL, "engineering"]);
    expect(tabsOf(GM, crewed({ officers: [officer("nour", "engineering")] }))).toEqual([ALL, "pilot"]);
    expect(tabsOf(STRANGER)).toEqual([[], undefined]);
  });

  test("shows the ship's four pools to its crew, and none to a stranger", () => {
    const battle = crewed({ shield: pool(12, 30) });
    const { pools } = helmOf(battle, playing("ilka"));
    expect(pools.map(({ label }) => label)).toEqual(["Shield", "Armour", "Hull", "Energy"]);
    expect(pools[0]).toMatchObject({ value: 12, max: 30, share: 40 });
    expect(helmOf(battle, STRANGER).pools).toEqual([]);
  });

  test("names the ship that is acting, unless the viewer cannot see it", () => {
    const battle = crewed({}, { fight: { acting: "b" } });
    expect(helmOf(battle, playing("osei")).status).toBe("Round 1: B is acting");
    expect(helmOf(battle, { ...playing("osei"), sees: (id) => id !== "b" }).status).toBe("It is not this ship’s turn.");
  });

  test("shows a waiting gunner the chance that their turn will bring", () => {
    const shotOf = (battle) => helmOf(battle, playing("osei")).guns.weapons[0].fire;
    expect(shotOf(crewed({}, { fight: { acting: "b" } }))).toMatchObject({
      label: shotOf(crewed()).label,
      refusal: { code: "notYourTurn" },
    });
  });

  test("draws arcs and turns as they lie on the map", () => {
    const placement = { x: 10, y: 10, facing: 2 };
    const weapons = [gun({ mount: "port", turret: false, range: 4 })];
    const { guns, pilot } = helmOf(crewed({ placement, weapons }, { b: { placement: { x: 10, y: 6 } } }), GM);
    // Facing east, port is north. The target is 4 squares north, and long range is 8.
    expect(guns.weapons[0].scope).toEqual({ from: 315, width: 90, target: { angle: 0, distance: 0.5 } });
    const turns = pilot.routine.rows.find(({ id }) => id === "turn").choices;
    expect(turns.find(({ name }) => name === "Turn 90° to starboard").facing).toBe(4);
  });
});

describe("the plan of the ship", () => {
  const planOf = (a, who = playing("nour")) => written(sheetView(viewOf(crewed(a), who))).engineering.plan;
  const LAYOUTS = {
    row: (index) => [index - 1],
    star: () => [0],
    tree: (index) => [Math.floor((index - 1) / 2)],
    "set of islands": () => [],
  };

  test.each(Object.entries(LAYOUTS))("holds a %s of 1 to 24 compartments, none over another", (_, touching) => {
    for (let length = 1; length <= 24; length++) {
      const compartments = Array.from({ length }, (_each, index) => ({
        id: `c${index}`,
        neighbours: index === 0 ? [] : touching(index).map((other) => `c${other}`),
      }));
      const { compartments: boxes, passages } = planOf({ compartments, effects: [] });
      expect(passages).toHaveLength(compartments.flatMap(({ neighbours }) => neighbours).length);
      expect(boxes).toHaveLength(length);
      for (const box of boxes) {
        const { x, y, width, height } = box;
        expect(Math.max(Math.abs(x - 50) + width / 2, Math.abs(y - 50) + height / 2)).toBeLessThanOrEqual(50);
        // Two buttons side by side take a tenth of the plan.
        expect(width).toBeGreaterThan(10);
        expect(boxes.filter((other) => Math.abs(other.x - x) < width && Math.abs(other.y - y) < height)).toEqual([box]);
      }
    }
  });

  test("offers the most pressing faults first, counts those that do not fit, and shuts a sealed passage", () => {
    const kinds = ["retro", "propulsion", "generator", "short", "breach", "fire"];
    const effects = kinds.map((kind, index) => ({ id: index + 1, kind, compartment: "bow" }));
    const { compartments, passages } = planOf({ effects, compartments: row("stern") });
    const [{ faults, unshown }, , stern] = compartments;
    expect(faults.slice(0, 3).map(({ repair }) => repair.command.job.effect)).toEqual([6, 5, 4]);
    expect(faults.length + unshown).toBe(kinds.length);
    expect([stern.seal.command.sealed, passages.map(({ isShut }) => isShut)]).toEqual([false, [false, true]]);
  });
});

describe("the crew", () => {
  test("can end the turn only while it is the ship's", () => {
    expect(helmOf(crewed(), playing("osei")).endTurn).toMatchObject({ label: "End turn", command: { round: 1 } });
    expect(helmOf(crewed({}, { fight: { acting: "b" } }), playing("osei")).endTurn).toBeUndefined();
  });

  test("is warned that a first shot or repair holds the speed, until it has", () => {
    const warning = "Acting holds the ship at medium speed this turn: let the helm choose first.";
    expect(helmOf(crewed(), playing("osei")).guns.fixesSpeed).toBe(warning);
    expect(helmOf(crewed(), playing("nour")).engineering.fixesSpeed).toBe(warning);
    expect(written(sheetView(viewOf(crewed(), playing("nour"))).engineering.fixesSpeed)).toBe(warning);
    const { battle } = play(crewed(), fire(), "d100:1,1");
    expect(helmOf(battle, playing("osei")).guns.fixesSpeed).toBeUndefined();
    expect(helmOf(battle, playing("ilka")).pilot.speeds[3].refusal.code).toBe("speedHeld");
  });

  test("has no station for a gunner whose post is gone, and the sheet says so", () => {
    const battle = crewed({ officers: [...OFFICERS, officer("tam", "gun")] });
    expect(helmOf(battle, playing("tam"))).toMatchObject({ noStation: expect.stringContaining("No character") });
    expect(written(sheetView(viewOf(battle, GM)).alerts)).toEqual([expect.stringMatching(/^TAM has no place left/)]);
  });
});

describe("what is shown is what is rolled", () => {
  test("a resource is the ticked character's own, when a player has two gunners", () => {
    const battle = crewed({ gunners: 2, officers: [officer("osei", "gun", 50), officer("tam", "gun", 20)] });
    const { boosts, weapons } = helmOf(battle, playing("osei", "tam"), ["tam"]).guns;
    expect(boosts.map(({ pressed }) => pressed)).toEqual([false, true]);
    // 20 + 20 against 60: faces 21 to 80 win 1 to 60 ways, and 81 to 100 always, so 38.3%.
    expect(weapons[0]).toMatchObject({ fire: { label: "Fire · 38%" }, modifiers: "TAM +20 · Resource +20" });
    const { event } = play(battle, weapons[0].fire.command, "d100:1,1");
    expect([event("fired").chance, event("resourceSpent").officer]).toEqual([0.383, "tam"]);
  });

  test("a tick adds nothing once the resources are gone, nor on the sheet, which does not show it", () => {
    const spent = crewed({ officers: [officer("nour", "engineering", 30, 0)] });
    // d100 + 30 must reach 60.
    expect(helmOf(spent, playing("nour"), ["nour"]).engineering).toMatchObject({
      summary: expect.stringContaining("71%"),
      boosts: [{ pressed: false, refusal: { code: "noResource" } }],
    });
    const view = viewOf(crewed({ officers: [officer("nour", "engineering", 30)] }), playing("nour"), ["nour"]);
    expect(written(helmView(view).engineering.summary)).toContain("91%");
    expect(written(sheetView(view).engineering.summary)).toContain("71%");
    expect(choicesIn(sheetView(view)).filter(({ command }) => command.boost)).toEqual([]);
  });

  test("every button that is not greyed is accepted, and the pilot's odds are those of the roll", () => {
    const battle = crewed({ speed: "fast" });
    const helm = helmView(viewOf(battle, GM, ["ilka"]));
    for (const { command, refusal, pressed } of choicesIn(helm)) {
      if (!pressed) expect(rules.decide(battle, command, seededDice(1)).refusal).toEqual(refusal);
    }
    // Skill 50, fast −50 and a resource +20, against 20, 60 and 90.
    const { routine, stunts, lineUp } = written(helm.pilot);
    expect([routine.chance, stunts.chance, lineUp.choice.label]).toEqual([
      "100% a manoeuvre",
      "Stunts: 61% chance",
      "Line up · 31%",
    ]);
    expect(play(battle, stunts.singles[0].command, "d100:40").event("manoeuvred").test).toMatchObject({
      total: 60,
      success: true,
    });
  });

  test("a group's shots are counted as they will be fired, and a ship that has none says why", () => {
    const weapons = ["one", "two", "three"].map((id) => gun({ id }));
    const fleetOf = (a) => {
      const battle = duel({ a: { weapons, ...a } });
      return { battle, ...written(fleetView({ ...viewOf(battle, GM), ships: [battle.ships.a] })) };
    };
    const { battle, fire } = fleetOf({ energy: pool(2) });
    expect(fire).toMatchObject({ label: "Fire 2 shots at B" });
    expect(playAll(rules, battle, fire.commands, () => 1).refusals).toEqual([]);
    expect(fleetOf({ placement: { facing: 4 } }).ships).toMatchObject([
      { gauge: { label: "A" }, reason: "Outside the fore arc: turn the ship." },
    ]);
  });

  test("a large group lists six ships and counts the rest", () => {
    const battle = duel();
    const ships = Array.from({ length: 9 }, () => battle.ships.a);
    const view = written(fleetView({ ...viewOf(battle, GM), ships }));
    expect([view.title, view.ships.length, view.others]).toEqual(["9 ships", 6, "3 not listed"]);
  });
});

describe("deleting a compartment", () => {
  const laidOut = () => {
    const compartments = row().map((each) => ({ ...each, name: each.id }));
    const weapons = [gun({ compartment: "waist" }), gun({ id: "turret", compartment: "" })];
    return viewOf(crewed({ compartments, weapons, stations: { helm: "", gun: "waist", engineering: "stern" } }), GM);
  };

  test("says what moves where, and joins the two that it lay between", () => {
    const view = laidOut();
    const removal = removalOf(view.ship, "waist");
    expect(written(removalQuestion(view, "waist", removal))).toBe(
      "Remove waist for good? What it holds moves to bow: the guns, GUN, and Fire. bow will touch stern in its place.",
    );
    expect(written(removalQuestion(view, "waist", removal), "fr")).toMatch(/l’artillerie, GUN et Incendie/);
    expect(removal.after).toMatchObject({
      stations: { gun: "bow", engineering: "stern" },
      effects: [{ compartment: "bow" }],
    });
    expect(cutOffCompartments(removal.after)).toEqual([]);
  });

  test("counts what was in the first compartment by default, and spares the last", () => {
    const { ship } = laidOut();
    expect(removalOf(ship, "bow")).toMatchObject({ heir: "waist", stations: ["helm"], pieces: [{ id: "turret" }] });
    expect([removalOf(ship, "gone"), removalOf(duel().ships.a, "main")]).toEqual([undefined, undefined]);
  });

  test("keeps every connected layout of five compartments connected", () => {
    const ids = [..."vwxyz"];
    const pairs = ids.flatMap((one, index) => ids.slice(index + 1).map((other) => [one, other]));
    const { ship } = laidOut();
    const layouts = Array.from({ length: 2 ** pairs.length }, (_, bits) => {
      const doors = pairs.filter((_pair, bit) => bits & (1 << bit));
      const neighboursOf = (id) => doors.filter(([one]) => one === id).map(([, other]) => other);
      return { ...ship, compartments: ids.map((id) => ({ id, neighbours: neighboursOf(id) })) };
    }).filter((layout) => cutOffCompartments(layout).length === 0);
    // The number of connected graphs on five labelled points.
    expect(layouts).toHaveLength(728);
    expect(layouts.flatMap((layout) => ids.flatMap((id) => cutOffCompartments(removalOf(layout, id).after)))).toEqual(
      [],
    );
  });

  test("parting two neighbours by hand is allowed, and the sheet says what is cut off", () => {
    const view = laidOut();
    const ship = { ...view.ship, compartments: withNeighboursToggled(view.ship, "waist", "stern") };
    expect(written(sheetView({ ...view, ship }).alerts)).toEqual([
      "No way leads from bow to stern, so nothing spreads between them.",
    ]);
  });
});
