import * as z from "zod";
import { boardingTrack, recordingOfMission } from "../../rules/autopilot/boarding-replay.ts";
import { eventsOf } from "../../rules/autopilot/replay.ts";
import { squadIn, type Battle, type Squad } from "../../rules/boarding/battle.ts";
import { markingsSchema, pointSchema, type Wall } from "../../rules/boarding/deck.ts";
import { isReport, type Event } from "../../rules/boarding/events.ts";
import { missionSchema } from "../../rules/boarding/mission.ts";
import { DOOR_STATES, inchesOf, type Frame } from "../../rules/boarding/scene.ts";
import { squadSchema } from "../../rules/boarding/schema.ts";
import { characterSquad, fighterSchema } from "../../rules/campaign/character-squad.ts";
import { embeddedIn, isSame, type Change } from "../../rules/core/changes.ts";
import { healthSchema, crewSchema } from "../../rules/crew/schema.ts";
import { recordsOf } from "../boarding/game.ts";
import { sceneOfCard } from "../boarding/orders.ts";
import { centreAt, piecesOn, readBattle } from "../boarding/reading.ts";
import { frameOf, hasMission } from "../boarding/scene.ts";
import { stageOf } from "../boarding/secrecy.ts";
import type { Card } from "../referee/cards.ts";
import { systemOf } from "../stored.ts";
import { castWith, type ChatCard, type ChatFight } from "./chat-fight.ts";
import { recordsBefore } from "./records-before.ts";

const sceneRecord = z.object({
  flags: z.object({ deimos: z.object({ mission: missionSchema, deck: markingsSchema }) }),
});
const tokenRecord = pointSchema.extend({
  flags: z.object({ deimos: z.object({ fighter: fighterSchema }) }).optional(),
});
const wallRecord = z.object({ c: z.array(z.number()), door: z.number().default(0) });

/** The walls before one change. Only a wall or a locked door is ever cut, so that is what comes back. */
function wallsBefore(frame: Frame, walls: readonly Wall[], change: Change): readonly Wall[] {
  const embedded = embeddedIn(change);
  if (embedded?.name === "Wall") {
    const [others, old] = [walls.filter(({ id }) => id !== embedded.id), wallRecord.safeParse(change.before).data];
    if (!old) return others;
    const [x = 0, y = 0, endX = 0, endY = 0] = old.c;
    const ends = { a: inchesOf(frame, { x, y }), b: inchesOf(frame, { x: endX, y: endY }) };
    const solid = { stopsMoves: true, stopsSight: true, stopsLight: true };
    return [...others, { id: embedded.id, ...ends, ...solid, door: old.door === 1 ? "locked" : "none" }];
  }
  const door = (["shut", "open", "locked"] as const).find((state) => DOOR_STATES[state] === change.before);
  if (change.path !== "ds" || !door) return walls;
  return walls.map((wall) => (change.document.endsWith(`.Wall.${wall.id}`) ? { ...wall, door } : wall));
}

/** The mission before some cards, but for its walls. */
function battleBefore(scene: Scene.Implementation, battle: Battle, cards: readonly Card[]): Battle {
  const { at, systemAt } = recordsBefore(recordsOf(scene, battle), cards);
  const squads = piecesOn(scene).flatMap(({ token, actor }): Squad[] => {
    const [squad, placed] = [squadIn(battle, token.uuid), tokenRecord.safeParse(at(token.uuid)).data];
    if (!squad || !placed) return [];
    const fighter = placed.flags?.deimos.fighter;
    const character = fighter && { ...systemOf(actor, crewSchema), ...healthSchema.parse(systemAt(actor.uuid)) };
    const { models, status } = character
      ? characterSquad(character, fighter, { model: squad.name, gun: "" })
      : squadSchema.parse(systemAt(actor.uuid));
    return [{ ...squad, models, status, at: centreAt(scene, token, placed) }];
  });
  const stored = sceneRecord.safeParse(at(scene.uuid)).data?.flags.deimos;
  return { squads, mission: stored?.mission ?? battle.mission, deck: { ...battle.deck, ...stored?.deck } };
}

/** Foundry gives what is left of a cut wall new ids, which the later cards use. */
function wallAmendments(followed: readonly Wall[], found: readonly Wall[]): Event[] {
  const known = new Map(followed.map((wall) => [wall.id, wall]));
  const gone = followed.filter(({ id }) => !found.some((wall) => wall.id === id));
  const changed = found.filter((wall) => !isSame(known.get(wall.id), wall));
  return [
    ...gone.map(({ id }) => ({ type: "wallReplaced", wall: id, pieces: [] }) as const),
    ...changed.map((wall) => ({ type: "wallReplaced", wall: wall.id, pieces: [wall] }) as const),
  ];
}

/** A mission from its deployment. `later` is every card since then. A deleted squad is only named. */
function recordMission(scene: Scene.Implementation, cards: readonly Card[], later: readonly Card[]) {
  const [present, frame] = [readBattle(scene), frameOf(scene)];
  let { walls } = present.deck;
  const wallsFound = new Map<Card, readonly Wall[]>();
  for (const card of later.toReversed()) {
    const own = card.changes.filter(({ document }) => document.startsWith(scene.uuid));
    walls = own.reduce((kept, change) => wallsBefore(frame, kept, change), walls);
    wallsFound.set(card, walls);
  }

  const before = battleBefore(scene, present, later);
  const start = { ...before, deck: { ...before.deck, walls } };
  const isPlayable = (event: Event) => isReport(event) || !("squad" in event) || !!squadIn(start, event.squad);
  let battle: Battle = start;
  const steps = cards.map((card) => {
    const amendments = wallAmendments(battle.deck.walls, wallsFound.get(card) ?? []);
    const step = { events: [...amendments, ...eventsOf(boardingTrack, card).filter(isPlayable)] };
    battle = boardingTrack.advance(battle, step);
    return step;
  });
  const recording = recordingOfMission(scene.name, start, steps);
  return { ...recording, cast: castWith(cards, recording.cast) };
}

const tells = (card: Card, wanted: Event["type"]) => card.events.some(({ type }) => type === wanted);

export function missionsIn(all: readonly ChatCard[]): ChatFight[] {
  return all.flatMap((deployment, index) => {
    const scene = tells(deployment, "deployed") ? sceneOfCard(deployment) : undefined;
    if (!hasMission(scene)) return [];
    const later = all.slice(index + 1);
    const own = later.filter((card) => sceneOfCard(card) === scene);
    const stop = own.findIndex((card) => tells(card, "reset") || tells(card, "deployed"));
    const cards = stop < 0 ? own : own.slice(0, stop);
    return {
      place: scene.uuid,
      name: scene.name,
      isOver: stop >= 0 || stageOf(scene) === "over",
      cards: [deployment, ...cards],
      record: () => recordMission(scene, cards, later),
    };
  });
}
