import { expect, test } from "vitest";
import { tableFor } from "./play.ts";

const pageOf = (seat) => seat.page.locator("#deimos-self-check");

async function start(seat) {
  if (!(await pageOf(seat).isVisible()))
    await (await seat.openTab("settings")).locator('[data-action="deimos.selfCheck"]').click();
  await pageOf(seat).locator('[data-action="run"]').click();
}

async function reportOf(seat) {
  const report = await pageOf(seat).getByRole("textbox").inputValue({ timeout: 200_000 });
  await seat.settle();
  return report;
}

async function run(seat) {
  await start(seat);
  return reportOf(seat);
}

const stepsMarked = (report, mark) =>
  [...report.matchAll(new RegExp(`^\\[${mark}\\] (\\w+)`, "gm"))].map(([, step]) => step);
const worldOf = (seat) => seat.page.evaluate(() => ({ messages: [], items: [], ...previewTable.dump() }));
const viewOf = (seat) =>
  seat.page.evaluate(() => ({
    scene: canvas.scene.name,
    centre: [canvas.stage.pivot.x, canvas.stage.pivot.y, canvas.stage.scale.x],
    selected: canvas.tokens.controlled.map(({ id }) => id),
    targets: [...game.user.targets].map(({ id }) => id),
  }));

test(
  "alone on 13, every step passes but those of the socket, and the world is left as it was",
  { timeout: 300_000 },
  async () => {
    const table = await tableFor({ version: 13 });
    const gm = await table.join("gm");
    await gm.target("Raider");
    await gm.page.evaluate(() => {
      canvas.pan({ x: 1500, y: 1100, scale: 0.5 });
      canvas.tokens.placeables[0].control();
      game.modules.set("on", { id: "some-module", version: "1.2", active: true });
      game.modules.set("off", { id: "idle-module", version: "3", active: false });
      navigator.clipboard.writeText = async (text) => void (globalThis.copied = text);
    });
    await gm.settle();
    const [world, view] = [await worldOf(gm), await viewOf(gm)];

    const report = await run(gm);
    expect(stepsMarked(report, "FAILED"), report).toEqual([]);
    expect(stepsMarked(report, "skipped")).toEqual(["socket", "tabs"]);
    expect(stepsMarked(report, "ok")).toEqual(expect.arrayContaining(["sheets", "drag", "fire", "dice", "cleanUp"]));
    expect(report).toMatch(/^Déimos \d+\.\d+\.\d+, Foundry 13.*\nLanguage: en\n.*\nActive modules: some-module 1\.2\n/);
    expect(await worldOf(gm)).toEqual(world);
    expect(await viewOf(gm)).toEqual(view);

    await pageOf(gm).getByRole("button", { name: "Copy the report" }).click();
    await pageOf(gm).getByText("The report is copied.").waitFor();
    expect(await gm.page.evaluate(() => copied)).toBe(report);
  },
);

test(
  "in French on 14, a player in a running fight is shown nothing, and the socket is tried",
  { timeout: 300_000 },
  async () => {
    const table = await tableFor({ version: 14, lang: "fr" });
    // The newest tab referees, so the self-check's commands travel to it.
    const gm = await table.join("gm");
    await table.join("gm");
    const player = await table.join("player1");
    expect(await (await player.openTab("settings")).innerText()).not.toContain("autodiagnostic");
    await player.page.evaluate(() => {
      globalThis.shown = [];
      const note = (document) => document.visible && shown.push(document.uuid);
      for (const name of ["Actor", "Item", "Scene", "ChatMessage"]) Hooks.on(`create${name}`, note);
      Hooks.on("canvasTearDown", () => shown.push("another scene"));
      Hooks.on(
        "renderCombatTracker",
        () => (game.combat?.round === 1 && game.combat.active) || shown.push("another fight"),
      );
    });
    const world = await worldOf(gm);

    const report = await run(gm);
    await gm.screenshot("self-check-fr");
    expect(stepsMarked(report, "ÉCHEC"), report).toEqual([]);
    expect(stepsMarked(report, "omise").filter((step) => step !== "tabs")).toEqual(["sharing", "dice"]);
    expect(report).toContain("[ok] socket · Joindre les autres utilisateurs");
    expect(await player.page.evaluate(() => shown)).toEqual([]);
    expect(await player.notifications()).toEqual([]);
    expect(await worldOf(gm)).toEqual(world);
  },
);

test(
  "the report names what fails or hangs, and nothing is left, not even by a run that was cut short",
  { timeout: 300_000 },
  async () => {
    const table = await tableFor();
    const gm = await table.join("gm");
    const count = () =>
      gm.page.evaluate(() => [
        game.actors.size,
        game.items.size,
        game.scenes.size,
        game.combats.size,
        game.messages.size,
      ]);
    const before = await count();
    const hangAtTheDrag = () =>
      gm.page.evaluate(() => {
        CONFIG.Token.documentClass.prototype.move = () => new Promise(() => (globalThis.isHanging = true));
        // The step's time limit is kept, to be brought forward.
        const wait = setTimeout;
        globalThis.setTimeout = (work, delay) => {
          if (delay > 60_000) globalThis.giveUp = work;
          return wait(work, delay);
        };
      });
    const hanging = () => gm.page.waitForFunction(() => globalThis.isHanging, null, { timeout: 200_000, polling: 100 });

    await hangAtTheDrag();
    await start(gm);
    await hanging();
    for (const [kind, now] of (await count()).entries()) expect(now).toBeGreaterThan(before[kind]);
    // A copy of a scratch actor is the GM's own.
    await gm.page.evaluate(() => Actor.create({ ...game.actors.contents.at(-1).toObject(), name: "Kept" }));
    await gm.reload();

    await hangAtTheDrag();
    await gm.page.evaluate(() => {
      Roll.fromData = (
        (revive) => (data) =>
          revive.call(Roll, { ...data, terms: [] })
      )(Roll.fromData);
      Hooks.once("renderTokenHUD", () => undefined.broken);
    });
    table.expectError(/reading 'broken'/);
    await start(gm);
    await hanging();
    await gm.page.evaluate(() => giveUp());
    const report = await reportOf(gm);
    expect(stepsMarked(report, "FAILED"), report).toEqual(["storage", "helm", "drag"]);
    expect(report).toContain('rolls: expected [["2d10",12]], found');
    expect(report).toMatch(/\[FAILED\] helm .*\n.*reading 'broken'/);
    expect(report).toMatch(/\[FAILED\] drag .*\n.*No answer after 90 seconds\.\n\[skipped\] dive/);
    expect(stepsMarked(report, "ok").slice(-2)).toEqual(["goBack", "cleanUp"]);
    expect(await count()).toEqual([before[0] + 1, ...before.slice(1)]);
    expect((await viewOf(gm)).scene).toBe("Open space");
  },
);
