import type { Battle, Squad } from "../../rules/boarding/battle.ts";
import type { Point } from "../../rules/boarding/geometry.ts";
import { inchesOf, pixelsOf } from "../../rules/boarding/scene.ts";
import { squadSchema, type SquadData } from "../../rules/boarding/schema.ts";
import { characterSquad, fighterSchema } from "../../rules/campaign/character-squad.ts";
import { crewSchema } from "../../rules/crew/schema.ts";
import { isNpc } from "../crew/npcs.ts";
import { attempt, Refused } from "../refusals.ts";
import { recordAt, systemOf } from "../stored.ts";
import { text } from "../text.ts";
import { deckOf, frameOf, hasMission, missionOf } from "./scene.ts";
import { FIGHTER, isFighter } from "./secrecy.ts";

/** A squad's documents. Its id in the rules is its token's uuid. */
interface Piece {
  readonly token: TokenDocument.Implementation;
  readonly actor: Actor.Implementation;
}

/** Two tokens of one linked actor are one squad, and the first stands for it. */
export function piecesOn(scene: Scene.Implementation): Piece[] {
  const pieces = scene.tokens.contents.flatMap((token) =>
    token.actor && isFighter(token) ? [{ token, actor: token.actor }] : [],
  );
  return pieces.filter(({ actor }, index) => pieces.findIndex((piece) => piece.actor === actor) === index);
}

function halfOf(scene: Scene.Implementation, { _source }: TokenDocument.Implementation): Point {
  return { x: (_source.width * scene.grid.size) / 2, y: (_source.height * scene.grid.size) / 2 };
}

/** Where a token's centre is on the deck, if its corner is at a pixel. */
export function centreAt(scene: Scene.Implementation, token: TokenDocument.Implementation, corner: Point): Point {
  const half = halfOf(scene, token);
  return inchesOf(frameOf(scene), { x: corner.x + half.x, y: corner.y + half.y });
}

export function cornerAt(scene: Scene.Implementation, token: TokenDocument.Implementation, centre: Point): Point {
  const [half, frame] = [halfOf(scene, token), frameOf(scene)];
  return pixelsOf({ ...frame, origin: { x: frame.origin.x - half.x, y: frame.origin.y - half.y } }, centre);
}

function dataOf({ token, actor }: Piece): SquadData & Pick<Squad, "person"> {
  if (actor.type !== "crew") return { ...systemOf(actor, squadSchema), ...(isNpc(actor) && { person: "npc" }) };
  const names = { model: token.name, gun: text("people.gun") };
  const squad = characterSquad(systemOf(actor, crewSchema), recordAt(token, FIGHTER, fighterSchema), names);
  return { ...squad, person: "character" };
}

function squadOf(scene: Scene.Implementation, piece: Piece): Squad {
  const [{ token }, data] = [piece, dataOf(piece)];
  // A token that the GM has hidden by hand is as secret as one that nobody has detected.
  const status = { ...data.status, hidden: data.status.hidden || token._source.hidden };
  return { ...data, status, id: token.uuid, name: token.name, at: centreAt(scene, token, token._source) };
}

export function readBattle(scene: Scene.Implementation): Battle {
  const [mission, deck] = [missionOf(scene), deckOf(scene)];
  return { mission, deck, squads: piecesOn(scene).map((piece) => squadOf(scene, piece)) };
}

export interface SceneBattle {
  readonly scene: Scene.Implementation;
  readonly battle: Battle;
}

/** The mission on the scene in view, if there is one, or why it cannot be read. */
export function viewedMission(): SceneBattle | Refused | undefined {
  const { scene } = canvas;
  return hasMission(scene) ? attempt(() => ({ scene, battle: readBattle(scene) })) : undefined;
}

export function readableMission(): SceneBattle | undefined {
  const viewed = viewedMission();
  return viewed instanceof Refused ? undefined : viewed;
}
