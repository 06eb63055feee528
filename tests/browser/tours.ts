/**
 * Walks a GM and a player through every window, tab and kind of card, in any language. Each tour calls
 * `visit(seat, element, name)` on what there is to see, one window at a time.
 */
import { readFileSync } from "node:fs";
import { sceneOf } from "../../src/rules/boarding/scene.ts";
import { makeDeck } from "../../src/rules/decks/make.ts";
import { aim, arrange, close, command, dice, helmOf, openTool, pagesOfHelm, showSheet } from "./play.ts";

const tokenOf = (seat, key) =>
  seat.page.evaluate((key) => canvas.scene.tokens.find(({ id }) => id.startsWith(key)).uuid, key);
const actorOf = (key) => `Actor.${key.padEnd(16, "0")}`;
const create = (gm, kind, data) =>
  gm.page.evaluate(([kind, data]) => globalThis[kind].create(data).then(({ uuid }) => uuid), [kind, data]);

async function press(seat, button) {
  await button.first().click();
  await seat.settle();
}

function guideFor(visit) {
  async function window(seat, element, name) {
    const tabs = await element.getByRole("tab").all();
    if (tabs.length === 0) await visit(seat, element, name);
    for (const tab of tabs) {
      await press(seat, tab);
      await visit(seat, element, `${name}-${await tab.getAttribute("data-show")}`);
    }
    await close(seat, element);
  }
  return {
    window,
    sheet: async (seat, uuid, name) => window(seat, await showSheet(seat, uuid), name),
    tool: async (seat, name, as = name) => window(seat, await openTool(seat, name), as),
    async replay(seat, name) {
      const replay = await openTool(seat, "Replay");
      await press(seat, replay.locator('[data-action="goTo"]').last());
      await window(seat, replay, name);
    },
    async sidebar(seat, name) {
      await visit(seat, seat.page.locator("#sidebar"), name);
    },
  };
}

