import { expect } from "vitest";
import { createStory } from "../../../src/rules/crew/story.ts";
import { equipmentSchema } from "../../../src/rules/ship/schema.ts";
import { voyageRules } from "../../../src/rules/voyage/rules.ts";
import { scripted } from "../fixture.ts";

export const piece = (id, changes = {}) => ({ ...equipmentSchema.parse(changes), id });
export const good = (name, count, text = "") => ({ name, count, text });

/** Ada, who is Clever +2, is aboard the ship. Bo is not. */
export function voyage({ goods = [], gear = [], ada = {}, ...ship } = {}) {
  const characters = ["ada", "bo"].map((id) => ({ id, dealt: true, approaches: { clever: 2 } }));
  const vessel = { supplies: 5, crew: ["ada"], isFighting: false, isWreck: false, ...ship };
  return {
    story: createStory({ characters }),
    holders: {
      ship: { id: "ship", goods, gear, ship: vessel },
      ada: { id: "ada", goods: [], gear: [], ...ada },
      bo: { id: "bo", goods: [], gear: [] },
    },
  };
}

/** Plays a command, for the ship unless it names a holder. It must be accepted and use up the script. */
export function play(state, command, script = "") {
  const { dice, unused } = scripted(script);
  const { events, refusal } = voyageRules.decide(state, { holder: "ship", ...command }, dice);
  expect([refusal, unused]).toEqual([undefined, []]);
  const after = voyageRules.apply(state, events);
  return { after, events, ...after.holders };
}

export const codeOf = (state, command) => voyageRules.check(state, { holder: "ship", ...command })?.code;
