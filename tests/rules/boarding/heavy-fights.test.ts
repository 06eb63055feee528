import { expect, test } from "vitest";
import { CHARGE, RIFLE, SHOOT, squad, start } from "./fixture.ts";

const CANNON = { ...RIFLE, strength: 9, piercing: 2, type: "assault" };
/** Armour 12 all round, with one gun and no melee weapon. */
const walker = (more = {}) => squad("d", 20, 10, { kind: "walker", model: { rear: 12 }, gun: RIFLE, ...more });
const shooting = (...squads) => start(squads, { phase: "shooting" });
const damageIn = (game) => game.told("damaged").map(({ word }) => word);

test("Table 9: ordnance keeps the better of two dice, and does not add them", () => {
  const fire = (faces) =>
    damageIn(shooting(squad("a", 10, 10, { gun: { ...CANNON, ordnance: true } }), walker()).play(SHOOT, faces));
  expect(fire([6, 2, 2])).toEqual([]);
  expect(fire([6, 1, 4, 2])).toEqual(["stunned"]);
});

test("Table 9: with no weapon left a walker is immobilised, and with nothing left it is wrecked", () => {
  const fire = (status) =>
    damageIn(shooting(squad("a", 10, 10, { gun: CANNON }), walker({ status })).play(SHOOT, [6, 4, 3]));
  expect([{}, { weaponsLost: 1 }, { weaponsLost: 1, immobilised: true }].flatMap(fire)).toEqual([
    "weaponLost",
    "immobilised",
    "wrecked",
  ]);
});

test("Table 9: a walker that explodes deals a Strength 3 hit to each model within D6", () => {
  const bystander = (id, x) => squad(id, x, 10, { model: { toughness: 3, save: 0 } });
  const game = shooting(squad("a", 10, 10, { gun: CANNON }), walker(), bystander("dNear", 23), bystander("dFar", 26));
  // A hit, a penetration, a 6 on the chart, a radius of 3, and the 4 that wounds Toughness 3.
  game.play(SHOOT, [6, 4, 6, 3, 4]);
  expect(["d", "dNear", "dFar"].map((id) => game.status(id).place)).toEqual(["gone", "gone", "deck"]);
});

test("Table 7: all the squads of a melee fight, and their wounds add up to its result", () => {
  const locked = (id, x, engaged, model) => squad(id, x, 10, { model, status: { engaged } });
  const game = start(
    [
      locked("a", 10, ["d"], { initiative: 5 }),
      locked("a2", 14, ["d"], { initiative: 5 }),
      locked("d", 12, ["a", "a2"], { count: 3, save: 0, leadership: 8 }),
    ],
    { phase: "assault" },
  );
  // Both attackers hit and wound, the survivor misses, and 6 passes Leadership 8 − 2.
  game.play({ ...CHARGE, type: "fight" }, [4, 4, 4, 4, 1, 3, 3]);
  expect(game.told("meleeLost")).toMatchObject([{ squad: "d", count: 2 }]);
  expect(game.status("d")).toMatchObject({ place: "deck", fleeing: false, engaged: ["a", "a2"] });
});
