import { roll, sumOf } from "../core/dice.ts";
import { listed, playAll } from "../core/protocol.ts";
import { record } from "../core/rule-set.ts";
import { crewRules } from "../crew/rules.ts";
import type { Piece } from "../ship/schema.ts";
import { checkShip, type Rule } from "./checks.ts";
import { refuse, refuseIf } from "./refusals.ts";
import type { Command } from "./state.ts";
import { TROUBLES } from "./troubles.ts";

export function drivesIn(gear: readonly Piece[]): Piece[] {
  return gear.filter((piece) => "serves" in piece && piece.serves === "jump" && !piece.stowed);
}

function testOf({ character, approach, traits, resource }: Extract<Command, { readonly type: "jump" }>) {
  return { type: "roll", character, approach, traits, resource } as const;
}

/** The ship always arrives. The test says only what comes with it. */
export const jump: Rule<"jump"> = {
  givenBy: (_voyage, { character }, player) => player.owns(character),
  check: (voyage, command) =>
    checkShip(voyage, command.ship, ({ crew, isFighting, isWreck }, { gear }) => {
      const drives = drivesIn(gear);
      if (drives.length === 0) return refuse("noDrive");
      return [
        ...(isWreck ? [{ code: "wreck" }] : []),
        ...listed(crewRules.check(voyage.story, testOf(command))),
        ...refuseIf(isFighting, "jumpInFight"),
        ...refuseIf(!drives.some(({ condition }) => condition === "working"), "driveDamaged"),
        ...refuseIf(!crew.includes(command.character), "notAboard", { who: command.character }),
      ];
    }),
  resolve(log, command) {
    const { ship: holder, character } = command;
    const { events } = playAll(crewRules, log.state.story, [testOf(command)], log.dice);
    const outcome = events.find((event) => event.type === "rolled")?.outcome ?? "miss";
    record(log, { type: "jumped", holder, character, outcome }, ...events);
    if (outcome !== "cost" && outcome !== "miss") return;
    const thrown = roll(log.dice, 1, TROUBLES[outcome].length);
    const trouble = TROUBLES[outcome][sumOf(thrown) - 1];
    if (trouble) record(log, { type: "troubleDrawn", holder, roll: thrown, trouble });
  },
};
