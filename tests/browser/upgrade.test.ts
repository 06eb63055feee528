import { readFileSync, rmSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { packCard, unpackCard } from "../../src/documents/referee/packing.ts";
import { upgraded } from "../../src/rules/core/upgrade.ts";
import { aged, rewritten, saved, SECOND_FOLDER, withFormat, withTodaysNames } from "../upgrade/fixtures.ts";
import { buildNextVersion } from "../upgrade/next-version.ts";
import { cardsOf, click, close, fullText, lastWarning, openActor, systemOf, tableFor } from "./play.ts";

const pageOf = (seat) => seat.page.locator("#deimos-upgrade");
const listed = (seat, list) => pageOf(seat).locator(`[data-list=${list}] li`).allTextContents();
const says = (seat, words) => pageOf(seat).getByText(words).waitFor();
const dump = (seat) => seat.page.evaluate(() => previewTable.dump());
const named = (list, wanted) => list.find(({ name }) => name === wanted);
const tokenIn = (scenes, name) =>
  named(
    scenes.flatMap(({ tokens }) => tokens),
    name,
  );

/** What play and upgrades change. The rest is the table's own record of who is there. */
const contentsOf = ({ actors, items, scenes, combats, messages, packs, settings }) => {
  const rules = JSON.parse(settings.find(({ key }) => key === "deimos.houseRules").value);
  return { actors, items, scenes, combats, messages, packs, rules };
};

/** A change that sees cards plain, as a migration does. */
const unpacking = (change) => (data, kind) =>
  kind === "card" ? packCard(change(unpackCard(data), kind)) : change(data, kind);

const todaysWorld = () =>
  rewritten(
    saved("world"),
    unpacking((data, kind) => upgraded(kind, data)),
  );

async function open(world, address = {}) {
  const table = await tableFor({ world: "empty", ...address });
  const gm = await table.join("gm");
  await gm.page.evaluate((world) => previewTable.restore(world), world);
  await gm.reload();
  return { table, gm };
}

/** Notes each upload, and how many writes had been sent before it. */
function watchUploads(gm) {
  return gm.page.evaluate(() => {
    const picker = foundry.applications.apps.FilePicker.implementation;
    const { upload } = picker;
    const before = previewTable.writeCount();
    globalThis.uploads = [];
    picker.upload = async (...args) => {
      uploads.push({ writes: previewTable.writeCount() - before, text: await args[2].text() });
      return upload(...args);
    };
  });
}

const hulls = (seat) =>
  seat.page.evaluate(async () => {
    const [[stored], [mothballed]] = await Promise.all(
      ["world.maps", "world.reserve"].map((pack) => game.packs.get(pack).getDocuments()),
    );
    const tokens = [...game.scenes.find(({ name }) => name === "2. The pursuer").tokens, ...stored.tokens];
    const pickets = tokens.filter(({ name }) => name.startsWith("Picket")).map(({ actor }) => actor);
    return [...pickets, mothballed].map(({ system, items }) => [
      system.hull.value,
      items.find(({ type }) => type === "weapon").system.range,
    ]);
  });

// The corvette's first gun reaches 8 squares. One copy was edited to 4, and is stored in a compendium too.
const HULLS = [
  [17, 4],
  [60, 8],
  [23, 4],
  [31, 8],
];

test.each([13, 14])("a world of the first format opens whole in Foundry %i, and plays on", async (version) => {
  const { gm } = await open(saved("world"), { version });
  await upgrade(gm);
  // A token inside a compendium goes on showing the actor that it was loaded with, until the next load.
  expect((await hulls(gm)).slice(0, 2)).toEqual(HULLS.slice(0, 2));
  await gm.reload();
  expect([await pageOf(gm).count(), await hulls(gm)]).toEqual([0, HULLS]);
  for (const name of ["SC Déimos", "Ilka Verne", "Lance squad", "Landing party"]) {
    const sheet = await openActor(gm, name);
    // A sheet that cannot read its actor shows only why.
    expect(await sheet.locator("input, button").count()).toBeGreaterThan(8);
    await close(gm, sheet);
  }
  expect(await fullText(cardsOf(gm))).toMatch(/Osei Marchal \+50[^]*Landing party/);
  // The last card spent the landing party's bonus from the boarding.
  expect((await systemOf(gm, "Landing party")).nextOffensive).toBe(0);
  await click(gm, gm.page.locator(".deimos-card.applied:visible").last(), "Undo");
  expect((await systemOf(gm, "Landing party")).nextOffensive).toBe(2);
  expect(await gm.notifications()).toEqual([]);
});

async function upgrade(gm) {
  await click(gm, pageOf(gm), "Save a copy and upgrade");
  await says(gm, "Everything in this world is up to date.");
  await close(gm, pageOf(gm));
}

test("an unlinked token goes on following its actor, even one that had to be converted or repaired", async () => {
  const world = saved("world");
  Object.assign(tokenIn(world.scenes, "Picket one").delta.system, { format: 1, speed: "warp" });
  const { gm } = await open(world);
  await upgrade(gm);
  const pickets = await gm.page.evaluate(async () => {
    await game.actors.find(({ name }) => name === "Picket").update({ "system.armour.max": 99, "system.recharge": 7 });
    const { tokens } = game.scenes.find(({ name }) => name === "2. The pursuer");
    return tokens.filter(({ name }) => name.startsWith("Picket")).map(({ actor }) => actor.toObject().system);
  });
  expect(pickets).toMatchObject([
    { format: 2, hull: { value: 17 }, armour: { max: 99 }, recharge: 7, speed: "medium" },
    { format: 2, hull: { value: 60 }, armour: { max: 99 }, recharge: 7 },
  ]);
});

test("the first format's cards can all be undone, the latest first", async () => {
  const { gm } = await open(saved("world"));
  await upgrade(gm);
  const outcomes = await gm.page.evaluate(async () => {
    const played = game.messages.filter(({ system }) => system.status === "applied" && system.game !== "undo");
    const outcomes = [];
    for (const { id, system } of played.reverse()) outcomes.push([system.game, (await game.deimos.undo(id)).refusals]);
    return outcomes;
  });
  expect(new Set(outcomes.map(([game]) => game))).toEqual(new Set(["crew", "ship", "boarding", "mass", "campaign"]));
  expect(outcomes.filter(([, refusals]) => refusals.length > 0)).toEqual([]);
});

test("a world of the second format opens with nothing to upgrade, and keeps its undo and its put-away fight", async () => {
  const { gm } = await open(saved("world", SECOND_FOLDER));
  expect(await pageOf(gm).count()).toBe(0);
  const turn = () => gm.page.evaluate(() => game.items.find(({ type }) => type === "battle").system.turn);
  expect(await turn()).toBe(2);
  await click(gm, gm.page.locator(".deimos-card.applied:visible").last(), "Undo");
  expect(await turn()).toBe(1);
  const sheet = await openActor(gm, "SC Harmonia");
  await click(gm, sheet, "Log", "tab");
  await click(gm, sheet, "Watch the replay");
  await expect.poll(() => gm.page.locator("#deimos-replay").innerText()).toContain("Mule patiente");
});

test("a bad value hides no actor, and is repaired only once a copy is safe", async () => {
  const world = todaysWorld();
  named(world.actors, "Ilka Verne").system.resources = "plenty";
  named(world.actors, "Remora").system.speed = "warp";
  named(world.actors, "Lance squad").system.models[0].count = -2.5;
  named(world.actors, "Scrap gangs").system.damage = null;
  tokenIn(world.scenes, "Picket one").delta.system.gunners = "2";
  const { gm } = await open(world, { lang: "fr", theme: "light" });
  await says(gm, "5 documents viennent");
  await gm.screenshot("upgrade-due-fr");

  await gm.page.evaluate(() => (foundry.applications.apps.FilePicker.implementation.upload = async () => false));
  const upgrade = async (answer) => {
    const downloaded = gm.page.waitForEvent("download");
    await click(gm, pageOf(gm), /mettre à niveau/);
    await click(gm, gm.page.locator(".dialog"), answer);
    return readFileSync(await (await downloaded).path(), "utf8");
  };
  await upgrade("Non");
  await says(gm, "rien n’a donc été modifié");
  expect(contentsOf(await dump(gm))).toEqual(contentsOf(world));

  expect(await upgrade("Oui")).toContain('"resources":"plenty"');
  await says(gm, "Tout est à jour dans ce monde.");
  await gm.screenshot("upgrade-repaired-fr");
  expect(await listed(gm, "repaired")).toEqual(
    expect.arrayContaining(["Ilka Verne\u00a0: resources", "Remora\u00a0: speed", "Scrap gangs\u00a0: damage"]),
  );
  const after = await dump(gm);
  expect(named(after.actors, "Remora").system).toMatchObject({
    ...named(world.actors, "Remora").system,
    speed: "medium",
  });
  expect(tokenIn(after.scenes, "Picket one").delta.system).toEqual({ gunners: 2, hull: { value: 17 } });
});

test("data from a newer version is left untouched, with a message", async () => {
  const world = withFormat(
    rewritten(saved("world"), (data) => ({ ...data, future: 1 })),
    99,
  );
  tokenIn(world.scenes, "Picket one").delta.system.speed = "warp";
  const { gm } = await open(world);
  await says(gm, /documents come from a newer version of Déimos/);
  expect(
    await pageOf(gm)
      .getByRole("button", { name: /upgrade/ })
      .count(),
  ).toBe(0);
  await close(gm, pageOf(gm));

  const refusals = await gm.page.evaluate(async () => {
    for (const actor of game.actors) await actor.update({ "system.notes": "lost?" });
    await game.scenes.find(({ name }) => name.startsWith("3.")).update({ "flags.deimos.mission.round": 9 });
    const character = game.actors.find(({ name }) => name === "Ilka Verne").uuid;
    return (await game.deimos.play("crew", { type: "roll", character, approach: "quick" })).refusals;
  });
  expect(refusals).toEqual([{ code: "newerData", message: expect.stringContaining("Ilka Verne") }]);
  expect(await (await openActor(gm, "Remora")).innerText()).toContain("newer version");
  await click(gm, await gm.openTab("settings"), /house rules/i);
  await gm.page.locator('#deimos-house-rules [data-field="rollRoutine"]').click();
  await gm.settle();
  expect(await lastWarning(gm)).toMatch(/House rules.*newer version/);
  expect(contentsOf(await dump(gm))).toEqual(contentsOf(world));
});

describe("with a test-only format 3", () => {
  let site;
  beforeAll(async () => void (site = await buildNextVersion()));
  afterAll(() => rmSync(site, { recursive: true, force: true }));
  const oldWorld = () => rewritten(todaysWorld(), unpacking(aged));

  test("every kind of document is converted once, after a copy is saved", async () => {
    const { table, gm } = await open(oldWorld(), { site, version: 14 });
    const player = await table.join("player1");
    await says(gm, "First back up the world");
    await gm.screenshot("upgrade-due");
    const roll = () =>
      player.page.evaluate(() => {
        const character = game.actors.find(({ name }) => name === "Ilka Verne").uuid;
        return game.deimos.play("crew", { type: "roll", character, approach: "quick" });
      });
    expect((await roll()).refusals).toMatchObject([{ code: "awaitsUpgrade" }]);
    expect(await pageOf(player).count()).toBe(0);

    await watchUploads(gm);
    await click(gm, pageOf(gm), "Save a copy and upgrade");
    await says(gm, "Everything in this world is up to date.");
    const [copy] = await gm.page.evaluate(() => uploads);
    expect(copy.writes).toBe(0);
    const converted = await dump(gm);
    const plain = rewritten(converted, (data, kind) => (kind === "card" ? unpackCard(data) : data));
    expect(contentsOf(plain)).toMatchObject(contentsOf(withFormat(saved("world"), 3)));
    expect(JSON.stringify(plain)).not.toMatch(/"(integrity|gunReach|standingOrder|handsOff|original)":/);
    expect(tokenIn(converted.scenes, "Picket one").delta.system).toEqual({ hull: { value: 17 } });
    expect(await hulls(player)).toEqual(HULLS);
    expect(await gm.page.evaluate(() => game.packs.get("world.maps").locked)).toBe(true);

    await gm.reload();
    expect(await pageOf(gm).count()).toBe(0);
    expect(contentsOf(await dump(gm))).toEqual(contentsOf(converted));
    expect((await roll()).done).toBe(true);
  });

  test("what fails is listed, left as it was and taken up again, and a copy can be put back", async () => {
    const world = oldWorld();
    named(world.actors, "Nour Castel").system.notes = "unconvertible";
    const { gm } = await open(world, { site });
    await watchUploads(gm);
    await gm.page.evaluate(() => {
      globalThis.veto = Hooks.on("preUpdateActor", ({ token }) => !token || !!token.pack);
    });
    await click(gm, pageOf(gm), "Save a copy and upgrade");
    await says(gm, /could not be written/);
    await gm.screenshot("upgrade-failed");
    expect(await listed(gm, "failed")).toEqual(
      expect.arrayContaining([
        "2. The pursuer / Picket one: the change was not saved",
        "Picket: it waits for one of its tokens",
        "Nour Castel: this one cannot be converted",
      ]),
    );
    const partly = await dump(gm);
    for (const name of ["Picket", "Nour Castel"]) {
      expect(named(partly.actors, name).system).toEqual(named(world.actors, name).system);
    }
    expect(partly.settings.map(({ key }) => key)).not.toContain("deimos.packsFormat");
    const [{ text: firstCopy }] = await gm.page.evaluate(() => uploads);

    await gm.reload();
    await says(gm, "First back up the world");
    await gm.page.evaluate(() => previewTable.failWrite(1));
    await click(gm, pageOf(gm), "Save a copy and upgrade");
    await says(gm, /could not be written/);
    expect((await listed(gm, "due")).length).toBeGreaterThan(1);
    await click(gm, pageOf(gm), "Save a copy and upgrade");
    await says(gm, "1 document could not be written");
    expect(await listed(gm, "due")).toEqual(["Nour Castel"]);
    expect(await hulls(gm)).toEqual(HULLS);

    // Going back: today's version finds newer data, and takes the copy.
    const { gm: older } = await open(await dump(gm));
    const pick = (text) =>
      pageOf(older)
        .locator("[type=file]")
        .setInputFiles({ name: "<b>copy.json", mimeType: "", buffer: Buffer.from(text) });
    await says(older, /from a newer version/);
    await pick(firstCopy.slice(0, 500));
    await says(older, "<b>copy.json is not a copy saved by Déimos");
    // The old names exist only in this test, so they are swapped for those that today's version really stores.
    await pick(`\ufeff${withTodaysNames(firstCopy)}`);
    await click(older, older.page.locator(".dialog"), "Yes");
    await says(older, "Everything in this world is up to date.");
    expect(await listed(older, "failed")).toEqual([]);
    await older.reload();
    expect(await hulls(older)).toEqual(HULLS);
  });

  test("an old actor imported later is offered the upgrade", async () => {
    const gm = await (await tableFor({ world: "empty", site })).join("gm");
    const { system } = named(oldWorld().packs[0].actors, "Mothballed picket");
    await gm.page.evaluate((system) => Actor.create({ name: "Relic", type: "ship", system }).then(() => 1), system);
    await click(gm, pageOf(gm), "Save a copy and upgrade");
    await says(gm, "1 document was written");
    expect(named((await dump(gm)).actors, "Relic").system).toMatchObject({ format: 3, hull: { value: 31 } });
  });
});
