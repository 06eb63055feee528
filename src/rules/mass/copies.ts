import type { Battle, Unit } from "./battle.ts";
import type { Force } from "./schema.ts";

// Every event copies these two wide objects, and naming the fields is several times faster than spreading them. The
// compiler reports any field that is missing here.

export function forceWith(force: Force, change: Partial<Force>): Force {
  const copy: Force = {
    id: force.id,
    side: force.side,
    player: force.player,
    nearLand: force.nearLand,
    order: force.order,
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
  return Object.assign(copy, change);
}

export function battleWith(battle: Battle, change: Partial<Battle>): Battle {
  const copy: Battle = {
    format: battle.format,
    turn: battle.turn,
    phase: battle.phase,
    winner: battle.winner,
    lastTurn: battle.lastTurn,
    lastingSide: battle.lastingSide,
    contact: battle.contact,
    forces: battle.forces,
    queue: battle.queue,
    melees: battle.melees,
    notes: battle.notes,
    notesHtml: battle.notesHtml,
    units: battle.units,
  };
  return Object.assign(copy, change);
}

/** A spread gives each copy of a copy a hidden class of its own, which slows all that reads a unit. */
export function unitWith(unit: Unit, change: Partial<Unit>): Unit {
  return Object.assign({}, unit, change);
}
