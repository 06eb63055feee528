import { basename } from "node:path";
import { parseScenario, SCENARIO_FORMAT, type Scenario } from "../src/rules/campaign/scenario.ts";
import { fieldOf } from "./packs/adventure.ts";
import { castOf, eachBattle, type BattleSource } from "./packs/battles.ts";
import { castMember } from "./packs/cast.ts";
import { servedPath } from "./packs/document.ts";
import { inLanguage } from "./packs/sources.ts";
import { sampleOf } from "./samples.ts";

/** It holds no characters: the standing crew of the players' ship has their skills. */
function scenarioOf(battle: BattleSource, language: string): Scenario {
  const ships = battle.ships.map((ship) => {
    const { actor, size } = sampleOf(castMember(castOf(battle, ship), language));
    const { key, side, players, at } = ship;
    return {
      actor: { ...actor, player: players },
      token: { id: key, name: actor.name, actor: actor.id, side, width: size, height: size, ...at },
    };
  });
  const name = inLanguage(battle.name, language);
  const map = { image: servedPath(battle.background), width: battle.columns, height: battle.rows };
  return parseScenario({
    format: SCENARIO_FORMAT,
    name,
    notes: inLanguage(battle.summary, language),
    actors: ships.map(({ actor }) => actor),
    scenes: [
      { id: "scene", name, ...map, ...fieldOf(battle.field, language), tokens: ships.map(({ token }) => token) },
    ],
  });
}

/** The battles of `packs/battles`, under the names that `deimos simulate` knows. */
export function readyBattles(language = "en"): Record<string, Scenario> {
  return Object.fromEntries(
    eachBattle((battle, path) => [basename(path, ".json"), scenarioOf(battle, language)] as const),
  );
}
