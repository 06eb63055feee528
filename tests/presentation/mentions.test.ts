import { expect, test } from "vitest";
import { readyBattles } from "../../scripts/battles.ts";
import { narrateBoarding } from "../../src/presentation/boarding/narrator.ts";
import { linesOf } from "../../src/presentation/core/cards.ts";
import { subjectsMentioned } from "../../src/presentation/core/mentions.ts";
import { shipNarrator } from "../../src/presentation/ship/narrator.ts";
import { boardingFight } from "../../src/rules/autopilot/boarding/matchup.ts";
import { matchupOf } from "../../src/rules/autopilot/scenario-matchup.ts";
import { readyBattle } from "../../src/rules/campaign/ready-forces.ts";
import { seededDice } from "../../src/rules/core/dice.ts";
import { GM, written } from "./viewers.ts";

const subjectOf = (id, parts, hidden = false) => ({
  id,
  name: id.toUpperCase(),
  hidden,
  labels: parts.map((part) => ({ id: part.id, name: `Name of ${part.id}` })),
});

/** Tells each event alone, with every name and with the names that it mentions. Gives how many lines named a part. */
function expectToldAlike(turns, subjects, naming, tell) {
  let named = 0;
  for (const event of [...turns].flatMap(({ events }) => events)) {
    const card = { commands: [], events: [event], changes: [] };
    const whole = written(tell({ ...card, subjects }));
    expect(written(tell({ ...card, subjects: subjectsMentioned(subjects, card, naming) }))).toEqual(whole);
    if (JSON.stringify(whole).includes("Name of")) named++;
  }
  return named;
}

test.each(["prize", "siege"])("the cards of the ready battle %s lose no word with the names they drop", (name) => {
  const { start, play } = matchupOf(readyBattles()[name]);
  const subjects = Object.values(start.ships).map(({ id, weapons, equipment, compartments }) =>
    subjectOf(id, [...weapons, ...equipment, ...compartments]),
  );
  const narrator = shipNarrator(() => false);
  expect(expectToldAlike(play(seededDice(1)), subjects, {}, (card) => linesOf(card, GM, narrator))).toBeGreaterThan(20);
});

test("nor do those of a boarding mission", () => {
  const battle = readyBattle({ type: "boarding", objective: "sabotage" });
  const subjects = battle.squads.map(({ id, models, guns }) => subjectOf(id, [...models, ...guns]));
  const tell = (card) => narrateBoarding(card, { isGm: true, sides: ["attacker", "defender"] });
  const phases = boardingFight(battle, seededDice(1));
  expect(expectToldAlike(phases, subjects, { readsBystanders: true }, tell)).toBeGreaterThan(5);
});

test("a bystander is dropped, unless it is hidden or changed, and so is a part that nothing mentions", () => {
  const parts = [{ id: "gun" }, { id: "gunnery" }];
  const subjects = [subjectOf("a", parts), subjectOf("b", []), subjectOf("c", [], true), subjectOf("d", [])];
  const card = { commands: [{ squad: "a" }], events: [{ part: "gunnery" }], changes: [{ document: "d.Actor.1" }] };
  expect(subjectsMentioned(subjects, card, { readsBystanders: true })).toEqual([
    subjectOf("a", [{ id: "gunnery" }]),
    subjects[2],
    subjects[3],
  ]);
  expect(subjectsMentioned(subjects, card, {})).toHaveLength(4);
});
