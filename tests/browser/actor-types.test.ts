/** What must hold for ships, characters, squads and mass units alike. */
import { expect, test } from "vitest";
import { actorOf, change, dataOf, enlist, meltingPot, TYPES } from "./melting-pot.ts";
import {
  aim,
  cardsOf,
  click,
  close,
  dice,
  fullText,
  helmOf,
  markersOn,
  openStation,
  openTool,
  showSheet,
} from "./play.ts";

const nameOf = (seat, uuid) => seat.page.evaluate((uuid) => fromUuidSync(uuid).name, uuid);

test("each attacker is offered a rule against each target, or is told why not", async () => {
  const { gm, own, foe, order } = await meltingPot();
  const windows = { ship: helmOf(gm), squad: gm.page.locator("#deimos-squad") };
  const rules = { ship: /^Fire Pulse/, squad: /^Fire · kills/, mass: /^Ranged attack on Their/ };
  const expected = {
    ship: {
      ship: rules.ship,
      crew: "only at ships",
      squad: "only at ships",
      mass: "Mass battle",
      none: "only at ships",
    },
    squad: { ship: "boarding", crew: "only squads", squad: rules.squad, mass: "only squads", none: "only squads" },
    crew: { ship: "gun station", crew: "rivalry", squad: "sends them in", mass: "as a hero", none: "a threat" },
    mass: {
      ship: "not in this battle",
      crew: "only at a mass unit",
      squad: "only at a mass unit",
      mass: rules.mass,
      none: "only at a mass unit",
    },
  };
  for (const [attacker, outcomes] of Object.entries(expected)) {
    if (attacker === "crew") windows.crew = await showSheet(gm, own.crew);
    if (attacker === "mass") windows.mass = await openTool(gm, "Battle");
    for (const [target, outcome] of Object.entries(outcomes)) {
      await aim(gm, own[attacker], foe[target]);
      if (attacker === "ship") await openStation(gm, "guns");
      const notes = await windows[attacker].locator(".pairing").allInnerTexts();
      if (typeof outcome === "string") {
        expect(notes, `${attacker} against ${target}`).toEqual([expect.stringContaining(outcome)]);
        expect(notes[0]).toContain(await nameOf(gm, foe[target]));
      } else {
        expect(notes, `${attacker} against ${target}`).toEqual([]);
        expect(await windows[attacker].getByRole("button", { name: outcome }).count()).toBeGreaterThan(0);
      }
    }
  }

  // A macro has no window to hold it back, so the referee refuses.
  for (const target of ["crew", "none"]) {
    const attacks = {
      ship: { type: "lineUp", ship: own.ship, target: foe[target] },
      boarding: { type: "shoot", squad: own.squad, target: foe[target] },
      mass: { type: "declare", unit: own.mass, order: { manoeuvre: "ranged", target: foe[target] } },
    };
    await expect(order(gm, "ship", attacks.ship)).rejects.toThrow("notAShip");
    await expect(order(gm, "boarding", attacks.boarding)).rejects.toThrow("boarding.noTarget");
    await expect(order(gm, "mass", attacks.mass)).rejects.toThrow("massNoTarget");
  }
  await order(gm, "mass", { type: "enlist", unit: foe.ship, side: "red" });
  await aim(gm, own.mass, foe.ship);
  expect(await windows.mass.locator(".pairing").count()).toBe(0);
  expect(await windows.mass.getByRole("button", { name: "Ranged attack on Their ship" }).count()).toBe(1);
});

function tokensWithStrayMarkers() {
  previewTable.renderFrame();
  const ours = canvas.tokens.placeables.filter(({ document }) => document.name.startsWith("Our"));
  return ours.flatMap((token) => {
    const sprites = token.getChildByName("deimos-markers")?.children.filter(({ name }) => name !== "nose") ?? [];
    const { size } = canvas.dimensions;
    const reach = Math.max(token.w, size) / 2 + size / 2;
    const isAstray = ({ worldTransform: { a, b }, x, y, width }) =>
      a <= 0 || b !== 0 || Math.max(Math.abs(x), Math.abs(y)) + width / 2 > reach;
    return sprites.length === 0 || sprites.some(isAstray) ? [token.document.name] : [];
  });
}

