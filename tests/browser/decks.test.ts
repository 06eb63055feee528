import { expect, test } from "vitest";
import { arrange, click, openTool, tableFor } from "./play.ts";

/** The id of the texture that paints the deck. */
const paintOn = (seat) =>
  seat.page.evaluate(
    () => canvas.primary.getChildByName("deimos-paint")?.children[0].children[0]?.texture.baseTexture.uid,
  );
const PATIENCE = { timeout: 30_000 };

test("one click makes a deck, which is painted again when a wall goes but not when a door opens", async () => {
  const gm = await (await tableFor({ world: "crew", version: 14 })).join("gm");
  await gm.page.evaluate(() => (document.getElementById("tips").hidden = true));
  const maker = await openTool(gm, "DeckMaker");
  await maker.getByRole("combobox", { name: "Size" }).selectOption("small");
  await maker.getByRole("textbox", { name: "Seed" }).fill("7");
  await click(gm, maker, "Make for a mission");
  await gm.page.locator("#deimos-mission").waitFor();
  await expect.poll(() => paintOn(gm), PATIENCE).toBeDefined();
  expect(await gm.page.evaluate(() => canvas.scene.tokens.size)).toBe(12);
  expect(await gm.page.evaluate(() => canvas.scene.flags.deimos.deck.plan)).toMatchObject({ seed: "7", size: "small" });

  const first = await paintOn(gm);
  await gm.page.evaluate(async () => void (await canvas.scene.walls.find(({ door }) => door).update({ ds: 1 })));
  await click(gm, gm.page.locator("#deimos-mission"), "Deploy");
  await expect.poll(() => gm.page.evaluate(() => canvas.scene.flags.deimos.mission.stage), PATIENCE).toBe("deployment");
  await gm.settle();
  expect(await paintOn(gm)).toBe(first);
  await gm.page.evaluate(async () => void (await canvas.scene.walls.contents.findLast(({ door }) => !door).delete()));
  await expect.poll(() => paintOn(gm), PATIENCE).toBeGreaterThan(first);
});

test("only the squads that the GM ticks turn up on a boarded ship, and both ships remember them", async () => {
  const gm = await (await tableFor({ world: "crew" })).join("gm");
  await gm.page.evaluate(async () => {
    document.getElementById("tips").hidden = true;
    const system = { side: "defender", models: [{ id: "model" }] };
    await Actor.implementation.createDocuments(
      ["Villain", "Turncoats"].map((name) => ({ type: "squad", name, system })),
    );
  });
  await arrange(gm, "Raider", { column: 13, row: 10 });
  const links = await openTool(gm, "Campaign");
  await click(gm, links, "Board Raider");
  await links.getByLabel("Boarders: Turncoats").check();
  await links.getByLabel("Boarders: Torch squad").uncheck();
  await click(gm, links, "Board with these");
  await expect.poll(() => paintOn(gm), PATIENCE).toBeDefined();
  const squads = await gm.page.evaluate(() => canvas.scene.tokens.map(({ name, actor }) => [actor.system.side, name]));
  const namesOf = (wanted) => squads.flatMap(([side, name]) => (side === wanted ? name : [])).sort();
  expect(namesOf("attacker")).toEqual(["Assault captain", "Lance squad", "Turncoats"]);
  expect(namesOf("defender")).not.toContain("Villain");

  await click(gm, links, /^Back to/);
  await expect.poll(() => paintOn(gm)).toBeUndefined();
  await click(gm, links, "Board Raider");
  const isTicked = (name) => links.getByLabel(`Boarders: ${name}`).isChecked();
  expect([await isTicked("Turncoats"), await isTicked("Lance squad"), await isTicked("Torch squad")]).toEqual([
    true,
    true,
    false,
  ]);
});
