import { expect } from "vitest";
import { ship as rules } from "../../src/rules/index.ts";

/** Dice that follow a script such as "d100:50 d10:1,2,3", and fail on a die of the wrong size or one too many. */
export function scripted(script = "") {
  const throws = (script.match(/\S+/g) ?? []).flatMap((group) => {
    const [die, faces] = group.split(":");
    return faces.split(",").map((face) => ({ die, face: Number(face) }));
  });
  const dice = (sides) => {
    const next = throws.shift();
    if (next?.die !== `d${sides}`) throw new Error(`A d${sides} was drawn, but the script has ${next?.die ?? "ended"}`);
    return next.face;
  };
  return { dice, unused: throws };
}

export const pool = (value, max = value) => ({ value, max });

/**
 * Ship `a`, at (20, 20) and facing the top, has the turn; ship `b` faces it five squares ahead. Both are corvettes at
 * medium speed with skills of 30. The weapons of `a` deal 1d100, so that one die scripts any damage.
 */
export function duel({ a = {}, b = {}, space = {}, fight = {}, house = {}, objectives = undefined } = {}) {
  const corvette = (id, placement, changes) => ({
    id,
    propulsion: { slow: 3, medium: 6, fast: 9 },
    retro: { slow: 5, medium: 4, fast: 4 },
    defence: { slow: 0, medium: 60, fast: 130 },
    skills: { piloting: 30, gunnery: 30, engineering: 30 },
    shield: pool(30),
    recharge: 5,
    armour: pool(40),
    hull: pool(60),
    energy: pool(3),
    crew: pool(20),
    ...changes,
    placement: { ...placement, ...changes.placement },
    turn: { fight: "fight", round: 1, ...changes.turn },
  });
  const battle = rules.createBattle({
    ships: [
      corvette("a", { x: 20, y: 20, facing: 0 }, { weapons: [gun(), gun({ id: "turret", turret: true })], ...a }),
      corvette("b", { x: 20, y: 15, facing: 4 }, b),
    ],
    space: { width: 60, height: 60, ...space },
    fight: fight && { id: "fight", round: 1, acting: "a", ...fight },
    rules: house,
    objectives,
  });
  const ships = { ...battle.ships, a: { ...battle.ships.a, officers: a.officers ?? [] } };
  // A host hands over all of its table's house rules.
  return { ...battle, ships, rules: { ...house, ...battle.rules } };
}

export const gun = (changes = {}) => ({ id: "gun", damage: { dice: 1, sides: 100 }, range: 8, ...changes });

/** One square at altitude 0, unless changed. */
export const area = (kind, x, y, changes = {}) => ({ kind, x, y, width: 1, height: 1, bottom: 0, top: 0, ...changes });

/** Three compartments in a row. */
export const row = (sealed = "") =>
  [
    { id: "bow", neighbours: ["waist"] },
    { id: "waist", neighbours: ["stern"] },
    { id: "stern", neighbours: [] },
  ].map((compartment) => ({ ...compartment, sealed: compartment.id === sealed }));

/** Plays a command, for `a` unless it names a ship. It must be accepted and use up the script. */
export function play(battle, command, script = "") {
  const { dice, unused } = scripted(script);
  const decision = rules.decide(battle, { ship: "a", ...command }, dice);
  expect(decision.refusal).toBeUndefined();
  expect(unused).toEqual([]);
  const after = rules.apply(battle, decision.events);
  const all = (type) => decision.events.filter((event) => event.type === type);
  return { battle: after, ...after.ships, events: decision.events, all, event: (type) => all(type)[0] };
}

export const refusal = (battle, command) => rules.check(battle, { ship: "a", ...command });
export const codeOf = (battle, command) => refusal(battle, command)?.code;

export const manoeuvre = (kind, details = {}) => ({ type: "manoeuvre", manoeuvre: { kind, ...details } });
export const move = (ahead, sideways = 0) => manoeuvre("move", { ahead, sideways });
export const turn = (steps) => manoeuvre("turn", { steps });
export const climb = (levels, propulsion?) => manoeuvre("climb", { levels, propulsion });
export const fire = (weapon = "gun") => ({ type: "fire", weapon, target: "b" });
export const lineUp = { type: "lineUp", target: "b" };

/** `a` hits `b` for some damage; the script holds the dice that follow. */
export const hit = (battle, damage, script = "") => play(battle, fire(), `d100:100,1,${damage} ${script}`);

/** Starts the next round's turn of `a`. */
export function nextTurn(battle, script = "") {
  return play({ ...battle, fight: { ...battle.fight, round: battle.fight.round + 1 } }, { type: "startTurn" }, script);
}

export const bySource = ({ modifiers }) => Object.fromEntries(modifiers.map(({ source, value }) => [source, value]));
export const conditions = ({ weapons, equipment }) =>
  Object.fromEntries([...weapons, ...equipment].map(({ id, condition }) => [id, condition]));
export const effects = (ship) => ship.effects.map(({ kind, compartment }) => `${kind} ${compartment}`);
