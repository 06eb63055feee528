import type { CombinedBattle } from "../campaign/combined-battle.ts";
import { tableRulesSchema } from "../campaign/house-rules.ts";
import { placementOfToken, shipOfActor } from "../campaign/scenario.ts";
import type { Scenario, ScenarioActor, ScenarioScene, ScenarioToken } from "../campaign/scenario.ts";
import { createStory } from "../crew/story.ts";
import { battleSchema, MOST_FORCES, type BattleData } from "../mass/schema.ts";
import { SIDES } from "../mass/vocabulary.ts";
import { isOnMap, type Battle, type Space } from "../ship/battle.ts";
import type { Objectives } from "../ship/battlefield.ts";
import { NOWHERE } from "../ship/geometry.ts";
import { massMatchup } from "./commander.ts";
import { holdsMission, missionMatchup, type UnplayableMission } from "./scenario-mission.ts";
import type { PortableMatchup } from "./setups.ts";
import { shipMatchup, type Entry, type ShipMatchup } from "./ship-matchup.ts";

/** Why a valid scenario holds no fight. `field` is a path such as `scenes[0].tokens[1].side`. */
export interface Unplayable {
  readonly code:
    | UnplayableMission["code"]
    | "noFighters"
    | "oneSide"
    | "tooManySides"
    | "tooManyUnits"
    | "notSquare"
    | "unknownForce"
    | "unknownSide"
    | "unknownShip";
  readonly field: string;
}

/** An actor in a fight, under the id of its token or, with no map, its own. */
interface Member {
  readonly id: string;
  readonly actor: ScenarioActor;
  readonly token?: ScenarioToken;
}

const NO_SPACE: Space = { width: 1, height: 1, ground: null, obstacles: [] };

function membersOn({ actors }: Scenario, { tokens }: ScenarioScene): Required<Member>[] {
  return tokens.flatMap((token) => {
    const actor = actors.find(({ id }) => id === token.actor);
    return actor?.type === "ship" || actor?.type === "mass" ? { id: token.id, actor, token } : [];
  });
}

function fleetOf({ rules }: Scenario, members: readonly Member[], space: Space): Battle {
  const ships = members.flatMap(({ id, actor, token }) =>
    actor.type === "ship" ? shipOfActor(actor, id, token ? placementOfToken(token) : NOWHERE, token?.side) : [],
  );
  const byId = Object.fromEntries(ships.map((ship) => [ship.id, ship]));
  return { ships: byId, space, fight: null, rules: rules ?? tableRulesSchema.parse({}) };
}

function armiesOf(scenario: Scenario, members: readonly Member[], battle: BattleData): CombinedBattle {
  const units = members.flatMap(({ id, actor }) => {
    if (actor.type !== "mass") return [];
    const ship = members.find((other) => other.actor.id === actor.system.ship)?.id ?? actor.system.ship;
    return { ...actor.system, id, ship, vessel: null, carrier: null };
  });
  const story = createStory({ characters: [] });
  const characters = scenario.actors.flatMap(({ type, id, system }) => (type === "crew" ? { ...system, id } : []));
  return {
    battle: { ...battle, units: Object.fromEntries(units.map((unit) => [unit.id, unit])) },
    fleet: fleetOf(scenario, members, NO_SPACE),
    story: { ...story, characters: Object.fromEntries(characters.map((each) => [each.id, each])) },
  };
}

function armiesOn(scenario: Scenario, members: readonly Required<Member>[], sides: readonly string[]): PortableMatchup {
  const forces = members.map(({ id, token }) => ({ id, side: SIDES[sides.indexOf(token.side)] }));
  return massMatchup(armiesOf(scenario, members, battleSchema.parse({ forces })), sides);
}

/** People type sides by hand, so `Blue` joins `blue`. */
function keyOfSide(side: string): string {
  return side.trim().normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
}

/** Each side keeps the spelling that came first. */
function withSidesMatched(members: readonly Required<Member>[]): Required<Member>[] {
  const spellings = new Map<string, string>();
  return members.map((member) => {
    const key = keyOfSide(member.token.side);
    const side = spellings.get(key) ?? member.token.side;
    spellings.set(key, side);
    return { ...member, token: { ...member.token, side } };
  });
}

