import type { AutopilotCommand } from "../../src/rules/autopilot/orders.ts";
import type { Pilot } from "../../src/rules/autopilot/pilot.ts";
import { pick, type Dice } from "../../src/rules/core/dice.ts";
import { range } from "../../src/rules/core/numbers.ts";
import { shipIn, type Battle, type Ship } from "../../src/rules/ship/battle.ts";
import type { Command, Manoeuvre } from "../../src/rules/ship/commands.ts";
import { check } from "../../src/rules/ship/index.ts";
import { centreOf, distanceBetween, turnBetween } from "../../src/rules/ship/geometry.ts";
import { piecesOf, pointsAt, pointsLeft } from "../../src/rules/ship/performance.ts";
import { propulsionToHoldSpeed } from "../../src/rules/ship/turn.ts";
import { SPEEDS, type Stage } from "../../src/rules/ship/vocabulary.ts";

// The players that the autopilot is measured against.

/** A pilot that lists its commands one by one, as the first release's does. */
export type Script = (look: () => Battle, given: AutopilotCommand) => Iterable<Command>;

export function scripted(script: Script): Pilot {
  return ({ look, give }, given) => {
    for (const command of script(look, given)) {
      const refusal = give(command);
      if (refusal) throw new Error(`The rules refused a rival's command: ${refusal.code}`);
    }
  };
}

function known(battle: Battle, id: string | undefined): Ship {
  const ship = shipIn(battle, id ?? "");
  if (!ship) throw new Error(`There is no ship "${id}"`);
  return ship;
}

/** Every kind of command that a crew can give, each with random details. */
function randomCommands(ship: Ship, target: string, dice: Dice): Command[] {
  const { propulsion, retro } = pointsAt(ship, ship.speed);
  const between = (least: number, most: number) => least + dice(most - least + 1) - 1;
  const manoeuvres: Manoeuvre[] = [
    { kind: "move", ahead: between(-retro, propulsion), sideways: 0 },
    { kind: "move", ahead: between(0, propulsion), sideways: between(-retro, retro) },
    { kind: "turn", steps: between(-4, 4) },
    { kind: "climb", levels: between(-1, 1) },
    { kind: "weave", ahead: between(1, 3) },
    { kind: "loop" },
    { kind: "spin" },
  ];
  const own = { ship: ship.id };
  return [
    ...manoeuvres.map((manoeuvre): Command => ({ ...own, type: "manoeuvre", manoeuvre })),
    ...ship.weapons.flatMap(({ id: weapon }): Command[] => [
      { ...own, type: "fire", weapon, target },
      { ...own, type: "reaim", weapon, bearing: between(0, 7) },
    ]),
    { ...own, type: "lineUp", target },
    { ...own, type: "repair", job: { kind: "armour" } },
    { ...own, type: "repair", job: { kind: "piece", piece: pick(dice, piecesOf(ship))?.id ?? "none" } },
  ];
}

/** Takes a random speed, then gives random legal commands until it finds none. */
export function randomPilot(dice: Dice): Pilot {
  return scripted(function* (look, { ship, enemies: [target = ""] }) {
    const speed: Command = { type: "setSpeed", ship, speed: pick(dice, SPEEDS) ?? "medium" };
    if (!check(look(), speed)) yield speed;
    for (;;) {
      const legal = randomCommands(known(look(), ship), target, dice).filter((command) => !check(look(), command));
      const command = pick(dice, legal);
      if (!command) return;
      yield command;
    }
  });
}

function facingTowards(ship: Ship, target: Ship): number {
  const [from, to] = [centreOf(ship.placement), centreOf(target.placement)];
  return Math.round(Math.atan2(to.x - from.x, from.y - to.y) / (Math.PI / 4));
}

/** Faces the enemy, closes to the range of all its guns, lines up with every action left, and fires. */
export function directPilot(speed: Stage): Pilot {
  return scripted(function* (look, { ship, enemies: [target = ""] }) {
    const [own, enemy] = [() => known(look(), ship), known(look(), target)];
    const firstLegal = (commands: Command[]) => commands.filter((command) => !check(look(), command)).slice(0, 1);
    const fly = (manoeuvres: Manoeuvre[]) =>
      firstLegal(manoeuvres.map((manoeuvre) => ({ type: "manoeuvre", ship, manoeuvre })));

    yield* firstLegal([{ type: "setSpeed", ship, speed }]);
    const steps = turnBetween(own().placement.facing, facingTowards(own(), enemy));
    yield* fly(
      range(1, Math.abs(steps)).map((less) => ({ kind: "turn", steps: steps - Math.sign(steps) * (less - 1) })),
    );

    // It flies far enough to keep its speed, and fires first when that would take it past the enemy.
    const distance = distanceBetween(own().placement, enemy.placement);
    const gap = distance - Math.min(...own().weapons.map((weapon) => weapon.range));
    const wanted = Math.min(Math.max(gap, propulsionToHoldSpeed(own())), pointsLeft(own()).propulsion);
    const advance = () =>
      fly(wanted > 0 ? [0, 1, -1].map((more) => ({ kind: "move", ahead: wanted + more, sideways: 0 })) : []);
    const isLate = gap <= 0 && wanted > 0;
    if (!isLate) yield* advance();
    while (own().turn.helm < (isLate ? 2 : 3)) yield { type: "lineUp", ship, target };
    for (const { id: weapon } of own().weapons) {
      const shot: Command = { type: "fire", ship, weapon, target };
      const bearing = check(look(), shot)?.params?.bearing;
      if (bearing !== undefined) yield* firstLegal([{ type: "reaim", ship, weapon, bearing: Number(bearing) }]);
      yield* firstLegal([shot]);
    }
    if (isLate) yield* advance();
  });
}
