// Has the rules judge and roll commands, then writes the map and tells the table.
import { isHiddenIn } from "../../../presentation/ship/secrecy.ts";
import { playAll, type RuleSet } from "../../../rules/core/protocol.ts";
import type { Battle, Fight } from "../../../rules/ship/battle.ts";
import type { Command } from "../../../rules/ship/commands.ts";
import type { Event } from "../../../rules/ship/events.ts";
import { shipRules } from "../../../rules/ship/rules.ts";
import { comingShips } from "../../../rules/ship/turn-order.ts";
import { picks } from "../actions.ts";
import { call, dice } from "../host.ts";
import { Refused } from "../text.ts";
import { notePlayed } from "../undo/journal.ts";
import { inFight, tellEvents } from "./cards.ts";
import { saveField, saveScore } from "./field.ts";
import { battleOf, fightOf, orderOf, readableShipAt, save, setHidden, shipRefAt, type Ships } from "./ships.ts";

/** Passing the turn also involves the ship whose turn comes next. */
function shipsInvolvedIn(ships: Ships, commands: readonly Command[]): string[] {
  const named = commands.flatMap((command) => ("target" in command ? [command.ship, command.target] : [command.ship]));
  const fight = commands.some(({ type }) => type === "passTurn") && fightOf(ships);
  const shipAt = (id: string) => readableShipAt(ships, id);
  return [...named, ...(fight ? comingShips(fight, orderOf(ships), shipAt) : [])];
}

/** Refuses a command that is not the user's to give. */
export function requireRights(ships: Ships, command: Command): void {
  const refusal = shipRules.checkRights(battleOf(ships, [command.ship]), command, inFight(ships, ships.map.viewer));
  if (refusal) throw new Refused(refusal);
}

/** Unlike `nextInitiative`, this does not call the add-on back. */
function moveList(ships: Ships, { round, acting }: Fight): void {
  const current = acting === null ? -1 : orderOf(ships).indexOf(acting);
  if (round !== ships.initiative.round) call("setInitiativeRound", round);
  if (current !== ships.initiative.current) call("setCurrentInitiative", current);
  ships.initiative = { ...ships.initiative, round, current };
}

function saveBattle(ships: Ships, before: Battle, after: Battle): void {
  const { map, field } = ships;
  for (const ship of Object.values(after.ships)) {
    save(ships, shipRefAt(ships, ship.id), ship);
    setHidden(ships, ship.id, isHiddenIn(after, ship.id));
  }
  const { mines } = after.space;
  if (mines !== before.space.mines) ships.field = saveField(map, field, { ...field.stored, mines });
  if (after.score) saveScore(map, after.score);
}

/** Plays commands under any rules whose events are the ship game's. If all are refused, it throws the first reason. */
export function playUnder<Given>(
  rules: RuleSet<Battle, Given, Event>,
  ships: Ships,
  battle: Battle,
  commands: readonly Given[],
): void {
  const { state, events, refusals } = playAll(rules, battle, commands, dice);
  const [refusal] = refusals;
  if (refusal && events.length === 0) throw new Refused(refusal);
  saveBattle(ships, battle, state);
  if (state.fight && events.some(({ type }) => type === "turnPassed")) moveList(ships, state.fight);
  for (const event of events) if (event.type === "resourceSpent") picks.ticked.delete(event.officer);
  notePlayed(...commands, ...events);
  tellEvents(ships, events, battle, state);
  ships.events.push(...events);
}

export function play(ships: Ships, commands: readonly Command[]): void {
  if (commands.length === 0) return;
  playUnder(shipRules, ships, battleOf(ships, shipsInvolvedIn(ships, commands)), commands);
}
