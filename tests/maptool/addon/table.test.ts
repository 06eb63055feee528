import { describe, expect, test } from "vitest";
import { createToken, getProperty, setProperty, type Token } from "../../../src/maptool/format/index.ts";
import { openCampaign, plain, statesOf, type Computer } from "./stand-in.ts";

/** The pixels of a square in the starter campaign. */
const SQUARE = 50;

/** Gives the listed faces, and then a high one that is never the highest. */
function loaded(...faces: number[]) {
  return (sides: number) => faces.shift() ?? Math.ceil(sides * 0.8);
}

/** SC Déimos, on square 1,3 and facing east, has the first turn. The Raider is on 13,3. */
function fight(...faces: number[]) {
  const table = openCampaign(loaded(90, 10, ...faces));
  table.gm.press("Start the fight");
  return { ...table, ours: table.named("SC Déimos"), theirs: table.named("Raider") };
}

const heard = ({ chat }: Computer) => plain(chat.at(-1) ?? "");
const snapshot = (tokens: Token[]) =>
  structuredClone(tokens.map(({ x, y, facing, properties, states }) => ({ x, y, facing, properties, states })));
const dataOf = (token: Token) => JSON.parse(getProperty(token, "DeimosData") ?? "");

function edit(token: Token, change: (data: ReturnType<typeof dataOf>) => void): void {
  const data = dataOf(token);
  change(data);
  setProperty(token, "DeimosData", JSON.stringify(data));
}

test("the engine has nothing newer than ES2021, and no global of Node or a browser", () => {
  const { gm } = openCampaign(loaded());
  const names =
    "[].at, [].toSorted, Object.hasOwn, globalThis.process, globalThis.window, globalThis.Intl, globalThis.TextEncoder";
  expect(gm.evaluate(`[${names}].filter(Boolean).length`)).toBe(0);
});

describe("the helm", () => {
  test("a player clicks a manoeuvre, re-aims, lines up, fires and ends the turn", () => {
    const { ada, gm, ours, theirs, map } = fight();
    theirs.x = 7 * SQUARE;
    ada.press("Controls");
    expect(plain(ada.panel ?? "")).toContain("holds the ship at medium speed");
    ada.click("Advance 3");
    expect(ours).toMatchObject({ x: 4 * SQUARE, y: 3 * SQUARE });
    ada.click("Climb 1");
    expect(statesOf(ours)).toContain("Altitude +1");
    ada.click("Line up");
    expect(heard(ada)).toContain("SC Déimos lines up on Raider: +");
    ada.click("Fire Rail");
    expect(heard(ada)).toContain("Hit.");
    expect(statesOf(theirs).join()).toMatch(/Shield \d/);
    ada.click("Re-aim to starboard");
    expect(dataOf(ours).items[0].system.traverse).toBe(2);
    ada.click("End the turn");
    expect(map.initiative).toMatchObject({ round: 1, current: 1 });
    expect(heard(ada)).toContain("Round 1: Raider");
    expect(plain(gm.panel ?? "")).toMatch(/^\s*Raider\s.*Round 1: its turn/);
  });

  test("an enemy's numbers and a hidden ship are kept from players", () => {
    const { ada, gm, ours, theirs } = fight(90, 10);
    theirs.x = 4 * SQUARE;
    ada.press("Controls");
    ada.click("Fire Rail");
    expect(heard(gm)).toMatch(/Defence \+60.*Shield −/);
    expect(heard(ada)).not.toMatch(/Defence \+60|Shield −/);
    theirs.visible = false;
    ada.select(theirs);
    expect(ada.panel).not.toContain("Raider");
    ada.order({ do: "ship", command: { type: "lineUp", ship: ours.id, target: theirs.id } });
    ada.press("End the turn");
    expect(plain(ada.chat.slice(-2).join())).not.toContain("Raider");
    expect(heard(gm)).toContain("Round 1: Raider");
  });

  test("a player commands only their own ship, and none of the GM's tools", () => {
    const { ada, gm, ours, theirs, map } = fight();
    gm.next();
    const before = snapshot(map.tokens);
    const refusals = [
      [{ do: "ship", command: { type: "setSpeed", ship: theirs.id, speed: "fast" } }, "not yours"],
      [{ do: "ship", command: { type: "dock", ship: ours.id } }, "Only the GM"],
      [{ do: "ship", command: { type: "setSpeed", ship: ours.id, speed: "fast" } }, "not this ship’s turn"],
      ["endTurn", "not yours"],
      ["endFight", "Only the GM"],
    ] as const;
    for (const [order, reason] of refusals) {
      ada.order(order);
      expect(heard(ada)).toContain(reason);
    }
    expect(snapshot(map.tokens)).toEqual(before);
  });

  test("a seated character's player flies a ship that they do not own", () => {
    const { gm, connect, named, map } = openCampaign(loaded(), { mapIndex: 1 });
    const [ship, pilot, bo] = [named("Corvette"), named("Ilka Verne"), connect("Bo")];
    pilot.owners = ["Bo"];
    edit(ship, ({ system }) => system.seats.push({ character: dataOf(pilot).id, station: "helm" }));
    Object.assign(map.initiative, { entries: [{ tokenId: ship.id }], round: 1, current: 0 });
    bo.press("Controls");
    expect(bo.panel).not.toContain("Fire");
    bo.click("Advance 1");
    // 20, and 10 for each point of her Quick +3.
    expect(heard(gm)).toContain("Ilka Verne +50");
    for (const name of ["Ilka Verne: a resource", "Advance 1", "Advance 1"]) bo.click(name);
    expect(plain(gm.chat.slice(-2).join()).match(/Resource \+20/g)).toHaveLength(1);
    expect(getProperty(pilot, "Resources")).toBe("2");
    bo.click("End the turn");
    bo.press("End the turn");
    expect(map.initiative.round).toBe(3);
  });

  test("a hidden ship is in nobody's way, and one in view is", () => {
    const { ada, ours, theirs } = fight();
    theirs.x = 3 * SQUARE;
    expect(ada.drag(ours, 2, 0)).toBe(false);
    theirs.visible = false;
    expect(ada.drag(ours, 2, 0)).toBe(true);
  });

  test("a second fight starts afresh", () => {
    const { gm, ours, events } = fight();
    gm.next();
    gm.press("End the fight");
    expect(dataOf(ours).system.turn).toMatchObject({ fight: "", round: 0 });
    events.length = 0;
    gm.press("Start the fight");
    expect(events).toContainEqual(expect.objectContaining({ type: "turnStarted", round: 1 }));
  });
});

