import { expect, it } from "vitest";
import { click, openActor, openTool, systemOf, tableFor } from "./play.ts";

const gearOf = (seat) =>
  seat.page.evaluate(() => game.actors.find(({ name }) => name === "SC Déimos").items.map(({ name }) => name));

async function openShipyard(seat) {
  const sheet = await openActor(seat, "SC Déimos");
  await sheet.locator('[data-show="gear"]').click();
  await sheet.locator('[data-action="shipyard"]').click();
  return seat.page.locator("#deimos-shipyard");
}

it("refits a ship past its slots, and rebuilds it on another hull once the fight is over", async () => {
  const gm = await (await tableFor()).join("gm");
  const yard = await openShipyard(gm);
  await click(gm, yard, "Fit Siege battery");
  expect(await gearOf(gm)).toContain("Siege battery");
  expect(await yard.locator(".alert").innerText()).toBe("The weapons take 2 slots more than this hull has.");

  await gm.page.evaluate(() => game.combat.delete().then(() => 1));
  await yard.getByRole("combobox", { name: "Hull" }).selectOption("Compendium.deimos.ships-en.Actor.shipCruiser00000");
  await click(gm, yard, "Start from this hull");
  await click(gm, gm.page, "Yes");
  expect((await systemOf(gm, "SC Déimos")).hull).toEqual({ value: 200, max: 200 });
  expect(await gearOf(gm)).not.toContain("Rail cannon");
  expect(await gm.page.evaluate(() => canvas.scene.tokens.find(({ name }) => name === "SC Déimos").width)).toBe(2);
});

it("places a hostile force, and uses the same actors for it the second time", async () => {
  const gm = await (await tableFor()).join("gm");
  const census = () =>
    gm.page.evaluate(() => [game.actors.size, canvas.scene.tokens.filter(({ disposition }) => disposition < 0).length]);
  const builder = await openTool(gm, "Encounter");
  await click(gm, builder, /^Count the enemies/);
  const [, promised] = /Enemy’s strength: (\d+)/.exec(await builder.innerText());
  await gm.page.evaluate(() =>
    canvas.scene.tokens
      .find(({ name }) => name === "Raider")
      .delete()
      .then(() => 1),
  );
  await click(gm, builder, "Place on the scene");
  expect(await builder.innerText()).toContain(`already here (${promised})`);
  const [actors, enemies] = await census();
  await click(gm, builder, "Place on the scene");
  expect(await census()).toEqual([actors, 2 * enemies]);
});
