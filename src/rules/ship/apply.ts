import { isSame } from "../core/changes.ts";
import type { Pool } from "../core/fields.ts";
import { clamp } from "../core/numbers.ts";
import { requireShip, type Battle, type Ship } from "./battle.ts";
import type { Aftermath } from "./commands.ts";
import { shipWith, turnWith } from "./copies.ts";
import type { Event, EventOf, Happening } from "./events.ts";
import { noteEffect } from "./manoeuvre-table.ts";
import { armourCeiling, energyCeiling, usesAmmunition } from "./performance.ts";
import { changesRoll, HIGHEST_COUNT, turnSchema, type Piece, type Turn } from "./schema.ts";
import { isOffMap } from "./standing.ts";

const FRESH_TURN: Turn = turnSchema.parse({});

/** A copy that `applyInPlace` may change. One copy a command, and not one an event, keeps large fleets quick. */
export function workingCopyOf(battle: Battle): Battle {
  return { ...battle, ships: { ...battle.ships } };
}

/** Only for a working copy. Ships themselves are replaced, and never changed. */
export function applyInPlace(copy: { ships: Record<string, Ship> } & Battle, event: Event): Battle {
  const change = changeAround(copy, event);
  copy.ships[event.ship] = applyToShip(requireShip(copy, event.ship), event);
  return change ? Object.assign(copy, change) : copy;
}

/** The fields of the battle that an event replaces, its ships apart. */
function changeAround(battle: Battle, event: Event): Partial<Battle> | undefined {
  const { space, fight, score } = battle;
  switch (event.type) {
    case "turnPassed":
      return { fight: { ...fight, id: event.fight, round: event.round, acting: event.acting } };
    case "mineLaid":
      return { space: { ...space, mines: [...(space.mines ?? []), event.mine] } };
    case "debrisMet":
      return event.mine && { space: { ...space, mines: withoutFirst(space.mines ?? [], event.mine) } };
    case "arrived":
    case "standingChanged": {
      const isAway = event.type === "standingChanged" && isOffMap(event.standing);
      // A ship that the GM hid on the map stays hidden.
      if (!isAway && !isOffMap(requireShip(battle, event.ship).turn.standing)) return undefined;
      const others = space.hidden?.filter((id) => id !== event.ship) ?? [];
      return { space: { ...space, hidden: isAway ? [...others, event.ship] : others } };
    }
    case "scoreOpened":
      return { score: { fight: event.fight, round: event.round, held: [], result: null } };
    case "roundScored":
      return score && { score: { ...score, round: event.round, held: [...score.held, ...event.holders] } };
    case "fightDecided":
      return score && { score: { ...score, result: event.result } };
    default:
      return undefined;
  }
}

export function applyToShip(ship: Ship, event: Happening): Ship {
  return shipWith(ship, changeFrom(ship, event));
}

