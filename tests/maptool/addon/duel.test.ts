import { expect, test } from "vitest";
import { actorsIn } from "../../../scripts/packs/content.ts";
import { getProperty, type Token } from "../../../src/maptool/format/index.ts";
import { playAll } from "../../../src/rules/core/protocol.ts";
import { seededDice, ship as rules } from "../../../src/rules/index.ts";
import { markersOf } from "../../../src/rules/ship/markers.ts";
import { isWreck } from "../../../src/rules/ship/performance.ts";
import { dueCommands } from "../../../src/rules/ship/turn-order.ts";
import { openCampaign, plain, statesOf } from "./stand-in.ts";

/** The starter's battlefield, which begins this many squares before MapTool's square 0,0. */
const [ORIGIN, SPACE] = [20, { width: 70, height: 60 }];
const MOST_ROUNDS = 40;

interface Packed {
  _id: string;
  system: object;
  items: { _id: string; type: string; system: object }[];
}

/** The corvette of the Foundry compendium, so that nothing here comes from the kit. */
function corvette(id: string, x: number, facing: number, player: boolean): rules.ShipDraft {
  const ships = actorsIn("packs/ships", "en") as unknown as Packed[];
  const { system, items = [] } = ships.find(({ _id }) => _id === "shipCorvette0000") ?? {};
  const pieces = (type: string) =>
    items.filter((item) => item.type === type).map((item) => ({ ...item.system, id: item._id }));
  const placement = { x: ORIGIN + x, y: ORIGIN + 3, facing };
  return { ...system, id, player, placement, weapons: pieces("weapon"), equipment: pieces("equipment") };
}

test.each([
  ["en", 1],
  ["fr", 2],
])(
  "in %s, a duel to the end gives the events that the rules give Foundry for the same dice",
  (language, seed) => {
    const table = openCampaign(seededDice(seed), { language });
    const { map, gm, ada } = table;
    const [ours, theirs] = map.tokens;
    if (!ours || !theirs) throw new Error("The duel needs two ships");

    // Foundry's referee: `playAll` on the ships of the scene, and `dueCommands` when the tracker moves.
    const dice = seededDice(seed);
    const ships = [corvette(ours.id, 1, 2, true), corvette(theirs.id, 13, 6, false)];
    let battle = rules.createBattle({ ships, space: SPACE });
    const expected: rules.Event[] = [];
    function referee(commands: rules.Command[]) {
      const played = playAll(rules, battle, commands, dice);
      battle = played.state;
      expected.push(...played.events);
    }
    const shipAt = (id: string) => battle.ships[id] as rules.Ship;

    gm.press(language === "en" ? "Start the fight" : "Lancer le combat");
    referee(ships.map(({ id }) => ({ type: "rollInitiative", ship: id })));
    const order = [ours, theirs].sort(
      (one, other) => Number(shipAt(other.id).initiative) - Number(shipAt(one.id).initiative),
    );
    expect(map.initiative.entries.map(({ tokenId }) => tokenId)).toEqual(order.map(({ id }) => id));

    for (let turn = 0; turn < 2 * MOST_ROUNDS && !Object.values(battle.ships).some(isWreck); turn++) {
      const own: Token = order[turn % 2] ?? ours;
      const other = own === ours ? theirs : ours;
      const [computer, ship, target] = [own === ours ? ada : gm, own.id, other.id];
      const fight = { id: map.id, round: 1 + Math.floor(turn / 2), acting: ship, order: order.map(({ id }) => id) };
      // End turn is the rules' `passTurn`. MapTool's own Next button only moves the list, and the ships catch up.
      if (turn % 3 > 0) {
        (own === ours ? gm : ada).order("endTurn");
        referee([{ type: "passTurn", ship: target }]);
      } else {
        if (turn > 0) gm.next();
        battle = { ...battle, fight };
        const entrants = order.map(({ id }, rank) => ({ id, turn: shipAt(id).turn, passed: rank < turn % 2 }));
        referee(dueCommands(fight, entrants));
      }

      const give = (command: rules.Command) => {
        computer.order({ do: "ship", command });
        referee([command]);
      };
      const { x, y } = shipAt(ship).placement;
      if (Math.abs(shipAt(target).placement.x - x) > 4) {
        if (own === ours) {
          ada.drag(ours, 3, 0);
          referee([{ type: "fly", ship, to: { x: x + 3, y } }]);
        } else give({ type: "manoeuvre", ship, manoeuvre: { kind: "move", ahead: 3, sideways: 0 } });
      }
      const weapons = shipAt(ship).weapons.map(({ id }) => id);
      if (turn < 4) give({ type: "reaim", ship, weapon: weapons[0] ?? "", bearing: turn < 2 ? 1 : 0 });
      give({ type: "lineUp", ship, target });
      for (const weapon of weapons) give({ type: "fire", ship, weapon, target });
      expect(table.events).toEqual(JSON.parse(JSON.stringify(expected)));
    }

    const types = expected.map(({ type }) => type);
    expect(types).toEqual(expect.arrayContaining(["manoeuvred", "reaimed", "linedUp", "fired", "faulted", "wrecked"]));
    for (const token of [ours, theirs]) {
      const ship = shipAt(token.id);
      const { wreck, speed, damage, shield, faults } = markersOf(ship);
      const levels = [`Damage ${damage}`, `Faults ${faults}`, `Shield ${shield}`].filter(
        (state) => !state.endsWith("0"),
      );
      expect(statesOf(token)).toEqual(["Altitude 0", ...(wreck ? ["Out of action"] : [...levels, `Speed ${speed}`])]);
      const { x, y } = ship.placement;
      expect([token.x, token.y]).toEqual([x, y].map((squares) => map.grid.size * (squares - ORIGIN)));
      expect(getProperty(token, "Hull")).toBe(`${ship.hull.value} / 60`);
      expect(token.bars.get("Hull")).toBe(ship.hull.value / 60);
    }
    // No sentence is missing, or left with a gap.
    expect(plain([...gm.chat, ...ada.chat, gm.panel].join(" "))).not.toMatch(/[a-z]\.[a-z]|[{}]|undefined|NaN/);
  },
  240_000,
);
