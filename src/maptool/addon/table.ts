import * as z from "zod";
import type { ActorType } from "../../rules/campaign/scenario.ts";
import { turned, type Placement, type Point } from "../../rules/ship/geometry.ts";
import { bearingToFacing, facingToBearing } from "../format/facing.ts";
import { call, callForJson, mapTokens, namesSchema, selectedIds, user, type HostToken, type Player } from "./host.ts";
import { Refused } from "./text.ts";
import { actorTypeOf } from "./token-data.ts";

/** A token of one of our four property types. */
export interface Figure {
  readonly id: string;
  readonly name: string;
  readonly type: ActorType;
  readonly isHidden: boolean;
  readonly token: HostToken;
}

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

const initiativeSchema = z.object({
  round: z.number(),
  current: z.number(),
  tokens: z.array(z.object({ tokenId: z.string() })),
});
export type Initiative = z.output<typeof initiativeSchema>;

/** The current map, read afresh for each command: MapTool does not say when most of it changes. */
export interface Table extends z.output<typeof mapSchema> {
  readonly user: Player;
  readonly figures: readonly Figure[];
}

export function readTable(): Table {
  const figures = mapTokens().flatMap((token) => {
    const id = token.getId();
    const type = actorTypeOf(token, call("getPropertyType", id));
    if (!type) return [];
    const isHidden = call("getVisible", id) !== "1" || call("getLayer", id) === "GM";
    return [{ id, name: token.getName(), type, isHidden, token }];
  });
  return { ...callForJson(mapSchema, "getInfo", "map"), user: user(), figures };
}

export const readInitiative = (): Initiative => callForJson(initiativeSchema, "getInitiativeList");

export const owns = (player: Player, { token }: Figure): boolean => player.isGM || token.isOwner(player.name);
export const sees = (player: Player, figure: Figure): boolean => !figure.isHidden || owns(player, figure);

export function hasPlayer({ id, token }: Figure): boolean {
  const isPlayer = (name: string) => call("isGM", name) !== "1";
  return (
    token.isPC() || call("isOwnedByAll", id) === "1" || callForJson(namesSchema, "getOwners", "json", id).some(isPlayer)
  );
}

export const figureAt = ({ figures }: Table, id: string): Figure | undefined => figures.find((each) => each.id === id);

export function selection(table: Table): Figure[] {
  return selectedIds().flatMap((id) => figureAt(table, id) ?? []);
}

/** The user's own token among those selected, when there is just one. */
export function inHand(table: Table, type: ActorType): Figure {
  const selected = selection(table).filter((figure) => figure.type === type);
  const [figure, other] = selected.filter((each) => owns(table.user, each));
  if (!figure || other) throw new Refused(selected.length > 0 && !figure ? "notYours" : "noToken");
  return figure;
}

/** A MapTool map has no edge and the rules' has, so its square 0,0 is put in the middle of a vast one. */
export const MARGIN = 10_000;
const DEGREES_PER_FACING = 45;

export function squareAt({ grid }: Table, { x, y }: Point): Point {
  const along = (pixels: number) => MARGIN + Math.floor(pixels / grid.size);
  return { x: along(x - grid["x offset"]), y: along(y - grid["y offset"]) };
}

export const cornerOf = ({ token }: Figure): Point => ({ x: token.getX(), y: token.getY() });

export function sizeOf({ id }: Figure): { width: number; height: number } {
  return { width: Number(call("getTokenWidth", id)), height: Number(call("getTokenHeight", id)) };
}

function facingOf({ id }: Figure): number {
  const degrees = call("getTokenFacing", id);
  return turned(0, Math.round(facingToBearing(degrees === "" ? null : Number(degrees)) / DEGREES_PER_FACING));
}

export function placementOf(table: Table, figure: Figure, altitude: number): Placement {
  const { width, height } = sizeOf(figure);
  const squares = (pixels: number) => Math.max(1, Math.round(pixels / table.grid.size));
  const size = { width: squares(width), height: squares(height) };
  return { ...squareAt(table, cornerOf(figure)), ...size, altitude, facing: facingOf(figure) };
}

export function putAt(table: Table, figure: Figure, to: Placement): void {
  const [{ grid }, from] = [table, squareAt(table, cornerOf(figure))];
  if (to.x !== from.x) figure.token.setX((to.x - MARGIN) * grid.size + grid["x offset"]);
  if (to.y !== from.y) figure.token.setY((to.y - MARGIN) * grid.size + grid["y offset"]);
  if (to.facing !== facingOf(figure))
    call("setTokenFacing", bearingToFacing(to.facing * DEGREES_PER_FACING), figure.id);
}
