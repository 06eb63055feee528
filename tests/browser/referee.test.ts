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

const [PILOT, GUNNER] = ["Actor.pilot00000000000", "Actor.gunner0000000000"];
const GIFT = { type: "give", character: PILOT, to: GUNNER };
const RETURN = { type: "give", character: GUNNER, to: PILOT };

const order = (seat, commands, name = "crew") =>
  seat.page.evaluate(([name, commands]) => game.deimos.play(name, commands), [name, commands]);
const undo = (seat, card) => seat.page.evaluate((card) => game.deimos.undo(card), card);
/** Both characters start with 3. */
const resourcesOf = (seat) =>
  seat.page.evaluate((both) => both.map((uuid) => fromUuidSync(uuid).system.resources), [PILOT, GUNNER]);
const statusesOf = (seat) =>
  seat.page.evaluate(() =>
    game.messages.filter(({ system }) => system.game !== "ship").map(({ system }) => system.status),
  );
const control = (seat, name, ...values) =>
  seat.page.evaluate(([name, values]) => void previewTable[name](...values), [name, values]);
const hanging = (seat) => expect.poll(() => seat.page.evaluate(() => previewTable.brokenWrites().hanging)).toBe(1);
/** Scales a tab's long waits, to spare the test's time or to keep a slow machine from running out of patience. */
const scaleWaits = (seat, factor) =>
  seat.page.evaluate((factor) => {
    const wait = setTimeout;
    globalThis.setTimeout = (then, delay, ...rest) => wait(then, delay >= 1000 ? delay * factor : delay, ...rest);
  }, factor);

async function crewed(user = "gm") {
  const table = await tableFor({ world: "crew" });
  return { table, first: await table.join(user), player: await table.join("player1") };
}

test("of two referees who judge from the same state, the later gives way, and no refusal is lost", async () => {
  const { table, first, player } = await crewed();
  await scaleWaits(player, 100);
  await control(first, "hangWrite", 1);
  const given = order(player, [GIFT, { ...GIFT, to: PILOT }]);
  await hanging(first);
  const second = await table.join("gm");
  expect(await given).toMatchObject({ done: true, refusals: [{ code: "sameCharacter" }] });
  // The values are again those that the first tab judged from.
  await order(second, RETURN);
  await control(first, "releaseWrites");
  await table.settle();
  expect(await resourcesOf(player)).toEqual([3, 3]);
  expect(await statusesOf(player)).toEqual(["applied", "applied"]);
});

test("a GM who comes back waits for the assistant's half-written undo, and does not repeat it", async () => {
  const { table, first: assistant, player } = await crewed("assistant");
  const { card } = await order(player, GIFT);
  await scaleWaits(assistant, 100);
  await control(assistant, "hangWrite", 3);
  const undone = undo(assistant, card);
  await hanging(assistant);
  const gm = await table.join("gm");
  const next = order(gm, RETURN);
  // Calls from the GM's tab show that it has been waiting for longer than it would for a tab that has gone.
  await assistant.page.evaluate(
    () =>
      new Promise((resolve) => {
        let calls = 0;
        game.socket.on("system.deimos", ({ kind }) => kind === "call" && ++calls > 4 && resolve());
      }),
  );
  expect(await statusesOf(gm)).toEqual(["applied", "applying"]);
  await control(assistant, "releaseWrites");
  expect(await undone).toMatchObject({ done: true });
  expect(await next).toMatchObject({ done: true });
  expect(await statusesOf(gm)).toEqual(["undone", "applied", "applied"]);
  expect(await resourcesOf(gm)).toEqual([4, 2]);
});

test("after no answer, a player is told of an order that lands late, and one not yet begun is dropped", async () => {
  const { table, first: gm, player } = await crewed();
  await scaleWaits(player, 0.1);
  await control(gm, "hangWrite", 1);
  const outcomes = await Promise.all([order(player, GIFT), order(player, [GIFT, GIFT])]);
  expect(outcomes).toMatchObject([{ refusals: [{ code: "noAnswer" }] }, { refusals: [{ code: "noAnswer" }] }]);
  await table.settle();
  await control(gm, "releaseWrites");
  await table.settle();
  expect(await resourcesOf(player)).toEqual([2, 4]);
  expect(await player.notifications()).toEqual([expect.stringMatching(/^Your earlier order has been played/)]);
});

test("a card that cannot be closed is closed later unasked, or else the GM may give it up", async () => {
  const { first: gm, player } = await crewed();
  await scaleWaits(gm, 0.1);
  const veto = (isOn) => gm.page.evaluate((isOn) => void (globalThis.isVetoed = isOn), isOn);
  await gm.page.evaluate(() => Hooks.on("preUpdateChatMessage", () => !globalThis.isVetoed));
  await veto(true);
  expect(await order(player, GIFT)).toMatchObject({ done: false, refusals: [{ code: "interrupted" }] });
  expect(await order(player, GIFT)).toMatchObject({ done: false, refusals: [{ code: "blocked" }] });
  await veto(false);
  await expect.poll(() => player.notifications()).toEqual([expect.stringMatching(/^Your earlier order has been/)]);
  expect(await resourcesOf(player)).toEqual([2, 4]);

  await veto(true);
  await order(player, GIFT);
  await cardsOf(gm).getByRole("button", { name: "Undo" }).last().click();
  const question = gm.page.locator(".application", { hasText: "Half-saved order" });
  await question.getByRole("button", { name: "Yes" }).click();
  await expect.poll(() => statusesOf(player)).toEqual(["applied"]);
  await veto(false);
  expect(await order(gm, RETURN)).toMatchObject({ done: true });
  expect(await resourcesOf(gm)).toEqual([2, 4]);
});

