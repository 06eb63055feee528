import { clamp, range } from "../core/numbers.ts";
import { sufferAccidents } from "./advance.ts";
import { checkMayAssault } from "./assault.ts";
import { isGiant, livingOf, survivorsOf, type Battle, type Squad } from "./battle.ts";
import { isPowered, meleeStrengthOf } from "./blows.ts";
import { toCut } from "./charts.ts";
import type { CommandOf } from "./commands.ts";
import { floorOf } from "./course.ts";
import type { Deck, Wall } from "./deck.ts";
import { largestBaseOf } from "./formation.ts";
import { between, distance, distanceTo, nearestOn, sidesOf, towards } from "./geometry.ts";
import { change, record, tell, type Log, type SquadRule } from "./log.ts";
import { wallsInContact } from "./movement.ts";
import { checkMobile, checkTurn, refusal, refuseIf, type BoardingRefusal } from "./refusals.ts";
import { trayOf } from "./tray.ts";
import { CONTACT, MILLIMETRES_PER_INCH } from "./vocabulary.ts";
import { stopsMoves } from "./walls.ts";

const CUT_BASE = 40;
/** A stub of wall shorter than this goes with the rest. */
const STUB = 0.1;

/** The roll that each model able to cut needs (B13, B14). */
export function cuttersOf(squad: Squad): number[] {
  return survivorsOf(squad).flatMap((profile) => {
    const need = isPowered(squad, profile) ? toCut(meleeStrengthOf(squad, profile)) : null;
    return need === null ? [] : range(1, livingOf(profile)).map(() => need);
  });
}

export function isHull(deck: Deck, { a, b }: Wall): boolean {
  return sidesOf(floorOf(deck)).some((edge) => distanceTo(edge, between(a, b, 0.5)) < CONTACT);
}

function checkWall(battle: Battle, squad: Squad, id: string): BoardingRefusal[] {
  const wall = battle.deck.walls.find((each) => each.id === id);
  if (!wall || !stopsMoves(wall)) return [refusal("noWall")];
  return [
    ...refuseIf(isHull(battle.deck, wall), "hull"),
    ...refuseIf(!wallsInContact(battle, squad).includes(wall), "notInContact"),
  ];
}

/** Takes a base's width out of the wall, where the squad stands. */
function open(log: Log, squad: Squad, id: string, base: number, dangerous: boolean): void {
  const { walls, openings } = log.battle.deck;
  const wall = walls.find((each) => each.id === id);
  if (!wall) return;
  const length = distance(wall.a, wall.b);
  const width = Math.min(length, base / MILLIMETRES_PER_INCH);
  const start = clamp(distance(wall.a, nearestOn(wall, squad.at)) - width / 2, 0, length - width);
  const [a, b] = [towards(wall.a, wall.b, start), towards(wall.a, wall.b, start + width)];
  const pieces = [
    { ...wall, id: `${id}/1`, b: a },
    { ...wall, id: `${id}/2`, a: b },
  ].filter((piece) => distance(piece.a, piece.b) > STUB);
  record(log, { type: "wallReplaced", wall: id, pieces });
  const opening = { a, b, base, dangerous, by: squad.side, found: false };
  record(log, { type: "deckChanged", deck: { openings: [...openings, opening] } });
}

export const cut: SquadRule<CommandOf<"cut">> = {
  check: (battle, squad, { wall }) => [
    ...checkMayAssault(battle, squad),
    ...refuseIf(cuttersOf(squad).length === 0, "cannotCut"),
    ...checkWall(battle, squad, wall),
  ],
  resolve(log, squad, { wall }) {
    const [tray, needs] = [trayOf(log.dice), cuttersOf(squad).sort((one, other) => one - other)];
    const isCut = needs.some((need) => tray.roll("wall") >= need);
    change(log, squad, { turn: { breached: true } });
    const roll = { need: Math.min(...needs), throws: tray.throws() };
    tell(log, { type: isCut ? "cut" : "cutFailed", squad: squad.id, ...roll, secret: squad.side });
    if (isCut) open(log, squad, wall, CUT_BASE, false);
  },
};

/** A test of dangerous ground. A failure makes no hole, and hurts as usual (B15). */
export const smash: SquadRule<CommandOf<"smash">> = {
  check: (battle, squad, { wall }) => [
    ...checkTurn(battle, squad, "movement", "assault"),
    ...checkMobile(battle, squad),
    ...refuseIf(!isGiant(squad), "cannotSmash"),
    ...refuseIf(squad.status.turn.breached || squad.status.turn.charged, "hasAssaulted"),
    ...checkWall(battle, squad, wall),
  ],
  resolve(log, squad, { wall }) {
    const tray = trayOf(log.dice);
    const isThrough = tray.roll("wall") > 1;
    change(log, squad, { turn: { breached: true } });
    const type = isThrough ? "smashed" : "smashFailed";
    tell(log, { type, squad: squad.id, throws: tray.throws(), secret: squad.side });
    if (isThrough) open(log, squad, wall, largestBaseOf(squad), true);
    else sufferAccidents(log, squad, 1);
  },
};