/** The fields of the ship that an event replaces. */
function changeFrom(ship: Ship, event: Happening): Partial<Ship> {
  const { turn } = ship;
  switch (event.type) {
    case "initiativeRolled":
      return { initiative: event.score.total };
    case "fightJoined":
      return {
        speed: "medium",
        armourRepairs: 0,
        placement: { ...ship.placement, altitude: event.altitude },
        turn: turnWith(FRESH_TURN, {
          fight: event.fight,
          ...(event.formerFights && { holder: ship.id, formerFights: event.formerFights }),
        }),
      };
    case "turnStarted": {
      const { fight, holder, formerFights, overcharged, scans, standing, withdrawingSince, recalled } = turn;
      const kept = { fight, holder, formerFights, overcharged, scans, standing, withdrawingSince, recalled };
      const next = { ordered: turn.orderedAhead, hindered: turn.hinderedNext, round: event.round };
      return { turn: Object.assign(turnWith(FRESH_TURN, kept), next) };
    }
    case "autopiloted":
      return withTurn(ship, { autopiloted: true });
    case "pieceTried":
      return event.works ? {} : withTurn(ship, { stalled: [...turn.stalled, event.piece] });
    case "recharged":
      return { energy: at(ship.energy, event.energy), shield: plus(ship.shield, event.shield) };
    case "turnEnded":
      return withTurn(ship, { ended: true });
    case "speedSet":
      return { speed: event.speed };
    case "acted":
      if (event.station !== "gun") return withTurn(ship, { [event.station]: turn[event.station] + 1 });
      return withTurn(ship, { gunners: countedAt(turn.gunners, event.gunner) });
    case "resourceSpent":
      return {
        officers: ship.officers.map((officer) =>
          officer.id === event.officer ? { ...officer, resources: Math.max(0, officer.resources - 1) } : officer,
        ),
      };
    case "manoeuvred":
      return afterManoeuvre(ship, event);
    case "placed": {
      const count = event.ahead ? "orderedAhead" : "ordered";
      return { placement: event.to, turn: turnWith(turn, { [count]: cappedSum(turn[count], event.ordered) }) };
    }
    case "linedUp": {
      const others = turn.linedUp.filter(({ target }) => target !== event.target);
      return withTurn(ship, { linedUp: [...others, { target: event.target, bonus: event.bonus }] });
    }
    case "reaimed":
      return { weapons: edited(ship.weapons, event.weapon, { traverse: event.traverse }) };
    case "fired":
    case "mineLaid":
      return afterFiring(ship, event);
    case "reloaded":
      return withAmmunition(ship, event.weapon, Infinity);
    case "interceptionTried":
      return withTurn(ship, { intercepted: [...turn.intercepted, event.weapon] });
    case "hindered":
      return withTurn(ship, { hinderedNext: [...new Set([...turn.hinderedNext, event.hindrance])] });
    case "powerDiverted":
      return {
        energy: plus(ship.energy, -event.energy),
        shield: plus(ship.shield, event.shield),
        turn: turnWith(turn, {
          diverted: [...turn.diverted, event.use],
          overcharged: event.weapon ?? turn.overcharged,
        }),
      };
    case "scanned":
      return withTurn(ship, { scans: [...turn.scans.filter(({ side }) => side !== event.scan.side), event.scan] });
    case "encouraged":
      return withTurn(ship, { encouraged: [...turn.encouraged, event.station] });
    case "rolledTwice":
      return withTurn(ship, { encouraged: withoutFirst(turn.encouraged, event.station) });
    case "modifierAdded":
      return { modifiers: [...ship.modifiers, event.modifier] };
    case "modifierRemoved":
      return { modifiers: withoutFirst(ship.modifiers, event.modifier) };
    case "modifiersSpent":
      return { modifiers: ship.modifiers.filter((modifier) => !modifier.once || !changesRoll(modifier, event.on)) };
    case "standingChanged": {
      const withdrawingSince = event.standing === "withdrawing" ? turn.round : turn.withdrawingSince;
      return withTurn(ship, { standing: event.standing, withdrawingSince, recalled: event.recalled ?? turn.recalled });
    }
    case "arrived":
      return { placement: event.to, turn: turnWith(turn, { standing: "fighting" }) };
    case "damaged":
      return {
        shield: plus(ship.shield, -event.shield),
        armour: plus(ship.armour, -event.armour),
        hull: plus(ship.hull, -event.hull),
      };
    case "craftLost":
      return { craft: plus(ship.craft, -event.lost), carried: event.carried };
    case "faultWithdrawn":
      return withoutAftermath(ship, event.aftermath);
    case "pieceChanged":
      return withPiece(ship, event.piece, { condition: event.condition, wear: event.wear });
    case "effectAdded":
      return withinCeilings(shipWith(ship, { effects: [...ship.effects, event.effect] }));
    case "effectRemoved":
      return { effects: ship.effects.filter(({ id }) => id !== event.effect.id) };
    case "crewHurt":
      return { crew: plus(ship.crew, -event.lost) };
    case "sealed":
      return { compartments: edited(ship.compartments, event.compartment, { sealed: event.sealed }) };
    case "repairTried":
      return withTurn(ship, { repairs: turn.repairs + 1 });
    case "armourRestored":
      return { armour: plus(ship.armour, event.armour), armourRepairs: ship.armourRepairs + 1 };
    case "poolsSet":
      return {
        shield: at(ship.shield, event.shield),
        armour: at(ship.armour, event.armour),
        hull: at(ship.hull, event.hull),
        craft: at(ship.craft, event.craft),
        carried: 0,
      };
    case "poolSet":
      return { [event.pool]: at(ship[event.pool], event.value) };
    case "docked":
      return {
        crew: at(ship.crew, event.crew),
        energy: at(ship.energy, energyCeiling(ship)),
        supplies: event.supplies?.left ?? ship.supplies,
      };
    // These only tell the story; the events around them make the changes.
    case "overridden":
    case "turnPassed":
    case "wrecked":
    case "faultTested":
    case "faultProposed":
    case "faulted":
    case "officerExposed":
    case "spreadTested":
    case "shortTested":
    case "debrisMet":
    case "commandTried":
    case "scoreOpened":
    case "roundScored":
    case "fightDecided":
      return {};
  }
}

