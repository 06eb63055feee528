// The add-on's script. Its exports are the members of the global `deimos`, which the macros call.
// Each gives the events that it brought about, as JSON.
import "./polyfills.ts";
import * as z from "zod";
import { warn } from "./chat.ts";
import { rollApproach } from "./crew.ts";
import { call, denyMove, macroArgument } from "./host.ts";
import { intent } from "./intent.ts";
import { readOrder, type Order } from "./orders.ts";
import { refreshAllPanels, refreshPanel, showPanel } from "./panel.ts";
import { readFleet, type Fleet } from "./ship/fleet.ts";
import { catchUp, drag } from "./ship/hand-moves.ts";
import { authorise, play, requireSquareGrid } from "./ship/referee.ts";
import { endFight, endTurn, followInitiative, startFight } from "./ship/turns.ts";
import { stepRoll } from "./steps.ts";
import { inHand, readInitiative, readTable } from "./table.ts";
import { Refused, text } from "./text.ts";
import { volley } from "./volley.ts";

/** Gives what the work gives, or undefined once the user has been told what stopped it. */
function guarded<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    warn(error instanceof Refused ? cause : text("kit.refusal.unexpected", { cause }));
    return undefined;
  }
}

/** Works on the current map, and gives what happened. */
function onMap(work: (fleet: Fleet) => readonly object[] | void): object[] {
  const fleet = readFleet(readTable());
  refreshAllPanels();
  const others = work(fleet) ?? [];
  return [...fleet.events, ...others];
}

function obey(fleet: Fleet, order: Order): readonly object[] | void {
  const { table } = fleet;
  catchUp(fleet);
  switch (order.do) {
    case "aim":
      intent.target = order.target;
      return;
    case "tick":
      if (!intent.ticked.delete(order.trait)) intent.ticked.add(order.trait);
      return;
    case "panel":
      return showPanel();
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
      inHand(table, "squad");
      return order.target === undefined ? showPanel() : volley(table, order.target);
  }
}

/** A macro, or a link of the panel. */
export function run(): string {
  const events = guarded(() => {
    const order = readOrder(macroArgument());
    return order.do === "refresh" ? refreshPanel() : onMap((fleet) => obey(fleet, order));
  });
  return JSON.stringify(events ?? []);
}

const pathSchema = z.array(z.object({ x: z.number(), y: z.number() }));

/** Tokens that are dragged together all get one path, so only its span is used. */
export function onTokenMove(): string {
  const path = pathSchema.parse(JSON.parse(macroArgument()));
  const [id, from, to] = [call("currentToken"), path[0], path.at(-1)];
  if (!from || !to || !readInitiative().tokens.some(({ tokenId }) => tokenId === id)) return "[]";
  const events = guarded(() => onMap((fleet) => drag(fleet, id, { x: to.x - from.x, y: to.y - from.y })));
  if (!events) denyMove();
  return JSON.stringify(events ?? []);
}

const changeSchema = z.object({ new: z.object({ round: z.number(), offset: z.number() }) });

/** MapTool calls this just before its list moves on. */
export function onInitiativeChange(): string {
  const { round, offset } = changeSchema.parse(JSON.parse(macroArgument())).new;
  const advance = (fleet: Fleet) => {
    catchUp(fleet);
    fleet.initiative = { ...fleet.initiative, round, current: offset };
    followInitiative(fleet);
  };
  return JSON.stringify(guarded(() => onMap(advance)) ?? []);
}
