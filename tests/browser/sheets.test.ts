/** What must hold for the sheet of every type of actor and item. */
import { expect, test } from "vitest";
import manifest from "../../system.json" with { type: "json" };
import { change, dataOf, meltingPot } from "./melting-pot.ts";
import { close, lastWarning, openTool, showSheet, tableFor, type } from "./play.ts";

const TYPES = ["Actor", "Item"].flatMap((kind) =>
  Object.keys(manifest.documentTypes[kind]).map((type) => [kind, type]),
);

/** Runs in the page. Draws every tab of a sheet, and counts its fields. */
async function fieldsOn(uuid) {
  const { sheet } = await fromUuid(uuid);
  await sheet.render({ force: true });
  const count = () => sheet.element.querySelectorAll('[data-field]:not([data-field="name"]), prose-mirror').length;
  let fields = count();
  for (const tab of sheet.element.querySelectorAll("[role=tab]")) {
    tab.click();
    await sheet.render();
    fields += count();
  }
  const name = sheet.element.querySelector('[data-field="name"]').value;
  await sheet.close({ animate: false });
  return { name, hasFields: fields > 0 };
}

test("every sheet opens for a new document and a full one, and shows a limited user no figure", async () => {
  const table = await tableFor({ world: "empty", version: 14 });
  const [gm, player] = [await table.join("gm"), await table.join("player1", { lang: "fr" })];
  const documents = await gm.page.evaluate(async (types) => {
    const samples = (await Promise.all(game.packs.map((pack) => pack.getDocuments()))).flat();
    const made = [];
    for (const [kind, type] of types) {
      const sample = samples.find((each) => each.documentName === kind && each.type === type);
      if (sample) made.push({ uuid: sample.uuid, name: sample.name });
      for (const data of [{ type, name: `New ${type}` }, ...(sample ? [sample.toObject()] : [])]) {
        const { uuid, name } = await globalThis[kind].create({ ...data, ownership: { default: 1 } });
        made.push({ uuid, name, isInWorld: true });
      }
    }
    return made;
  }, TYPES);
  await gm.settle();
  expect(documents.length).toBeGreaterThan(2 * TYPES.length);
  for (const { uuid, name, isInWorld } of documents) {
    expect(await gm.page.evaluate(fieldsOn, uuid)).toEqual({ name, hasFields: true });
    if (isInWorld) expect(await player.page.evaluate(fieldsOn, uuid)).toEqual({ name, hasFields: false });
  }
});

