import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inspect } from "./inspection.ts";
import { lastCard, showSheet, systemOf, tableFor, uuidOf } from "./play.ts";
import { TOURS } from "./tours.ts";

function windowClasses() {
  const files = readdirSync("src/sheets", { recursive: true }).filter((file) => file.endsWith(".ts"));
  const source = files.map((file) => readFileSync(`src/sheets/${file}`, "utf8")).join();
  return [...source.matchAll(/class (\w+) extends (?:Panel|ActorWindow|ItemWindow)\b/g)].map(([, name]) => name);
}

test("every window, tab and card is accessible in every theme, to a French GM and an English player", async () => {
  const [faults, opened] = [[], new Set()];
  for (const [world, tour] of Object.entries(TOURS)) {
    const table = await tableFor({ world });
    const [gm, player] = [
      await table.join("gm", { lang: "fr", theme: "light", appTheme: "dark" }),
      await table.join("player1", { theme: "dark", appTheme: "light" }),
    ];
    await gm.page.evaluate(() => previewTable.seedDice(1));
    await tour(gm, player, async (seat, element, name) => {
      opened.add(await element.evaluate(({ id }) => foundry.applications.instances.get(id)?.constructor.name));
      const found = await inspect(seat, element);
      faults.push(...found.map((fault) => `${seat === gm ? "GM" : "Player"}, ${name}, ${fault}`));
    });
    await Promise.all([gm.close(), player.close()]);
  }
  expect(faults.join("\n")).toBe("");
  expect(windowClasses()).toContain("ShipSheet");
  expect(windowClasses().filter((name) => !opened.has(name))).toEqual([]);
}, 600_000);

test("the inspection finds each kind of fault, and a sheet and a card work from the keyboard alone", async () => {
  const table = await tableFor({ world: "crew" });
  const gm = await table.join("gm");
  const { keyboard } = gm.page;
  const sheet = await showSheet(gm, await uuidOf(gm, "Ilka Verne"));
  await gm.page.evaluate(() => addEventListener("keydown", ({ key }) => (globalThis.heardByMap ??= []).push(key)));
  async function tabTo(control) {
    for (let presses = 0; !(await control.evaluate((it) => it === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(30);
      await keyboard.press("Tab");
    }
  }
  async function press(key) {
    await keyboard.press(key);
    await gm.settle();
  }
  await sheet.getByRole("tab").first().focus();
  await press("ArrowLeft");
  expect(await sheet.getByRole("tab", { selected: true }).getAttribute("data-show")).toBe("carried");
  await press("ArrowRight");
  await tabTo(sheet.getByRole("button", { name: "Roll Quick" }));
  await gm.page.evaluate(() => previewTable.queueFaces(6, 1, 1));
  await press("Space");
  await lastCard(gm).getByRole("button").first().focus();
  await tabTo(lastCard(gm).getByRole("button", { name: "Harm 2" }));
  await press("Space");
  expect((await systemOf(gm, "Ilka Verne")).wounds).toBe(2);
  expect(await gm.page.evaluate(() => globalThis.heardByMap)).toBeUndefined();

  await sheet.locator(".top").evaluate((top) =>
    top.insertAdjacentHTML(
      "afterend",
      `<div>
        <button type="button"></button>
        <p style="color: #222">Dark in the dark theme</p>
        <p style="color: #000; background: linear-gradient(#fff, #111)">On a gradient</p>
        <button type="button" disabled style="opacity: 0.2">Faded</button>
        <span data-action="press">For the mouse only</span>
        <button type="button" style="outline: none">No ring</button>
        <button type="button" style="width: 30px; white-space: nowrap">Far too long for its button</button>
        <p>DEIMOS.raw.key</p>
      </div>`,
    ),
  );
  const faults = (await inspect(gm, sheet)).join("\n");
  for (const fault of [
    /^button-name/m,
    /^color-contrast.*Dark in the dark/m,
    /^contrast.*On a gradient/m,
    /^contrast.*Faded/m,
    /^focus.*mouse only/m,
    /^focus.*No ring/m,
    /^overflow.*Far too long/m,
    /^word: DEIMOS.raw.key/m,
  ])
    expect(faults).toMatch(fault);
});
