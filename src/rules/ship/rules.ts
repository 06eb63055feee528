import type { Dice } from "../core/dice.ts";
import type { Refusal } from "../core/protocol.ts";
import { defineRules, type GameRules, type Rule as CoreRule } from "../core/rule-set.ts";
import { applyInPlace, workingCopyOf } from "./apply.ts";
import { bringReinforcements, setStanding } from "./arrivals.ts";
import { isFighting, shipIn, type Battle, type Ship } from "./battle.ts";
import { encourage, jam, scan } from "./command-station.ts";
import { addFault, clearFault, setMarker, setPool, swapFault } from "./set-by-gm.ts";
import { commandSchema, stationOf, type Command, type CommandOf } from "./commands.ts";
import { dock, repair, seal } from "./engineering.ts";
import type { Event } from "./events.ts";
import { addModifier, removeModifier } from "./gm-modifiers.ts";
import { fire, reaim } from "./gunnery.ts";
import { fly, lineUp, manoeuvre, place, setSpeed } from "./helm.ts";
import { Log, logFor, noteWreck, type Rule } from "./log.ts";
import { layMine } from "./mines.ts";
import { divert } from "./power.ts";
import { refuse } from "./refusals.ts";
import { followObjectives } from "./scoring.ts";
import { endTurn, joinFight, passTurn, rollInitiative, startTurn, takeTurnEarly } from "./turn.ts";

function isTogether(command: Command): boolean {
  return "together" in command && command.together === true;
}

/** Whether the GM has a ship act before its turn in this round has come. It then takes that turn, and no other. */
function actsEarly(battle: Battle, ship: Ship, command: Command): boolean {
  const isOutOfTurn = isTogether(command) || command.override?.includes("turn") === true;
  const isTurnToCome = ship.turn.round < (battle.fight?.round ?? 0);
  return isOutOfTurn && !!stationOf(command) && isFighting(battle, ship) && isTurnToCome;
}

/** A check rolls nothing, so it supposes that every malfunctioning piece will work. */
const highestFaces: Dice = (sides) => sides;

/** Hands a rule its ship, and that ship's turn if it acts early. */
function forShip<Type extends Command["type"]>(rule: Rule<Type>): CoreRule<Battle, CommandOf<Type>, Event> {
  const { givenBy } = rule;
  function refusalsOf(battle: Battle, ship: Ship, command: CommandOf<Type>): readonly Refusal[] {
    const refusals = rule.check(battle, ship, command);
    return isTogether(command) ? refusals.filter(({ code }) => code !== "notYourTurn") : refusals;
  }
  return {
    givenBy:
      givenBy === "gm"
        ? givenBy
        : (battle, command, player) => {
            const ship = shipIn(battle, command.ship);
            if (isTogether(command)) return { code: "gmOnly" };
            return ship ? givenBy(ship, command, player, battle) : { code: "noShip" };
          },
    check(battle, command) {
      const ship = shipIn(battle, command.ship);
      if (!ship) return refuse("noShip");
      if (!actsEarly(battle, ship, command)) return refusalsOf(battle, ship, command);
      const rehearsal = logFor(battle, ship.id, highestFaces);
      takeTurnEarly(rehearsal);
      return refusalsOf(rehearsal.state, rehearsal.ship, command);
    },
    resolve(whole, command) {
      const log = new Log(whole, command.ship);
      const before = log.ship;
      if (actsEarly(log.state, before, command)) {
        takeTurnEarly(log);
        // The start of the turn may have stalled the very weapon, and its events say so.
        const refusals = refusalsOf(log.state, log.ship, command);
        if (refusals.some(({ limit }) => !limit || !command.override?.includes(limit))) return;
      }
      rule.resolve(log, command);
      noteWreck(log, before);
    },
  };
}

const inPlace = defineRules<Battle, Command, Event>({
  schema: commandSchema,
  rules: {
    rollInitiative: forShip(rollInitiative),
    joinFight: forShip(joinFight),
    startTurn: forShip(startTurn),
    endTurn: forShip(endTurn),
    passTurn: forShip(passTurn),
    setSpeed: forShip(setSpeed),
    manoeuvre: forShip(manoeuvre),
    fly: forShip(fly),
    lineUp: forShip(lineUp),
    reaim: forShip(reaim),
    fire: forShip(fire),
    layMine: forShip(layMine),
    seal: forShip(seal),
    repair: forShip(repair),
    divert: forShip(divert),
    scan: forShip(scan),
    jam: forShip(jam),
    encourage: forShip(encourage),
    setStanding: forShip(setStanding),
    place: forShip(place),
    dock: forShip(dock),
    setMarker: forShip(setMarker),
    setPool: forShip(setPool),
    addFault: forShip(addFault),
    swapFault: forShip(swapFault),
    clearFault: forShip(clearFault),
    addModifier: forShip(addModifier),
    removeModifier: forShip(removeModifier),
  },
  applyOne: applyInPlace,
  afterEach(whole, { type, ship }) {
    if (!whole.state.objectives) return;
    // Ships join one by one, and a fight must not be judged on the first few.
    if (type === "joinFight") bringReinforcements(new Log(whole, ship), whole.state.fight?.round ?? 0);
    else if (type !== "rollInitiative") followObjectives(new Log(whole, ship));
  },
  overridden: (refusal, { ship }) => ({ ship, type: "overridden", refusal }),
});

/** These leave the battle that they are given untouched. */
export const shipRules: GameRules<Battle, Command, Event> = {
  ...inPlace,
  playOwn: (battle, command, dice) => inPlace.playOwn(workingCopyOf(battle), command, dice),
  decide: (battle, command, dice) => inPlace.decide(workingCopyOf(battle), command, dice),
  apply: (battle, events) => inPlace.apply(workingCopyOf(battle), events),
};
