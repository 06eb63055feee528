import * as z from "zod";
import { isSecret, squadIn, type Battle } from "../../rules/boarding/battle.ts";
import type { Command } from "../../rules/boarding/commands.ts";
import { markingsSchema, type Deck } from "../../rules/boarding/deck.ts";
import type { Event } from "../../rules/boarding/events.ts";
import { boardingRules } from "../../rules/boarding/rules.ts";
import { DOOR_STATES, lightData, wallData } from "../../rules/boarding/scene.ts";
import { CHARACTER_MODEL, healthAfter } from "../../rules/campaign/character-squad.ts";
import { changesBetween, embeddedChange, type Change } from "../../rules/core/changes.ts";
import { crewSchema } from "../../rules/crew/schema.ts";
import type { Game, Reading } from "../referee/games.ts";
import { Refused } from "../refusals.ts";
import { storedAt, systemOf } from "../stored.ts";
import { lastingLosses } from "../voyage/losses.ts";
import { cornerAt, piecesOn, readBattle } from "./reading.ts";
import { frameOf } from "./scene.ts";

/** A battle as it would be stored, by document uuid. Tokens come last, so that a squad is hidden before it moves. */
export function recordsOf(scene: Scene.Implementation, battle: Battle): Record<string, object> {
  const { mission, deck } = battle;
  const squads = piecesOn(scene).flatMap(({ token, actor }): [string, object][] => {
    const squad = squadIn(battle, token.uuid);
    if (!squad) return [];
    const [{ models, status }, corner] = [squad, cornerAt(scene, token, squad.at)];
    const isCharacter = actor.type === "crew";
    return [
      [actor.uuid, { system: isCharacter ? healthAfter(systemOf(actor, crewSchema), squad) : { models, status } }],
      [token.uuid, { ...(isCharacter && { flags: { deimos: { fighter: { status } } } }), ...corner }],
    ];
  });
  return {
    [scene.uuid]: { flags: { deimos: { mission, deck: markingsSchema.parse(deck) } } },
    ...Object.fromEntries(squads),
  };
}

function wallChanges(scene: Scene.Implementation, before: Deck, after: Deck): Change[] {
  if (before.walls === after.walls) return [];
  const [old, kept] = [new Map(before.walls.map((wall) => [wall.id, wall])), new Set(after.walls.map(({ id }) => id))];
  const sourceOf = (id: string) => scene.walls.get(id.replace(/\/.*/, ""))?.toObject();
  const removed = [...old.keys()].filter((id) => !kept.has(id));
  return [
    ...after.walls.flatMap((wall) => {
      const was = old.get(wall.id);
      if (was?.door === wall.door) return [];
      const uuid = `${scene.uuid}.Wall.${wall.id}`;
      if (was) return changesBetween(uuid, { ds: DOOR_STATES[was.door] }, { ds: DOOR_STATES[wall.door] });
      // What is left of a wall keeps all its settings, and whatever modules have stored on it.
      const data = { ...sourceOf(wall.id), c: wallData(frameOf(scene), wall).c };
      return [embeddedChange(scene.uuid, "Wall", foundry.utils.randomID(), null, data)];
    }),
    ...removed.map((id) => embeddedChange(scene.uuid, "Wall", id, sourceOf(id), null)),
  ];
}

function lampChanges(scene: Scene.Implementation, before: Deck, after: Deck): Change[] {
  const removed = before.lamps.filter(({ id }) => !after.lamps.some((lamp) => lamp.id === id));
  const set = after.lamps.filter((lamp) => !before.lamps.includes(lamp));
  return [
    ...removed.map(({ id }) => embeddedChange(scene.uuid, "AmbientLight", id, scene.lights.get(id)?.toObject(), null)),
    ...set.flatMap((lamp) => {
      const [light, data] = [scene.lights.get(lamp.id), lightData(frameOf(scene), lamp)];
      if (!light) return [embeddedChange(scene.uuid, "AmbientLight", foundry.utils.randomID(), null, data)];
      const config = { dim: storedAt(light, "config.dim"), bright: storedAt(light, "config.bright") };
      return changesBetween(light.uuid, { config }, { config: data.config });
    }),
  ];
}

/** What a command did to the scene's own walls, doors and lights. */
export function mapChanges(scene: Scene.Implementation, before: Deck, after: Deck): Change[] {
  return [...wallChanges(scene, before, after), ...lampChanges(scene, before, after)];
}

/** A command, and the scene that it is played on. */
type SceneCommand = Command & { readonly scene: string };

function sceneOf({ scene: id }: SceneCommand): Scene.Implementation {
  const scene = game.scenes.get(id);
  if (!scene) throw new Refused({ code: "boarding.noMission" });
  return scene;
}

function read(commands: readonly SceneCommand[]): Reading<Battle> {
  const [scene, another] = new Set(commands.map(sceneOf));
  if (!scene || another) throw new Refused("malformed", { field: "scene" });
  const state = readBattle(scene);
  return {
    state,
    recordsOf: (battle) => recordsOf(scene, battle),
    otherChanges: (next) => [...mapChanges(scene, state.deck, next.deck), ...lastingLosses(scene, state, next)],
    subjects: state.squads.map((squad) => ({
      id: squad.id,
      name: squad.name,
      hidden: isSecret(squad),
      labels: [...squad.models, ...squad.guns].map(({ id, name }) => ({ id, name })),
    })),
    // Any order may trip a sensor or open a door, so a mission needs its GM.
    mayChange: [scene.uuid],
  };
}

export const boardingGame: Game<Battle, SceneCommand, Event> = {
  rules: boardingRules,
  commandSchema: z.intersection(boardingRules.schema, z.object({ scene: z.string() })),
  read,
  isSecret: (event) => "secret" in event,
  readsBystanders: true,
  keptLabels: [CHARACTER_MODEL],
};
