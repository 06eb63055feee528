import * as z from "zod";
import type { Squad } from "../boarding/battle.ts";
import { markingsSchema } from "../boarding/deck.ts";
import { contains } from "../boarding/geometry.ts";
import { isUnderWay, missionSchema } from "../boarding/mission.ts";
import { faultsOf, squadSchema, type SquadData } from "../boarding/schema.ts";
import { characterSquad, fighterSchema } from "../campaign/character-squad.ts";
import { deckOfScene } from "../campaign/scenario-deck.ts";
import type { Scenario, ScenarioActor, ScenarioScene, ScenarioToken } from "../campaign/scenario.ts";
import { isOvercome } from "../crew/outcomes.ts";
import { boardingMatchup, type BoardingMatchup } from "./boarding/matchup.ts";

/** Why a scene's mission cannot be played. `field` is a path such as `scenes[0].flags.mission.type`. */
export interface UnplayableMission {
  readonly code: "badValue" | "offMap" | "noAttacker" | "noDefender" | "noTarget" | "noGenerator";
  readonly field: string;
}

const sceneFlagsSchema = z.object({
  mission: missionSchema,
  deck: markingsSchema.prefault({}),
  unitsPerInch: z.number().positive().default(1),
});
const tokenFlagsSchema = z.object({ fighter: fighterSchema.extend({ joins: z.boolean().optional() }).prefault({}) });

function badValue(path: string, { issues }: z.ZodError): UnplayableMission {
  const keys = (issues[0]?.path ?? []).map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  return { code: "badValue", field: `${path}${keys.join("")}` };
}

/** As at the table, a character must be sent in, and a creature kept out. */
function dataOf(
  actor: ScenarioActor,
  { name }: ScenarioToken,
  { joins, ...fighter }: z.output<typeof tokenFlagsSchema>["fighter"],
): (SquadData & Pick<Squad, "person">) | undefined {
  if (actor.type === "crew" && joins)
    return { ...characterSquad(actor.system, { ...fighter, joins }, { model: name, gun: "" }), person: "character" };
  if (actor.type !== "squad") return undefined;
  const { npc, models } = actor.system;
  if (npc && (joins === false || models.length === 0 || isOvercome(actor.system))) return undefined;
  return { ...squadSchema.parse(actor.system), ...(npc && { person: "npc" }) };
}

function squadsOn(
  { actors }: Scenario,
  { tokens }: ScenarioScene,
  inchesPerSquare: number,
  path: string,
): Squad[] | UnplayableMission {
  const squads: Squad[] = [];
  for (const [index, token] of tokens.entries()) {
    const actor = actors.find(({ id }) => id === token.actor);
    // Two tokens of one linked actor are one squad, and the first stands for it.
    if (!actor || (actor.linked && tokens.findIndex((other) => other.actor === actor.id) < index)) continue;
    const flags = tokenFlagsSchema.safeParse(token.flags);
    if (!flags.success) return badValue(`${path}.tokens[${index}].flags`, flags.error);
    const data = dataOf(actor, token, flags.data.fighter);
    if (!data) continue;
    const [fault] = data.models.flatMap((model, place) => faultsOf(model).map(({ field }) => `[${place}].${field}`));
    if (fault) return { code: "badValue", field: `actors[${actors.indexOf(actor)}].system.models${fault}` };
    const at = { x: (token.x + token.width / 2) * inchesPerSquare, y: (token.y + token.height / 2) * inchesPerSquare };
    const status = { ...data.status, hidden: data.status.hidden || token.hidden };
    squads.push({ ...data, status, id: token.id, name: token.name || actor.name, at });
  }
  return squads;
}

export function holdsMission({ flags }: ScenarioScene): boolean {
  return "mission" in flags;
}

/** The boarding mission of a scenario's scene, from where it stands. Each squad's side is the one on its sheet. */
export function missionMatchup(
  scenario: Scenario,
  scene: ScenarioScene,
  path: string,
): BoardingMatchup | UnplayableMission {
  const flags = sceneFlagsSchema.safeParse(scene.flags);
  if (!flags.success) return badValue(`${path}.flags`, flags.error);
  const { mission, unitsPerInch } = flags.data;
  const deck = deckOfScene({ ...scene, flags: flags.data });
  if (!deck) return { code: "badValue", field: `${path}.flags.deck` };
  const squads = squadsOn(scenario, scene, scene.grid.distance / unitsPerInch, path);
  if ("code" in squads) return squads;
  // Deploying brings any squad aboard.
  const floor = { x: 0, y: 0, width: deck.width, height: deck.height };
  const astray = squads.find(
    ({ status, at }) => isUnderWay(mission.stage) && status.place === "deck" && !contains(floor, at),
  );
  if (astray)
    return { code: "offMap", field: `${path}.tokens[${scene.tokens.findIndex(({ id }) => id === astray.id)}]` };

  const matchup = boardingMatchup({ mission, deck, squads });
  if (!("refusal" in matchup)) return matchup;
  if (!matchup.side) return { code: "noGenerator", field: `${path}.flags.deck.marks` };
  const absent = matchup.side === "attacker" ? "noAttacker" : "noDefender";
  return { code: matchup.refusal.code === "boarding.problem.noHq" ? "noTarget" : absent, field: `${path}.tokens` };
}
