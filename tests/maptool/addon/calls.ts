// What the add-on's commands cost in calls into MapTool, for a test and for the benchmark.
import { seededDice } from "../../../src/rules/core/dice.ts";
import { openCampaign, statesOf, type Computer } from "./stand-in.ts";

/**
 * The calls that one computer makes for an act and for all that follows from it there, the panel's events included:
 * each method of the JavaScript API and each macro function. A script counts for the functions in it.
 */
export function callsFor({ calls }: Computer, act: () => unknown): string[] {
  calls.api.length = calls.macro.length = 0;
  act();
  return [...calls.api.filter((name) => name !== "MTScript.evalMacro"), ...calls.macro];
}

const MOST_ROUNDS = 40;

/** The calls of each command that a player gives in the starter duel, with the panel open, until the Raider is a wreck. */
export function duelCalls(seed: number): { readonly command: string; readonly calls: string[] }[] {
  // The player wins the initiative.
  const [faces, dice] = [[90, 10], seededDice(seed)];
  const { gm, ada, map, named } = openCampaign((sides) => faces.shift() ?? dice(sides));
  const [ours, theirs] = [named("SC Déimos"), named("Raider")];
  theirs.x = ours.x + 6 * map.grid.size;
  gm.press("Start the fight");
  gm.panel = undefined;
  ada.select(ours);
  ada.press("Controls");
  const isOver = () => statesOf(theirs).includes("Out of action");
  const clicked = (command: string) => ({ command, calls: callsFor(ada, () => ada.click(command)) });
  const counted = [{ command: "drag", calls: callsFor(ada, () => ada.drag(ours, 1, 0)) }, clicked("Advance 1")];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    for (const command of ["Line up", "Fire Rail", "Fire Pulse", "End the turn"]) {
      counted.push(clicked(command));
      if (isOver()) return counted;
    }
    gm.order("endTurn");
    if (isOver()) return counted;
  }
  throw new Error("The duel did not end");
}
