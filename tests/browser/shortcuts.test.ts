import { expect, test } from "vitest";
import { click, close, helmOf, openActor, tableFor } from "./play.ts";

/** What a real drag of the element hands to whatever it is dropped on. */
async function carriedBy({ page }, element) {
  await page.evaluate(() => {
    const bin = document.querySelector("#top-bar h1");
    bin.ondragover = (event) => event.preventDefault();
    bin.ondrop = ({ dataTransfer }) => (bin.dataset.dropped = dataTransfer.getData("text/plain"));
  });
  await element.dragTo(page.locator("#top-bar h1"));
  return JSON.parse(await page.getAttribute("#top-bar h1", "data-dropped"));
}

test("a weapon and an approach drag as shortcuts", async () => {
  const table = await tableFor({ world: "crew" });
  const gm = await table.join("gm");
  const uuid = await gm.page.evaluate(
    () => game.combat.combatant.actor.items.find(({ name }) => name === "Rail cannon").uuid,
  );
  const weapon = { type: "deimos.shortcut", kind: "weapon", uuid };

  await gm.select("SC Déimos");
  expect(await carriedBy(gm, helmOf(gm).getByText("Rail cannon", { exact: true }).first())).toEqual(weapon);

  const ilka = await openActor(gm, "Ilka Verne");
  expect(await carriedBy(gm, ilka.getByRole("button", { name: "Roll Sneaky" }))).toEqual({
    type: "deimos.shortcut",
    kind: "approach",
    uuid: "Actor.pilot00000000000",
    approach: "sneaky",
  });
  await close(gm, ilka);

  const ship = await openActor(gm, "SC Déimos");
  await click(gm, ship, "Gear", "tab");
  expect(await carriedBy(gm, ship.getByRole("listitem").filter({ hasText: "Rail cannon" }).locator("img"))).toEqual(
    weapon,
  );
});
