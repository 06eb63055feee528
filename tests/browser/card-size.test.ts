import { expect, test } from "vitest";
import { command, dice, lastCardData, lastStored, tableFor } from "./play.ts";

/** Runs in the page. The longest case: two unlinked tokens, with random ids, which do not deflate. */
async function startDuel() {
  const corvette = (await game.packs.get("deimos.ships-fr").getDocument("shipCorvette0000")).toObject();
  const scene = await Scene.create({ name: "Espace profond", tokenVision: false });
  await scene.activate();
  const { sceneX, sceneY, size } = scene.dimensions;
  const tokens = [];
  for (const [name, column, rotation] of [
    ["SC Déimos", 5, 270],
    ["Pillard écarlate", 12, 90],
  ]) {
    const items = corvette.items.map((item) => ({ ...item, _id: foundry.utils.randomID() }));
    const actor = await Actor.create({ ...corvette, _id: undefined, name, items });
    const place = { x: sceneX + column * size, y: sceneY + 5 * size, rotation };
    const data = { ...corvette.prototypeToken, ...place, name, actorId: actor.id, actorLink: false };
    tokens.push(...(await scene.createEmbeddedDocuments("Token", [data])));
  }
  const combat = await Combat.implementation.create({ scene: scene.id, active: true });
  const rowOf = ({ id, actorId }, index) => ({ tokenId: id, sceneId: scene.id, actorId, initiative: 2 - index });
  await combat.createEmbeddedDocuments("Combatant", tokens.map(rowOf));
  await combat.startCombat();
  Hooks.on("deimos.command", (announcement) => (globalThis.announced = announcement));
  const guns = tokens[0].actor.items.filter(({ type }) => type === "weapon").map(({ id }) => id);
  return { ship: tokens[0].uuid, target: tokens[1].uuid, guns };
}

test("a move's whole message is under 1,700 bytes and a hit's under 2,800, and the hook still gives all", async () => {
  const gm = await (await tableFor({ world: "empty", lang: "fr" })).join("gm");
  const { ship, target, guns } = await gm.page.evaluate(startDuel);
  await gm.settle();
  const play = async (given, ...throws) => {
    await dice(gm, ...throws);
    await command(gm, "ship", given);
    const { commands, events } = await gm.page.evaluate(() => announced);
    expect(commands).toEqual([given]);
    const bytes = Buffer.byteLength(JSON.stringify(await lastStored(gm)));
    return { bytes, events, types: events.map(({ type }) => type) };
  };

  const move = await play({ type: "fly", ship, to: { x: 8, y: 6 } }, [100, 90]);
  expect(move.events).toMatchObject([{ ship }, { ship, type: "manoeuvred", to: { x: 8, y: 6 } }]);
  expect(move.bytes).toBeLessThan(1700);

  const hit = await play({ type: "fire", ship, weapon: guns[0], target }, [100, 95, 1], [10, 7, 7, 7, 7]);
  expect(hit.events.slice(1)).toMatchObject([
    { ship, type: "fired", weapon: guns[0], target, hit: true },
    { ship: target, type: "damaged", shield: 28 },
  ]);
  expect(hit.bytes).toBeLessThan(2800);
  expect((await lastCardData(gm)).subjects.flatMap(({ labels }) => labels.map(({ id }) => id))).toEqual([guns[0]]);
});
