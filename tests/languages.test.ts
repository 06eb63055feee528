import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../system.json" with { type: "json" };
import { HOST_REFUSALS } from "../src/documents/refusals.ts";
import { SEAT_REFUSALS } from "../src/rules/campaign/stations.ts";
import { REFUSALS as CREW_REFUSALS } from "../src/rules/crew/refusals.ts";
import * as crew from "../src/rules/crew/vocabulary.ts";
import { REFUSALS as SHIP_REFUSALS } from "../src/rules/ship/refusals.ts";
import * as ship from "../src/rules/ship/vocabulary.ts";

function flattened(value, path = "") {
  if (typeof value === "string") return [[path, value]];
  return Object.entries(value).flatMap(([key, inner]) => flattened(inner, path ? `${path}.${key}` : key));
}

const sentencesOf = ({ path }) => flattened(JSON.parse(readFileSync(path, "utf8")));
const [en, fr] = ["en", "fr"].map(
  (wanted) => new Map(manifest.languages.filter(({ lang }) => lang === wanted).flatMap(sentencesOf)),
);
const slotsOf = (sentence) => [...new Set(sentence.match(/\{\w+\}/g))].sort();
const missing = (keys) => keys.filter((key) => !en.has(key) && !(en.has(`${key}.one`) && en.has(`${key}.other`)));

function matchesIn(folder, pattern) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => /\.(ts|hbs)$/.test(file));
  return files.flatMap((file) =>
    [...readFileSync(`${folder}/${file}`, "utf8").matchAll(pattern)].map((match) => match[1]),
  );
}

test("French and English have the same keys and placeholders", () => {
  const shapeOf = (language) => Object.fromEntries([...language].map(([key, sentence]) => [key, slotsOf(sentence)]));
  expect(shapeOf(fr)).toEqual(shapeOf(en));
});

test("French never breaks a line before its high punctuation, nor uses a straight apostrophe", () => {
  expect([...fr].filter(([, sentence]) => / [:;!?»]|'/.test(sentence))).toEqual([]);
});

test("every refusal, document type and word of the rules has a translation", () => {
  const words = {
    refusal: [...HOST_REFUSALS, ...[SHIP_REFUSALS, CREW_REFUSALS, SEAT_REFUSALS].flatMap(Object.keys)],
    speed: ship.SPEEDS,
    speedName: ship.SPEEDS,
    arc: ship.ARCS,
    station: ship.STATIONS,
    kind: ship.KINDS,
    condition: ship.CONDITIONS,
    grade: ship.GRADES,
    serves: ship.SERVICES,
    effect: ship.EFFECTS,
    fault: ship.FAULT_RESULTS,
    modifier: ship.MODIFIER_SOURCES,
    approach: crew.APPROACHES,
    outcome: crew.OUTCOMES,
    move: crew.STORY_MOVES,
  };
  const keys = Object.entries(words).flatMap(([prefix, list]) => list.map((word) => `DEIMOS.${prefix}.${word}`));
  const types = Object.entries(manifest.documentTypes).flatMap(([kind, list]) =>
    Object.keys(list).map((type) => `TYPES.${kind}.${type}`),
  );
  expect(missing([...keys, ...types])).toEqual([]);
});

test("every key written in the code or a template has a translation", () => {
  const keys = [
    // The MapTool add-on has words of its own, and tests them itself.
    ...["src/documents", "src/sheets", "src/canvas"].flatMap((folder) => matchesIn(folder, /\btext\(\s*"([\w.]+)"/g)),
    ...["src", "templates"].flatMap((folder) => matchesIn(folder, /["']DEIMOS\.([\w.]+)["']/g)),
  ];
  expect(keys.length).toBeGreaterThan(100);
  expect(missing(keys.map((key) => `DEIMOS.${key}`))).toEqual([]);
});
