import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { mass, seededDice } from "../../../src/rules/index.ts";
import { REFUSALS } from "../../../src/rules/mass/refusals.ts";
import { battleSchema, massSchema } from "../../../src/rules/mass/schema.ts";

const IDS = ["a", "b", "c", "d"];
const ONWARD = [{ type: "lock" }, { type: "resolve" }, { type: "pursue" }];

it("whatever is ordered, a battle stays storable and can always go on until it is over", () => {
  for (let seed = 0; seed < 60; seed++) {
    const dice = seededDice(seed);
    const any = (options) => options[dice(options.length) - 1];
    let battle = mass.createBattle({ units: IDS.map((id, index) => ({ id, side: index % 2 ? "red" : "blue" })) });
    const play = (command) => {
      const decision = mass.decide(battle, command, dice);
      if (decision.ok) battle = mass.apply(battle, decision.events);
      return decision.ok;
    };
    if (seed % 5 === 0) play({ type: "decline", side: "red" });
    for (let step = 0; step < 2000 && battle.phase !== "over"; step++) {
      for (const unit of IDS) {
        const manoeuvre = any(["offensive", "ranged", "retreat"]);
        const order = { manoeuvre, target: manoeuvre === "retreat" ? "" : any(IDS), march: dice(4) === 1 };
        play({ type: "declare", unit, order });
        play({ type: "follow", unit, pursuing: dice(2) === 1 });
      }
      expect(ONWARD.some(play)).toBe(true);
      battleSchema.parse(battle);
    }
    expect(battle.phase).toBe("over");
    for (const unit of Object.values(battle.units)) massSchema.parse(unit);
  }
});

it.each(["en", "fr"])("every refusal has a sentence in %s", (language) => {
  const { languages } = JSON.parse(readFileSync("system.json", "utf8"));
  const files = languages
    .filter(({ lang }) => lang === language)
    .map(({ path }) => JSON.parse(readFileSync(path, "utf8")));
  const worded = files.flatMap(({ DEIMOS }) => Object.keys(DEIMOS?.refusal ?? {}));
  expect(worded).toEqual(expect.arrayContaining([...Object.keys(REFUSALS), "massNoBattle", "massPosted"]));
});