test("an unlinked copy is hurt alone and stops at nothing left, and its markers follow at any size", async () => {
  const { table, gm, own, foe, order } = await meltingPot({ version: 14 });
  const player = await table.join("player1");
  const types = ["crew", "squad", "mass"];
  const fresh = Object.fromEntries(await Promise.all(types.map(async (type) => [type, await dataOf(gm, foe[type])])));
  const copy = (uuid) =>
    gm.page.evaluate(async (uuid) => {
      const { actorId, actorLink, x } = fromUuidSync(uuid);
      const [token] = await canvas.scene.createEmbeddedDocuments("Token", [
        { name: "Copy", actorId, actorLink, x, y: 0 },
      ]);
      return token.uuid;
    }, uuid);
  const lossesOf = async (tokens) => {
    const [crew, squad, mass] = await Promise.all(tokens.map((uuid) => dataOf(player, uuid)));
    return [crew.wounds, squad.models.reduce((sum, { lost }) => sum + lost, 0), mass.damage];
  };
  const hurt = types.map((type) => foe[type]);
  const before = await Promise.all(hurt.map(copy));

  const character = await actorOf(gm, foe.crew);
  await order(gm, "crew", { type: "harm", character, wounds: 2 });
  await order(gm, "boarding", { type: "shoot", squad: own.squad, target: foe.squad });
  const volley = async () => {
    await order(gm, "mass", { type: "declare", unit: own.mass, order: { manoeuvre: "ranged", target: foe.mass } });
    await order(gm, "mass", { type: "lock" });
    await gm.page.evaluate(() => previewTable.queueUniforms(0.8, 0.8, 0.8));
    await order(gm, "mass", { type: "resolve", all: true });
  };
  await volley();
  await player.reload();
  // A d10 of 9 hits Manoeuvrability 7, and 2d6 of 10 less Armour 4 is 6.
  const [wounds, lost, damage] = await lossesOf(hurt);
  expect([wounds, lost > 0, damage]).toEqual([2, true, 6]);
  expect(await lossesOf(before)).toEqual([0, 0, 0]);
  const after = await Promise.all(hurt.map(copy));
  await gm.settle();
  expect(await lossesOf(after)).toEqual([0, 0, 0]);

  const sheet = await showSheet(gm, foe.crew);
  // Our character shares its +3. Its own model is no rival.
  expect(await sheet.locator(".alert").allInnerTexts()).toEqual([expect.stringContaining("already has +3")]);
  await close(gm, sheet);

  // Markers stay upright, and within half a square of those that their token touches.
  for (const side of [0.5, 3]) {
    await player.page.evaluate(async (side) => {
      for (const token of canvas.scene.tokens.filter(({ name }) => name.startsWith("Our"))) {
        await token.update({ width: side, height: side, "texture.scaleX": -1 }, { animate: false });
        if (token.actor.type !== "ship") await token.actor.update({ "system.wounds": 1 });
      }
    }, side);
    // Mirroring draws a token again, which takes a moment.
    await expect.poll(() => player.page.evaluate(tokensWithStrayMarkers), { message: `${side}` }).toEqual([]);
  }

  // More than is left: 6 on a unit with 1 to lose, every model of a squad, and three wounds past critical.
  await change(gm, foe.mass, { system: { damage: fresh.mass.destroyed - 1 } });
  await volley();
  await change(gm, foe.squad, {
    system: { models: fresh.squad.models.map((each) => ({ ...each, lost: each.count })) },
  });
  await order(gm, "crew", ...[3, 3].map((wounds) => ({ type: "harm", character, wounds })));
  await order(gm, "crew", { type: "settleFate", character, dies: true });
  // During a mission, a lost squad leaves the map.
  const spotsOn = async (uuid) => Object.keys(await markersOn(player, await nameOf(gm, uuid)));
  expect(await Promise.all(hurt.map(spotsOn))).toEqual([["middle"], [], ["middle"]]);
  expect(await (await showSheet(gm, foe.mass)).locator(".gauge b").innerText()).toBe("0 / 100");
  expect(await (await showSheet(gm, foe.squad)).locator(".badge text").last().textContent()).toBe("0");
  await enlist(gm, [...hurt, own.mass]);
  const defeated = () => game.combat.turns.filter(({ isDefeated }) => isDefeated).map(({ token }) => token.uuid);
  expect((await gm.page.evaluate(defeated)).sort()).toEqual(hurt.toSorted());
  await expect(order(gm, "crew", { type: "roll", character, approach: "quick" })).rejects.toThrow('"dead"');
  await expect(order(gm, "boarding", { type: "goToGround", squad: foe.squad })).rejects.toThrow("emptySquad");
  await expect(order(gm, "mass", { type: "ready", unit: foe.mass, ready: true })).rejects.toThrow(
    /massDestroyed|massOver/,
  );
});

