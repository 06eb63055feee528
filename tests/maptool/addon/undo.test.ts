import { describe, expect, test } from "vitest";
import { createId, getProperty, type GameMap, type Token } from "../../../src/maptool/format/index.ts";
import { seededDice } from "../../../src/rules/core/dice.ts";
import { openBattle } from "./battle-table.ts";
import { clickIn, EDITOR, formOn } from "./frame-form.ts";
import { openCampaign, plain, statesOf, type Computer } from "./stand-in.ts";

const dataOf = (token: Token) => JSON.parse(getProperty(token, "DeimosData") ?? "");
const heard = ({ chat }: Computer) => plain(chat.at(-1) ?? "").trim();

/** All that an undo must put back. A blank property and none are the same. */
function snapshot({ tokens, initiative }: GameMap) {
  return structuredClone({
    initiative,
    tokens: tokens.map((token) => {
      const { x, y, facing, visible, layer, bars } = token;
      return {
        x,
        y,
        facing,
        visible,
        layer,
        bars,
        states: statesOf(token),
        properties: [...token.properties].filter(([, text]) => text),
      };
    }),
  });
}

/** SC Déimos has the first turn, with the Raider five squares ahead. */
function duel(language = "en") {
  const faces = [90, 10];
  const table = openCampaign((sides) => faces.shift() ?? Math.ceil(sides * 0.8), { language });
  const [ours, theirs] = [table.named("SC Déimos"), table.named(language === "en" ? "Raider" : "Pillard")];
  theirs.x = ours.x + 5 * table.map.grid.size;
  const order = (by: Computer, ship: Token, command: object) =>
    by.order({ do: "ship", command: { ship: ship.id, ...command } });
  /** With a good attack and a poor defence. */
  function fire(by: Computer, ship: Token, target: Token) {
    faces.splice(0, faces.length, 90, 10);
    order(by, ship, { type: "fire", target: target.id, weapon: dataOf(ship).items[0].id });
  }
  return { ...table, ours, theirs, order, fire };
}

function fight(language = "en") {
  const table = duel(language);
  table.gm.order("startFight");
  return table;
}

