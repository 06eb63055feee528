import { expect, it } from "vitest";
import { freeNames } from "../../src/presentation/shipyard/encounter.ts";
import { overloadOf } from "../../src/presentation/shipyard/overload.ts";
import { shipyardView } from "../../src/presentation/shipyard/shipyard.ts";
import { createShip } from "../../src/rules/ship/battle.ts";
import { ratingOf } from "../../src/rules/shipyard/rating.ts";

const [laser, siege] = [3, 10].map((dice) => ({ id: `gun${dice}`, damage: { dice, sides: 10 } }));
const armed = (...weapons) => createShip({ id: "ship", weapons });
const gearOf = ({ weapons }) => weapons.map((piece) => ({ name: piece.id, img: "", piece }));

it("warns only a ship that is over its slots", () => {
  expect(overloadOf(armed(laser))).toBeUndefined();
  expect(overloadOf(armed(siege)).items).toMatchObject([{ key: "shipyard.over.weapons", params: { count: 1 } }]);
});

it("shows what each piece would do to the rating, and still offers one that has no slot", () => {
  const ship = armed(laser);
  const { aboard, catalogue } = shipyardView(ship, "weapons", gearOf(ship), gearOf(armed(laser, siege)));
  expect(aboard).toMatchObject([{ change: -ratingOf(ship) }]);
  expect(catalogue).toMatchObject([
    { warning: false },
    { warning: { key: "shipyard.noSlot" }, change: ratingOf(armed(laser, siege)) - ratingOf(ship) },
  ]);
});

it("numbers the new tokens whose names are taken", () => {
  expect(freeNames(["Wasp", "Wasp", "Moth"], ["Wasp", "Wasp 3"])).toEqual(["Wasp 2", "Wasp 4", "Moth"]);
});
