import type { Ship } from "./battle.ts";
import type { Turn } from "./schema.ts";

// Spreading these two wide objects took about half of a command's time, and naming the fields is several times
// faster. The compiler reports any field that is missing here.

export function shipWith(ship: Ship, change: Partial<Ship>): Ship {
  const copy: Ship = {
    format: ship.format,
    kind: ship.kind,
    grounded: ship.grounded,
    squadron: ship.squadron,
    craft: ship.craft,
    carried: ship.carried,
    speed: ship.speed,
    propulsion: ship.propulsion,
    retro: ship.retro,
    defence: ship.defence,
    skills: ship.skills,
    shield: ship.shield,
    recharge: ship.recharge,
    armour: ship.armour,
    hull: ship.hull,
    energy: ship.energy,
    crew: ship.crew,
    gunners: ship.gunners,
    divertsPower: ship.divertsPower,
    compartments: ship.compartments,
    stations: ship.stations,
    seats: ship.seats,
    effects: ship.effects,
    modifiers: ship.modifiers,
    armourRepairs: ship.armourRepairs,
    supplies: ship.supplies,
    goods: ship.goods,
    turn: ship.turn,
    notes: ship.notes,
    notesHtml: ship.notesHtml,
    id: ship.id,
    player: ship.player,
    side: ship.side,
    placement: ship.placement,
    initiative: ship.initiative,
    weapons: ship.weapons,
    equipment: ship.equipment,
    officers: ship.officers,
  };
  return Object.assign(copy, change);
}

export function turnWith(turn: Turn, change: Partial<Turn>): Turn {
  const copy: Turn = {
    fight: turn.fight,
    holder: turn.holder,
    formerFights: turn.formerFights,
    round: turn.round,
    ended: turn.ended,
    propulsion: turn.propulsion,
    retro: turn.retro,
    ordered: turn.ordered,
    orderedAhead: turn.orderedAhead,
    helm: turn.helm,
    engineering: turn.engineering,
    command: turn.command,
    gunners: turn.gunners,
    fired: turn.fired,
    linedUp: turn.linedUp,
    spinning: turn.spinning,
    weaving: turn.weaving,
    lasting: turn.lasting,
    repairs: turn.repairs,
    stalled: turn.stalled,
    autopiloted: turn.autopiloted,
    encouraged: turn.encouraged,
    diverted: turn.diverted,
    intercepted: turn.intercepted,
    hindered: turn.hindered,
    hinderedNext: turn.hinderedNext,
    overcharged: turn.overcharged,
    scans: turn.scans,
    standing: turn.standing,
    withdrawingSince: turn.withdrawingSince,
    recalled: turn.recalled,
  };
  return Object.assign(copy, change);
}