describe("undo", () => {
  test("a GM who has just joined takes a fight back step by step: drags, turns by hand, shots, turns and its two ends", () => {
    const { gm, ada, ours, theirs, map, fire, connect } = duel();
    gm.press("Controls");
    const steps = [
      () => gm.press("Start the fight"),
      () => ada.drag(ours, 2, 0),
      () => fire(ada, ours, theirs),
      () => ada.turn(ours, 45),
      () => ada.press("End the turn"),
      () => fire(gm, theirs, ours),
      () => gm.next(),
      () => gm.press("End the fight"),
    ];
    const states = steps.map((step) => {
      const before = snapshot(map);
      step();
      expect(snapshot(map)).not.toEqual(before);
      return before;
    });
    const other = connect("Max", { isGm: true });
    for (const before of states.reverse()) {
      other.press("Undo");
      expect(heard(other)).toMatch(/^Undone: /);
      expect(snapshot(map)).toEqual(before);
    }
    expect(heard(ada)).toBe("The GM has undone a command.");
    other.press("Undo");
    expect(heard(other)).toBe("There is no command to undo on this map.");
  });

  test("it is the GM's alone", () => {
    const { ada, ours, map } = fight();
    ada.drag(ours, 1, 0);
    const before = snapshot(map);
    ada.order("undo");
    ada.order("history");
    expect([snapshot(map), ada.frames.has(EDITOR)]).toEqual([before, false]);
    expect(heard(ada)).toMatch(/GM/);
  });

  test("an earlier command goes first only if no later one rests on it, and each goes once", () => {
    const { gm, ours, theirs, order, map } = duel();
    const { x } = ours;
    order(gm, ours, { type: "place", to: { altitude: 1 } });
    order(gm, theirs, { type: "place", to: { altitude: -1 } });
    order(gm, theirs, { type: "place", to: { altitude: -2 } });
    gm.press("Last commands");
    const list = gm.frames.get(EDITOR);
    clickIn(gm, list, "number%22%3A2");
    expect(heard(gm)).toMatch(/^Later changes rest on this command. Undo this one first: “The GM moves Raider/);
    clickIn(gm, list, "moves SC Déimos");
    expect([ours, theirs].map((token) => getProperty(token, "Altitude"))).toEqual(["0", "-2"]);
    expect(gm.frames.get(EDITOR)).not.toContain("SC Déimos");
    clickIn(gm, list, "moves SC Déimos");
    expect(heard(gm)).toContain("undone already");
    expect([ours.x, map.initiative.round]).toEqual([x, -1]);
  });

  test("an edit to what a command changed refuses it, as does a deleted token, while other edits are kept", () => {
    const { gm, ada, ours, theirs, map, fire } = fight();
    const whole = getProperty(theirs, "Shield");
    fire(ada, ours, theirs);
    const left = getProperty(theirs, "Shield") ?? "";
    gm.edit(theirs, "Shield", "1");
    const edited = snapshot(map);
    gm.press("Undo");
    expect([heard(gm), snapshot(map)]).toEqual([expect.stringContaining("has been changed since"), edited]);
    gm.edit(theirs, "Shield", left);
    const [removed] = map.tokens.splice(map.tokens.indexOf(theirs), 1);
    gm.press("Undo");
    expect(heard(gm)).toContain("has been deleted");
    map.tokens.push(removed);

    gm.select(theirs);
    gm.press("Edit the ship");
    formOn(gm).fill({ Piloting: "99" }).press("Gear").press("Add a weapon");
    gm.press("Undo");
    expect([getProperty(theirs, "Shield"), getProperty(theirs, "Piloting")]).toEqual([whole, "99"]);
    expect(dataOf(theirs).items.at(-1).name).toBe("New weapon");
  });

  test.each(["blockade", "stalkers"])(
    "the autopilot's turns in %s go back one by one, with the score and the stamps",
    async (name) => {
      const { gm, map } = await openBattle(name, seededDice(3));
      gm.press("Controls");
      gm.press("Start the fight");
      gm.panel = undefined;
      const states = Array.from({ length: 8 }, () => {
        const [before, count] = [snapshot(map), gm.chat.length];
        const ships = [map.initiative.entries[map.initiative.current]?.tokenId];
        gm.order({ do: "battle", order: { type: "handOver", ships, turns: "next" } });
        expect(gm.chat.length).toBeGreaterThan(count);
        return before;
      });
      const withoutPilot = (state: object) =>
        JSON.stringify(state, (_, value) =>
          Array.isArray(value) ? value.filter((each) => each?.[0] !== "DeimosPilot") : value,
        );
      for (const before of states.slice(-4).reverse()) {
        do {
          gm.press("Undo");
          expect(heard(gm)).toMatch(/^Undone: /);
        } while (map.initiative.current !== before.initiative.current);
        expect(JSON.parse(withoutPilot(snapshot(map)))).toEqual(JSON.parse(withoutPilot(before)));
      }
    },
  );

  test("a late arrival leaves the list again, and the turns that others have played since stay played", () => {
    const { gm, ada, theirs, map } = fight();
    const late = { ...structuredClone(theirs), id: createId("late"), name: "Late", y: theirs.y + 4 * map.grid.size };
    map.tokens.push(late);
    gm.edit(late, "Piloting", "100");
    gm.order({ do: "battle", order: { type: "enlist", ships: [late.id] } });
    // It rolled the best initiative, so its first turn is in the next round.
    expect(map.initiative.entries[0]?.tokenId).toBe(late.id);
    ada.press("End the turn");
    gm.press("Last commands");
    clickIn(gm, gm.frames.get(EDITOR), "Undo: Late");
    const { entries, current, round } = map.initiative;
    expect([entries.length, entries[current]?.tokenId, round]).toEqual([2, theirs.id, 1]);
  });

  test("a mine that is taken back leaves the map", () => {
    const { gm, theirs, map, order } = fight();
    gm.select(theirs);
    gm.press("Edit the ship");
    formOn(gm).press("Gear").press("Add a weapon").fill({ Trait: "Mine" }).press();
    gm.press("End the turn");
    const before = snapshot(map);
    order(gm, theirs, { type: "layMine", weapon: dataOf(theirs).items.at(-1).id });
    expect(map.tokens).toHaveLength(before.tokens.length + 1);
    gm.press("Undo");
    expect(snapshot(map)).toEqual(before);
  });

  test("a ship that withdrew is back in sight", async () => {
    const { gm, map } = await openBattle("blockade", seededDice(3));
    gm.press("Start the fight");
    const ship = map.tokens.find(({ id }) => id === map.initiative.entries[0]?.tokenId);
    const order = (command: object) => gm.order({ do: "ship", command: { ship: ship.id, ...command } });
    order({ type: "setStanding", standing: "withdrawing" });
    // It leaves at the end of its next turn.
    do gm.order("endTurn");
    while (map.initiative.current > 0);
    const before = snapshot(map);
    gm.order("endTurn");
    expect(ship.visible, heard(gm)).toBe(false);
    gm.press("Undo");
    expect(snapshot(map)).toEqual(before);
  });

  test("a volley's losses come back", () => {
    const { gm, map } = openCampaign(seededDice(1), { mapIndex: 1 });
    const squad = (name: string) => map.tokens.find((token) => token.name === name);
    const [firer, target] = [squad("Lance squad"), squad("Watch patrol")];
    Object.assign(target, { x: firer.x + 2 * map.grid.size, y: firer.y });
    gm.select(firer);
    gm.order("panel");
    const before = snapshot(map);
    gm.order({ do: "volley", target: target.id });
    expect(snapshot(map)).not.toEqual(before);
    gm.press("Undo");
    expect(snapshot(map)).toEqual(before);
  });

  test("the history keeps the last 30 commands", () => {
    const { gm, ours, order, libraryData } = duel("fr");
    for (let count = 0; count < 32; count++) order(gm, ours, { type: "place", to: { altitude: count % 2 ? 0 : 1 } });
    gm.press("Derniers ordres");
    expect(gm.frames.get(EDITOR)?.match(/>Annuler</g)).toHaveLength(30);
    expect(libraryData.get("history")?.length).toBeLessThan(30_100);
  });
});

