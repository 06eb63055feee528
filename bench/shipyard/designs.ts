import { itemsIn } from "../../scripts/packs/content.ts";
import { outcomeOf, reportOf } from "../../src/rules/autopilot/simulation.ts";
import { pick, type Dice } from "../../src/rules/core/dice.ts";
import { range } from "../../src/rules/core/numbers.ts";
import { createShip, type Ship } from "../../src/rules/ship/battle.ts";
import { equipmentSchema, weaponSchema, type Piece } from "../../src/rules/ship/schema.ts";
import { ARCS } from "../../src/rules/ship/vocabulary.ts";
import { ratingOf } from "../../src/rules/shipyard/rating.ts";
import { asNew, hasRoomFor, withPiece } from "../../src/rules/shipyard/refit.ts";
import { trialOf } from "../../src/rules/shipyard/trials.ts";
import { SAMPLE_NAMES, sampleShip } from "../autopilot/duels.ts";

const GEAR = itemsIn("packs/gear", "en");
const dataOf = (wanted: string) => GEAR.filter(({ type }) => type === wanted);

export const HULLS = SAMPLE_NAMES.map((name) => createShip(sampleShip(name, name)));
export const WEAPONS = dataOf("weapon").map(({ _id, system }) => ({ ...weaponSchema.parse(system), id: _id }));
const BOOSTERS = dataOf("equipment")
  .map(({ _id, system }) => ({ ...equipmentSchema.parse(system), id: _id }))
  .filter(({ bonus }) => bonus.figure !== "none");

export function oneOf<Option>(dice: Dice, options: readonly Option[]): Option {
  const option = pick(dice, options);
  if (option === undefined) throw new Error("There is nothing to choose from");
  return option;
}

/** Each figure is from 70% to 130% of the hull's, and each skill from 20 to 60. */
function varied(hull: Ship, dice: Dice): Ship {
  const near = (figure: number) => Math.round((figure * (69 + dice(61))) / 100);
  const pool = (name: "hull" | "armour" | "shield" | "energy" | "craft") => ({ value: 0, max: near(hull[name].max) });
  const skill = () => 19 + dice(41);
  return asNew({
    ...hull,
    hull: pool("hull"),
    armour: pool("armour"),
    shield: pool("shield"),
    energy: pool("energy"),
    craft: pool("craft"),
    recharge: near(hull.recharge),
    skills: { piloting: skill(), gunnery: skill(), engineering: skill(), command: dice(3) === 1 ? skill() : 0 },
    divertsPower: dice(3) === 1,
  });
}

export function fitted(ship: Ship, piece: Piece): Ship {
  return withPiece(ship, { ...piece, id: `${piece.id}-${ship.weapons.length + ship.equipment.length}` });
}

/** Any hull of the compendium with its figures varied, and weapons and bonuses drawn at random within its slots. */
export function randomDesign(dice: Dice, weapons = WEAPONS): Ship {
  const hull = varied(oneOf(dice, HULLS), dice);
  const guns = range(0, dice(5)).map(() => {
    const weapon = oneOf(dice, weapons);
    return dice(3) === 1 ? { ...weapon, mount: oneOf(dice, ARCS) } : weapon;
  });
  const boosters = range(2, dice(4)).flatMap(() => pick(dice, BOOSTERS) ?? []);
  let ship: Ship = { ...hull, weapons: [] };
  for (const piece of [...guns, ...boosters]) if (hasRoomFor(ship, piece)) ship = fitted(ship, piece);
  return ratingOf(ship) > 0 ? ship : randomDesign(dice, weapons);
}

/** Draws designs until one has a rating between two bounds. Some ratings are out of reach. */
export function designRated(low: number, high: number, draw: () => Ship): Ship | undefined {
  for (let tries = 0; tries < 500; tries++) {
    const ship = draw();
    const rating = ratingOf(ship);
    if (low <= rating && rating <= high) return ship;
  }
  return undefined;
}

/** From the first force's point of view. */
export function fights(ours: readonly Ship[], theirs: readonly Ship[], runs: number, dice: Dice) {
  const { sides, play } = trialOf(ours, theirs);
  const outcomes = range(1, runs).map(() => outcomeOf(play(dice)));
  const { wins, draws } = reportOf(sides, outcomes);
  return { wins: wins.friendly ?? 0, losses: wins.hostile ?? 0, draws };
}
