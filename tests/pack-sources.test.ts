import { expect, test } from "vitest";
import { actorsIn } from "../scripts/packs/content.ts";
import { manualsIn } from "../scripts/packs/manual.ts";
import { servedPath } from "../scripts/packs/document.ts";
import { inLanguage, storedData } from "../scripts/packs/sources.ts";
import { STORED_TYPES } from "../src/rules/stored-types.ts";

test.each([
  [{ armor: {} }, /system\.armor/],
  [{ hull: { value: 1, maximum: 1 } }, /system\.hull\.maximum/],
  [{ compartments: [{ id: "a", neighbors: [] }] }, /system\.compartments\.0\.neighbors/],
  [{ gunners: -1 }, /gunners/],
])("the ship %j is refused, with the field named", (system, cause) => {
  expect(() => storedData(STORED_TYPES.Actor, "ship", system)).toThrow(cause);
});

test("an unknown type, a missing translation and a missing picture are refused", () => {
  expect(() => storedData(STORED_TYPES.Item, "gun", {})).toThrow(/"gun" is not one of/);
  expect(() => inLanguage({ notes: { en: "Only English" } }, "en")).toThrow(/fr/);
  expect(() => servedPath("assets/ships/none.svg")).toThrow(/none\.svg/);
});

test.each(["crew", "units", "squads", "bestiary"])(
  "the art of the %s stays upright when Foundry turns a dragged token",
  (pack) => {
    const locks = actorsIn(`packs/${pack}`, "en").map(({ prototypeToken }) => prototypeToken.lockRotation);
    expect(new Set(locks)).toEqual(new Set([true]));
  },
);

test("a manual's journal has no link to a file", () => {
  const html = manualsIn("docs/manual", "en").flatMap(({ pages }) => pages.map(({ text }) => text.content));
  expect(html.join("")).toContain("<table>");
  expect(html.join("")).not.toContain("href=");
});