describe("the GM's override", () => {
  test("is offered for a limit, works once, and is told to the table", () => {
    const { gm, ada, ours, theirs, fire, events } = fight();
    fire(gm, theirs, ours);
    const offer = gm.chat.at(-1);
    expect(plain(offer ?? "")).toContain("you can override this");
    expect(events).not.toContainEqual(expect.objectContaining({ type: "overridden" }));
    const before = getProperty(ours, "Shield");
    clickIn(gm, offer, "Do it anyway");
    expect(getProperty(ours, "Shield")).not.toBe(before);
    expect(plain(ada.chat.join())).toMatch(/GM/);
    const count = events.length;
    clickIn(gm, offer, "Do it anyway");
    expect([heard(gm), events.length]).toEqual(["That offer has lapsed. Give the command again.", count]);
  });

  test("is offered for a drag that was put back, and then flies the ship there", () => {
    const { gm, ours, map } = fight();
    gm.press("End the turn");
    const { x } = ours;
    expect(gm.drag(ours, 1, 0)).toBe(false);
    clickIn(gm, gm.chat.at(-1), "Do it anyway");
    expect(ours.x).toBe(x + map.grid.size);
  });

  test("is not offered to a player, nor for a refusal that has no limit", () => {
    const { gm, ada, ours, theirs, fire, order } = fight();
    ada.press("End the turn");
    fire(ada, ours, theirs);
    order(gm, theirs, { type: "fire", target: ours.id, weapon: "none" });
    expect([ada.chat.at(-1), gm.chat.at(-1)]).toEqual([
      expect.stringMatching(/^<i>[^<]*<\/i>$/),
      expect.stringMatching(/^<i>[^<]*<\/i>$/),
    ]);
  });
});

describe("house rules", () => {
  test("the GM's rules hold on every computer, a bad value is refused, and Reset asks first", () => {
    const { gm, ada } = fight();
    ada.order("houseRules");
    expect(ada.frames.has(EDITOR)).toBe(false);
    gm.press("House rules");
    const form = formOn(gm).fill({ "Routine manoeuvre": "250", Repair: "301" }).press();
    expect(form.alerts).toEqual(["Repair must be at most 300. Nothing was changed."]);
    ada.press("Controls");
    const advance = () => ada.click("Advance 1");
    advance();
    expect(heard(ada)).toContain("Needs 250");
    const asked = form.fill({ Repair: "60" }).press("Reset");
    expect(asked.shows("Routine manoeuvre")).toBe("250");
    expect(asked.press("Yes").shows("Routine manoeuvre")).toBe("20");
    advance();
    expect(heard(ada)).toContain("Needs 20");
  });

  test("they reach a character's roll", () => {
    const { gm, map, events } = openCampaign(() => 6, { mapIndex: 1 });
    const character = map.tokens.find(({ propertyType }) => propertyType === "Deimos crew");
    gm.edit(character, "Quick", "0");
    gm.select(character);
    gm.order("roll quick");
    gm.press("House rules");
    formOn(gm)
      .fill({ [formOn(gm).labels.find((label) => /style/i.test(label))]: true })
      .press();
    gm.order("roll quick");
    expect(JSON.stringify(events).match(/"outcome":"\w+"/g)).toEqual(['"outcome":"style"', '"outcome":"success"']);
  });
});
