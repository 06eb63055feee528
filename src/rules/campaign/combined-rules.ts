import * as z from "zod";
import type { Dice } from "../core/dice.ts";
import { idField, type Shape } from "../core/fields.ts";
import { listed, playAll } from "../core/protocol.ts";
import { command as commandOf, defineRules, record, type Log, type Rule } from "../core/rule-set.ts";
import { bonusFields } from "../crew/commands.ts";
import * as crew from "../crew/index.ts";
import { APPROACHES } from "../crew/vocabulary.ts";
import { applyOne as applyToField } from "../mass/apply.ts";
import { commandSchema as massCommandSchema, type FullCommand } from "../mass/commands.ts";
import type * as mass from "../mass/index.ts";
import { massRules } from "../mass/rules.ts";
import { isResolving } from "../mass/turn.ts";
import { shipIn } from "../ship/battle.ts";
import { eventsOfHit } from "../ship/hits.ts";
import * as ship from "../ship/index.ts";
import { isWreck } from "../ship/performance.ts";
import {
  asRolled,
  fieldOf,
  rollOfAmount,
  SHIP_DAMAGE_PER_POINT,
  type CombinedBattle,
  type Event,
} from "./combined-battle.ts";

const heroMoveSchema = commandOf("heroMove", {
  unit: idField,
  hero: idField,
  approach: z.enum(APPROACHES),
  ...bonusFields,
});
type HeroMove = Shape<typeof heroMoveSchema>;

export type Command = mass.Command | HeroMove;

function applyOne(state: CombinedBattle, event: Event): CombinedBattle {
  if ("unit" in event) return { battle: applyToField(state.battle, event), fleet: state.fleet, story: state.story };
  if ("amount" in event) return applyOne(state, asRolled(event));
  if ("ship" in event) return { ...state, fleet: ship.apply(state.fleet, [event]) };
  return { ...state, story: crew.apply(state.story, [event]) };
}

/** Follows each blow to a ship with what the ship's own rules make of it. */
function withShipDamage(fleet: ship.Battle, events: readonly mass.Event[], dice: Dice): Event[] {
  let battle = fleet;
  return events.flatMap((event): Event[] => {
    const target = shipIn(battle, event.unit);
    if (event.type !== "vesselHit" || !target || isWreck(target) || event.damage === 0) return [event];
    const amount = event.damage * SHIP_DAMAGE_PER_POINT;
    const caused = eventsOfHit(battle, target.id, rollOfAmount(amount), dice);
    battle = ship.apply(battle, caused);
    const [loss, ...others] = caused;
    if (loss?.type !== "damaged" && loss?.type !== "craftLost") return [event, ...caused];
    const { roll: _roll, ...unrolled } = loss;
    return [event, { ...unrolled, amount }, ...others];
  });
}

/** Plays a command of the mass rules, which has been judged already, on the field. */
function playOnField(log: Log<CombinedBattle, Event>, command: FullCommand): void {
  const { state, dice } = log;
  const field: Log<mass.Battle, mass.Event> = { state: fieldOf(state), dice, events: [], applyOne: applyToField };
  massRules.ruleFor(command).resolve(field, command);
  // With no ship or character in it, the field is the battle itself, so its events have been applied already.
  if (fieldOf(state) !== state.battle) return record(log, ...withShipDamage(state.fleet, field.events, dice));
  log.events.push(...field.events);
  log.state = { battle: field.state, fleet: state.fleet, story: state.story };
}

const onField: Rule<CombinedBattle, FullCommand, Event> = {
  givenBy: (combined, command, player) => massRules.checkRights(fieldOf(combined), command, player) ?? true,
  check: (combined, command) => massRules.ruleFor(command).check(fieldOf(combined), command),
  resolve(log, command) {
    if (command.type !== "resolve") return playOnField(log, command);
    // A whole turn goes one step at a time, so that a ship wrecked by one step is out of the next.
    do playOnField(log, { type: "resolve" });
    while (command.all && isResolving(log.state.battle));
  },
};

function rollOf({ hero, approach, traits, resource }: HeroMove): crew.Command {
  return { type: "roll", character: hero, approach, traits, resource };
}

/** M18: a crew roll, whose outcome gives the unit steps, and whose cost is a wound. */
const heroMove: Rule<CombinedBattle, HeroMove, Event> = {
  givenBy: (_combined, { hero }, player) => player.owns(hero),
  check: (combined, command) => [
    ...onField.check(combined, { ...command, type: "inspire", outcome: "miss" }),
    ...listed(crew.check(combined.story, rollOf(command))),
  ],
  resolve(log, command) {
    const { events } = playAll(crew, log.state.story, [rollOf(command)], log.dice);
    record(log, ...events);
    const outcome = events.find((event) => event.type === "rolled")?.outcome ?? "miss";
    const harm: crew.Command[] = outcome === "cost" ? [{ type: "harm", character: command.hero, wounds: 1 }] : [];
    record(log, ...playAll(crew, log.state.story, harm, log.dice).events);
    playOnField(log, { ...command, type: "inspire", outcome });
  },
};

/** The mass rules, with ships that take damage by their own, and heroes who roll by the crew's. */
export const combinedRules = defineRules<CombinedBattle, FullCommand | HeroMove, Event, Command>({
  schema: z.discriminatedUnion("type", [massCommandSchema, heroMoveSchema]),
  rules: {
    heroMove,
    enlist: onField,
    arrange: onField,
    dismiss: onField,
    decline: onField,
    follow: onField,
    pursue: onField,
    declare: onField,
    ready: onField,
    lock: onField,
    inspire: onField,
    resolve: onField,
    testMorale: onField,
    grantBonus: onField,
    setDamage: onField,
    end: onField,
  },
  applyOne,
  overridden: (refusal, command) => ({ type: "overridden", unit: "unit" in command ? command.unit : "", refusal }),
});
