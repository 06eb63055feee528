// The add-on's script. Its exports are the members of the global `deimos`, which the macros call.
import "./polyfills.ts";
import * as z from "zod";
import { warn } from "./chat.ts";
import { rollApproach } from "./crew.ts";
import { call, macroArgument } from "./host.ts";
import { intent } from "./intent.ts";
import { readOrder, type Order } from "./orders.ts";
import { refreshAllPanels, refreshPanel, showPanel } from "./panel.ts";
import { readFleet, type Fleet } from "./ship/fleet.ts";
import { catchUp, drag } from "./ship/hand-moves.ts";
import { authorise, play, requireSquareGrid } from "./ship/referee.ts";
import { endFight, endTurn, followInitiative, startFight } from "./ship/turns.ts";
import { stepRoll } from "./steps.ts";
import { inHand, readTable } from "./table.ts";
import { Refused, text } from "./text.ts";
import { followMarkers } from "./token-data.ts";
import { volley } from "./volley.ts";

/** Runs a command on the current map. Gives what happened, or undefined when it was refused. */
function command(work: (fleet: Fleet) => readonly object[] | void): object[] | undefined {
  try {
    const fleet = readFleet(readTable());
    const others = work(fleet) ?? [];
    return [...fleet.events, ...others];
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    warn(error instanceof Refused ? cause : text("kit.refusal.unexpected", { cause }));
    return undefined;
  }
}

function obey(fleet: Fleet, order: Order): readonly object[] | void {
  const { table } = fleet;
  switch (order.do) {
    case "refresh":
      return refreshPanel();
    case "aim":
      intent.target = order.target;
      return showPanel();
    case "tick":
      if (!intent.ticked.delete(order.trait)) intent.ticked.add(order.trait);
      return showPanel();
  }
  catchUp(fleet);
  table.figures.forEach(followMarkers);
  refreshAllPanels();
  switch (order.do) {
    case "panel":
    case "steps":
      return showPanel(order.do === "steps");
    case "startFight":
      startFight(fleet);
      return showPanel();
    case "endFight":
      return endFight(fleet);
    case "endTurn":
      return endTurn(fleet);
    case "ship":
      requireSquareGrid(table);
      authorise(fleet, order.command);
      return play(fleet, [order.command]);
    case "roll":
      return rollApproach(table, order.approach);
    case "step":
      return [stepRoll(table, order)];
    case "volley":
      inHand(table, "boarding");
      return order.target === undefined ? showPanel() : volley(table, order.target);
  }
}

/** A macro or a link of the panel. Gives the events as JSON. */
export function run(): string {
  const argument = macroArgument();
  return JSON.stringify(command((fleet) => obey(fleet, readOrder(argument))) ?? []);
}

const pathSchema = z.array(z.object({ x: z.number(), y: z.number() }));

/** Gives 1 to refuse the move. The path is that of the token under the pointer, so only its length is used. */
export function onTokenMove(): 0 | 1 {
  const path = pathSchema.parse(JSON.parse(macroArgument()));
  const [id, from, to] = [call("currentToken"), path[0], path.at(-1)];
  if (!from || !to) return 0;
  refreshAllPanels();
  return command((fleet) => drag(fleet, id, { x: to.x - from.x, y: to.y - from.y })) ? 0 : 1;
}

const changeSchema = z.object({ new: z.object({ round: z.number(), offset: z.number() }) });

/** MapTool calls this just before its list moves on. */
export function onInitiativeChange(): string {
  const { round, offset } = changeSchema.parse(JSON.parse(macroArgument())).new;
  const events = command((fleet) => {
    catchUp(fleet);
    fleet.initiative = { ...fleet.initiative, round, current: offset };
    followInitiative(fleet);
    refreshAllPanels();
  });
  return JSON.stringify(events ?? []);
}
