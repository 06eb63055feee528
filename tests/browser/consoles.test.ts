import { expect, test } from "vitest";
import { aim, arrange, click, close, dice, helmOf, openStation, pagesOfHelm, systemOf, tableFor } from "./play.ts";
import { uuidOf } from "./play.ts";

const DEIMOS = "SC Déimos";
const viewport = { width: 1366, height: 768 };
const effectsOf = (...faults) =>
  faults.map(([kind, compartment], index) => ({ id: index + 1, kind, compartment, wear: false }));

/** The helm takes at most 15% of the screen, and nothing in it scrolls or is cut off. */
async function expectToFit(seat, page) {
  const { share, cut } = await helmOf(seat).evaluate((helm) => {
    const overflows = ({ scrollWidth, clientWidth, scrollHeight, clientHeight }) =>
      clientWidth > 0 && (scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1);
    return {
      share: (helm.offsetWidth * helm.offsetHeight) / (innerWidth * innerHeight),
      cut: [...helm.querySelectorAll(":not(svg, svg *)")]
        .filter(overflows)
        .map(({ className, innerText }) => `${className}: ${innerText.slice(0, 80)}`),
    };
  });
  expect.soft(share, page).toBeLessThanOrEqual(0.15);
  expect.soft(cut, page).toEqual([]);
}

/** Gives the acting ship the figures and gear of a sample, and then some changes. */
async function refit(gm, sample, changes) {
  await gm.page.evaluate(
    async ([sample, changes]) => {
      const { system, items } = (await game.packs.get(`deimos.ships-${game.i18n.lang}`).getDocument(sample)).toObject();
      const { actor } = game.combat.combatant;
      await actor.deleteEmbeddedDocuments(
        "Item",
        actor.items.map(({ id }) => id),
      );
      await actor.createEmbeddedDocuments("Item", items);
      await actor.update({ system: { ...system, turn: actor.toObject().system.turn, ...changes } });
    },
    [sample, changes],
  );
  await gm.settle();
}

test.each(["en", "fr"])("in %s, every console takes at most its share of the screen, uncut", async (lang) => {
  const gm = await (await tableFor({ lang, viewport })).join("gm");
  const tokens = await gm.page.evaluate(() => canvas.scene.tokens.map(({ uuid }) => uuid));
  await arrange(gm, DEIMOS, { column: 19, row: 8 });
  const onBridge = ["fire", "breach", "short"].map((kind) => [kind, "bridge"]);
  await refit(gm, "shipCruiser00000", { effects: effectsOf(...onBridge, ["fire", "port"], ["retro", "engines"]) });
  await aim(gm, ...tokens);
  for await (const page of pagesOfHelm(gm)) await expectToFit(gm, `cruiser ${page}`);

  const compartments = Array.from({ length: 24 }, (_, index) => ({
    id: `c${index}`,
    name: "",
    neighbours: index > 0 ? [`c${index - 1}`] : [],
    sealed: index === 7,
  }));
  const effects = effectsOf(["fire", "c23"], ["breach", "c23"]);
  await refit(gm, "shipInterceptor0", { speed: "fast", compartments, effects });
  for (const station of ["pilot", "guns", "engineering"]) {
    await openStation(gm, station);
    await expectToFit(gm, `interceptor ${station}`);
  }

  await gm.page.evaluate(() => game.combat.delete().then(() => undefined));
  await gm.settle();
  await expectToFit(gm, "out of a fight");

  await gm.page.evaluate(async () => {
    const { _id, ...raider } = canvas.scene.tokens.contents.at(-1).toObject();
    const copies = [1, 2, 3, 4, 5, 6].map((row) => ({ ...raider, y: raider.y + 100 * row }));
    await canvas.scene.createEmbeddedDocuments("Token", copies);
  });
  await gm.settle();
  await gm.page.evaluate(() => canvas.tokens.placeables.forEach((token) => token.control({ releaseOthers: false })));
  await gm.settle();
  expect(await helmOf(gm).getByRole("listitem").count()).toBe(6);
  await expectToFit(gm, "fleet");
});