function afterManoeuvre(ship: Ship, { to, flown, paid, ordered }: Omit<EventOf<"manoeuvred">, "ship">): Partial<Ship> {
  const turn = turnWith(ship.turn, {
    propulsion: ship.turn.propulsion + paid.propulsion,
    retro: ship.turn.retro + paid.retro,
    ordered: cappedSum(ship.turn.ordered, ordered),
  });
  const effect = flown && noteEffect(turn, flown);
  return { placement: to, turn: effect ? turnWith(turn, effect) : turn };
}

function afterFiring(ship: Ship, { weapon, energy }: Pick<EventOf<"fired">, "weapon" | "energy">): Partial<Ship> {
  const { fired, overcharged } = ship.turn;
  return {
    energy: plus(ship.energy, -energy),
    turn: turnWith(ship.turn, { fired: [...fired, weapon], overcharged: overcharged === weapon ? "" : overcharged }),
    ...withAmmunition(ship, weapon, -1),
  };
}

function withAmmunition({ weapons }: Ship, id: string, more: number): Partial<Ship> {
  const weapon = weapons.find((each) => each.id === id);
  if (!weapon || !usesAmmunition(weapon)) return {};
  return { weapons: edited(weapons, id, { ammunition: plus(weapon.ammunition, more) }) };
}

function withoutFirst<Item>(items: readonly Item[], item: Item): Item[] {
  const index = items.findIndex((each) => isSame(each, item));
  return items.filter((_, place) => place !== index);
}

/** The GM's free moves have no limit, but the stored count has. */
function cappedSum(count: number, more: number): number {
  return Math.min(count + more, HIGHEST_COUNT);
}

function withoutAftermath(ship: Ship, { pieces, effects, armour, hull }: Aftermath): Ship {
  return withinCeilings({
    ...pieces.reduce((mended, { id, from }) => withPiece(mended, id, { condition: from }), ship),
    effects: ship.effects.filter((effect) => !effects.some(({ id }) => id === effect.id)),
    armour: plus(ship.armour, armour),
    hull: plus(ship.hull, hull),
  });
}

function withinCeilings(ship: Ship): Ship {
  return {
    ...ship,
    armour: at(ship.armour, Math.min(ship.armour.value, armourCeiling(ship))),
    energy: at(ship.energy, Math.min(ship.energy.value, energyCeiling(ship))),
  };
}

function withTurn(ship: Ship, change: Partial<Turn>): Partial<Ship> {
  return { turn: turnWith(ship.turn, change) };
}

function withPiece(ship: Ship, id: string, change: Partial<Pick<Piece, "condition" | "wear">>): Ship {
  return { ...ship, weapons: edited(ship.weapons, id, change), equipment: edited(ship.equipment, id, change) };
}

function edited<Item extends { readonly id: string }>(items: readonly Item[], id: string, change: object): Item[] {
  return items.map((item) => (item.id === id ? { ...item, ...change } : item));
}

function countedAt(counts: readonly number[], index: number): number[] {
  const next = [...counts];
  while (next.length <= index) next.push(0);
  next[index] = (next[index] ?? 0) + 1;
  return next;
}

function at({ max }: Pool, value: number): Pool {
  return { value: clamp(value, 0, max), max };
}

function plus(pool: Pool, amount: number): Pool {
  return at(pool, pool.value + amount);
}
