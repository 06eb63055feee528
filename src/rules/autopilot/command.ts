import type { Ship } from "../ship/battle.ts";
import { isScannedBy } from "../ship/scans.ts";
import type { Command } from "../ship/commands.ts";
import { distanceBetween } from "../ship/geometry.ts";
import { pointsAt } from "../ship/performance.ts";
import { AIM } from "../ship/aim.ts";
import { sideKeyOf } from "../ship/standing.ts";
import { stationsOf } from "../ship/stations.ts";
import { longRangeOf } from "../ship/weapons.ts";
import { fullBatteryOf, meanDamage, weightOf } from "./arms.ts";
import { armamentOf } from "./danger.ts";
import type { Helm } from "./helm.ts";
import type { Situation } from "./situation.ts";
import { isToDisable } from "./traits.ts";

// What a pilot does at the Command station (T11). Worths here are in volleys.

/** The better of two d100 is worth this many points, on average. */
const SECOND_DIE = 17;
/** A scan also serves the side's other ships, and the first one shows what the enemy carries. */
const SCAN = { shared: 1.3, first: 0.03, toDisable: 1 };
/** Jamming matters less to an enemy that has only long shots, and to one that has other ships to shoot at. */
const JAM = { longRange: 0.4, perRank: 0.5 };
const ENCOURAGE = { helm: 0.5, engineering: 0.04 };

function threatFrom(situation: Situation, { placement }: Helm, enemy: Ship, rank: number): number {
  const { battery, full } = armamentOf(situation, fullBatteryOf(situation.ship), enemy);
  const distance = distanceBetween(placement, enemy.placement) - pointsAt(enemy, "medium").propulsion;
  const damage = battery.reduce((sum, weapon) => {
    const share = distance <= weapon.range ? 1 : distance <= longRangeOf(weapon) ? JAM.longRange : 0;
    return sum + share * meanDamage(enemy, weapon);
  }, 0);
  return ((damage / full) * (situation.sights[rank]?.exposureAt(placement) ?? 1)) / (1 + JAM.perRank * rank);
}

/** The orders worth giving before a flight, the best first. The station has actions for only two. */
export function ordersFor(situation: Situation, helm: Helm): Command[] {
  const { battle, ship, enemies } = situation;
  if (!stationsOf(ship).includes("command")) return [];
  const full = weightOf(ship, fullBatteryOf(ship));
  const fired = helm.shots.filter(({ chance }) => chance > 0).toSorted((one, other) => one.after - other.after);
  const shares = fired.map(({ worth, chance }) => worth / chance / full);
  const volley = shares.reduce((sum, share) => sum + share, 0);
  const own = { ship: ship.id };
  const against = enemies.flatMap((enemy, rank): [number, Command][] => {
    const isKnown = isScannedBy(battle, sideKeyOf(ship), enemy);
    const insight = isKnown ? 0 : rank === 0 && isToDisable(situation, enemy) ? SCAN.toDisable : SCAN.first;
    const aim = rank === 0 ? (SCAN.shared * volley * AIM.scan) / 100 : 0;
    return [
      [insight + aim, { ...own, type: "scan", target: enemy.id }],
      [(threatFrom(situation, helm, enemy, rank) * -AIM.jammed) / 100, { ...own, type: "jam", target: enemy.id }],
    ];
  });
  const orders: [number, Command][] = [
    ...against,
    [((shares[0] ?? 0) * SECOND_DIE) / 100, { ...own, type: "encourage", station: "gun" }],
    [ENCOURAGE.helm * (1 - helm.chance) * helm.chance, { ...own, type: "encourage", station: "helm" }],
    [ship.effects.length > 0 ? ENCOURAGE.engineering : 0, { ...own, type: "encourage", station: "engineering" }],
  ];
  return orders
    .filter(([worth]) => worth > 0)
    .sort(([one], [other]) => other - one)
    .map(([, command]) => command);
}
