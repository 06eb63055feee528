import { expect, test } from "vitest";
import { packCard } from "../../src/documents/referee/packing.ts";
import { lastCardData, tableFor } from "./play.ts";

// Each tab's clock is stopped, and the tests play its frames themselves. A seat therefore waits for nothing.

/** Runs in the page. The duel's ships are `ours` and `theirs`, five squares apart. */
async function installStudio() {
  const { ticker } = canvas.app;
  const [ours, theirs] = canvas.scene.tokens.contents;
  const treeOf = (node) => (node?.visible ? [node, ...node.children.flatMap(treeOf)] : []);
  const drawnOn = (name) => treeOf(canvas.interface.getChildByName(name)).slice(1);
  const { sceneX, sceneY, size } = canvas.dimensions;
  const squares = (pixels) => Math.round((100 * pixels) / size) / 100;
  const pause = () => new Promise((resolve) => setTimeout(resolve));
  ticker.stop();

  async function step(milliseconds = 100) {
    await pause();
    ticker.update(ticker.lastTime + milliseconds);
    const [drawn, { x, y, mesh } = {}] = [drawnOn("deimos-effects"), ours.object ?? undefined];
    return {
      drawn,
      texts: drawn.filter((node) => node instanceof PIXI.Text).map(({ text }) => text),
      shapes: drawn.filter((node) => node.isSprite && !(node instanceof PIXI.Text)).length,
      pose: mesh && `${squares(x - sceneX)},${squares(y - sceneY)},${((Math.round(mesh.angle) % 360) + 360) % 360}`,
    };
  }

  async function until(isWanted, milliseconds) {
    const frames = [await step(milliseconds)];
    while (!isWanted(frames.at(-1))) frames.push(await step(milliseconds));
    return frames;
  }

  async function play(commands, options) {
    const outcome = await game.deimos.play("ship", commands, options);
    if (!outcome.done) throw new Error(JSON.stringify(outcome.refusals));
  }

  globalThis.studio = {
    ours,
    theirs,
    step,
    play,
    burning: () => drawnOn("deimos-burning").length > 0,
    started: () => until(({ drawn }) => drawn.length > 0, 1),
    /** Plays what is coming to its end. */
    async film(milliseconds) {
      const frames = [...(await this.started()), ...(await until(({ drawn }) => drawn.length === 0, milliseconds))];
      const [texts, poses] = [frames.flatMap((frame) => frame.texts), frames.map(({ pose }) => pose)];
      const shapes = Math.max(...frames.map((frame) => frame.shapes));
      const leaked = frames.flatMap(({ drawn }) => drawn).filter(({ destroyed }) => !destroyed).length;
      return { texts: [...new Set(texts)], poses: [...new Set(poses)], frames: frames.length, shapes, leaked };
    },
    /** Whether anything is drawn in the next seconds. */
    async stirs() {
      for (let frame = 0; frame < 10; frame++) if ((await step(300)).drawn.length > 0) return true;
      return false;
    },
    /** Our rail cannon's five dice each show `face`. With none, it misses. */
    async fire(face, options) {
      await ours.actor.update({ system: { turn: { fired: [], gunners: [] }, energy: { value: 3 } } });
      previewTable.queueFaces(100, ...(face ? [90, 1] : [10, 90]));
      if (face) previewTable.queueFaces(10, face, face, face, face, face);
      const weapon = ours.actor.items.find(({ name }) => name === "Rail cannon").id;
      await play({ type: "fire", ship: ours.uuid, target: theirs.uuid, weapon }, options);
    },
  };
  if (game.user.isGM) await theirs.update({ x: sceneX + 17 * size }, { deimosRefereed: true, animate: false });
}

async function studioFor(users, address = {}) {
  const table = await tableFor({ effects: "full", isRestless: true, ...address });
  const seats = [];
  for (const user of users) seats.push(await table.join(user));
  await table.settle();
  for (const { page } of seats) await page.evaluate(installStudio);
  return seats.map((seat) => Object.assign((script) => seat.page.evaluate(script), seat));
}

test("a hit waits for its dice, tells each user what they may know, and is played once", async () => {
  const [gm, player] = await studioFor(["gm", "player1"], { dice3d: 600_000 });
  await gm(() => studio.fire(1));
  await player.page.waitForSelector("#dice3d button");
  expect(await player(() => studio.stirs())).toBe(false);
  for (const seat of [gm, player]) await seat(() => document.querySelector("#dice3d button").click());
  expect(await gm(() => studio.film())).toMatchObject({ texts: ["−5 Shield"], leaked: 0 });
  expect(await player(() => studio.film())).toMatchObject({ texts: ["−5"], leaked: 0 });

  // The player is shown neither a blind roll nor a hidden target, and so only the miss that follows.
  await gm(async () => {
    await studio.fire(2, { visibility: "blind" });
    await studio.theirs.update({ hidden: true });
    await studio.fire(3);
    await studio.theirs.update({ hidden: false });
    await studio.fire(0);
  });
  const isMiss = async () => (await lastCardData(player)).events.some(({ hit }) => hit === false);
  await expect.poll(isMiss, { timeout: 30_000 }).toBe(true);
  await player(() => document.querySelectorAll("#dice3d button").forEach((dice) => dice.click()));
  expect((await player(() => studio.film())).texts).toEqual(["Miss"]);
});

