import { unitIn, type Battle, type Unit } from "./battle.ts";
import { battleWith, forceWith, unitWith } from "./copies.ts";
import type { Event } from "./events.ts";
import { forceSchema, MOST_BONUS, MOST_WOUNDS, type BattleData, type Force } from "./schema.ts";
import { GAP } from "./vocabulary.ts";

const FRESH: Force = forceSchema.parse({ id: "fresh" });

export function applyOne(battle: Battle, event: Event): Battle {
  const forces = battle.forces.map((force) => {
    const change = force.id === event.unit ? ownChange(battle, force, event) : otherChange(force, event);
    return change ? forceWith(force, change) : force;
  });
  const unit = unitIn(battle, event.unit);
  const change = unit && unitChange(unit, event);
  const units = change ? { ...battle.units, [unit.id]: unitWith(unit, change) } : battle.units;
  const next = battleWith(battle, { forces, units });
  return Object.assign(next, battleChange(next, event));
}

/** What outlasts the battle. */
function unitChange(unit: Unit, event: Event): Partial<Unit> | undefined {
  switch (event.type) {
    case "hit":
      return {
        damage: Math.min(unit.damage + event.damage, unit.destroyed),
        wounds: Math.min(unit.wounds + Number(event.wound), MOST_WOUNDS),
      };
    case "damageSet":
      return { damage: event.damage };
    case "moraleTested":
      return { routed: !event.test.success };
    case "attacked":
      return event.attack === "offensive" ? { nextOffensive: 0 } : undefined;
    case "bonusGranted":
      return { nextOffensive: Math.min(unit.nextOffensive + event.steps, MOST_BONUS) };
    default:
      return undefined;
  }
}

function ownChange({ turn }: Battle, force: Force, event: Event): Partial<Force> | undefined {
  switch (event.type) {
    case "arranged":
      return { side: event.side, player: event.player, nearLand: event.nearLand };
    case "declared":
      return { order: event.order, ready: false };
    case "readied":
      return { ready: event.ready };
    case "commandTested":
      return { commandTested: true, commandBonus: event.steps };
    case "initiativeRolled":
      return { initiative: event.roll.total };
    case "inspired":
      return { heroesMoved: [...force.heroesMoved, event.hero], heroBonus: Math.max(force.heroBonus, event.steps) };
    case "attacked":
      return event.attack === "melee" ? { struck: true } : undefined;
    case "retreatTried":
      return event.test.success ? undefined : { cutOffUntil: turn + 1 };
    case "reported":
      return { report: { ...FRESH.report, ...event.report } };
    case "exposed": {
      const gained = event.enemies.map((enemy) => ({ enemy, steps: event.steps, until: turn + 1 }));
      return { openings: [...force.openings, ...gained] };
    }
    case "hit":
      return { moraleDue: force.moraleDue + event.moraleTests };
    case "fled":
      return { gap: GAP.start, pursuing: false, ...(event.declined && { order: FRESH.order }) };
    case "followed":
      return { pursuing: event.pursuing };
    case "chased":
      return { gap: event.gap, ...(event.gap === GAP.caught && { cutOffUntil: turn }) };
    default:
      return undefined;
  }
}

/** What an event does to the forces that it does not name. */
function otherChange(force: Force, event: Event): Partial<Force> | undefined {
  switch (event.type) {
    case "declared":
      // Everyone may answer a new order with one of their own.
      return force.ready ? { ready: false } : undefined;
    case "locked":
      return { report: FRESH.report, ready: false };
    case "ranked":
      return { rank: event.ranking.indexOf(force.id) + 1 };
    case "attacked":
      if (force.id !== event.target) return undefined;
      return { openings: force.openings.filter(({ enemy }) => enemy !== event.unit) };
    case "phaseBegan":
      return event.phase === "pursuit" ? { order: FRESH.order, ready: false } : undefined;
    case "turnBegan": {
      const { order, initiative, rank, heroesMoved, heroBonus, struck, moraleDue } = FRESH;
      const openings = force.openings.filter(({ until }) => until >= event.turn);
      return { order, initiative, rank, heroesMoved, heroBonus, struck, moraleDue, openings };
    }
    default:
      return undefined;
  }
}

function battleChange({ turn, forces, queue, melees }: Battle, event: Event): Partial<BattleData> | undefined {
  const { unit } = event;
  const otherMelees = () => melees.filter(({ attacker, defender }) => attacker !== unit && defender !== unit);
  const otherTurns = () => queue.filter((id) => id !== unit);
  switch (event.type) {
    case "enlisted":
      return { forces: [...forces, { ...FRESH, id: unit, side: event.side }] };
    case "dismissed":
      return { forces: forces.filter(({ id }) => id !== unit), queue: otherTurns(), melees: otherMelees() };
    case "locked":
      return { contact: true };
    case "chased":
      return event.gap === GAP.caught ? { contact: true } : undefined;
    case "ranked":
      return { queue: event.queue };
    case "reported":
      return { queue: otherTurns() };
    case "attacked":
      if (event.attack !== "offensive" || !event.test.success) return undefined;
      return { melees: [...melees, { attacker: unit, defender: event.target, since: turn }] };
    case "moraleTested":
      return event.test.success ? undefined : { melees: otherMelees() };
    case "fled":
    case "destroyed":
      return { melees: otherMelees() };
    case "phaseBegan":
      return { phase: event.phase };
    case "turnBegan":
      return { turn: event.turn, queue: [] };
    case "ended":
      return { phase: "over", winner: event.winner ?? "none", queue: [], melees: [] };
    default:
      return undefined;
  }
}
