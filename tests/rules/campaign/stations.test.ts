import { expect, test } from "vitest";
import { seated } from "../../../src/rules/campaign/seating.ts";
import { officerAt } from "../../../src/rules/campaign/stations.ts";
import { ship } from "../../../src/rules/index.ts";
import { storyWith } from "../crew/fixture.ts";

const { ana } = storyWith().characters;
const seat = (station, approach = "") => ({ character: "ana", station, approach });

function battleWith(more) {
  const compartments = [{ id: "bridge" }, { id: "deck" }];
  const stations = { helm: "bridge", gun: "deck", engineering: "deck" };
  const battle = ship.createBattle({
    ships: [{ id: "a", speed: "slow", compartments, stations, turn: { fight: "f", round: 1 }, ...more }],
    space: { width: 9, height: 9 },
    fight: { id: "f", round: 1, acting: "a" },
  });
  return { ...battle, ships: { a: { ...battle.ships.a, officers: [officerAt(seat("helm"), ana)] } } };
}

const woundsAtTurnEnd = (more) =>
  ship
    .decide(battleWith(more), { type: "endTurn", ship: "a" }, () => 1)
    .events.flatMap((event) => (event.type === "officerExposed" ? [event.wounds] : []));

test("Crew → Ship: a station's skill is 20 + 10 × Quick, Careful or Clever, or a chosen approach", () => {
  const seats = [seat("helm"), seat("gun"), seat("engineering"), seat("helm", "sneaky")];
  expect(seats.map((each) => officerAt(each, ana).skill)).toEqual([30, 30, 50, 20]);
  expect([undefined, { ...ana, fate: "dead" }].map((gone) => officerAt(seat("helm"), gone))).toEqual([
    undefined,
    undefined,
  ]);
});

test("Crew → Ship: a character holds one station, and a station has only so many places", () => {
  const aboard = battleWith({ gunners: 2, seats: [seat("helm")] }).ships.a;
  expect(seated(aboard, "ana", "gun")).toEqual([seat("gun")]);
  expect(seated(aboard, "bo", "helm")).toMatchObject({ code: "stationFull" });
  expect(seated({ ...aboard, seats: [seat("gun")] }, "bo", "gun")).toHaveLength(2);
});

test("Ship → Crew: fire or lost pressure deals 1 wound and an explosion 2, only to those in the compartment", () => {
  const effect = (kind, compartment) => ({ effects: [{ id: 1, kind, compartment }] });
  expect(woundsAtTurnEnd(effect("fire", "bridge"))).toEqual([1]);
  expect(woundsAtTurnEnd(effect("breach", "bridge"))).toEqual([1]);
  expect(woundsAtTurnEnd({ hull: { value: 20, max: 60 } })).toEqual([2]);
  expect(woundsAtTurnEnd(effect("fire", "deck"))).toEqual([]);
});
