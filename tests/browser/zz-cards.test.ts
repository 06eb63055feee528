import { test } from "vitest";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { openTable } from "./table.ts";
import { arrange, command, uuidOf, dice, openTool, click } from "./play.ts";
const OUT = "/tmp/w/shots/cards/";
const log = (...a) =>
  writeFileSync(OUT + "log.txt", a.map((x) => (typeof x === "string" ? x : JSON.stringify(x))).join(" ") + "\n", {
    flag: "a",
  });
const tryTo = async (name, run) => {
  try {
    await run();
  } catch (e) {
    log("FAILED", name, String(e).slice(0, 700));
  }
};
test("stills", { timeout: 280000 }, async () => {
  const table = await openTable({ viewport: { width: 1366, height: 768 } });
  try {
    const gm = await table.join("gm");
    const chunks = readdirSync("dist/preview", { recursive: true })
      .map(String)
      .filter((p) => p.endsWith(".js") && p.includes("deimos"));
    const url = chunks.find((p) => readFileSync("dist/preview/" + p, "utf8").includes("deimos-effects-playing"));
    await tryTo("stills", async () => {
      const data = await gm.page.evaluate(async (url) => {
        await import(new URL(url, document.baseURI).href).catch(() => 0);
        const { effectOf, createSheet, paint } = globalThis.__fx;
        const A = { x: 1, y: 2, heading: 90, radius: 0.5 },
          B = { x: 7, y: 2, heading: 270, radius: 0.5 };
        const shot = (look, more) => ({ kind: "shot", look, from: A, to: B, hit: true, ...more });
        const cues = [
          ...["ion", "piercing", "incendiary", "radiation", "pointDefence", "tractor"].map((l) => shot(l)),
          shot("missile", { hit: false, isStopped: true }),
          { kind: "interception", at: B, from: A, stopped: true },
          { kind: "mineLaid", at: { x: 6, y: 2 }, from: B },
          { kind: "mineBurst", at: { x: 5, y: 2 }, by: B },
          { kind: "debris", at: B },
          ...["scan", "jam"].map((look) => ({ kind: "signal", look, from: A, to: B })),
          ...["scanned", "jammed", "held", "surrendered", "engines", "shield"].map((look) => ({
            kind: "aura",
            look,
            at: B,
          })),
          { kind: "jump", way: "in", at: B },
          { kind: "jump", way: "out", at: B },
          { kind: "ending", text: "Victory: Allies", isWon: true },
        ];
        const S = 34,
          c = Object.assign(document.createElement("canvas"), { width: 6 * 9 * S, height: 11 * 4 * S }),
          x = c.getContext("2d");
        x.fillStyle = "#101826";
        x.fillRect(0, 0, c.width, c.height);
        cues.forEach((cue, i) =>
          [0.2, 0.4, 0.6].forEach((p, j) => {
            const layer = new PIXI.Container(),
              sheet = createSheet(layer);
            const e = effectOf(cue, {
              bodyOf: (b) => b && { heading: 0, radius: 0.5, ...b },
              middle: () => ({ x: 4.5, y: 2 }),
              isCalm: false,
            });
            sheet.redraw(cue.kind === "ending" ? 1 / 65 : 1 / S, false, (pen) => e.draw(pen, p));
            x.setTransform(S, 0, 0, S, ((i % 2) * 3 + j) * 9 * S, Math.floor(i / 2) * 4 * S);
            x.fillStyle = "#566";
            for (const b of [A, B]) x.fillRect(b.x - 0.4, b.y - 0.3, 0.8, 0.6);
            x.fillStyle = "#fff";
            x.font = "0.4px sans-serif";
            if (!j) x.fillText(cue.kind + " " + (cue.look ?? cue.way ?? ""), 0.2, 0.5);
            paint(x, layer);
          }),
        );
        return c.toDataURL();
      }, url);
      writeFileSync(OUT + "stills.png", Buffer.from(data.split(",")[1], "base64"));
    });
    await arrange(gm, "Raider", { column: 16, row: 9 });
    const [ship, target] = [await uuidOf(gm, "SC Déimos"), await uuidOf(gm, "Raider")];
    const player = await table.join("player1");
    const override = ["turn", "points", "actions", "range", "arc"];
    await gm.page.evaluate(async (ship) => {
      await canvas.scene.update({
        "flags.deimos.terrain": [
          { kind: "solid", x: 13, y: 5, width: 2, height: 2, bottom: -1, top: 1 },
          { kind: "cloud", x: 14, y: 11, width: 4, height: 3 },
        ],
        "flags.deimos.objectives": {
          sides: [
            {
              side: "friendly",
              name: "The Fleet",
              objective: { kind: "hold", zone: { x: 10, y: 7, width: 4, height: 4 }, rounds: 9 },
            },
            { side: "hostile", name: "Pirates" },
          ],
        },
      });
      await fromUuidSync(ship).actor.update({ "system.skills.command": 40 });
      const w = fromUuidSync(ship).actor.items.filter(({ type }) => type === "weapon");
      await w[0].update({ "system.trait": "tractor" });
      await w[1].update({ "system.trait": "ion" });
    }, ship);
    await table.settle();
    const weapons = await gm.page.evaluate(
      (ship) =>
        fromUuidSync(ship)
          .actor.items.filter(({ type }) => type === "weapon")
          .map((w) => w.id),
      ship,
    );
    const part = await gm.page.evaluate((t) => fromUuidSync(t).actor.system.compartments[0].id, target);
    const go = (c, ...d) =>
      tryTo(c.type, async () => {
        await dice(gm, ...d);
        await command(gm, "ship", c);
      });
    await go({ type: "scan", ship, target, override }, [100, 95]);
    await go({ type: "jam", ship, target, override }, [100, 95]);
    await go({ type: "fire", ship, target, weapon: weapons[0], override }, [100, 95, 1]);
    await go({ type: "fire", ship, target, weapon: weapons[1], compartment: part, override }, [100, 95, 1]);
    await go({ type: "setStanding", ship: target, standing: "withdrawing", override });
    await tryTo("legend", async () => {
      await player.page.evaluate((t) => {
        fromUuidSync(t).object.setTarget(true);
        ui.sidebar.expand?.();
      }, target);
      await player.openTab("chat");
      await player.page.evaluate(() => document.activeElement.blur());
      await player.page.keyboard.press("i");
      await player.page.waitForTimeout(1200);
    });
    await player.page.screenshot({ path: OUT + "player.png" });
    await player.page.keyboard.press("i");
    await player.page.evaluate(async () => {
      await game.settings.set("deimos", "effects", "full");
    });
    await tryTo("leave", async () => {
      for (let i = 0; i < 5; i++) {
        if (await gm.page.evaluate((t) => fromUuidSync(t).hidden, target)) break;
        await player.page.evaluate(() => canvas.app.ticker.stop());
        await gm.page.evaluate(() => game.combat.nextTurn());
        await table.settle();
      }
      for (const n of [0, 1]) {
        await player.page.evaluate(async (n) => {
          const t = canvas.app.ticker;
          for (let i = 0; i < (n ? 3 : 2); i++) {
            await new Promise((r) => setTimeout(r, 30));
            t.update(t.lastTime + (n ? 350 : 250));
          }
        }, n);
        await player.page.screenshot({ path: OUT + `leave${n}.png` });
      }
      await player.page.evaluate(async () => {
        await game.settings.set("deimos", "effects", "off");
        canvas.app.ticker.start();
      });
    });
    log(await player.page.locator(".deimos-card:visible").allInnerTexts());
    await tryTo("replay", async () => {
      const replay = await openTool(gm, "Replay");
      await gm.page.screenshot({ path: OUT + "replay0.png" });
      await click(gm, replay, "Last step");
      await gm.page.screenshot({ path: OUT + "replay1.png" });
    });
    log(table.errors);
  } finally {
    await table.close();
  }
});