async function shipsAndCrew(gm, player, visit) {
  const guide = guideFor(visit);
  const [ship, raider] = [await tokenOf(gm, "deimos"), await tokenOf(gm, "raider")];
  const [pilot, gunner, marine] = ["pilot", "gunner", "marine"].map(actorOf);
  const effects = ["fire", "breach", "short"].map((kind, index) => ({
    id: index + 1,
    kind,
    compartment: ["guns", "hold", "cockpit"][index],
    wear: false,
  }));
  await arrange(gm, "SC Déimos", { column: 20, row: 9, system: { effects } });
  const [weapon, equipment] = await gm.page.evaluate(() => {
    const { items } = game.combat.combatant.actor;
    return ["weapon", "equipment"].map((type) => items.find((item) => item.type === type).uuid);
  });
  await gm.page.evaluate(
    (uuid) =>
      fromUuidSync(uuid)
        .update({ "ownership.default": 2 })
        .then(() => 1),
    actorOf("deimos"),
  );
  const threat = await create(gm, "Item", {
    type: "threat",
    name: "Leech",
    ownership: { default: 2 },
    system: { revealed: true },
  });
  const recruit = await create(gm, "Actor", { type: "crew", name: "Vega", ownership: { default: 3 } });

  await command(gm, "ship", { type: "seal", ship, compartment: "hold", sealed: true });
  await command(player, "ship", {
    type: "manoeuvre",
    ship,
    by: pilot,
    manoeuvre: { kind: "move", ahead: 1, sideways: 0 },
  });
  await dice(gm, [100, 90, 1], [10, 9, 9, 9, 9], [6, 3], [100, 1], [12, 8]);
  await command(gm, "ship", { type: "fire", ship, weapon: weapon.split(".").at(-1), target: raider });
  for (const face of [1, 3, 6]) {
    await dice(gm, [6, face, face]);
    await command(player, "crew", { type: "roll", character: pilot, approach: "quick", threat });
  }
  await command(gm, "crew", { type: "harm", character: pilot, wounds: 2 });
  await press(gm, gm.page.locator(".deimos-card .undo").last());
  await command(gm, "crew", { type: "openContest", contest: "new", kind: "rivalry", characters: [pilot, gunner] });
  await command(gm, "crew", { type: "declareMilestone", milestone: "first", size: "major" });

  for (const seat of [gm, player]) {
    await guide.sidebar(seat, "ship-cards");
    await aim(seat, ship, raider);
    for await (const page of pagesOfHelm(seat)) await visit(seat, helmOf(seat), `helm-${page}`);
    await close(seat, helmOf(seat));
    await guide.sheet(seat, ship, "ship");
    await guide.sheet(seat, pilot, "crew");
    await guide.sheet(seat, weapon, "weapon");
    await guide.sheet(seat, threat, "threat");
  }
  await guide.sheet(player, recruit, "deal");
  await guide.sheet(player, marine, "crew-limited");
  await guide.sheet(gm, equipment, "equipment");

  await gm.page.evaluate(() => canvas.tokens.placeables.forEach((token) => token.control({ releaseOthers: false })));
  await gm.settle();
  await guide.window(gm, helmOf(gm), "fleet");
  for (const tool of ["Crew", "Ground", "Autopilot"]) await guide.tool(gm, tool);
  await aim(gm);
  await guide.tool(gm, "Encounter");
  const refitted = await showSheet(gm, actorOf("deimos"));
  await press(gm, refitted.locator('[data-show="gear"]'));
  await press(gm, refitted.locator('[data-action="shipyard"]'));
  await close(gm, refitted);
  await guide.window(gm, gm.page.locator("#deimos-shipyard"), "shipyard");
  const objectives = await openTool(gm, "Objectives");
  await objectives.locator('[data-field="friendly/kind"]').selectOption("reach");
  await press(gm, objectives.locator('[data-action="addWave"]'));
  await guide.window(gm, objectives, "Objectives");
  await gm.page.evaluate(async () => {
    await canvas.scene.update({ "flags.deimos.objectives": { sides: [], reinforcements: [] } });
  });
  await guide.replay(gm, "ship-replay");
  await visit(gm, await gm.openHud(await gm.page.evaluate((uuid) => fromUuidSync(uuid).id, raider)), "hud");
  await aim(gm);

  for (const menu of await (await gm.openTab("settings")).locator('[data-action^="deimos."]').all()) {
    await menu.click();
    const page = gm.page.locator(".deimos.application");
    await page.waitFor();
    await gm.settle();
    if ((await page.getAttribute("id")) === "deimos-house-rules") {
      await press(gm, page.locator('[data-action="reset"]'));
      await guide.window(gm, gm.page.locator(".dialog"), "dialog");
    }
    if ((await page.getAttribute("id")) === "deimos-exchange") {
      const [file] = await Promise.all([
        gm.page.waitForEvent("download"),
        press(gm, page.locator('[data-kind="rpmap"]')),
      ]);
      await page
        .locator("[type=file]")
        .setInputFiles({ name: "map.rpmap", mimeType: "", buffer: readFileSync(await file.path()) });
      await page.locator('[data-action="importFile"]').waitFor();
    }
    await guide.window(gm, page, await page.getAttribute("id"));
  }

  await arrange(gm, "SC Déimos", { column: 23, row: 9 });
  const links = await openTool(gm, "Campaign");
  await visit(gm, links, "links-space");
  await press(gm, links.locator('[data-action="accept"]'));
  await links.locator(".muster").waitFor();
  await visit(gm, links, "links-muster");
  await press(gm, links.locator('[data-action="boardWith"]'));
  await links.locator(`[data-field="${pilot}"]`).selectOption({ index: 1 });
  await gm.settle();
  await guide.window(gm, links, "links-deck");
  await guide.tool(player, "Campaign", "links-deck");
  for (const seat of [gm, player]) await guide.sidebar(seat, "link-cards");

  await guide.sheet(gm, await create(gm, "Actor", { type: "squad", name: "Orsini", system: { npc: true } }), "npc");
  await guide.tool(gm, "DeckMaker");
  const deck = await create(gm, "Scene", {
    ...sceneOf(makeDeck({ seed: 7, size: "small" })),
    name: "Deck",
    backgroundColor: undefined,
  });
  await gm.page.evaluate(async (uuid) => void (await fromUuidSync(uuid).activate()), deck);
  await gm.settle();
  const explore = await openTool(gm, "Explore");
  for (const action of ["begin", "bringParty"]) await press(gm, explore.locator(`[data-action="${action}"]`));
  await guide.window(gm, explore, "Explore");
  await visit(player, player.page.locator("#deimos-scanner"), "scanner");
}