test.each([13, 14])("a ship flies its course leg by leg, over a region too, in version %i", async (version) => {
  const [gm] = await studioFor(["gm"], { version });
  const { poses, leaked } = await gm(async () => {
    const shapes = [{ x: 0, y: 0, width: 100, height: 100 }];
    await canvas.scene.createEmbeddedDocuments("Region", [{ name: "Nebula", shapes }]);
    const advance = { kind: "move", ahead: 2, sideways: 0 };
    const legs = [advance, { kind: "turn", steps: 2 }, advance];
    previewTable.queueFaces(100, 90, 90, 90);
    await studio.play(legs.map((manoeuvre) => ({ type: "manoeuvre", ship: studio.ours.uuid, manoeuvre })));
    return studio.film(60);
  });
  // East along row 9, a quarter turn on the spot, and south down column 14.
  const legOf = (pose) => [/^1[23].*,9,270$/, /^14,9,/, /^14,.*,0$/].findIndex((leg) => leg.test(pose));
  expect([poses[0], poses.at(-1), leaked]).toEqual(["12,9,270", "14,11,0", 0]);
  expect(poses.map(legOf).join("")).toMatch(/^0{3,}1{3,}2{3,}$/);
});

test("a wreck burns once the shot has landed, after a reload too, and not after an undo", async () => {
  const [gm] = await studioFor(["gm"]);
  await gm(async () => {
    const { actor } = studio.theirs;
    await actor.update({ system: { shield: { value: 0 }, armour: { value: 0, max: 0 }, hull: { value: 9, max: 9 } } });
    await studio.fire(2);
    await studio.started();
  });
  expect(await gm(() => studio.burning())).toBe(false);
  await gm(() => studio.film());
  expect(await gm(() => studio.burning())).toBe(true);

  await gm.reload();
  await gm.page.waitForFunction(() => canvas.interface.getChildByName("deimos-burning"));
  await gm(installStudio);
  expect(await gm(async () => [await studio.stirs(), studio.burning()])).toEqual([false, true]);
  await gm(() => game.deimos.undo(game.messages.contents.at(-1).id));
  expect(await gm(async () => [await studio.stirs(), studio.burning()])).toEqual([false, false]);
});

test("each user's setting, and each wish for calm, turns the effects down", async () => {
  const [gm] = await studioFor(["gm"]);
  const shapesOfAMiss = () => gm(async () => (await studio.fire(0), await studio.film(200)).shapes);
  const choose = (...setting) => gm.page.evaluate((setting) => game.settings.set(...setting), setting);
  expect(await shapesOfAMiss()).toBeGreaterThan(1);
  for (const [namespace, key, calm, usual] of [
    ["deimos", "effects", "reduced", "full"],
    ["core", "photosensitiveMode", true, false],
    ["core", "performanceMode", 0, 2],
  ]) {
    await choose(namespace, key, calm);
    expect(await shapesOfAMiss(), key).toBe(1);
    await choose(namespace, key, usual);
  }
  await gm.page.emulateMedia({ reducedMotion: "reduce" });
  expect(await shapesOfAMiss()).toBe(1);
  await choose("deimos", "effects", "off");
  expect(await gm(async () => (await studio.fire(1), studio.stirs()))).toBe(false);
});

test("bad input leaves no error, no leak and no backlog", async () => {
  const [gm] = await studioFor(["gm"]);
  const listeners = await gm(() => canvas.app.ticker.count);

  // Fifty shots, before the gesture that would allow sound. Played one by one, they would take half a minute.
  await gm(() => studio.fire(1));
  const shot = await lastCardData(gm);
  const events = Array.from({ length: 49 }, () => shot.events).flat();
  const copy = packCard({ ...shot, events, changes: [], status: "applying", number: shot.number + 1, request: "copy" });
  const crowd = await gm.page.evaluate(async (system) => {
    await (await ChatMessage.create({ type: "card", system })).update({ "system.status": "applied" });
    return studio.film(500);
  }, copy);
  expect(crowd).toMatchObject({ texts: ["−5 Shield"], leaked: 0 });
  expect(crowd.frames * 500).toBeLessThan(12_000);
  await gm.page.keyboard.press("Shift");
  expect(await gm(async () => [await studio.stirs(), previewTable.sounds()])).toEqual([false, []]);

  // A tab that is hidden in mid-effect, and during another shot.
  const stirsOnReturn = await gm(async () => {
    await studio.fire(1).then(studio.started);
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    await studio.fire(1);
    delete document.hidden;
    return studio.stirs();
  });
  expect(stirsOnReturn).toBe(false);

  // Another scene in mid-effect, and then none at all.
  const afterLeaving = await gm(async () => {
    const [home, elsewhere] = [canvas.scene, await Scene.create({ name: "Elsewhere" })];
    const { drawn } = (await studio.fire(1).then(studio.started)).at(-1);
    await elsewhere.view();
    await studio.fire(1);
    const stirred = [await studio.stirs()];
    await elsewhere.delete();
    while (canvas.ready) await studio.step();
    await studio.fire(0);
    await home.view();
    return [...stirred, await studio.stirs(), drawn.some(({ destroyed }) => !destroyed)];
  });
  expect(afterLeaving).toEqual([false, false, false]);

  // A target deleted under the shot, and a ship deleted in flight.
  const afterDeleting = await gm(async () => {
    await studio.fire(1).then(studio.started);
    await studio.theirs.delete();
    const shot = await studio.film();
    previewTable.queueFaces(100, 90);
    await studio.play({
      type: "manoeuvre",
      ship: studio.ours.uuid,
      manoeuvre: { kind: "move", ahead: 3, sideways: 0 },
    });
    await studio.started();
    await studio.ours.delete();
    return [shot, await studio.film()];
  });
  expect(afterDeleting).toMatchObject([
    { texts: [], leaked: 0 },
    { texts: [], leaked: 0 },
  ]);
  expect(await gm(() => canvas.app.ticker.count)).toBe(listeners);
});