/** The objectives with their sides spelt as the ships have them. Every side and ship that they name must fight. */
function objectivesFor(given: Objectives, entries: readonly Entry[], path: string): Objectives | Unplayable {
  const spelt = (side: string) => entries.find((entry) => keyOfSide(entry.side) === keyOfSide(side))?.side;
  const stranger = given.sides.findIndex(({ side }) => spelt(side) === undefined);
  if (stranger >= 0) return { code: "unknownSide", field: `${path}.sides[${stranger}].side` };
  const lists = [
    ...given.sides.map(({ objective }, index) => ({
      ships: objective && "ships" in objective ? objective.ships : [],
      field: `sides[${index}].objective`,
    })),
    ...given.reinforcements.map(({ ships }, index) => ({ ships, field: `reinforcements[${index}]` })),
  ];
  for (const { ships, field } of lists) {
    const missing = ships.findIndex((id) => !entries.some(({ ship }) => ship === id));
    if (missing >= 0) return { code: "unknownShip", field: `${path}.${field}.ships[${missing}]` };
  }
  return { ...given, sides: given.sides.map((terms) => ({ ...terms, side: spelt(terms.side) ?? terms.side })) };
}

function spaceOf({ width, height, ground, terrain, mines, modifiers }: ScenarioScene): Space {
  const field = { ...(terrain && { terrain }), ...(mines && { mines }), ...(modifiers && { modifiers }) };
  return { ...NO_SPACE, ...field, width: Math.round(width), height: Math.round(height), ground };
}

function sceneMatchup(
  scenario: Scenario,
  scene: ScenarioScene,
  path: string,
): PortableMatchup | ShipMatchup | Unplayable {
  const all = withSidesMatched(membersOn(scenario, scene));
  const members = all.filter(({ token }) => token.side !== "");
  const sides = [...new Set(members.map(({ token }) => token.side))];
  if (all.length === 0) return { code: "noFighters", field: `${path}.tokens` };
  if (sides.length < 2) return { code: "oneSide", field: `${path}.tokens[].side` };
  if (members.some(({ actor }) => actor.type === "mass")) {
    if (sides.length > SIDES.length) return { code: "tooManySides", field: `${path}.tokens[].side` };
    if (members.length > MOST_FORCES) return { code: "tooManyUnits", field: `${path}.tokens` };
    return armiesOn(scenario, members, sides);
  }
  if (scene.grid.type !== "square") return { code: "notSquare", field: `${path}.grid.type` };
  const space = spaceOf(scene);
  const astray = members.find(({ token }) => !isOnMap(space, placementOfToken(token)));
  if (astray)
    return { code: "offMap", field: `${path}.tokens[${scene.tokens.findIndex(({ id }) => id === astray.id)}]` };
  const entries = members.map(({ id, token }) => ({ ship: id, side: token.side }));
  const objectives = scene.objectives && objectivesFor(scene.objectives, entries, `${path}.objectives`);
  if (objectives && "code" in objectives) return objectives;
  return shipMatchup({ ...fleetOf(scenario, all, space), ...(objectives && { objectives }) }, entries);
}

function battleMatchup(scenario: Scenario, battle: BattleData, path: string): PortableMatchup | Unplayable {
  const known: Member[] = [
    ...scenario.scenes.flatMap((scene) => membersOn(scenario, scene)),
    ...scenario.actors.map((actor) => ({ id: actor.id, actor })),
  ];
  const found = battle.forces.map((force) => known.find(({ id }) => id === force.id));
  const missing = found.indexOf(undefined);
  if (missing >= 0) return { code: "unknownForce", field: `${path}.forces[${missing}].id` };
  const members = found.filter((member) => member !== undefined);
  const matchup = massMatchup(armiesOf(scenario, members, battle));
  return matchup.sides.length < 2 ? { code: "oneSide", field: `${path}.forces[].side` } : matchup;
}

/** A scenario's first fight: a scene with a boarding mission or with two sides or more, or else a mass battle. */
export function matchupOf(scenario: Scenario): PortableMatchup | ShipMatchup | Unplayable {
  const found = [
    ...scenario.scenes.flatMap((scene, index) => [
      ...(holdsMission(scene) ? [missionMatchup(scenario, scene, `scenes[${index}]`)] : []),
      sceneMatchup(scenario, scene, `scenes[${index}]`),
    ]),
    ...scenario.items.flatMap(({ type, system }, index) =>
      type === "battle" ? battleMatchup(scenario, system, `items[${index}].system`) : [],
    ),
  ];
  const nearest = found.find((each) => "code" in each && each.code !== "noFighters") ?? found[0];
  return found.find((each) => "play" in each) ?? nearest ?? { code: "noFighters", field: "scenes" };
}
