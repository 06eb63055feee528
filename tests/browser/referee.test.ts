import { expect, test } from "vitest";
import {
  arrange,
  cardsOf,
  click,
  dice,
  endTurn,
  helmOf,
  lastCard,
  lastWarning,
  markersOn,
  placeOf,
  systemOf,
  tableFor,
} from "./play.ts";

const DEIMOS = "SC Déimos";
/** A sure hit for 20, which the shield takes. */
const HIT = [
  [100, 90, 1],
  [10, 5, 5, 5, 5],
];
const shieldOf = async (seat, name = "Raider") => (await systemOf(seat, name)).shield.value;
const fire = (player) => click(player, helmOf(player), "Fire Pulse turret");

async function aimed(address) {
  const table = await tableFor(address);
  const gm = await table.join("gm");
  const player = await table.join("player1");
  await player.select(DEIMOS);
  await player.target("Raider");
  return { table, gm, player };
}

test("a double click on slow writes fires once, and undo puts everything back", async () => {
  const { gm, player } = await aimed();
  const before = [await systemOf(gm, DEIMOS), await systemOf(gm, "Raider")];
  await gm.page.evaluate(() => previewTable.setDelay(300));
  await dice(gm, ...HIT);
  await helmOf(player).getByRole("button", { name: "Fire Pulse turret" }).dblclick();
  await player.settle();
  expect(await shieldOf(gm)).toBe(10);
  expect(await player.notifications()).toEqual([]);
  await fire(player);
  expect(await lastWarning(player)).toBe("This weapon has fired this turn.");

  await gm.reload();
  await lastCard(gm).getByRole("button", { name: "Undo" }).dblclick();
  await gm.settle();
  expect([await systemOf(player, DEIMOS), await systemOf(player, "Raider")]).toEqual(before);
  expect(await lastCard(player).innerText()).toContain("Undone by the GM.");
  expect(await cardsOf(player).getByRole("button", { name: "Undo" }).count()).toBe(0);
});

test("undo refuses when later changes rest on the card, or its target is gone", async () => {
  const { gm, player } = await aimed();
  await dice(gm, ...HIT);
  await fire(player);
  const shot = cardsOf(gm).filter({ hasText: "Pulse turret" });
  await arrange(gm, "Raider", { system: { shield: { value: 7 } } });
  await click(gm, shot, "Undo");
  expect(await lastWarning(gm)).toMatch(/^Later changes rest on this card/);
  await gm.page.evaluate(() => canvas.scene.tokens.find(({ name }) => name === "Raider").delete());
  await click(gm, shot, "Undo");
  expect(await lastWarning(gm)).toMatch(/has been deleted/);
  expect(await helmOf(player).innerText()).toContain("No target");
  await endTurn(player);
  await player.reload();
  expect(await cardsOf(player).filter({ hasText: "fires at Raider" }).count()).toBe(1);
});

test("with no GM a player can fly, is told plainly about a shot, and can retry", async () => {
  const { table, gm, player } = await aimed();
  await gm.close();
  await click(player, helmOf(player), "Advance 2");
  expect((await placeOf(player, DEIMOS)).column).toBe(14);
  await fire(player);
  expect(await lastWarning(player)).toMatch(/^No GM is connected/);
  expect((await systemOf(player, DEIMOS)).turn.fired).toEqual([]);

  const back = await table.join("gm");
  await back.page.evaluate(async () => (await Scene.create({ name: "Elsewhere" })).view());
  await dice(back, ...HIT);
  await fire(player);
  expect(await shieldOf(player)).toBe(10);
});

test("one tab referees, among two of the GM's and an assistant's, and another takes over when it closes", async () => {
  const { table, gm, player } = await aimed();
  await table.join("assistant");
  const second = await table.join("gm");
  const cards = await cardsOf(player).count();
  await dice(second, ...HIT);
  await fire(player);
  await endTurn(player);
  expect(await shieldOf(player)).toBe(15);
  expect(await cardsOf(player).count()).toBe(cards + 2);

  await second.close();
  await gm.page.evaluate(() => game.combat.nextTurn());
  await expect.poll(() => cardsOf(player).count(), { timeout: 20_000 }).toBe(cards + 3);
});

test("rewinding and advancing the tracker repeats no effect", async () => {
  const { gm } = await aimed();
  await arrange(gm, "Raider", { system: { shield: { value: 0 } } });
  await endTurn(gm);
  const cards = await cardsOf(gm).count();
  await gm.page.evaluate(() => game.combat.previousTurn());
  await endTurn(gm);
  expect(await shieldOf(gm)).toBe(5);
  expect(await cardsOf(gm).count()).toBe(cards);
});

test("a write that fails is rolled back, and one whose referee drops out is finished", async () => {
  const { table, gm, player } = await aimed();
  const before = await systemOf(gm, DEIMOS);
  // The card is the first write, and the two ships are the next two.
  await gm.page.evaluate(() => previewTable.failWrite(3));
  await dice(gm, ...HIT);
  await fire(player);
  expect(await lastWarning(player)).toMatch(/^That could not be saved/);
  expect([await systemOf(gm, DEIMOS), await shieldOf(gm)]).toEqual([before, 30]);

  await gm.page.evaluate(() => previewTable.hangWrite(3));
  await dice(gm, ...HIT);
  await helmOf(player).getByRole("button", { name: "Fire Pulse turret" }).click();
  await expect.poll(async () => (await systemOf(player, DEIMOS)).energy.value).toBe(2);
  expect(await shieldOf(player)).toBe(30);
  await gm.close();
  await table.join("gm");
  await expect.poll(() => lastCard(player).innerText()).not.toContain("Being saved");
  expect(await shieldOf(player)).toBe(10);
});

test("the referee takes the sender from the socket, and plays a repeated id once", async () => {
  const { table, gm, player } = await aimed();
  const other = await table.join("player2");
  const send = async (seat, id, command) => {
    await seat.page.evaluate(
      ([id, command]) => {
        const ship = game.combat.combatant.token.uuid;
        const order = { kind: "play", game: "ship", visibility: "public", commands: [{ ship, ...command }] };
        game.socket.emit("system.deimos", { kind: "request", request: { id, order }, sender: game.users.activeGM.id });
      },
      [id.repeat(16), command],
    );
    await seat.settle();
  };
  const advance = { type: "manoeuvre", manoeuvre: { kind: "move", ahead: 1, sideways: 0 } };
  await send(other, "a", advance);
  await send(player, "b", { ...advance, override: ["points"] });
  await send(player, "c", { type: "place", to: { x: 1 } });
  expect((await placeOf(gm, DEIMOS)).column).toBe(12);
  await send(player, "d", advance);
  await gm.reload();
  await send(player, "d", advance);
  expect((await placeOf(gm, DEIMOS)).column).toBe(13);
});

test("unlinked copies never share damage, and their markers follow on every client", async () => {
  const { gm, player } = await aimed();
  await gm.dragRow("actors", "Raider", { column: 20, row: 4 });
  await gm.page.evaluate(() => canvas.scene.tokens.contents.at(-1).update({ name: "Copy" }));
  await dice(gm, ...HIT);
  await fire(player);
  expect([await shieldOf(player), await shieldOf(player, "Copy")]).toEqual([10, 30]);
  expect(await gm.page.evaluate(() => game.actors.find(({ name }) => name === "Raider").system.shield.value)).toBe(30);
  expect(await markersOn(player, "Raider")).toHaveProperty("topRight");
  expect(await markersOn(player, "Copy")).not.toHaveProperty("topRight");
});
