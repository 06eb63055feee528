// What the add-on's commands cost in calls into MapTool, for a test and for the benchmark.
import { openCampaign, type Computer } from "./stand-in.ts";

/**
 * The calls that one computer makes for an act and for all that follows from it there, the panel's events included.
 * A script of several macro functions counts one for `evalMacro`, and one more for each function.
 */
export function callsFor({ calls }: Computer, act: () => unknown): string[] {
  calls.api.length = calls.macro.length = 0;
  act();
  return [...calls.api, ...calls.macro];
}

/** A player's whole turn in the starter duel, at the worst: all succeeds, and the panel hears of its own writes. */
export function duelTurn(): Record<string, string[]> {
  // Initiative, three rolls of the helm, an attack and a defence.
  const faces = [90, 10, 80, 80, 80, 90, 10];
  const table = openCampaign((sides) => faces.shift() ?? Math.ceil(sides * 0.8), { loadsAtOnce: true });
  const { gm, ada, map, named } = table;
  const [ours, theirs] = [named("SC Déimos"), named("Raider")];
  theirs.x = ours.x + 6 * map.grid.size;
  gm.press("Start the fight");
  ada.select(ours);
  ada.press("Controls");
  const acts = {
    drag: () => ada.drag(ours, 1, 0),
    ...Object.fromEntries(
      ["Advance 1", "Line up", "Fire Rail", "End the turn"].map((name) => [name, () => ada.click(name)]),
    ),
  };
  return Object.fromEntries(Object.entries(acts).map(([name, act]) => [name, callsFor(ada, act)]));
}
