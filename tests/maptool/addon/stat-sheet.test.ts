import { expect, test } from "vitest";
import { setProperty } from "../../../src/maptool/format/index.ts";
import { sheetFor } from "./hover.ts";
import { openCampaign, plain, readKit } from "./stand-in.ts";

const starter = () => openCampaign(() => 1);

/** What a reader of one language sees. */
const textIn = (language: string, html: string) =>
  plain(html.replace(/<script>.*<\/script>/s, "").replace(new RegExp(`<span lang="(?!${language})[^<]*`, "g"), ""))
    .replace(/\s+/g, " ")
    .trim();

test("a players' ship shows everyone its figures, in either language", () => {
  const { campaign, named } = starter();
  const ours = named("SC Déimos");
  setProperty(ours, "Hull", "12 / 60");
  setProperty(ours, "Speed", "fast");
  const html = sheetFor(campaign, ours, { isGm: false });
  expect(textIn("en", html)).toMatch(/^SC Déimos Altitude 0 Speed Fast .* Hull 12 \/ 60 /);
  expect(textIn("fr", html)).toMatch(/^SC Déimos Altitude 0 Vitesse Rapide .* Coque 12 \/ 60 /);
});

test("a speed that was typed by hand shows as it was typed", () => {
  const { campaign, named } = starter();
  setProperty(named("Raider"), "Speed", "rapide");
  expect(textIn("en", sheetFor(campaign, named("Raider"), { isGm: true }))).toContain("Speed rapide");
});

test("an enemy's figures are the GM's alone, though MapTool hands them to every player, and its name stays text", () => {
  const { campaign, named } = starter();
  const raider = Object.assign(named("Raider"), { name: "<b>Raider</b>" });
  expect(textIn("en", sheetFor(campaign, raider, { isGm: true }))).toContain("Hull 60 / 60");
  expect(textIn("en", sheetFor(campaign, raider, { isGm: false }))).toBe("&lt;b&gt;Raider&lt;/b&gt;");
});

test("every figure of every sample has a row with a label", () => {
  const { campaign } = starter();
  const samples = campaign.maps.find(({ name }) => name === "Samples")?.tokens ?? [];
  const actors = samples.filter(({ propertyType }) => propertyType.startsWith("Deimos"));
  expect(new Set(actors.map(({ propertyType }) => propertyType)).size).toBe(4);
  for (const token of actors) {
    const listed = campaign.properties.propertyTypes.get(token.propertyType) ?? [];
    const isOfUse = (name: string) => name !== "Altitude" || token.propertyType === "Deimos ship";
    const figures = listed.filter(
      ({ name, onStatSheet }) => onStatSheet && isOfUse(name) && token.properties.get(name),
    );
    const html = sheetFor(campaign, token, { isGm: true });
    expect(html.match(/<tr>/g) ?? [], token.name).toHaveLength(figures.length);
    expect(html).not.toMatch(/<span lang="..">\w+\.\w/);
  }
});

test("the properties that one imports choose the same sheets", () => {
  expect(readKit("deimos", "mtprops").properties.statSheets).toEqual(starter().campaign.properties.statSheets);
});
