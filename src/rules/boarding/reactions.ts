import { moveTo, type Lookout } from "./advance.ts";
import { closeIn } from "./assault.ts";
import { enemiesOf, isOnDeck, type Battle, type Squad } from "./battle.ts";
import { detect, passSensor, sensorsOver } from "./detection.ts";
import { gapBetween } from "./formation.ts";
import { change, now, tell, type Log } from "./log.ts";
import { fightOut } from "./melee.ts";
import { checkMobile } from "./refusals.ts";
import { fire } from "./shooting.ts";
import { volleyOf } from "./volley.ts";
import { isClear } from "./walls.ts";

const AMBUSH_REACH = 3;

function reactionsTo(battle: Battle, squad: Squad) {
  const inSight = enemiesOf(battle, squad).filter(
    ({ at, status }) => (status.ambushing || status.watching) && isClear(battle.deck, at, squad.at),
  );
  const volleys = inSight
    .filter(({ status }) => status.watching && !squad.status.hidden)
    .map((watcher) => ({ watcher, ...volleyOf(battle, watcher, squad, { isOverwatch: true }) }));
  return {
    ambusher: inSight.find((enemy) => enemy.status.ambushing && gapBetween(enemy, squad) <= AMBUSH_REACH),
    volleys: volleys.filter(({ salvos }) => salvos.length > 0),
  };
}

/** Sensors, overwatch (B28) and ambushes (B29), each where the squad walks into it. */
export function lookoutFor(log: Log, mover: Squad): Lookout {
  const canGoOn = () => {
    const squad = now(log, mover);
    return isOnDeck(squad) && checkMobile(log.battle, squad).length === 0;
  };
  return (from, at) => {
    const squad = { ...now(log, mover), at };
    const behind = sensorsOver(log.battle, squad, from);
    const sensors = sensorsOver(log.battle, squad, at).filter((sensor) => !behind.includes(sensor));
    const { ambusher, volleys } = reactionsTo(log.battle, squad);
    if (sensors.length === 0 && volleys.length === 0 && !ambusher) return true;
    moveTo(log, squad, at);
    for (const sensor of sensors) passSensor(log, squad, sensor);
    for (const { watcher, salvos } of volleys) {
      if (!canGoOn()) return false;
      change(log, watcher, { watching: false });
      tell(log, { type: "overwatch", squad: watcher.id, other: squad.id });
      fire(log, now(log, watcher), now(log, squad), salvos);
    }
    if (!ambusher || !canGoOn()) return canGoOn();
    change(log, ambusher, { ambushing: false });
    if (closeIn(log, now(log, ambusher), now(log, squad), "ambushed")) fightOut(log, ambusher, true);
    else detect(log, ambusher, squad);
    // An ambush is over and above the turn's own melee.
    for (const each of [ambusher, squad]) change(log, each, { turn: { charged: false, fought: false } });
    return false;
  };
}
