import { describe, expect, test } from "vitest";
import { BONUSES, SERVICES, TRAITS } from "../../src/rules/ship/vocabulary.ts";
import { packs } from "./archive.ts";

// The manual's table of sample ships: slow/medium/fast, and each weapon's damage and range.
const TABLE = [
  ["Interceptor", "4/8/12", "6/5/5", "25/90/165", 40, 40, 20, 5, 25, 30, ["fore 3d10 6", "fore 3d10 6"]],
  ["Corvette", "3/6/9", "5/4/4", "0/60/130", 40, 40, 30, 5, 40, 60, ["fore turret 4d10 8", "fore 5d10 10"]],
  [
    "Frigate",
    "3/5/8",
    "4/4/4",
    "0/65/135",
    30,
    35,
    40,
    5,
    70,
    100,
    ["fore turret 4d10 8", "port 6d10 10", "starboard 6d10 10"],
  ],
  [
    "Cruiser",
    "2/4/6",
    "3/3/4",
    "0/65/140",
    40,
    30,
    60,
    10,
    130,
    200,
    ["fore turret 5d10 10", "aft turret 3d10 6", "port 10d10 14", "starboard 10d10 14"],
  ],
  ["Squadron", "4/8/12", "6/5/5", "35/100/175", 40, 40, 0, 0, 0, 15, ["fore 4d10 6", "fore 4d10 6"]],
] as const;

const ships = packs["ships-en"];
const shipNamed = (wanted: string) => ships.find(({ name }) => name === wanted);
const piecesOf = (ship, wanted: string) => ship.items.filter(({ type }) => type === wanted).map(({ system }) => system);
const byStage = ({ slow, medium, fast }) => `${slow}/${medium}/${fast}`;
const full = (max: number) => ({ value: max, max });
const inShort = ({ mount, turret, damage, range }) =>
  `${mount}${turret ? " turret" : ""} ${damage.dice}d${damage.sides} ${range}`;

test.each(TABLE)(
  "the %s has the figures of the manual",
  (name, propulsion, retro, defence, piloting, gunnery, shield, recharge, armour, hull, weapons) => {
    const ship = shipNamed(name);
    expect([ship.system.propulsion, ship.system.retro, ship.system.defence].map(byStage)).toEqual([
      propulsion,
      retro,
      defence,
    ]);
    expect(ship.system).toMatchObject({
      skills: { piloting, gunnery, engineering: piloting },
      shield: full(shield),
      recharge,
      armour: full(armour),
      hull: full(hull),
      energy: full(weapons.length + 1),
      gunners: Math.ceil(weapons.length / 2),
      squadron: name === "Squadron",
    });
    expect(piecesOf(ship, "weapon").map(inShort)).toEqual(weapons);
    expect(piecesOf(ship, "weapon").map(({ energy }) => energy)).toEqual(weapons.map(() => 1));
  },
);

test("the squadron has six craft, the cruiser covers 2×2, and a vehicle and a mega-bot keep to the ground", () => {
  expect(shipNamed("Squadron").system.craft).toEqual(full(6));
  expect(shipNamed("Cruiser").prototypeToken).toMatchObject({ width: 2, height: 2 });
  const grounded = ships.filter(({ system }) => system.grounded).map(({ system }) => system.kind);
  expect(grounded.sort()).toEqual(["megabot", "vehicle"]);
});

test("the corvette keeps its id, and has French names in French", () => {
  const corvette = packs["ships-fr"].find(({ _id }) => _id === "shipCorvette0000");
  expect(corvette.items.map(({ name }) => name)).toContain("Générateur");
  expect(corvette.system.compartments.map(({ name }) => name)).toContain("Soute");
});

describe.each(ships)("$name", (ship) => {
  const { compartments, stations, skills } = ship.system;
  const ids = compartments.map(({ id }) => id);

  test("has 2 to 8 named compartments, all joined", () => {
    expect(ids.length).toBeGreaterThanOrEqual(2);
    expect(ids.length).toBeLessThanOrEqual(8);
    expect(compartments.filter(({ name }) => name === "")).toEqual([]);
    const reached = new Set([ids[0]]);
    for (const id of reached) for (const next of compartments[ids.indexOf(id)].neighbours) reached.add(next);
    expect([...reached].sort()).toEqual(ids.toSorted());
  });

  test("has every station and piece in one of them", () => {
    const posts = Object.entries(stations).filter(([station]) => station !== "command" || skills.command > 0);
    const places = [...posts.map(([, place]) => place), ...ship.items.map(({ system }) => system.compartment)];
    expect(places.filter((place) => !ids.includes(place))).toEqual([]);
  });

  test("has a vital generator and vital life support", () => {
    const vital = piecesOf(ship, "equipment").filter(({ grade }) => grade === "vital");
    expect(vital.map(({ serves }) => serves).sort()).toEqual(["air", "energy"]);
  });

  test("makes unlinked tokens that turn, with no bars and a name on hover", () => {
    expect(ship.prototypeToken).toMatchObject({
      actorLink: false,
      lockRotation: false,
      displayBars: 0,
      displayName: 30,
      texture: { src: ship.img },
    });
  });
});

test("there are a dozen pieces of gear or more, serving every purpose", () => {
  expect(packs["gear-en"].length).toBeGreaterThanOrEqual(12);
  expect(new Set(piecesOf({ items: packs["gear-en"] }, "equipment").map(({ serves }) => serves))).toEqual(
    new Set(SERVICES),
  );
});

test("there is a weapon for each trait, and equipment for each bonus", () => {
  const gear = { items: packs["gear-en"] };
  expect(new Set(piecesOf(gear, "weapon").map(({ trait }) => trait))).toEqual(new Set(TRAITS));
  expect(new Set(piecesOf(gear, "equipment").map(({ bonus }) => bonus.figure))).toEqual(new Set(BONUSES));
});
