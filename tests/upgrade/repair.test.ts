import fc from "fast-check";
import { expect, test } from "vitest";
import { repaired } from "../../src/rules/core/repair.ts";
import { STORED_SCHEMAS } from "../../src/rules/stored-types.ts";

const seat = { character: "Actor.a", station: "helm" };

test.each([
  ["a word in a number", { gunners: "many" }, {}, ["gunners"]],
  ["a number saved as text", { gunners: "3" }, { gunners: 3 }, ["gunners"]],
  ["a fraction", { gunners: 2.6 }, { gunners: 3 }, ["gunners"]],
  ["a number out of range", { gunners: 21, hull: { value: -4 } }, { gunners: 20, hull: { value: 0 } }, null],
  ["an unknown choice", { speed: "warp" }, {}, ["speed"]],
  ["a null", { hull: null }, {}, ["hull"]],
  ["a list that may not be empty", { compartments: [] }, {}, ["compartments"]],
  ["a broken entry", { seats: [7, seat] }, { seats: [seat] }, ["seats.0"]],
  ["text that is too long", { notes: "x".repeat(20_001) }, { notes: "x".repeat(20_000) }, ["notes"]],
])("%s is repaired, and the rest is kept", (_what, bad, good, fields) => {
  const result = repaired(STORED_SCHEMAS.ship, { recharge: 9, ...bad });
  expect(result.data).toEqual({ recharge: 9, ...good });
  expect(result.fields).toEqual(fields ?? ["hull.value", "gunners"]);
});

test.each(Object.entries(STORED_SCHEMAS))("any JSON in the fields of a %s ends as valid data", (_type, schema) => {
  const junk = fc.dictionary(fc.constantFrom(...Object.keys(schema.shape)), fc.jsonValue({ maxDepth: 3 }));
  fc.assert(fc.property(junk, (data) => schema.safeParse(repaired(schema, data).data).success));
});
