import type * as z from "zod";
import { distinct, parseDraft } from "../core/drafts.ts";
import type { Player } from "../core/rule-set.ts";
import { battleSchema, massSchema } from "./schema.ts";
import type { BattleData, Force, forceSchema, MassData, Order } from "./schema.ts";
import { GAP, SIDES, type Side } from "./vocabulary.ts";

export interface Unit extends MassData {
  readonly id: string;
  /** Set when this is a ship's profile. A ship's own rules keep its damage. */
  readonly vessel: { readonly grounded: boolean } | null;
  /** The ship that carries the unit, while it can. */
  readonly carrier: { readonly id: string; readonly speed: number; readonly grounded: boolean } | null;
}

export interface Battle extends BattleData {
  /** By id. A unit with no force takes no part, and nor does a force whose unit is gone. */
  readonly units: Readonly<Record<string, Unit>>;
}

export type Fighter = Unit & Force;
export type Status = "destroyed" | "routed" | "away" | "fleeing" | "engaged" | "free";

export function unitIn({ units }: Battle, id: string): Unit | undefined {
  return Object.hasOwn(units, id) ? units[id] : undefined;
}

/**
 * A unit with its part in the battle. Spreading the two took a quarter of a simulated battle's time, and naming the
 * fields is several times faster. The compiler reports any that is missing.
 */
function fighterOf(unit: Unit, force: Force, order = force.order): Fighter {
  return {
    format: unit.format,
    speed: unit.speed,
    maneuverability: unit.maneuverability,
    circumstances: unit.circumstances,
    firepower: unit.firepower,
    skill: unit.skill,
    morale: unit.morale,
    armour: unit.armour,
    critical: unit.critical,
    destroyed: unit.destroyed,
    damage: unit.damage,
    wounds: unit.wounds,
    routed: unit.routed,
    size: unit.size,
    nextOffensive: unit.nextOffensive,
    commander: unit.commander,
    heroes: unit.heroes,
    ship: unit.ship,
    notes: unit.notes,
    notesHtml: unit.notesHtml,
    vessel: unit.vessel,
    carrier: unit.carrier,
    id: force.id,
    side: force.side,
    player: force.player,
    nearLand: force.nearLand,
    order,
    ready: force.ready,
    initiative: force.initiative,
    rank: force.rank,
    report: force.report,
    openings: force.openings,
    cutOffUntil: force.cutOffUntil,
    commandTested: force.commandTested,
    commandBonus: force.commandBonus,
    heroesMoved: force.heroesMoved,
    heroBonus: force.heroBonus,
    struck: force.struck,
    moraleDue: force.moraleDue,
    gap: force.gap,
    pursuing: force.pursuing,
  };
}

/** A fighter as it would be with another order. */
export function withOrder(fighter: Fighter, order: Order): Fighter {
  return fighterOf(fighter, fighter, order);
}

export function fighterIn(battle: Battle, id: string): Fighter | undefined {
  const [unit, force] = [unitIn(battle, id), battle.forces.find((each) => each.id === id)];
  return unit && force && fighterOf(unit, force);
}

export function fightersIn(battle: Battle): Fighter[] {
  const fighters: Fighter[] = [];
  for (const force of battle.forces) {
    const unit = unitIn(battle, force.id);
    if (unit) fighters.push(fighterOf(unit, force));
  }
  return fighters;
}

/** A player runs the units that they own, were given, or command with their character. */
export function runs(player: Player, unit: Fighter | undefined): boolean {
  if (player.isGm) return true;
  if (!unit) return false;
  return unit.player === player.id || [unit.id, unit.commander.character].some((id) => id && player.owns(id));
}

export function isDestroyed({ damage, destroyed }: MassData): boolean {
  return damage >= destroyed;
}

export function isBroken(unit: MassData): boolean {
  return unit.routed || isDestroyed(unit);
}

/** On the field, where it can fight and be fought. */
export function isStanding(fighter: Fighter): boolean {
  return !isBroken(fighter) && fighter.gap === GAP.caught;
}

export function isFleeing(fighter: Fighter): boolean {
  return !isBroken(fighter) && fighter.gap > GAP.caught && fighter.gap < GAP.away;
}

export function standingIn(battle: Battle): Fighter[] {
  return fightersIn(battle).filter(isStanding);
}

export function enemiesOf(battle: Battle, { side }: Fighter): Fighter[] {
  return standingIn(battle).filter((other) => other.side !== side);
}

export function sidesOf(fighters: readonly Fighter[]): Side[] {
  return SIDES.filter((side) => fighters.some((fighter) => fighter.side === side));
}

/** The enemies in contact with a unit since a turn or earlier, the oldest first. */
export function engagedWith(battle: Battle, fighter: Fighter, since = battle.turn): Fighter[] {
  const enemies: Fighter[] = [];
  for (const { attacker, defender, since: began } of isStanding(fighter) ? battle.melees : []) {
    if (began > since || (attacker !== fighter.id && defender !== fighter.id)) continue;
    const other = fighterIn(battle, attacker === fighter.id ? defender : attacker);
    if (other && isStanding(other) && other.side !== fighter.side) enemies.push(other);
  }
  return enemies;
}

export function isEngaged(battle: Battle, fighter: Fighter): boolean {
  return engagedWith(battle, fighter).length > 0;
}

export function statusOf(battle: Battle, id: string): Status {
  const [unit, fighter] = [unitIn(battle, id), fighterIn(battle, id)];
  if (!unit || isDestroyed(unit)) return "destroyed";
  if (unit.routed) return "routed";
  if (!fighter) return "free";
  if (!isStanding(fighter)) return isFleeing(fighter) ? "fleeing" : "away";
  return isEngaged(battle, fighter) ? "engaged" : "free";
}

/** The ship, or the troops aboard one, whose distance from land counts for this unit. */
export function afloatWith(battle: Battle, fighter: Fighter): Fighter | undefined {
  const afloat = fighter.vessel ?? fighter.carrier;
  if (!afloat || afloat.grounded) return undefined;
  return (fighter.carrier && fighterIn(battle, fighter.carrier.id)) ?? fighter;
}

/** The troops left, in proportion to the damage (M8). Only a destroyed unit has none. */
export function survivorsOf({ size, damage, destroyed }: MassData): number {
  return Math.ceil((size * Math.max(destroyed - damage, 0)) / destroyed);
}

/** A unit's description, in which anything but the id can be left to its default. */
export type UnitDraft = z.input<typeof massSchema> & Pick<Unit, "id"> & Partial<Pick<Unit, "vessel" | "carrier">>;

export function createUnit({ id, vessel = null, carrier = null, ...data }: UnitDraft): Unit {
  return { ...parseDraft(massSchema, data), id, vessel, carrier };
}

export interface BattleDraft extends Pick<z.input<typeof battleSchema>, "lastTurn" | "lastingSide"> {
  readonly units: readonly (UnitDraft & Pick<z.input<typeof forceSchema>, "side" | "nearLand">)[];
}

/** A battle that waits for its first orders. Throws on invalid data, naming the field. */
export function createBattle({ units, lastTurn, lastingSide }: BattleDraft): Battle {
  return {
    ...parseDraft(battleSchema, { forces: units, lastTurn, lastingSide }),
    units: Object.fromEntries(distinct(units).map((draft) => [draft.id, createUnit(draft)])),
  };
}