async function boarding(gm, player, visit) {
  const guide = guideFor(visit);
  const [torch, provosts, walker] = await Promise.all(["torch", "provosts", "walker"].map((key) => tokenOf(gm, key)));
  const scene = await gm.page.evaluate(() => canvas.scene.id);
  const order = (...commands) => command(gm, "boarding", ...commands.map((each) => ({ ...each, scene })));
  await guide.tool(gm, "Deck");
  await guide.tool(player, "Mission", "mission-setup");
  const board = await openTool(gm, "Mission");
  await visit(gm, board, "mission-setup");
  await board.locator('[data-field="type"]').selectOption("boarding");
  await gm.settle();
  for (let step = 0; step < 2; step++) await press(gm, board.locator('.primary[data-action="press"]'));
  await guide.window(gm, board, "mission-play");
  await order(
    { type: "place", squad: torch, to: { x: 13, y: 12 } },
    { type: "place", squad: provosts, to: { x: 20, y: 12 } },
  );
  await order({ type: "endPhase", side: "attacker", phase: "movement" });
  for (const seat of [gm, player]) {
    await aim(seat, torch);
    await guide.window(seat, seat.page.locator("#deimos-squad"), "squad-orders");
    await guide.sheet(seat, seat === gm ? torch : walker, "squad");
  }
  await order({ type: "shoot", squad: torch, target: provosts });
  for (const seat of [gm, player]) await guide.sidebar(seat, "boarding-cards");
}

async function massBattle(gm, player, visit) {
  const guide = guideFor(visit);
  const [guard, militia] = [await tokenOf(gm, "infantry"), await tokenOf(gm, "militia")];
  const hero = await create(gm, "Actor", {
    type: "crew",
    name: "Ada",
    ownership: { default: 3 },
    system: { dealt: true },
  });
  await gm.page.evaluate(
    ([uuid, hero]) =>
      fromUuidSync(uuid)
        .actor.update({ "system.heroes": [hero] })
        .then(() => 1),
    [guard, hero],
  );
  const board = await openTool(gm, "Battle");
  await press(gm, board.locator('[data-action="muster"]'));
  const battle = await gm.page.evaluate(() => game.items.contents[0].uuid);
  const order = (seat, given) => command(seat, "mass", { ...given, battle });
  await order(player, { type: "declare", unit: guard, order: { manoeuvre: "offensive", target: militia } });
  await guide.window(gm, board, "battle-orders");
  await guide.tool(player, "Battle", "battle-orders");
  await order(player, { type: "heroMove", unit: guard, hero, approach: "quick" });
  await order(gm, { type: "lock" });
  await order(gm, { type: "resolve", all: true });
  for (const seat of [gm, player]) {
    await guide.tool(seat, "Battle", "battle-melee");
    await guide.sheet(seat, guard, "unit");
    await guide.sheet(seat, battle, "battle");
    await guide.sidebar(seat, "mass-cards");
  }
  const simulator = await openTool(gm, "Simulator");
  await simulator.locator("[role=status] h2").waitFor({ timeout: 120_000 });
  await guide.window(gm, simulator, "Simulator");
  await guide.replay(gm, "mass-replay");
}

/** By the name of the world that each starts from. */
export const TOURS = { crew: shipsAndCrew, boarding, mass: massBattle };