describe("moves by hand", () => {
  test("an illegal drag is refused with its reason, and a legal one is flown, off the first square too", () => {
    const { ada, ours, theirs } = fight();
    const before = snapshot([ours, theirs]);
    expect(ada.drag(ours, 30, 0)).toBe(false);
    expect(heard(ada)).toMatch(/propulsion/i);
    expect(snapshot([ours, theirs])).toEqual(before);
    expect(ada.drag(ours, -2, 0)).toBe(true);
    expect(ours).toMatchObject({ x: -SQUARE, y: 3 * SQUARE });
    expect(dataOf(ours).system.turn.retro).toBeGreaterThan(0);
  });

  test("the GM moves an enemy freely, and anyone any ship outside a fight", () => {
    const { gm, ada, ours, theirs } = fight();
    expect(gm.drag(theirs, 0, 25)).toBe(true);
    gm.press("End the fight");
    expect(ada.drag(ours, 30, 0)).toBe(true);
    expect([ours.x, theirs.y]).toEqual([31 * SQUARE, 28 * SQUARE]);
  });

  test("a turn on the spot is paid for at the next command, or undone", () => {
    const { gm, ada, ours } = fight();
    ours.facing = -90;
    ada.press("Controls");
    expect(ours.facing).toBe(-90);
    expect(dataOf(ours).system.turn.helm).toBe(1);
    gm.next();
    ours.facing = 45;
    gm.press("Controls");
    expect(ours.facing).toBe(-90);
    expect(heard(ada)).toContain("SC Déimos is turned back.");
  });

  test("markers catch up with properties as people type them", () => {
    const { gm, theirs } = fight();
    Object.entries({ shield: " 0/30 ", ALTITUDE: "−2", Speed: "Rapide" }).forEach(([name, value]) =>
      setProperty(theirs, name, value),
    );
    gm.press("Controls");
    expect(statesOf(theirs)).toEqual(["Altitude -2", "Shield 5", "Speed fast"]);
  });

  test("a new token needs only the property type", () => {
    const { gm, map } = openCampaign(loaded());
    const token = createToken({ name: "Tug", propertyType: "Deimos ship", x: 9 * SQUARE });
    map.tokens.push(token);
    gm.press("Controls");
    expect(getProperty(token, "Hull")).toBe("60 / 60");
  });
});

