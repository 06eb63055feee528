// The add-on's script. Its exports are the members of the global `deimos`, which the macros call.
// Each gives the events that it brought about, as JSON.
import "./polyfills.ts";
import * as z from "zod";
import { reasonOf } from "../../presentation/core/text.ts";
import { mapMeantBy, picks, readAction, type Action } from "./actions.ts";
import { begin, command, readAfresh, refreshSoon, takeNews } from "./command.ts";
import { rollApproach } from "./crew.ts";
import { editHouseRules } from "./editor/house-rules-form.ts";
import { editShip } from "./editor/ship-editor.ts";
import { refresh, settle } from "./follow.ts";
import { call, denyMove, expectInitiative, isRecentEnough, macroArgument } from "./host.ts";
import { warn } from "./html.ts";
import { currentMapId, readInitiative, readMap, selectedOwn } from "./map.ts";
import { followAll } from "./markers.ts";
import { offerOverride, withOfferTaken } from "./override.ts";
import { isPanelOpen, showPanel } from "./panel.ts";
import { restorePropertyTypes } from "./property-types.ts";
import { catchUp, drag } from "./ship/moves.ts";
import { forgetDragEnd } from "./ship/orders.ts";
import { performInBattle } from "./ship/perform.ts";
import { readShips, type Ships } from "./ship/ships.ts";
import { endFight, endTurn, followChange, give, startFight } from "./ship/turns.ts";
import { stepRoll } from "./steps.ts";
import { Refused, sayInKit } from "./text.ts";
import { noteHeadline } from "./undo/journal.ts";
import { showHistory, undo } from "./undo/undo.ts";
import { volley } from "./volley.ts";

/** Gives what the work gives, or undefined once the user has been told what stopped it. */
function guarded<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (offerOverride(error)) return undefined;
    const cause = error instanceof Error ? error.message : String(error);
    warn(error instanceof Refused ? error.reason : reasonOf({ code: "unexpected", params: { cause } }));
    return undefined;
  }
}

/** Works on the current map, and gives what happened. */
function onMap(work: (ships: Ships) => readonly object[] | void): object[] {
  return command(() => {
    const ships = readShips(readMap());
    // A tick that can no longer be seen must not change a drag, or a macro's roll.
    if (!isPanelOpen()) {
      picks.ticked.clear();
      forgetDragEnd();
    }
    const others = work(ships) ?? [];
    return [...ships.events, ...others];
  });
}

function perform(ships: Ships, action: Action): readonly object[] | void {
  const { map } = ships;
  // Catching up may play a turn, which would then stand in the way.
  if (action.do === "undo") return undo(ships, action.number);
  if (action.do === "history") return showHistory(map);
  catchUp(ships);
  switch (action.do) {
    case "edit":
      return editShip(action);
    case "houseRules":
      return editHouseRules(ships, action);
    case "chart":
      picks.showsChart = !picks.showsChart;
      return;
    case "aim":
      picks.target = action.target;
      return;
    case "tick":
      if (!picks.ticked.delete(action.trait)) picks.ticked.add(action.trait);
      return;
    case "panel":
      restorePropertyTypes(map);
      followAll(readMap());
      return showPanel();
    case "startFight":
      noteHeadline(sayInKit("startFight"));
      startFight(ships);
      return showPanel();
    case "endFight":
      return endFight(ships);
    case "endTurn":
      return endTurn(ships);
    case "ship":
      return give(ships, [action.command]);
    case "battle":
      return performInBattle(ships, action.order);
    case "roll":
      return rollApproach(map, action.approach);
    case "step":
      return [stepRoll(map, action)];
    case "volley":
      selectedOwn(map, "squad");
      return action.target === undefined ? showPanel() : volley(map, action.target);
  }
}

function obey(argument: string): readonly object[] | void {
  const action = readAction(argument);
  if (action.do === "refresh") return refresh();
  if (action.do === "settle") return settle(action);
  begin();
  if (action.do === "panel") readAfresh();
  if ((mapMeantBy(argument) ?? currentMapId()) !== currentMapId()) {
    refresh();
    throw new Refused({ code: "otherMap" });
  }
  return onMap((ships) => perform(ships, withOfferTaken(action)));
}

/** A macro, or a link of the panel. */
export function run(): string {
  if (isRecentEnough()) return JSON.stringify(guarded(() => obey(macroArgument())) ?? []);
  warn(sayInKit("tooOld"));
  return "[]";
}

let hasWarned = false;

/** An older MapTool is told so once, and then left to move its tokens and its initiative list. */
function onEvent(work: () => readonly object[] | void): string {
  if (isRecentEnough()) return JSON.stringify(guarded(work) ?? []);
  if (!hasWarned) warn(sayInKit("tooOld"));
  hasWarned = true;
  return "[]";
}

const pathSchema = z.array(z.object({ x: z.number(), y: z.number() }));

/** Tokens that are dragged together all get one path, so only its span is used. */
export function onTokenMove(): string {
  return onEvent(() => {
    const path = pathSchema.parse(JSON.parse(macroArgument()));
    begin(["currentToken"]);
    const [id, from, to] = [call("currentToken"), path[0], path.at(-1)];
    if (!from || !to || !readInitiative().tokens.some(({ tokenId }) => tokenId === id)) return;
    return onMap((ships) => {
      try {
        drag(ships, id, { x: to.x - from.x, y: to.y - from.y });
      } catch (error) {
        denyMove();
        // MapTool has yet to put the token back.
        refreshSoon("token");
        throw error;
      }
    });
  });
}

const changeSchema = z.object({ new: z.object({ round: z.number(), offset: z.number() }) });

/** MapTool calls this just before its list moves on. */
export function onInitiativeChange(): string {
  return onEvent(() => {
    const { round, offset } = changeSchema.parse(JSON.parse(macroArgument())).new;
    begin();
    return onMap((ships) => {
      catchUp(ships);
      followChange(ships, round, offset);
      expectInitiative(ships.initiative);
    });
  });
}

/** MapTool calls this while it paints a map that has just come into view, so the work is put off. */
export const onChangeMap = (): string => onEvent(() => refreshSoon("map"));

/** An open panel calls this for each write to a token. */
export const onChangeToken = (): string => onEvent(() => takeNews("token"));

/** Every computer gets this after a command that changed something, the sender's too. */
export const onCommand = (): string => onEvent(() => takeNews("command"));
