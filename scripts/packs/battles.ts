import * as z from "zod";
import { withShipIds } from "../../src/rules/ship/objective-ids.ts";
import { altitudeField } from "../../src/rules/ship/schema.ts";
import { adventureOf, fieldOf, type AdventureSource } from "./adventure.ts";
import { castSource } from "./cast.ts";
import { eachSource } from "./content.ts";
import { idFor, type PackDocument } from "./document.ts";
import { itemSource, readSource } from "./sources.ts";

// A ready battle is written once, and built both into an adventure and into a scenario (`scripts/battles.ts`).

export const BATTLES = "battles";

/**
 * The first adventure's characters. A battle seats them and does not hold them, so that importing it never resets
 * them: `src/documents/campaign/ready-crew.ts` adds those that a world lacks.
 */
const SEATS = [
  { character: "Actor.advPilot00000000", station: "helm" },
  { character: "Actor.advGunner0000000", station: "gun" },
  { character: "Actor.advEngineer00000", station: "engineering" },
  { character: "Actor.advMarine0000000", station: "command" },
];
const CAST_SIDES = { friendly: "crew", hostile: "enemy" } as const;

const { _id: id, name, system: fields } = itemSource.shape;

const shipSource = castSource.omit({ _id: true, side: true }).extend({
  /** Its name in the objectives, and its token's id in the scenario. */
  key: z.string(),
  side: z.enum(["friendly", "hostile"]),
  /** The ship that the players crew. */
  players: z.boolean().default(false),
  at: z.strictObject({ x: z.int(), y: z.int(), facing: z.int().min(0).max(7), altitude: altitudeField.default(0) }),
});

const battleSource = z.strictObject({
  _id: id,
  name,
  summary: name,
  background: z.string(),
  columns: z.int(),
  rows: z.int(),
  ships: z.array(shipSource),
  /** The scene's ground, terrain, mines, modifiers and objectives, as a scenario has them. */
  field: fields,
});

export type BattleSource = z.output<typeof battleSource>;
type ShipSource = z.output<typeof shipSource>;

export function eachBattle<Built>(build: (battle: BattleSource, path: string) => Built): Built[] {
  return eachSource(`packs/${BATTLES}`, (path) => build(readSource(battleSource, path), path));
}

/** No two battles share a ship, so that one keeps its damage when another is imported. */
function idOfShip(battle: BattleSource, key: string): string {
  if (!battle.ships.some((ship) => ship.key === key)) throw new Error(`The battle has no ship "${key}".`);
  return idFor(`${battle._id}/ships/${key}`);
}

export function castOf(battle: BattleSource, { key, side, players: _players, at: _at, ...ship }: ShipSource) {
  return { ...ship, _id: idOfShip(battle, key), side: CAST_SIDES[side] };
}

function asAdventure(battle: BattleSource, language: string): AdventureSource {
  const { _id, name, summary, background, columns, rows, ships } = battle;
  const { objectives, ...ground } = fieldOf(battle.field, language);
  const seated = (ship: ShipSource) => (ship.players ? { ...ship, system: { ...ship.system, seats: SEATS } } : ship);
  const tokens = ships.map(({ key, at }) => ({
    actor: idOfShip(battle, key),
    column: at.x,
    row: at.y,
    // Foundry's rotation 0 faces down, and the rules' facing 0 up.
    rotation: ((at.facing + 4) % 8) * 45,
    elevation: at.altitude,
    hidden: objectives.reinforcements.some((wave) => wave.ships.includes(key)),
  }));
  const field = { ...ground, objectives: withShipIds(objectives, (key) => idOfShip(battle, key)) };
  return {
    _id,
    name,
    summary,
    img: background,
    actors: ships.map((ship) => castOf(battle, seated(ship))),
    items: [],
    scenes: [{ _id, name, background, columns, rows, fight: true, tokens, field }],
  };
}

export function battlesIn(language: string): PackDocument[] {
  return eachBattle((battle, path) => adventureOf(asAdventure(battle, language), path, language));
}