test("names stay text, hidden tokens stay hidden, and deleting anything breaks no window, tracker or card", async () => {
  const NAME = `L'<u>"A" & B</u> {name}`;
  const { table, gm, own, foe, battle, order } = await meltingPot();
  const player = await table.join("player1");
  const hero = await actorOf(gm, own.crew);
  await change(gm, own.mass, { system: { heroes: [hero], commander: { character: hero }, ship: own.ship } });
  await change(gm, own.ship, { system: { seats: [{ character: hero, station: "helm", approach: "" }] } });
  await gm.page.evaluate(
    async ([uuids, name]) => {
      for (const [type, uuid] of Object.entries(uuids)) {
        await fromUuidSync(uuid).update({ name: `${name} ${type}` });
        await fromUuidSync(uuid).actor.update({ name: `${name} ${type}` });
      }
    },
    [own, NAME],
  );
  for (const type of TYPES) await change(gm, foe[type], { name: `Lurking ${type}`, hidden: true });
  await gm.page.evaluate(() => ChatMessage.deleteDocuments(game.messages.map(({ id }) => id)));

  // Everything rolls initiative, even what is no ship and what has no actor.
  await enlist(gm, [own.ship, own.crew, own.mass, foe.ship, foe.crew, foe.mass, foe.none]);
  await click(gm, await gm.openTab("combat"), "Begin");
  expect(await gm.page.evaluate(() => game.combat.turns.filter(({ initiative }) => initiative === null).length)).toBe(
    0,
  );
  await order(gm, "campaign", { type: "lead", character: hero, squad: own.squad });
  await order(gm, "boarding", { type: "run", squad: own.squad }, { type: "goToGround", squad: foe.squad });
  await order(gm, "mass", ...[own.mass, foe.mass].map((unit) => ({ type: "testMorale", unit })));
  await dice(gm, [6, 1, 1]);
  await order(player, "crew", { type: "roll", character: hero, approach: "quick" });

  for (const seat of [gm, player]) {
    await aim(seat, own.ship, foe.ship);
    for (const tool of ["Battle", "Mission", "Campaign", ...(seat === gm ? ["Crew", "Deck", "Autopilot"] : [])])
      await openTool(seat, tool);
    for (const type of TYPES) {
      const sheet = await showSheet(seat, own[type]);
      expect(await sheet.locator('[data-field="name"]').inputValue()).toBe(`${NAME} ${type}`);
      expect(await fullText(cardsOf(seat))).toContain(`${NAME} ${type}`);
    }
    expect(await seat.page.locator("u").count()).toBe(0);
    expect(await seat.page.innerText("body")).not.toMatch(/&(amp|lt|quot|#)/);
  }
  expect(await player.page.innerText("body")).not.toContain("Lurking");
  for (const type of TYPES) expect(await markersOn(player, `Lurking ${type}`)).toEqual({});
  // The GM's own character is not among those that the player's unit can take as heroes.
  const heroesFor = (seat) => seat.page.locator('[data-action="toggleHero"]').count();
  expect([await heroesFor(gm), await heroesFor(player)]).toEqual([2, 1]);

  const remove = async (uuids, ofActor) => {
    await gm.page.evaluate(
      async ([uuids, ofActor]) => {
        for (const found of uuids.map((uuid) => fromUuidSync(uuid)))
          await (ofActor ? game.actors.get(found.actorId) : found).delete();
      },
      [uuids, ofActor],
    );
    await gm.settle();
  };
  await remove(Object.values(own), true);
  await remove(Object.values(foe));
  await gm.page.evaluate(() => game.combat.nextTurn().then(() => true));
  await cardsOf(gm).getByRole("button", { name: "Harm 1" }).dispatchEvent("click");
  await gm.settle();
  expect(await gm.notifications()).toContain("That character is not in this world.");
  await remove([battle, await gm.page.evaluate(() => canvas.scene.uuid)]);
  for (const seat of [gm, player]) expect(await seat.page.innerText("body")).not.toMatch(/\bundefined\b|NaN/);
  await gm.reload();
  await player.reload();
  for (const type of TYPES) expect(await fullText(cardsOf(gm))).toContain(`${NAME} ${type}`);
  expect(await player.page.innerText("body")).not.toContain("Lurking");
});

test("among 200 tokens nothing is painted while idle or rebuilt by a move, and leaving frees every marker", async () => {
  const { gm, foe } = await meltingPot();
  await change(gm, foe.crew, { system: { wounds: 1 } });
  await change(gm, foe.mass, { system: { wounds: 1 } });
  await gm.page.evaluate(
    async (uuids) => {
      const copies = Array.from({ length: 200 }, (_, index) => ({
        ...fromUuidSync(uuids[index % 4]).toObject(),
        x: 100 * (index % 20),
        y: 100 * Math.floor(index / 20),
      }));
      await canvas.scene.createEmbeddedDocuments("Token", copies);
    },
    TYPES.map((type) => foe[type]),
  );
  await gm.settle();
  const painted = await gm.page.evaluate(() => {
    globalThis.sprites = canvas.tokens.placeables.flatMap((token) => token.getChildByName("deimos-markers").children);
    return previewTable.paintCount();
  });
  await gm.settle();
  expect(await gm.page.evaluate(() => previewTable.paintCount())).toBe(painted);

  const count = () => gm.page.evaluate(() => [sprites.length, sprites.filter(({ destroyed }) => destroyed).length]);
  await change(gm, foe.crew, { x: 0 });
  const [all, destroyed] = await count();
  expect([all >= 200, destroyed]).toEqual([true, 0]);
  await gm.page.evaluate(() => Scene.create({ name: "Elsewhere" }).then((scene) => scene.view().then(() => true)));
  await gm.settle();
  expect(await count()).toEqual([all, all]);
});
