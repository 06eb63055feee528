import { terrainPicture } from "../../canvas/terrain/picture.ts";
import type { Heading } from "../../rules/autopilot/replay.ts";
import { isSame } from "../../rules/core/changes.ts";
import { mineSchema, type Battlefield, type Mine, type Zone } from "../../rules/ship/battlefield.ts";
import type { Event } from "../../rules/ship/events.ts";

// What lies under the figures of a replay's picture: terrain, mines and the objectives' zones.

export interface Scenery {
  /** In squares, from the map's top left corner. */
  readonly size: { readonly width: number; readonly height: number };
  /** Each is drawn once, and kept for as long as the steps share it. */
  readonly layers: readonly Battlefield[];
  readonly zones: readonly (Zone & { readonly side: string })[];
  /** The ids of the ships that are off the map. */
  readonly absent: readonly string[];
}

export function zonesOf({ objectives }: Heading): Scenery["zones"] {
  return (objectives?.sides ?? []).flatMap(({ side, objective }) =>
    objective && "zone" in objective ? { ...objective.zone, side } : [],
  );
}

function minesAfter(mines: readonly Mine[], event: Event): readonly Mine[] {
  // A recording's events are not checked in detail, and a damaged mine cannot be drawn.
  if (event.type === "mineLaid") return mineSchema.safeParse(event.mine).success ? [...mines, event.mine] : mines;
  return event.type === "debrisMet" && event.mine ? mines.filter((mine) => !isSame(mine, event.mine)) : mines;
}

/** The layers at each frame. A step that lays no mine and sets none off shares those of the step before. */
export function layersOf({ battlefield }: Heading, frames: readonly { readonly events: readonly Event[] }[]) {
  const ground = { terrain: battlefield?.terrain ?? [] };
  let laid = { mines: battlefield?.mines ?? [] };
  return frames.map(({ events }): Battlefield[] => {
    const mines = events.reduce(minesAfter, laid.mines);
    if (mines !== laid.mines) laid = { mines };
    return [...(ground.terrain.length > 0 ? [ground] : []), ...(mines.length > 0 ? [laid] : [])];
  });
}

const pictures = new WeakMap<Battlefield, string>();

function shape(name: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** Adds the scenery over the grid of a picture that its template has just drawn. */
export function drawScenery(svg: SVGSVGElement, { size, layers, zones, absent }: Scenery): void {
  const images = layers.map((layer) => {
    const href = pictures.get(layer) ?? terrainPicture(layer, size);
    pictures.set(layer, href);
    return shape("image", { href, ...size, preserveAspectRatio: "none" });
  });
  const outlines = zones.map(({ side, x, y, width, height }) => {
    const colour = "var(--side, currentColor)";
    const style = `fill: ${colour}; fill-opacity: 0.12; stroke: ${colour}; stroke-width: 0.1; stroke-dasharray: 0.5 0.3`;
    return shape("rect", { x, y, width, height, style, "data-side": side });
  });
  svg.querySelector("rect")?.after(...images, ...outlines);
  for (const figure of svg.querySelectorAll<SVGGElement>("[data-figure]")) {
    if (absent.includes(figure.dataset.figure ?? "")) figure.remove();
  }
}
