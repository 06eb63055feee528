import { describe, expect, test } from "vitest";
import { packs } from "./archive.ts";

function pagesOf(language: string, title: string) {
  const { pages } = packs[`manual-${language}`].find(({ name }) => name === title);
  return pages.toSorted((one, other) => one.sort - other.sort).map(({ text }) => text.content);
}

const english = pagesOf("en", "The ship game");
const french = pagesOf("fr", "Le combat de vaisseaux");

describe.each([
  ["English", english.join("")],
  ["French", french.join("")],
])("the ship manual in %s", (_, html) => {
  test("gives S1 to S37, in order", () => {
    const numbers = [...html.matchAll(/<strong>S(\d+)/g)].map(([, number]) => Number(number));
    expect(numbers).toEqual(Array.from({ length: 37 }, (_, index) => index + 1));
  });

  test("shows the four diagrams from the system's folder, with no Markdown left over", () => {
    const shown = [...html.matchAll(/<img src="systems\/deimos\/assets\/diagrams\/(\w+)\.svg"/g)].map(
      ([, name]) => name,
    );
    expect(shown).toEqual(["manoeuvres", "arcs", "turrets", "markers"]);
    expect(html).not.toMatch(/\*\*|\||^#/m);
  });
});

test("each page has the same numbers, and credits the same rules to the author, in both languages", () => {
  const factsOf = (html: string) => html.replace(/<[^>]+>|&#\d+;/g, " ").match(/[◆◇]|\d+/g) ?? [];
  expect(french.map((page) => factsOf(page).sort())).toEqual(english.map((page) => factsOf(page).sort()));
});
