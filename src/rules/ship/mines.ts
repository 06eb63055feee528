import { isOnMap, obstaclesTo, type Battle, type Ship } from "./battle.ts";
import { MOST_AREAS } from "./battlefield.ts";
import { overlap, stepOf, type Placement } from "./geometry.ts";
import { record, type Rule } from "./log.ts";
import { refuse, refuseIf } from "./refusals.ts";
import { act, byStation, checkAction } from "./stations.ts";
import { areaOfMine, isInside, solidAt } from "./terrain.ts";
import { checkWeapon, energyOf, weaponNamed } from "./weapons.ts";

/** The square just behind a ship. */
export function asternOf({ x, y, width, height, facing, altitude }: Placement): Placement {
  const nose = stepOf(facing);
  const behind = (start: number, size: number, step: number) =>
    step === 0 ? start + Math.floor((size - 1) / 2) : step > 0 ? start - 1 : start + size;
  return { x: behind(x, width, nose.x), y: behind(y, height, nose.y), width: 1, height: 1, facing, altitude };
}

function hasRoomAstern(battle: Battle, ship: Ship): boolean {
  const [{ space }, square] = [battle, asternOf(ship.placement)];
  const { mines = [] } = space;
  const isTaken =
    mines.some((mine) => isInside(areaOfMine(mine), square)) ||
    obstaclesTo(battle, ship).some((other) => overlap(square, other));
  return isOnMap(space, square) && !solidAt(space, square) && !isTaken && mines.length < MOST_AREAS;
}

/** T15. */
export const layMine: Rule<"layMine"> = {
  givenBy: byStation,
  check(battle, ship, command) {
    const weapon = weaponNamed(ship, command.weapon);
    if (weapon?.trait !== "mine") return refuse("noWeapon");
    return [
      ...checkAction(battle, ship, "gun", command),
      ...checkWeapon(ship, weapon),
      ...refuseIf(!hasRoomAstern(battle, ship), "noRoomAstern"),
    ];
  },
  resolve(log, { weapon: id, by }) {
    const weapon = weaponNamed(log.ship, id);
    if (!weapon) return;
    const { x, y, altitude } = asternOf(log.ship.placement);
    const mine = { x, y, altitude, damage: weapon.damage };
    act(log, "gun", { by });
    record(log, { type: "mineLaid", weapon: id, energy: energyOf(log.ship, weapon), mine });
  },
};
