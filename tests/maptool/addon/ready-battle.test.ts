import { afterAll, expect, test, vi } from "vitest";
import { eachBattle } from "../../../scripts/packs/battles.ts";
import { getProperty } from "../../../src/maptool/format/index.ts";
import { DEFAULT_ORDER } from "../../../src/rules/autopilot/orders.ts";
import { propose } from "../../../src/rules/autopilot/pilot.ts";
import { commandFor } from "../../../src/rules/autopilot/sides.ts";
import { isSame } from "../../../src/rules/core/changes.ts";
import { seededDice } from "../../../src/rules/core/dice.ts";
import { requireShip } from "../../../src/rules/ship/battle.ts";
import type { Command } from "../../../src/rules/ship/commands.ts";
import { placementAfter } from "../../../src/rules/ship/manoeuvre-table.ts";
import { actionsIn, openBattle, submit } from "./battle-table.ts";
import { openInFoundry } from "./foundry-host.ts";
import { plain } from "./stand-in.ts";

const WORDS = {
  en: { start: "Start the fight", controls: "Controls", autopilot: "Autopilot", hostile: "Hostile ships" },
  fr: {
    start: "Lancer le combat",
    controls: "Commandes",
    autopilot: "Pilote automatique",
    hostile: "Vaisseaux hostiles",
  },
};
const MOST_STEPS = 600;

afterAll(() => void vi.unstubAllGlobals());

/**
 * Plays a ready battle at two tables with the same dice. The player does by hand what the pilot would advise. The GM
 * drags the first enemy, and then hands that side to the autopilot.
 */
async function playBoth(name: string, language: keyof typeof WORDS, seed: number) {
  const words = WORDS[language];
  const table = await openBattle(name, seededDice(seed), language);
  const [source] = eachBattle((battle, path) => (path.endsWith(`${name}.json`) ? [battle._id] : [])).flat();
  const foundry = await openInFoundry(source ?? "", language, seededDice(seed));
  const { gm, ada, map } = table;

  // The two hosts name tokens and fights in their own ways, and agree on all else.
  const ids = [...foundry.tokens.map(({ id, name: own }) => [id, table.named(own).id]), [foundry.fightId, map.id]];
  const inMapTool = <Value>(value: Value): Value =>
    JSON.parse(ids.reduce((text, [id = "", other = ""]) => text.replaceAll(id, other), JSON.stringify(value)));
  const tokenOf = (id: string) => table.named(foundry.tokens.find((each) => each.id === id)?.name ?? "");

  /** Follows the player's link that asks for this. */
  function click(wanted: object): boolean {
    const action = actionsIn(ada.panel).find(({ onMap: _, ...each }) => isSame(each, inMapTool(wanted)));
    if (action) ada.order(action);
    return !!action;
  }

  function byHand(command: Command): void {
    const { placement } = requireShip(foundry.fleets().battle, command.ship);
    const move = command.type === "manoeuvre" ? command.manoeuvre : undefined;
    if (move?.kind === "move") {
      const { x, y } = placementAfter(placement, move);
      ada.drag(tokenOf(command.ship), x - placement.x, y - placement.y);
      return void foundry.give({ type: "fly", ship: command.ship, to: { x, y } });
    }
    const link = { do: "ship", command };
    const isGiven = click(link) || ("target" in command && click({ do: "aim", target: command.target }) && click(link));
    if (!isGiven && command.type === "fire") {
      const calledShot = { target: command.target, compartment: command.compartment ?? "" };
      click({ do: "battle", order: { type: "pick", picks: { calledShot } } });
      expect(click(link)).toBe(true);
    } else if (!isGiven && move?.kind === "climb") {
      const [label, levels, points] = language === "en" ? CLIMB.en : CLIMB.fr;
      submit(ada, label, { [levels]: move.levels, [points]: move.propulsion ?? "" });
    } else expect(isGiven, JSON.stringify(command)).toBe(true);
    foundry.give(command);
  }

  gm.press(words.start);
  foundry.start();
  gm.panel = undefined;
  ada.press(words.controls);
  let isHandedOver = false;
  for (let count = 0; count < MOST_STEPS && !foundry.fleets().battle.score?.result; count++) {
    const fleets = foundry.fleets();
    const { acting, round } = fleets.battle.fight ?? {};
    const ship = requireShip(fleets.battle, acting ?? "");
    const [given, pass] = [
      commandFor(fleets, ship.id, DEFAULT_ORDER),
      { type: "passTurn", ship: ship.id, round } as const,
    ];
    if (ship.player) {
      expect(table.events).toEqual(inMapTool(foundry.events));
      byHand(propose(fleets.battle, given)[0]?.command ?? pass);
    } else if (ship.side === "friendly") {
      gm.order("endTurn");
      foundry.give(pass);
    } else if (isHandedOver) {
      foundry.fly(given);
      foundry.give(pass);
    } else {
      const to = { x: ship.placement.x - 1, y: ship.placement.y };
      gm.drag(tokenOf(ship.id), -1, 0);
      foundry.give({ type: "place", ship: ship.id, to });
      gm.press(words.controls);
      for (const label of [words.autopilot, words.hostile]) gm.click(label);
      gm.panel = undefined;
      isHandedOver = true;
    }
  }

  expect(table.events).toEqual(inMapTool(foundry.events));
  const { battle } = foundry.fleets();
  for (const { id, placement, hull, squadron } of Object.values(battle.ships)) {
    const token = tokenOf(id);
    expect([token.x, token.y]).toEqual([placement.x * map.grid.size, placement.y * map.grid.size]);
    expect(getProperty(token, "Hull")).toBe(squadron ? "" : `${hull.value} / ${hull.max}`);
    expect(token.visible).toBe(!battle.space.hidden?.includes(id));
  }
  // No sentence is missing, or left with a gap.
  expect(plain([...gm.chat, ...ada.chat, ada.panel].join(" "))).not.toMatch(/[a-z]\.[a-z]|[{}]|undefined|NaN/);
  return { ...table, result: battle.score?.result, types: new Set(foundry.events.map(({ type }) => type)) };
}

const CLIMB = {
  en: ["Change altitude with chosen points", "Levels (− dive)", "From propulsion"],
  fr: ["Changer d’altitude en choisissant les points", "Stades (±)", "En propulsion"],
} as const;

test("The Relay is played to its objective, with the events that Foundry gives for the same dice", async () => {
  const { result, types, ada } = await playBoth("relay", "fr", 1);
  expect([...types]).toEqual(expect.arrayContaining(["manoeuvred", "fired", "turnPassed"]));
  expect(result).toMatchObject({ reason: "objective" });
  expect(plain(ada.panel ?? "")).toMatch(/victoire/i);
}, 240_000);

// They take minutes together, so they are played only on request.
test.runIf(process.env.EVERY_BATTLE).each(["blockade", "canyon", "prize", "siege", "stalkers"])(
  "%s is played to its end, with the events that Foundry gives",
  async (name) => expect((await playBoth(name, "en", 1)).result).toBeTruthy(),
  280_000,
);
