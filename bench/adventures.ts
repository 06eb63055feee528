import { adventureSource, castIn, fieldOf, shipOf, type MapSource } from "../scripts/packs/adventure.ts";
import { memberOf, type Cast } from "../scripts/packs/cast.ts";
import { deckFrom } from "../scripts/packs/made-deck.ts";
import { inLanguage, readSource } from "../scripts/packs/sources.ts";
import { sampleOf } from "../scripts/samples.ts";
import { boardingMatchup } from "../src/rules/autopilot/boarding/matchup.ts";
import { matchupOf } from "../src/rules/autopilot/scenario-matchup.ts";
import { shipMatchup } from "../src/rules/autopilot/ship-matchup.ts";
import { simulate, type Matchup } from "../src/rules/autopilot/simulation.ts";
import type { Squad } from "../src/rules/boarding/battle.ts";
import type { Deck } from "../src/rules/boarding/deck.ts";
import { missionSchema } from "../src/rules/boarding/mission.ts";
import { characterSquad, fighterSchema } from "../src/rules/campaign/character-squad.ts";
import { parseScenario, SCENARIO_FORMAT } from "../src/rules/campaign/scenario.ts";
import { deckOfShip } from "../src/rules/campaign/ship-deck.ts";
import { officerAt } from "../src/rules/campaign/stations.ts";
import { crewSchema } from "../src/rules/crew/schema.ts";

// The odds that the adventures' journals print: `npx tsx bench/adventures.ts [WORD] [RUNS] [SEED]`.
// The computer plays both sides, everyone starts unhurt, and no resource is spent.

/** The scene, then the actors that a choice in the story keeps out of it. */
const FIGHTS: readonly (readonly [name: string, adventure: string, scene: string, ...absent: string[]])[] = [
  ["pursuer", "descent", "advPursuit000000"],
  ["remora", "descent", "advBoarding00000"],
  ["landing", "descent", "advLanding000000"],
  ["landing, gangs routed", "descent", "advLanding000000", "advMob0000000000"],
  ["shoal", "room", "roomShoal0000000"],
  ["fair share", "room", "roomAboard000000"],
  ["fair share, no watch", "room", "roomAboard000000", "roomWatch0000000"],
  ["nest", "room", "roomNest00000000"],
  ["nest, no watch", "room", "roomNest00000000", "roomWatch0000000"],
  ["nest, no breaker", "room", "roomNest00000000", "roomBrute0000000"],
  ["way out", "room", "roomWayOut000000"],
  ["way out, no guard", "room", "roomWayOut000000", "roomGuard0000000"],
];

const isFriendly = (cast: Cast, actor: string) => memberOf(cast, actor).prototypeToken.disposition > 0;

function playable<Found extends object>(found: Found): Extract<Found, Matchup> {
  const isMatchup = (each: Found): each is Extract<Found, Matchup> => "play" in each;
  if (!isMatchup(found)) throw new Error(`It cannot be played: ${JSON.stringify(found)}`);
  return found;
}

/** Seats and heroes name a character by its uuid. */
function actorsOf(cast: Cast) {
  const actors = cast.map((member) => ({ ...sampleOf(member).actor, player: member.ownership.default > 0 }));
  return actors.map((actor) => (actor.type === "crew" ? { ...actor, id: `Actor.${actor.id}` } : actor));
}

function shipFight(cast: Cast, scene: MapSource, present: readonly string[]): Matchup {
  const tokens = scene.tokens
    .filter(({ actor }) => present.includes(actor))
    .map(({ actor, column, row, rotation, elevation }) => {
      const { width, height } = memberOf(cast, actor).prototypeToken;
      const place = { x: column, y: row, width, height, facing: (rotation / 45 + 4) % 8, altitude: elevation };
      return { id: actor, actor, side: isFriendly(cast, actor) ? "friendly" : "hostile", ...place };
    });
  const field = scene.field && fieldOf(scene.field, "en");
  const reinforcements = field?.objectives.reinforcements.filter(({ ships }) =>
    ships.every((id) => present.includes(id)),
  );
  const ground = field && { ...field, objectives: { ...field.objectives, reinforcements } };
  const scenes = [{ id: "scene", width: scene.columns, height: scene.rows, tokens, ...ground }];
  const found = playable(matchupOf(parseScenario({ format: SCENARIO_FORMAT, actors: actorsOf(cast), scenes })));
  if (!("entries" in found)) throw new Error("It is no ship fight.");
  const characterAt = (uuid: string) => crewSchema.parse(memberOf(cast, uuid.replace("Actor.", "")).system);
  const ships = Object.values(found.start.ships).map((ship) => {
    const officers = ship.seats.flatMap((seat) => officerAt(seat, characterAt(seat.character)) ?? []);
    return [ship.id, { ...ship, officers: officers.map((officer) => ({ ...officer, resources: 0 })) }] as const;
  });
  return shipMatchup({ ...found.start, ships: Object.fromEntries(ships) }, found.entries);
}

/** As the first adventure's journal sets it up: the crew wins by lasting 4 turns. */
function massBattle(cast: Cast, present: readonly string[]): Matchup {
  const units = present.filter((actor) => memberOf(cast, actor).type === "mass");
  const forces = units.map((id) => ({ id, side: isFriendly(cast, id) ? "blue" : "red" }));
  const items = [{ type: "battle", id: "battle", system: { forces, lastTurn: 4, lastingSide: "blue" } }];
  return playable(matchupOf(parseScenario({ format: SCENARIO_FORMAT, actors: actorsOf(cast), items })));
}

function boarding(cast: Cast, present: readonly string[], deck: Deck, terms: unknown): Matchup {
  const squads = present.flatMap((id, index): Squad[] => {
    const { actor } = sampleOf(memberOf(cast, id));
    const placed = { id: `${id}.${index}`, name: actor.name, at: { x: 0, y: 0 } };
    if (actor.type === "squad" && actor.system.models.length > 0)
      return [{ ...actor.system, ...placed, ...(actor.system.npc && { person: "npc" }) }];
    if (actor.type !== "crew") return [];
    const squad = characterSquad(actor.system, fighterSchema.parse({}), { model: actor.name, gun: "Carbine" });
    return [{ ...squad, ...placed, person: "character" }];
  });
  return playable(boardingMatchup({ deck, squads, mission: missionSchema.parse(terms) }));
}

function fightIn(adventure: string, id: string, absent: readonly string[]): Matchup {
  const source = readSource(adventureSource, `packs/adventure/${adventure}.json`);
  const [cast, scene] = [castIn(source, "en"), source.scenes.find(({ _id }) => _id === id)];
  if (!scene) throw new Error(`${adventure} has no scene ${id}.`);
  const actors = "squads" in scene ? scene.squads : scene.tokens.map(({ actor }) => actor);
  const present = actors.filter((actor) => !absent.includes(actor));
  if ("made" in scene) return boarding(cast, present, deckFrom(scene, "en"), inLanguage(scene.mission, "en"));
  if ("deckOf" in scene)
    return boarding(cast, present, deckOfShip(shipOf(cast, scene.deckOf.actor)), { type: "boarding" });
  return scene.fight ? shipFight(cast, scene, present) : massBattle(cast, present);
}

const [word = "", runs = "100", seed = "1"] = process.argv.slice(2);
for (const [name, adventure, scene, ...absent] of FIGHTS.filter(([each]) => new RegExp(word).test(each))) {
  const report = simulate(fightIn(adventure, scene, absent), Number(runs), Number(seed));
  console.log(`${name}: ${JSON.stringify(report)}`);
}
