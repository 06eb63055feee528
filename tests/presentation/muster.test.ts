import { expect, test } from "vitest";
import { firstChoice, musterTable, withTick } from "../../src/presentation/campaign/muster.ts";
import { squadSchema } from "../../src/rules/boarding/schema.ts";

function candidate(id, more = {}) {
  const squad = squadSchema.parse({ models: [{ id: "model", count: 5, points: 10 }] });
  return { id, group: id.split(".")[0], name: id, img: "", isPlayers: false, squad, ...more };
}

const [OURS, VILLAIN, LANCE, BOW] = [
  "world.ours",
  "world.villain",
  "squads.squadLance000000",
  "squads.squadBow00000000",
];
const ALL = [candidate(OURS, { isPlayers: true }), ...[VILLAIN, LANCE, BOW].map((id) => candidate(id))];
const [PLAYERS, ENEMY] = [true, false].map((isPlayers) => ({ isPlayers, last: [] }));

test("the players' squads start on the side of their ship, and no other squad of the world is ticked", () => {
  expect(firstChoice(ALL, { attacker: PLAYERS, defender: ENEMY })).toEqual({ attacker: [OURS], defender: [BOW] });
  expect(firstChoice(ALL, { attacker: ENEMY, defender: PLAYERS })).toEqual({ attacker: [LANCE], defender: [OURS] });
});

test("a ship has the squads that it last had, less those that are gone or on the other side", () => {
  const ships = {
    attacker: { ...PLAYERS, last: [LANCE, "world.gone"] },
    defender: { ...ENEMY, last: [VILLAIN, LANCE] },
  };
  expect(firstChoice(ALL, ships)).toEqual({ attacker: [LANCE], defender: [VILLAIN] });
  const forgotten = { attacker: { ...PLAYERS, last: ["world.gone"] }, defender: ENEMY };
  expect(firstChoice(ALL, forgotten).attacker).toEqual([OURS]);
});

test("a squad that has been wiped out is not ticked", () => {
  const wiped = candidate("world.wiped", {
    isPlayers: true,
    squad: squadSchema.parse({ models: [{ id: "model", count: 0 }] }),
  });
  expect(firstChoice([wiped, ...ALL], { attacker: PLAYERS, defender: ENEMY }).attacker).toEqual([OURS]);
});

test("a squad is on one side at most, and a side with none is named", () => {
  const chosen = withTick({ attacker: [OURS], defender: [BOW] }, "attacker", BOW, true);
  expect(chosen).toEqual({ attacker: [OURS, BOW], defender: [] });
  const { sides, forces } = musterTable(ALL, chosen);
  expect(sides.map(({ points }) => points.params.points)).toEqual([100, 0]);
  expect(forces).toMatchObject([
    { line: { params: { name: { items: [OURS, BOW] } } } },
    { line: { key: "campaign.muster.none.defender" } },
  ]);
  expect(withTick(chosen, "attacker", OURS, false)).toEqual({ attacker: [BOW], defender: [] });
});
