import type { Pool } from "../core/fields.ts";
import { least } from "../core/numbers.ts";
import type { Ship } from "../ship/battle.ts";
import { compartmentAt } from "../ship/compartments.ts";
import { piecesOf } from "../ship/performance.ts";
import { shipSchema, turnSchema, type Piece, type ShipData } from "../ship/schema.ts";
import { kindOf, loadOf } from "./slots.ts";

const SOUND = { condition: "working", wear: "working" } as const;
const NO_TURN = turnSchema.parse({});

const full = ({ max }: Pool): Pool => ({ value: max, max });

/** A design is judged as it leaves the yard: whole, loaded, and in no fight. */
export function asNew(ship: Ship): Ship {
  return {
    ...ship,
    craft: full(ship.craft),
    shield: full(ship.shield),
    armour: full(ship.armour),
    hull: full(ship.hull),
    energy: full(ship.energy),
    crew: full(ship.crew),
    carried: 0,
    speed: "medium",
    compartments: ship.compartments.map((compartment) => ({ ...compartment, sealed: false })),
    effects: [],
    modifiers: [],
    armourRepairs: 0,
    turn: NO_TURN,
    initiative: null,
    weapons: ship.weapons.map((weapon) => ({ ...weapon, ...SOUND, traverse: 0, ammunition: full(weapon.ammunition) })),
    equipment: ship.equipment.map((piece) => ({ ...piece, ...SOUND })),
  };
}

/** A new piece goes where there are fewest, so that one fault threatens as little as it can. */
export function emptiestCompartment(ship: Ship): string {
  const held = piecesOf(ship).map(({ compartment }) => compartmentAt(ship, compartment));
  return least(ship.compartments, ({ id }) => held.filter((each) => each === id).length)?.id ?? "";
}

export function withPiece(ship: Ship, piece: Piece): Ship {
  const fitted = { ...piece, compartment: emptiestCompartment(ship) };
  return "damage" in fitted
    ? { ...ship, weapons: [...ship.weapons, fitted] }
    : { ...ship, equipment: [...ship.equipment, fitted] };
}

export function withoutPiece(ship: Ship, id: string): Ship {
  const stays = (piece: Piece) => piece.id !== id;
  return { ...ship, weapons: ship.weapons.filter(stays), equipment: ship.equipment.filter(stays) };
}

export function hasRoomFor(ship: Ship, piece: Piece): boolean {
  const kind = kindOf(piece);
  return loadOf(withPiece(ship, piece), kind).over === loadOf(ship, kind).over;
}

/** A ship's own data once it is rebuilt on another's hull. It keeps its seats, hold, notes and the GM's modifiers. */
export function onHull(ship: ShipData, hull: Ship): ShipData {
  const { seats, supplies, goods, notes, notesHtml, modifiers, turn } = ship;
  return shipSchema.parse({ ...asNew(hull), seats, supplies, goods, notes, notesHtml, modifiers, turn });
}
