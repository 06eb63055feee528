import { expect, test } from "vitest";
import { actorsIn } from "../scripts/packs/content.ts";
import { manualsIn } from "../scripts/packs/manual.ts";

test.each(["crew", "units", "squads"])("the art of the %s stays upright when Foundry turns a dragged token", (pack) => {
  const locks = actorsIn(`packs/${pack}`, "en").map(({ prototypeToken }) => prototypeToken.lockRotation);
  expect(new Set(locks)).toEqual(new Set([true]));
});

test("a manual's journal has no link to a file", () => {
  const html = manualsIn("docs/manual", "en").flatMap(({ pages }) => pages.map(({ text }) => text.content));
  expect(html.join("")).toContain("<table>");
  expect(html.join("")).not.toContain("href=");
});
