import { harm } from "../crew.ts";
import { warn } from "../html.ts";
import { Refused, sayInKit } from "../text.ts";
import { handOver, playOn, setOrder, setPace, suggest } from "./autopilot.ts";
import { editObjectives, reopen } from "./objectives.ts";
import { battlePicks, type BattleOrder } from "./orders.ts";
import { fightOf, type Ships } from "./ships.ts";
import { editField, setEdges } from "./terrain.ts";
import { setSide } from "./tools.ts";
import { enlist, give } from "./turns.ts";

/** The rules judge who may give a command, and `playOn` does only what the GM has asked for. */
const OPEN_TO_PLAYERS: readonly BattleOrder["type"][] = ["pick", "give", "playOn"];

/** The groups of buttons in the chat that have been used at this computer. */
const used = new Set<string>();

function carryOut(ships: Ships, order: BattleOrder): void {
  switch (order.type) {
    case "pick":
      return void Object.assign(battlePicks, order.picks);
    case "give":
      return give(ships, order.commands);
    case "harm":
      return void ships.events.push(...harm(ships.map, order.character, order.wounds));
    case "enlist":
      if (!fightOf(ships)) throw new Refused({ code: "noFight" });
      return enlist(ships, order.ships);
    case "setSide":
      return setSide(ships, order);
    case "setOrder":
      return setOrder(ships, order);
    case "setPace":
      return setPace(ships, order);
    case "handOver":
      return handOver(ships, order);
    case "suggest":
      return suggest(ships, order);
    case "playOn":
      return playOn(ships, order);
    case "setTerm":
    case "setZone":
    case "nameShip":
    case "addWave":
    case "removeWave":
    case "clearObjectives":
      return editObjectives(ships, order);
    case "reopen":
      return reopen(ships);
    case "setEdges":
      return setEdges(ships, order);
    default:
      return editField(ships, order);
  }
}

export function performInBattle(ships: Ships, order: BattleOrder): void {
  if (!ships.map.viewer.isGm && !OPEN_TO_PLAYERS.includes(order.type)) throw new Refused({ code: "gmOnly" });
  const once = "once" in order ? order.once : undefined;
  if (once && used.has(once)) return warn(sayInKit("buttonUsed"));
  carryOut(ships, order);
  if (once) used.add(once);
}
