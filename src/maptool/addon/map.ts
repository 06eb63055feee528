import * as z from "zod";
import type { Viewer } from "../../presentation/core/viewer.ts";
import type { ActorType } from "../../rules/campaign/scenario.ts";
import type { Refusal } from "../../rules/core/protocol.ts";
import { DEGREES_PER_FACING, turned, type Placement, type Point } from "../../rules/ship/geometry.ts";
import { bearingToFacing, facingToBearing } from "../format/facing.ts";
import { askAhead, call, callForJson, mapTokens, namesSchema, selectedIds, user, userNames } from "./host.ts";
import type { Call, User } from "./host.ts";
import { memory } from "./memory.ts";
import { Refused } from "./text.ts";
import { gameTokenOf, questionsAbout, type GameToken } from "./token-data.ts";

const mapSchema = z.object({
  id: z.string(),
  grid: z.object({
    type: z.string(),
    size: z.number(),
    "x offset": z.number(),
    "y offset": z.number(),
    "units per cell": z.number(),
  }),
});

export const initiativeSchema = z.object({
  round: z.number(),
  current: z.number(),
  tokens: z.array(z.object({ tokenId: z.string(), initiative: z.coerce.string().nullish() })),
});
export type Initiative = z.output<typeof initiativeSchema>;

/** The current map, as this command has left it so far. */
export interface CurrentMap extends z.output<typeof mapSchema> {
  readonly tokens: readonly GameToken[];
  /** The user at this computer. */
  readonly viewer: Viewer;
}

const mapInfo = memory<z.output<typeof mapSchema>>("command");
const readInfo = () => mapInfo.recall("", () => callForJson(mapSchema, "getInfo", "map"));

export const currentMapId = (): string => readInfo().id;

export function readMap(): CurrentMap {
  askAhead([...userNames().map((name): Call => ["isGM", name]), ...mapTokens().flatMap(questionsAbout)]);
  const tokens = mapTokens().flatMap((host) => gameTokenOf(host) ?? []);
  return { ...readInfo(), tokens, viewer: viewerOf(tokens, user()) };
}

export const readInitiative = (): Initiative => callForJson(initiativeSchema, "getInitiativeList");

/** The token of that id, or of the character whom a ship's seats name so. */
export function tokenAt(tokens: readonly GameToken[], id: string): GameToken | undefined {
  return (
    tokens.find((token) => token.id === id) ?? tokens.find(({ type, actorId }) => type === "crew" && actorId === id)
  );
}

/** MapTool has no observers, and its fog and sight are out of a script's reach. */
export function viewerOf(tokens: readonly GameToken[], { name, isGm }: User): Viewer {
  const owns = (id: string) => isGm || !!tokenAt(tokens, id)?.host.isOwner(name);
  const crews = (id: string) => !!tokenAt(tokens, id)?.crew.some(owns);
  const sees = (id: string) => !tokenAt(tokens, id)?.isHidden || owns(id) || crews(id);
  return { id: name, isGm, owns, crews, sees, observes: owns };
}

export function hasPlayer({ id, host }: GameToken): boolean {
  const isPlayer = (name: string) => call("isGM", name) !== "1";
  return (
    host.isPC() || call("isOwnedByAll", id) === "1" || callForJson(namesSchema, "getOwners", "json", id).some(isPlayer)
  );
}

export function selection({ tokens }: CurrentMap): GameToken[] {
  return selectedIds().flatMap((id) => tokenAt(tokens, id) ?? []);
}

/** The user's own token among those selected, when there is just one. */
export function selectedOwn(map: CurrentMap, type: ActorType): GameToken {
  const selected = selection(map).filter((token) => token.type === type);
  const [token, other] = selected.filter(({ id }) => map.viewer.owns(id));
  if (!token || other) throw new Refused({ code: selected.length > 0 && !token ? "notYours" : "noToken" });
  return token;
}

/** Ships need a square grid. */
export function checkGrid({ grid }: CurrentMap): Refusal | undefined {
  return grid.type === "Square" ? undefined : { code: "notSquareGrid" };
}

export function requireSquareGrid(map: CurrentMap): void {
  const refusal = checkGrid(map);
  if (refusal) throw new Refused(refusal);
}

/** A MapTool map has no edge and the rules' has, so its square 0,0 is put in the middle of a vast one. */
export const MARGIN = 10_000;

export function squareAt({ grid }: CurrentMap, { x, y }: Point): Point {
  const along = (pixels: number) => MARGIN + Math.floor(pixels / grid.size);
  return { x: along(x - grid["x offset"]), y: along(y - grid["y offset"]) };
}

export const cornerOf = ({ host }: GameToken): Point => ({ x: host.getX(), y: host.getY() });

export function sizeOf({ id }: GameToken): { width: number; height: number } {
  return { width: Number(call("getTokenWidth", id)), height: Number(call("getTokenHeight", id)) };
}

export function facingOf({ host }: GameToken): number {
  return turned(0, Math.round(facingToBearing(host.getFacing()) / DEGREES_PER_FACING));
}

/** One of the rules' eight facings, as MapTool stores it. */
export const degreesOf = (facing: number): number => bearingToFacing(facing * DEGREES_PER_FACING);

export function placementOf(map: CurrentMap, token: GameToken, altitude: number): Placement {
  const { width, height } = sizeOf(token);
  const squares = (pixels: number) => Math.max(1, Math.round(pixels / map.grid.size));
  const size = { width: squares(width), height: squares(height) };
  return { ...squareAt(map, cornerOf(token)), ...size, altitude, facing: facingOf(token) };
}

export function putAt(map: CurrentMap, token: GameToken, to: Placement): void {
  const [{ grid }, from] = [map, squareAt(map, cornerOf(token))];
  if (to.x !== from.x) token.host.setX((to.x - MARGIN) * grid.size + grid["x offset"]);
  if (to.y !== from.y) token.host.setY((to.y - MARGIN) * grid.size + grid["y offset"]);
  if (to.facing !== facingOf(token)) token.host.setFacing(degreesOf(to.facing));
}
