import { isGenerator, isGiant, type Battle, type Squad } from "../../boarding/battle.ts";
import type { Command } from "../../boarding/commands.ts";
import type { Wall } from "../../boarding/deck.ts";
import { crossing, distanceTo } from "../../boarding/geometry.ts";
import { gapBetween, radiusOf } from "../../boarding/terrain.ts";
import { CONTACT } from "../../boarding/vocabulary.ts";
import { firstWall, isClear, stopsMoves, stopsSight } from "../../boarding/walls.ts";
import { cellAt } from "./floor.ts";
import { breachInchesOf, type Foe, type Outlook } from "./outlook.ts";
import { volleyShare } from "./strength.ts";
import { wayDown } from "./ways.ts";

export function doorsTouched({ deck }: Battle, squad: Squad, state: Wall["door"]): Wall[] {
  const reach = radiusOf(squad) + CONTACT;
  return deck.walls.filter((wall) => wall.door === state && distanceTo(wall, squad.at) <= reach);
}

/** Orders for the doors in a state that the squad touches, and that alone stand between it and a foe that matters. */
function doorsOnto({ battle, squad, foes }: Outlook, state: Wall["door"], matters: (foe: Foe) => boolean): Command[] {
  if (squad.status.hidden || foes.length === 0) return [];
  const opensOnto = (door: Wall, foe: Foe) =>
    crossing(squad.at, foe.squad.at, door) !== undefined &&
    isClear(battle.deck, squad.at, foe.squad.at, (wall) => wall !== door && stopsSight(wall)) &&
    matters(foe);
  return doorsTouched(battle, squad, state)
    .filter((door) => foes.some((foe) => opensOnto(door, foe)))
    .map(({ id }) => ({ type: "door", squad: squad.id, wall: id }));
}

/** A door is opened to fire through it, if the volley is worth more than what the squad would do instead. */
export function doorsToOpen(outlook: Outlook, instead: number): Command[] {
  const { squad } = outlook;
  if (squad.status.ambushing) return [];
  return doorsOnto(outlook, "shut", (foe) => {
    const shot = { gap: gapBetween(squad, foe.squad), hasMoved: squad.status.turn.moved, isCovered: false };
    return foe.squad.status.engaged.length === 0 && foe.worth * volleyShare(foe.ours, shot) > instead;
  });
}

/** It is shut at the end of the turn, so that the enemy has to come to it. */
export function doorsToShut(outlook: Outlook): Command[] {
  return outlook.squad.status.watching ? [] : doorsOnto(outlook, "open", (foe) => !isGenerator(foe.squad));
}

/** The order to cut or smash the wall that a squad's way goes through, if it has come near it. */
export function breachesOf({ battle, squad, field }: Outlook): Command[] {
  if (field.breach === 0 || breachInchesOf(squad) === 0) return [];
  const { points, beyond } = wayDown(field, cellAt(field.floor, squad.at), radiusOf(squad) + field.floor.step);
  const impact = beyond && firstWall(battle.deck, points.at(-1) ?? squad.at, beyond, stopsMoves);
  return impact ? [{ type: isGiant(squad) ? "smash" : "cut", squad: squad.id, wall: impact.wall.id }] : [];
}