describe("bad input", () => {
  test.each([
    ["Hull", "plenty", "Raider holds an invalid value (Hull)"],
    ["DeimosData", '{"type":"sh', "Raider holds an invalid value (DeimosData)"],
    ["DeimosData", '{"type":"ship","id":"a","system":{"format":99}}', "Raider was saved by a newer version"],
  ])("%s set to %s is named and left as it is", (property, value, message) => {
    const { gm, ada, ours, theirs } = fight();
    setProperty(theirs, property, value);
    const before = snapshot([ours, theirs]);
    gm.order({ do: "ship", command: { type: "lineUp", ship: ours.id, target: theirs.id } });
    expect(heard(gm)).toContain(message);
    expect(snapshot([ours, theirs])).toEqual(before);
    expect(ada.drag(ours, 1, 0)).toBe(true);
  });

  test.each(["{oops", "dance", "step many", "roll [r: 1d6]"])("the order %s is refused", (order) => {
    const { gm } = openCampaign(loaded());
    gm.order(order);
    expect(heard(gm)).toContain("This order cannot be read");
  });

  test("a hexagonal grid is refused", () => {
    const { gm, map } = openCampaign(loaded());
    map.grid.type = "hex-vertical";
    gm.press("Start the fight");
    expect(heard(gm)).toContain("square grid");
    expect(map.initiative.entries).toEqual([]);
  });

  test("names stay text in the chat, the panel and the properties", () => {
    const name = `[r: 1d6] {2d6} <i onclick="x">'$&`;
    const { gm, ada, ours, theirs } = fight();
    Object.assign(theirs, { name, x: 4 * SQUARE });
    edit(ours, ({ items }) => (items[1].name = name));
    ada.press("Controls");
    ada.click("Fire [r: 1d6]");
    expect(heard(gm)).toContain(`SC Déimos fires at ${name}: ${name}`);
    expect(plain(ada.panel ?? "")).toContain(name);
    expect([...gm.chat, ...ada.chat, ada.panel, ...ours.properties.values()].join()).not.toMatch(/\[r:|\{2d6|<i on/);
  });
});

describe("the other games' rolls", () => {
  function samples(language: string, ...faces: number[]) {
    return openCampaign(loaded(...faces), { language, mapIndex: 1 });
  }

  test("a crew roll adds what is ticked, and spends the resource", () => {
    const { gm, named } = samples("en", 1, 2, 1, 2);
    gm.press("Quick");
    expect(heard(gm)).toContain("Select one token");
    gm.select(named("Ilka Verne"));
    gm.press("Quick");
    expect(heard(gm)).toMatch(/Quick \+3 = 6\s+A miss/);
    gm.press("Controls");
    for (const name of ["Threads any gap", "Resource", "Quick"]) gm.click(name);
    expect(heard(gm)).toMatch(/= 10\s+Success\./);
    expect(getProperty(named("Ilka Verne"), "Resources")).toBe("2");
    gm.click("Resource");
    gm.panel = undefined;
    gm.press("Quick");
    expect(heard(gm)).not.toContain("Resource");
  });

  test("a step roll explodes, and is read against a difficulty", () => {
    const { gm, ada, named } = samples("fr", 6, 2, 3, 1, 1);
    gm.press("8");
    expect(heard(ada)).toMatch(/Niv\. 8\s+11 .*d6 \(6, 2\).*d6 \(3\)/);
    gm.select(named("Archers"));
    gm.order("step 8 2");
    expect(heard(ada)).toMatch(/Archers.*Que des 1 · Échec/);
  });

  test("a volley removes models, within range only", () => {
    // Two models fire twice each at close range: three hits on 3+, two wounds on 4+, and one failed save.
    const { gm, map } = samples("en", 3, 3, 3, 1, 4, 1, 4, 6, 1);
    const squad = (name: string, side: string, count: number, x: number) => {
      const system = { side, models: [{ id: "m", count }], guns: [{ id: "g", name: "Rifle", carrier: "m" }] };
      const token = createToken({ name, x, y: 30 * SQUARE });
      setProperty(token, "DeimosData", JSON.stringify({ type: "squad", id: name, system }));
      return token;
    };
    const [red, blue] = [squad("Red", "attacker", 2, 0), squad("Blue", "defender", 10, 60 * SQUARE)];
    map.tokens.push(red, blue);
    gm.select(red);
    gm.press("Volley");
    gm.click("Blue");
    expect(heard(gm)).toContain("close to 24″");
    blue.x = 8 * SQUARE;
    gm.click("Blue");
    expect(heard(gm)).toMatch(/Red: fire at Blue.*Rifle: 4 shots, on 3\+/);
    expect(dataOf(blue).system.models[0].lost).toBe(1);
    expect(blue.bars.get("Strength")).toBe(0.9);
  });
});