test("a player opens on their job, fights a fire on the plan, and keeps the focus from the keyboard", async () => {
  const table = await tableFor({ world: "crew", viewport });
  const [gm, player] = [await table.join("gm"), await table.join("player2")];
  await arrange(gm, DEIMOS, { system: { effects: effectsOf(["fire", "hold"]) } });
  await gm.page.evaluate(async () => {
    const [osei, { actor }] = [game.actors.find(({ name }) => name.startsWith("Osei")), game.combat.combatant];
    await actor.update({ "ownership.default": 3, "system.seats": [{ character: osei.uuid, station: "engineering" }] });
  });
  await gm.settle();
  const helm = helmOf(player);
  const openTab = () => helm.locator('[data-station][aria-selected="true"]').getAttribute("data-station");
  await openStation(player, "pilot");
  await close(player, helm);
  await aim(player);
  await player.select(DEIMOS);
  expect(await openTab()).toBe("engineering");
  await expectToFit(player, "engineer");

  const hold = helm.getByRole("group", { name: "Hold", exact: true });
  await click(player, hold, "Seal Hold");
  await dice(gm, [100, 100]);
  await click(player, hold, "Repair: Fire");
  const { effects, compartments } = await systemOf(gm, DEIMOS);
  expect([effects, compartments.filter(({ sealed }) => sealed).map(({ id }) => id)]).toEqual([[], ["hold"]]);

  await hold.getByRole("button", { name: "Hold", exact: true }).focus();
  for (const isOpen of ["true", "false"]) {
    await player.page.keyboard.press("Enter");
    await player.settle();
    const focused = await player.page.evaluate(() => [
      document.activeElement.ariaLabel,
      document.activeElement.ariaExpanded,
    ]);
    expect(focused).toEqual(["Hold", isOpen]);
  }
});

test.each([
  ["en", "Raider"],
  ["fr", "Pillard"],
])("in %s, a commander scans and surrenders, a shot is called, and every page fits", async (lang, raider) => {
  const table = await tableFor({ world: "crew", lang, viewport });
  const [gm, player] = [await table.join("gm"), await table.join("player2")];
  const press = async (seat, selector) => {
    await helmOf(seat).locator(selector).first().click();
    await seat.settle();
    await expectToFit(seat, selector);
  };
  const giving = (word) => `[data-command*='"${word}"']`;
  await arrange(gm, DEIMOS, { column: 12, row: 6, rotation: 270 });
  await arrange(gm, raider, { column: 19, row: 6 });
  await gm.page.evaluate(async () => {
    const [osei, { actor }] = [game.actors.find(({ name }) => name.startsWith("Osei")), game.combat.combatant];
    const weapons = ["pointDefence", "tractor"].map((trait) => ({ type: "weapon", name: trait, system: { trait } }));
    await actor.createEmbeddedDocuments("Item", weapons);
    await actor.update({ system: { divertsPower: true, seats: [{ character: osei.uuid, station: "command" }] } });
    await canvas.scene.update({ "flags.deimos.objectives": { lastRound: 9 } });
  });
  await player.settle();
  await player.select(DEIMOS);
  await player.select(raider);
  await dice(gm, [100, 100]);
  await press(player, giving("scan"));
  await press(player, '[data-over="scanned"]');

  await aim(gm, await uuidOf(gm, DEIMOS), await uuidOf(gm, raider));
  await press(gm, '[data-station="engineering"]');
  await press(gm, giving("weapon"));
  await openStation(gm, "guns");
  const [compartment] = await helmOf(gm).getByRole("combobox").selectOption({ index: 1 });
  await gm.settle();
  const shot = await helmOf(gm).locator(giving("fire")).first().getAttribute("data-command");
  expect(JSON.parse(shot).compartment).toBe(compartment);
  await press(gm, '[data-station="guns"]');

  await (await gm.openHud(DEIMOS)).locator("[data-modifiers]").click();
  await helmOf(gm).locator('[data-part="modifier.value"]').fill("-15");
  await press(gm, giving("addModifier"));
  await press(gm, giving("addModifier"));

  await press(player, '[data-over="situation"]');
  await press(player, giving("surrendered"));
  expect((await systemOf(gm, DEIMOS)).turn.standing).toBe("fighting");
  await player.page.locator('.application.dialog [data-action="yes"]').click();
  await player.settle();
  await press(gm, giving("fighting"));
  const { turn, modifiers } = await systemOf(gm, DEIMOS);
  expect([turn.recalled, turn.diverted, modifiers.map(({ value }) => value)]).toEqual([true, ["weapon"], [-15, -15]]);
});
