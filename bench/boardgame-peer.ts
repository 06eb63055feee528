import type { Game, MoveFn } from "boardgame.io";
import { INVALID_MOVE } from "boardgame.io/core";
import { CreateGameReducer, InitializeGame } from "boardgame.io/internal";
import type { Ship } from "../src/rules/ship/battle.ts";
import type { Command, CommandOf } from "../src/rules/ship/commands.ts";
import { arcsOf, distanceBetween, overlap } from "../src/rules/ship/geometry.ts";
import { placementAfter } from "../src/rules/ship/manoeuvre-table.ts";
import { turnSchema } from "../src/rules/ship/schema.ts";
import type { Batch } from "./benchmark.ts";
import { SKIRMISH, TURNS } from "./skirmish.ts";

// The same ships and commands, played the way boardgame.io is meant to be used: moves that edit a draft of the state.
// It is given less to do than our rules: no validation of shapes, modifier lists, odds, events, hazards or undo stack.

type Draft<Value> = { -readonly [Key in keyof Value]: Draft<Value[Key]> };

interface State {
  ships: Record<string, Draft<Ship>>;
  acting: string;
}

type Random = Parameters<MoveFn<State>>[0]["random"];

function manoeuvre(state: State, ship: Draft<Ship>, command: CommandOf<"manoeuvre">, random: Random): boolean {
  const order = command.manoeuvre;
  const ahead = order.kind === "move" ? order.ahead : 0;
  const retro = order.kind === "turn" ? Math.abs(order.steps) : Math.max(0, -ahead);
  const { turn } = ship;
  if (turn.helm >= 3 || turn.propulsion + ahead > ship.propulsion.medium) return false;
  if (turn.retro + retro > ship.retro.medium) return false;
  const to = placementAfter(ship.placement, order);
  // Reading twenty ships through the draft is slow, so the peer is let off with the places where they started.
  if (Object.values(SKIRMISH.ships).some(({ id, placement }) => id !== state.acting && overlap(to, placement))) {
    return false;
  }
  turn.helm++;
  if (random.Die(100) + ship.skills.piloting < 20) return true;
  ship.placement = to;
  turn.propulsion += Math.max(0, ahead);
  turn.retro += retro;
  return true;
}

function fire(state: State, ship: Draft<Ship>, command: CommandOf<"fire">, random: Random): boolean {
  const target = state.ships[command.target];
  const weapon = ship.weapons.find(({ id }) => id === command.weapon);
  if (!target || !weapon || ship.turn.fired.includes(weapon.id) || ship.energy.value < weapon.energy) return false;
  if (distanceBetween(ship.placement, target.placement) > 2 * weapon.range) return false;
  if (!arcsOf(ship.placement.facing, ship.placement, target.placement).includes(weapon.mount)) return false;
  ship.turn.gunners[0] = (ship.turn.gunners[0] ?? 0) + 1;
  ship.turn.fired.push(weapon.id);
  ship.energy.value -= weapon.energy;
  const bonus = ship.skills.gunnery + (ship.turn.linedUp[0]?.bonus ?? 0);
  if (random.Die(100) + bonus < random.Die(100) + target.defence.slow) return true;
  let damage = random.Die(weapon.damage.sides, weapon.damage.dice).reduce((sum, face) => sum + face, 0);
  const passesShield = damage > target.shield.value;
  for (const pool of [target.shield, target.armour, target.hull]) {
    const taken = Math.min(damage, pool.value);
    pool.value -= taken;
    damage -= taken;
  }
  const piece = passesShield && random.D6() >= 3 && target.equipment[random.Die(target.equipment.length) - 1];
  if (piece) piece.condition = "weakened";
  return true;
}

function play(state: State, ship: Draft<Ship>, command: Command, random: Random): boolean {
  switch (command.type) {
    case "startTurn":
      state.acting = ship.id;
      Object.assign(ship.turn, { ended: false, helm: 0, propulsion: 0, retro: 0, gunners: [], fired: [], linedUp: [] });
      ship.energy.value = ship.energy.max;
      ship.shield.value = Math.min(ship.shield.max, ship.shield.value + ship.recharge);
      return true;
    case "setSpeed":
      ship.speed = command.speed;
      return ship.turn.helm === 0;
    case "manoeuvre":
      return manoeuvre(state, ship, command, random);
    case "lineUp":
      ship.turn.linedUp.push({ target: command.target, bonus: random.Die(100) + ship.skills.piloting >= 90 ? 10 : 0 });
      return ship.turn.helm++ < 3;
    case "reaim": {
      const weapon = ship.weapons.find(({ id }) => id === command.weapon);
      if (!weapon?.turret) return false;
      weapon.traverse = command.bearing > 4 ? command.bearing - 8 : command.bearing;
      ship.turn.gunners[0] = (ship.turn.gunners[0] ?? 0) + 1;
      return true;
    }
    case "fire":
      return fire(state, ship, command, random);
    case "endTurn":
      ship.turn.ended = true;
      if (ship.turn.propulsion <= ship.propulsion.slow) ship.speed = "slow";
      return true;
    default:
      return false;
  }
}

function draftOf(ship: Ship): Draft<Ship> {
  const { turn } = ship;
  return structuredClone({
    ...ship,
    compartments: ship.compartments.map((each) => ({ ...each, neighbours: [...each.neighbours] })),
    seats: [...ship.seats],
    effects: [...ship.effects],
    weapons: [...ship.weapons],
    equipment: [...ship.equipment],
    officers: [...ship.officers],
    modifiers: [],
    goods: [],
    turn: Object.assign(turnSchema.parse({}), { fight: turn.fight, holder: turn.holder, round: turn.round }),
  });
}

const game: Game<State> = {
  seed: 1,
  disableUndo: true,
  setup: () => ({
    acting: "",
    ships: Object.fromEntries(Object.values(SKIRMISH.ships).map((ship) => [ship.id, draftOf(ship)])),
  }),
  moves: {
    command({ G: state, random }, command: Command) {
      const ship = state.ships[command.ship];
      const mayAct = command.type === "startTurn" || state.acting === command.ship;
      return ship && mayAct && play(state, ship, command, random) ? undefined : INVALID_MOVE;
    },
  },
};

/** Plays the whole skirmish through boardgame.io's reducer, with no client, store or transport around it. */
export function boardgamePeer(): Batch {
  const reducer = CreateGameReducer({ game });
  const start = InitializeGame({ game, numPlayers: 1 });
  const commands = TURNS.flatMap((turn) => turn.commands);
  return () => {
    let state = start;
    for (const command of commands) {
      const payload = { type: "command", args: [command], playerID: "0", credentials: "" };
      state = reducer(state, { type: "MAKE_MOVE", payload });
    }
    if (state._stateID !== commands.length) throw new Error("boardgame.io refused a move");
    return state._stateID;
  };
}
