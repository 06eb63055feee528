import { describe, expect, test } from "vitest";
import { getProperty, setProperty, type Token } from "../../../src/maptool/format/index.ts";
import { callsFor, duelCalls } from "./calls.ts";
import { openCampaign, plain, statesOf, type Computer, type Options } from "./stand-in.ts";

/** SC Déimos faces east and has the first turn. Every later roll is high. The GM's panel is open. */
function fight(options: Options = {}) {
  const faces = [90, 10];
  const table = openCampaign((sides) => faces.shift() ?? Math.ceil(sides * 0.8), options);
  table.gm.press("Start the fight");
  return { ...table, ours: table.named("SC Déimos"), theirs: table.named("Raider") };
}

const heard = ({ chat }: Computer) => plain(chat.at(-1) ?? "");
const shown = ({ panel }: Computer) => plain(panel ?? "");
const turnOf = (token: Token) => JSON.parse(getProperty(token, "DeimosData") ?? "").system.turn;
const manoeuvres = (events: object[]) => events.filter((event) => "type" in event && event.type === "manoeuvred");

test.each([
  { language: "en", isNumbered: true, message: "needs MapTool 1.16" },
  { language: "fr", isNumbered: false, message: "exige MapTool 1.16" },
])("on 1.15 the add-on says that it $message, and is in nobody's way", ({ message, ...options }) => {
  const { ada, map, named } = openCampaign(() => 1, { ...options, version: "1.15.2" });
  const ours = named("SC Déimos");
  Object.assign(map.initiative, { entries: [{ tokenId: ours.id }], round: 1, current: 0 });
  expect(ada.drag(ours, 30, 0)).toBe(true);
  ada.next();
  ada.goTo(1);
  expect(map.initiative.round).toBe(2);
  expect(ada.chat).toHaveLength(1);
  ada.order("panel");
  expect(ada.chat.map(plain)).toEqual([expect.stringContaining(message), expect.stringContaining(message)]);
});