test("every number field refuses a blank, letters, a fraction, a comma and a negative, and keeps its value", async () => {
  const { gm, own, foe, order } = await meltingPot();
  await order(gm, "boarding", { type: "reset" });
  await change(gm, foe.ship, { system: { squadron: true } });
  await change(gm, foe.squad, { system: { kind: "walker" } });
  const [weapon, threat] = await gm.page.evaluate(async (ship) => {
    const threat = await Item.create({ type: "threat", name: "Leech" });
    return [fromUuidSync(ship).actor.items.find(({ type }) => type === "weapon").uuid, threat.uuid];
  }, own.ship);
  const openers = [
    ...[own.ship, foe.ship, own.squad, foe.squad, own.mass, weapon, threat].map((uuid) => () => showSheet(gm, uuid)),
    ...["Crew", "Mission"].map((tool) => () => openTool(gm, tool)),
    async () => {
      const sheet = await showSheet(gm, own.crew);
      await sheet.locator('[data-show="traits"]').click();
      return sheet;
    },
    async () => {
      await (await gm.openTab("settings")).locator('[data-action="deimos.houseRulesPage"]').click();
      return gm.page.locator("#deimos-house-rules");
    },
  ];
  const BAD = ["", "abc", "1.5", "1,5", "-9999"];
  const writes = await gm.page.evaluate(() => previewTable.writeCount());
  for (const open of openers) {
    const window = await open();
    // A part of an order stores nothing, and is checked when its button is pressed.
    const fields = window.locator('[data-type="number"]:not([data-part])');
    await fields.first().waitFor();
    const read = () => fields.evaluateAll((all) => all.map(({ ariaLabel, value }) => ({ label: ariaLabel, value })));
    const [before, { length: warned }] = [await read(), await gm.notifications()];
    await fields.evaluateAll((all, values) => {
      for (const value of values)
        for (const field of all) Object.assign(field, { value }).dispatchEvent(new Event("change"));
    }, BAD);
    await gm.settle();
    const named = BAD.flatMap(() => before.map(({ label }) => expect.stringContaining(label)));
    expect((await gm.notifications()).slice(warned)).toEqual(named);
    expect(await read()).toEqual(before);
    await close(gm, window);
  }
  expect(await gm.page.evaluate(() => previewTable.writeCount())).toBe(writes);

  // The one field that takes a fraction.
  const tools = await openTool(gm, "Deck");
  const scale = tools.locator('[data-field="scale"]');
  const label = await scale.getAttribute("aria-label");
  for (const [typed, kept] of [
    ["0,25", "0.25"],
    ["1,000", "0.25"],
    ["", "0.25"],
    ["-1", "0.25"],
    ["1000", "1000"],
  ]) {
    await type(gm, tools, label, typed);
    expect(await scale.inputValue()).toBe(kept);
  }
  expect(await lastWarning(gm)).toContain(label);
});

test("typing stays in its field while someone else moves the rows, and counts read right in both languages", async () => {
  const { table, gm, own } = await meltingPot();
  const player = await table.join("player1", { lang: "fr" });
  const { keyboard } = player.page;
  const lists = [
    [own.squad, "models", undefined],
    [own.crew, "traits", "traits"],
    [own.ship, "compartments", "layout"],
  ];
  for (const [uuid, list, tab] of lists) {
    const sheet = await showSheet(player, uuid);
    if (tab) await sheet.locator(`[data-show="${tab}"]`).click();
    const entries = (await dataOf(gm, uuid))[list];
    const { id } = entries.at(-1);
    await sheet.locator(`[data-field="system.${list}[${id}].name"]`).fill("Ac");
    await keyboard.press("ArrowLeft");
    const added = { ...entries[0], id: "added", name: "Added" };
    await change(gm, uuid, { system: { [list]: [added, ...entries] } });
    expect((await dataOf(gm, uuid))[list].at(-1).name).toBe(entries.at(-1).name);
    if (tab !== "layout") await keyboard.type("b");
    await change(gm, uuid, { system: { [list]: [added, ...entries.slice(1)] } });
    await keyboard.press("Tab");
    await player.settle();
    const names = ["Added", ...entries.slice(1, -1).map(({ name }) => name), tab === "layout" ? "Ac" : "Abc"];
    expect((await dataOf(gm, uuid))[list].map(({ name }) => name)).toEqual(names);
    await close(player, sheet);
  }

  // What an effect does to a value is never shown in its field, so it cannot be saved back.
  await gm.page.evaluate((uuid) => void (fromUuidSync(uuid).actor.system.armour += 5), own.mass);
  const unit = await showSheet(gm, own.mass);
  expect(await unit.locator('[data-field="system.armour"]').inputValue()).toBe("4");

  // French counts 0 as singular, and English as plural.
  const gauges = [unit, await showSheet(player, own.mass)].map((sheet) => sheet.locator(".gauge > span"));
  for (const [wounds, english, french] of [
    [0, /0 Wounds$/i, /0.blessure$/i],
    [1, /1 Wound$/i, /1.blessure$/i],
    [2, /2 Wounds$/i, /2.blessures$/i],
  ]) {
    await change(gm, own.mass, { system: { wounds } });
    expect(await gauges[0].innerText()).toMatch(english);
    expect(await gauges[1].innerText()).toMatch(french);
  }
});
