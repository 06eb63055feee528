import { readdirSync, readFileSync } from "node:fs";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import manifest from "../system.json" with { type: "json" };
import { HOST_REFUSALS } from "../src/documents/refusals.ts";
import { PROBLEMS } from "../src/rules/boarding/problem-codes.ts";
import { REFUSALS as BOARDING_REFUSALS } from "../src/rules/boarding/refusals.ts";
import { LINK_REFUSALS } from "../src/rules/campaign/link-state.ts";
import { SEAT_REFUSALS } from "../src/rules/campaign/seating.ts";
import { REFUSALS as CREW_REFUSALS } from "../src/rules/crew/refusals.ts";
import { APPROACHES } from "../src/rules/crew/vocabulary.ts";
import { REFUSALS as EXPLORATION_REFUSALS } from "../src/rules/exploration/refusals.ts";
import { REFUSALS as MASS_REFUSALS } from "../src/rules/mass/refusals.ts";
import { REFUSALS as SHIP_REFUSALS } from "../src/rules/ship/refusals.ts";
import { ARCS, SPEEDS, STATIONS } from "../src/rules/ship/vocabulary.ts";

const read = (path) => readFileSync(path, "utf8");

function filesIn(folder, pattern) {
  const files = readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file.replaceAll("\\", "/")}`);
  return files.filter((file) => pattern.test(file));
}

function flattened(value, path = "") {
  if (typeof value === "string") return [[path, value]];
  return Object.entries(value ?? {}).flatMap(([key, inner]) => flattened(inner, path ? `${path}.${key}` : key));
}

const stringsIn = (path) => flattened(JSON.parse(read(path)));
const [en, fr] = ["en", "fr"].map(
  (wanted) => new Map(manifest.languages.flatMap(({ lang, path }) => (lang === wanted ? stringsIn(path) : []))),
);
const slotsOf = (sentence) => [...new Set(sentence.match(/\{\w+\}/g))].sort();
const missing = (keys) => keys.filter((key) => !en.has(key) && !(en.has(`${key}.one`) && en.has(`${key}.other`)));

function matchesIn(folder, pattern) {
  return filesIn(folder, /\.(ts|hbs)$/).flatMap((file) => [...read(file).matchAll(pattern)].map((match) => match[1]));
}

// The compiler checks the keys that the code says. These are the ones that it cannot see.
describe("the interface", () => {
  test("has the same keys and placeholders in French and English", () => {
    const shapeOf = (language) => Object.fromEntries([...language].map(([key, sentence]) => [key, slotsOf(sentence)]));
    expect(shapeOf(fr)).toEqual(shapeOf(en));
  });

  test("translates every refusal and document type", () => {
    const words = {
      refusal: [
        ...HOST_REFUSALS,
        ...[SHIP_REFUSALS, CREW_REFUSALS, MASS_REFUSALS, SEAT_REFUSALS, LINK_REFUSALS].flatMap(Object.keys),
      ],
      "refusal.boarding": Object.keys(BOARDING_REFUSALS),
      "refusal.exploration": Object.keys(EXPLORATION_REFUSALS),
      "refusal.boarding.problem": PROBLEMS,
      // A refusal's parameters name these words.
      speed: SPEEDS,
      arc: ARCS,
      station: STATIONS,
      approach: APPROACHES,
    };
    const keys = Object.entries(words).flatMap(([prefix, list]) => list.map((word) => `DEIMOS.${prefix}.${word}`));
    const types = Object.entries(manifest.documentTypes).flatMap(([kind, list]) =>
      Object.keys(list).map((type) => `TYPES.${kind}.${type}`),
    );
    expect(missing([...keys, ...types])).toEqual([]);
  });

  test("translates every key of a template, and every one that is handed to Foundry", () => {
    const keys = ["src", "templates"].flatMap((folder) => matchesIn(folder, /["']DEIMOS\.([\w.]+)["']/g));
    expect(keys.length).toBeGreaterThan(100);
    expect(missing(keys.map((key) => `DEIMOS.${key}`))).toEqual([]);
  });
});

const FRENCH_PAGES = ["docs/manual", "packs"].flatMap((folder) => filesIn(folder, /\.fr\.md$/));
/** These are not in the game, and their English has no language in its name. */
const TRANSLATIONS = filesIn("docs", /^docs\/[^/]*\.fr\.md$/);
const CONTENT = ["packs", "preview/worlds"].flatMap((folder) => filesIn(folder, /\.json$/));

describe("French", () => {
  const prose = (path) => read(path).replace(/```.*?```|`[^`]*`|!(?=\[)|\]\([^)]*\)/gs, "");
  const french = [
    ...fr,
    ...[...CONTENT, "src/maptool/addon/words.json", "src/sheets/ship/tour.json"].flatMap((path) =>
      stringsIn(path).flatMap(([key, text]) => (/\.fr(\.|$)/.test(key) ? [[`${path} ${key}`, text]] : [])),
    ),
    ...[...FRENCH_PAGES, ...TRANSLATIONS].map((path) => [path, prose(path)]),
  ];
  const found = (pattern) =>
    french.flatMap(
      ([where, text]) =>
        text.match(new RegExp(`.{0,20}(?:${pattern.source})`, "giu"))?.map((quote) => `${where}: ${quote}`) ?? [],
    );

  test.each([
    ["keeps a no-break space before its high punctuation", /(?<!\u00a0)[:;!?»%]/],
    ["keeps one after an opening quote", /«(?!\u00a0)/],
    ["has no straight apostrophe or quote, and no three dots", /['"]|\.\.\./],
    ["joins o and e", /(?<!\{\w*)(?:oeu|oeil)/],
    [
      "puts no name after a word that would elide",
      /(?<!\p{L})(?:de|le|la|que) \{(?:name|who|ship|target|unit|other)\}/u,
    ],
    // The manual's glossary has the right ones.
    ["has one word for each thing", /(?<!\p{L})(?:jetons?|compartiments?|(?:le|du) chat\b|discussion|meneur|pressez)/u],
  ])("%s", (_, fault) => {
    expect(found(fault)).toEqual([]);
  });
});

/** A label as a manual quotes it: without its slots, its footnote or its case. */
const bare = (label) =>
  label
    .replace(/[\s:]*\{\w+\}|\*$/g, "")
    .replace(/\s+/g, " ")
    .toLowerCase();

function labelsIn(sentences) {
  return new Set([...sentences.values(), ...manifest.packs.map(({ label }) => label)].map(bare));
}

/** Bold marks what is written on screen, unless it is a rule's number or a heading that ends in punctuation. */
function labelsQuotedIn(markdown) {
  const bold = [];
  void marked.walkTokens(marked.lexer(markdown), ({ type, text }) => void (type === "strong" && bold.push(text)));
  return bold.filter((text) => !/^S\d|[.,:]$/.test(text));
}

const factsOf = (markdown) => markdown.split(/^##/m).map((section) => section.match(/[◆◇]|\d+/g)?.sort());

test.each(TRANSLATIONS)("%s gives the same numbers in each section as its English", (path) => {
  expect(factsOf(read(path))).toEqual(factsOf(read(path.replace(".fr.md", ".md"))));
});

describe.each(FRENCH_PAGES.map((path) => path.replace(/\.fr\.md$/, "")))("%s", (topic) => {
  const [english, french] = ["en", "fr"].map((language) => read(`${topic}.${language}.md`));

  test("names each button as it is labelled", () => {
    const unknown = (markdown, labels) => labelsQuotedIn(markdown).filter((text) => !labels.has(bare(text)));
    expect([...unknown(english, labelsIn(en)), ...unknown(french, labelsIn(fr))]).toEqual([]);
  });

  test("gives the same numbers and signs in each section of both languages", () => {
    expect(factsOf(french)).toEqual(factsOf(english));
  });
});

test.each([
  ["crew", "C", 15],
  ["boarding", "B", 32],
  ["mass", "M", 21],
])("the %s manual states each of its rulings", (topic, letter, count) => {
  const [, ...sections] = read(`docs/manual/${topic}.en.md`).split(/^## /m);
  const cited = new Set(sections.join("").match(new RegExp(`\\b${letter}\\d+`, "g")));
  expect(cited).toEqual(new Set(Array.from({ length: count }, (_, index) => `${letter}${index + 1}`)));
});