describe("an open panel", () => {
  test("has a turn on the spot paid for at once, and once, however many panels see it", () => {
    const { gm, ada, connect, ours, events } = fight({ loadsAtOnce: true });
    const eve = connect("Eve", { isGm: true });
    for (const computer of [ada, eve]) computer.press("Controls");
    const before = shown(ada);
    ada.turn(ours, -90);
    expect(manoeuvres(events)).toHaveLength(1);
    expect(turnOf(ours).helm).toBe(1);
    expect(shown(ada)).not.toBe(before);

    // With the GMs on another map, the player's own computer does it.
    for (const computer of [gm, eve]) computer.goTo(1);
    ada.turn(ours, 0);
    expect(manoeuvres(events)).toHaveLength(2);

    ada.press("End the turn");
    ada.turn(ours, 45);
    expect(ours.facing).toBe(0);
    expect(ada.chat.filter((html) => html.includes("turned back"))).toHaveLength(1);
  });

  test("does not take half of a player's command for something done by hand", () => {
    const play = (options: Options) => {
      const { ada, ours, theirs, map, events } = fight(options);
      theirs.x = ours.x + 3 * map.grid.size;
      ada.press("Controls");
      ada.click("Fire Rail");
      ada.order({ do: "ship", command: { type: "fly", ship: ours.id, to: { facing: 4 } } });
      expect(manoeuvres(events)).toHaveLength(1);
      return [ours, theirs].map((token) => [token.facing, token.properties, token.bars, statesOf(token)]);
    };
    expect(play({ isSlowLine: true, loadsAtOnce: true })).toEqual(play({}));
  });

  test("follows a typed property, with the markers and bars, and leaves the text as it was typed", () => {
    const { gm, ada, ours } = fight();
    gm.panel = undefined;
    ada.press("Controls");
    gm.edit(ours, "Hull", "30");
    expect(shown(ada)).toContain("30 / 60");
    expect([ours.bars.get("Hull"), getProperty(ours, "Hull")]).toEqual([0.5, "30"]);
    gm.edit(ours, "Hull", "60 / 60");
    gm.edit(ours, "Altitude", "2");
    expect([ours.bars.get("Hull"), ...statesOf(ours)]).toEqual([1, "Altitude +2", "Speed medium"]);
    gm.edit(ours, "Piloting", "ace");
    expect(shown(ada)).toContain("invalid value (Piloting)");
  });

  test("is the only reason to trust what was read before", () => {
    const { gm, ada, ours } = fight();
    gm.panel = undefined;
    setProperty(ours, "Propulsion", "1 / 1 / 1");
    setProperty(ours, "Altitude", "1");
    expect(gm.drag(ours, 6, 0)).toBe(false);
    expect(statesOf(ours)).toContain("Altitude +1");
    ada.press("Controls");
    gm.edit(ours, "Propulsion", "9 / 9 / 9");
    expect(ada.drag(ours, 9, 0)).toBe(true);
  });

  test("shows the new map, and a link from the old one does nothing", () => {
    const { gm, map, campaign } = fight();
    const old = gm.panel;
    gm.goTo(1);
    expect(shown(gm)).not.toContain("SC Déimos");
    const other = campaign.maps[1]?.initiative;
    Object.assign(other ?? {}, { entries: [{ tokenId: campaign.maps[1]?.tokens[0]?.id }], round: 1, current: 0 });
    gm.panel = old;
    gm.click("End the fight");
    expect(heard(gm)).toContain("another map");
    expect([map.initiative.round, other?.round]).toEqual([1, 1]);
  });

  test("reads the map at most twice for the writes of someone else's command", () => {
    const { gm, ada, ours, theirs, map } = fight({ loadsAtOnce: true });
    theirs.x = ours.x + 3 * map.grid.size;
    ada.press("Controls");
    const calls = callsFor(gm, () => ada.click("Fire Rail"));
    // Once for the writes, and again if the word that the command has ended comes later.
    expect(calls.filter((name) => name === "tokens.getMapTokens").length).toBeOneOf([1, 2]);
    expect(calls.filter((name) => name.startsWith("token.set"))).toEqual([]);
  });
});

test("the tokens of an imported map get their property types back, unless someone chose another", () => {
  const { gm, campaign, importMap, map, named } = openCampaign(() => 1, { mapIndex: 1 });
  const index = importMap(map);
  const imported = (name: string) => campaign.maps[index]?.tokens.find((token) => token.name === name);
  Object.assign(imported("Archers") ?? {}, { propertyType: "Mine" });
  expect(imported("Corvette")?.propertyType).not.toBe(named("Corvette").propertyType);
  gm.goTo(index);
  const types = ["Corvette", "Ilka Verne", "Archers"].map((name) => imported(name)?.propertyType);
  expect(types).toEqual(["Deimos ship", "Deimos crew", "Mine"]);
});

test("each GM gets each message once, and nobody gets another's, whatever they are named", () => {
  const { gm, ada, connect, ours } = fight();
  const [eve, all] = [connect("Eve", { isGm: true }), connect("All")];
  gm.chat.length = ada.chat.length = 0;
  ada.drag(ours, 1, 0);
  gm.order("dance");
  expect([gm, eve, ada, all].map(({ chat }) => chat.length)).toEqual([2, 1, 1, 0]);
});

test("MapTool lets a player drag the enemy, and the add-on puts it back", () => {
  const { ada, theirs } = fight();
  expect(ada.drag(theirs, 1, 0)).toBe(false);
  expect(heard(ada)).toContain("not yours");
});

test("each command of a duel makes fewer than 100 calls into MapTool, the panel's refresh included", () => {
  const commands = duelCalls(1);
  expect(commands.flatMap(({ calls }) => calls)).toContain("token.setBar");
  for (const { command, calls } of commands) {
    expect(calls, command).toContain("frame5");
    expect(calls.length, command).toBeLessThan(100);
  }
});