test("a value changed by hand while the card is on its way is built upon, whatever it was changed to", async () => {
  const { first: gm, player } = await crewed();
  await control(gm, "hangWrite", 1);
  const given = order(player, GIFT);
  await hanging(gm);
  // This is the very value that the card was about to write.
  await player.page.evaluate((uuid) => fromUuidSync(uuid).update({ "system.resources": 2 }).then(Boolean), PILOT);
  await control(gm, "releaseWrites");
  await given;
  await gm.settle();
  expect(await resourcesOf(player)).toEqual([1, 4]);
  expect(await statusesOf(player)).toEqual(["applied"]);
});

test("a tab whose claim to referee cannot be saved claims again", async () => {
  const { first: gm, player } = await crewed();
  await scaleWaits(gm, 0.1);
  await gm.page.evaluate(() => {
    previewTable.failWrite(2);
    return game.user.setFlag("deimos", "tab", "a closed tab").then(Boolean);
  });
  expect(await order(player, GIFT)).toMatchObject({ done: true });
  expect(await gm.page.evaluate(() => previewTable.brokenWrites().failed)).toBe(1);
});

test("undo knows which cards came later when the referees' clocks differ, after a reload too", async () => {
  const { first: gm } = await crewed();
  const { card } = await order(gm, GIFT);
  await gm.page.evaluate(() =>
    Hooks.on("preCreateChatMessage", (message) => void message.updateSource({ timestamp: 1 })),
  );
  const later = [await order(gm, RETURN), await order(gm, GIFT)];
  await gm.reload();
  expect(await undo(gm, card)).toMatchObject({ refusals: [{ code: "undoConflict" }] });
  for (const each of [later[1].card, later[0].card, card]) expect(await undo(gm, each)).toMatchObject({ done: true });
  expect(await resourcesOf(gm)).toEqual([3, 3]);
});

test("a turn starts although its first write fails, and the autopilot flies it only once", async () => {
  const { gm } = await aimed();
  await arrange(gm, "Raider", { system: { shield: { value: 0 } } });
  // The tracker's own write comes first, then the card, then a ship.
  await control(gm, "failWrite", 3);
  await endTurn(gm);
  expect(await shieldOf(gm)).toBe(5);
  expect(await gm.notifications()).toEqual([]);

  const [enemy, ship] = await gm.page.evaluate(() => game.combat.turns.map(({ token }) => token.uuid));
  const mission = { type: "autopilot", ship, order: { kind: "attack" }, enemies: [enemy] };
  const { card } = await order(gm, mission, "autopilot");
  expect(await order(gm, mission, "autopilot")).toMatchObject({ done: false, refusals: [{ code: "turnFlown" }] });
  await undo(gm, card);
  expect(await order(gm, mission, "autopilot")).toMatchObject({ done: true });
});

test("a fight that is begun twice at once waits for its initiative, and one with nobody in it can go on", async () => {
  const { gm } = await aimed();
  await gm.page.evaluate(async () => {
    const combatants = canvas.scene.tokens.map(({ id, actorId }) => ({
      tokenId: id,
      actorId,
      sceneId: canvas.scene.id,
    }));
    await game.combat.delete();
    await Combat.create({ scene: canvas.scene.id, active: true, combatants });
    // The second ship in the list wins.
    previewTable.queueFaces(100, 10, 90);
    previewTable.setDelay(50);
    Hooks.once(
      "updateCombat",
      ({ combatants }) => (globalThis.rolled = combatants.map(({ initiative }) => initiative)),
    );
    await Promise.all([game.combat.startCombat(), game.combat.startCombat()]);
  });
  await gm.settle();
  expect(await gm.page.evaluate(() => globalThis.rolled)).toEqual([expect.any(Number), expect.any(Number)]);
  const rounds = () =>
    game.combat.turns.map(({ actor }) => [game.combat.id === actor.system.turn.fight, actor.system.turn.round]);
  expect(await gm.page.evaluate(rounds)).toEqual([
    [true, 1],
    [true, 0],
  ]);

  const emptyRound = async () => {
    const combat = await Combat.create({ scene: canvas.scene.id });
    await combat.startCombat();
    const { round } = combat;
    await combat.nextTurn();
    return round;
  };
  expect(await gm.page.evaluate(emptyRound)).toBe(1);
  await gm.settle();
  expect(await gm.notifications()).toEqual([]);
});
