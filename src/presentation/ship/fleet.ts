import type { Ship } from "../../rules/ship/battle.ts";
import type { Command } from "../../rules/ship/commands.ts";
import { SPEEDS } from "../../rules/ship/vocabulary.ts";
import { reasonOf, say, type Text } from "../core/text.ts";
import type { ShipView } from "./stations.ts";
import { rehearse, volleyWeapons } from "./volley.ts";
import { poolGauge } from "./words.ts";

// The GM's orders to several ships at once. Each plays its turn of this round there and then.

export interface Fleet extends Pick<ShipView, "battle" | "target" | "nameOf" | "checkHost"> {
  readonly ships: readonly Ship[];
}

/** A button that gives several commands on one card. With none to give, it says why. */
function groupChoice(label: Text, commands: readonly Command[], ifNone: Text) {
  return { label, commands, reason: commands.length > 0 ? undefined : ifNone };
}

function volleyOf(fleet: Fleet, ship: Ship, target: Ship) {
  const shot = { type: "fire", ship: ship.id, target: target.id, together: true } as const;
  return rehearse(
    fleet,
    volleyWeapons(ship).map(({ id }) => ({ ...shot, weapon: id })),
  );
}

/** As many as the console has room for. The others take the orders all the same. */
const MOST_LISTED = 6;

/** The group's speeds, its shots at the viewer's target, and each ship's shots or why it holds its fire. */
export function fleetView(fleet: Fleet) {
  const { ships, target, nameOf } = fleet;
  const speeds = SPEEDS.map((speed) => {
    const changing = ships.filter((ship) => ship.speed !== speed);
    const commands = changing.map(({ id }): Command => ({ type: "setSpeed", ship: id, speed, together: true }));
    return { speed, ...groupChoice(say(`speedName.${speed}`), commands, say("refusal.nothingToDo")) };
  });
  const volleys = ships.map((ship) => ({
    ship,
    ...("code" in target ? { shots: [], refusals: [] } : volleyOf(fleet, ship, target)),
  }));
  const rows = volleys.map(({ ship, shots, refusals: [refusal] }) => {
    const pool = ship.squadron ? "craft" : "hull";
    return {
      gauge: { ...poolGauge(pool, ship[pool].value, ship[pool].max), label: nameOf(ship.id) },
      shots: shots.length > 0 ? say("fleet.shots", { count: shots.length }) : undefined,
      reason: shots.length === 0 && refusal && refusal.code !== "notFighting" ? reasonOf(refusal) : undefined,
    };
  });
  // Those that hold their fire come first, since they are the ones to see to.
  const sorted = [...rows.filter(({ reason }) => reason), ...rows.filter(({ reason }) => !reason)];
  const group = {
    speeds,
    title: say("fleet.title", { count: ships.length }),
    ships: sorted.slice(0, MOST_LISTED),
    others: ships.length > MOST_LISTED ? say("fleet.others", { count: ships.length - MOST_LISTED }) : undefined,
  };
  if ("code" in target) return { ...group, fire: undefined, note: reasonOf(target) };
  const shots = volleys.flatMap((volley) => volley.shots);
  const label = say("fleet.fire", { count: shots.length, target: nameOf(target.id) });
  // This one is long, and mostly true of them all, so it is said once.
  const idle = volleys.flatMap(({ refusals }) => refusals).find(({ code }) => code === "notFighting");
  return { ...group, fire: groupChoice(label, shots, say("fleet.noShot")), note: idle && reasonOf(idle) };
}
