// The colours of a battlefield, for each host that draws one.
import type { TerrainKind, TerrainLook } from "../../rules/ship/battlefield.ts";

interface Edge {
  readonly colour: string;
  readonly wash: string;
  /** In squares, as is `width`. They repeat within a square, so they meet from tile to tile. */
  readonly dashes: readonly number[];
  readonly width: number;
}

/** A kind is told without its colour too: by a full, dotted or dashed edge. */
export const TERRAIN_EDGES: Readonly<Record<TerrainKind, Edge>> = {
  solid: { colour: "#cfc6b8", wash: "#08111c38", dashes: [], width: 0.025 },
  cloud: { colour: "#dccfff", wash: "#dccfff0f", dashes: [0, 0.2], width: 0.065 },
  debris: { colour: "#ffb454", wash: "#7a3c1030", dashes: [0.3, 0.2], width: 0.05 },
};

/** Each look's body and its details, for a plain picture of it. */
export const LOOK_COLOURS: Readonly<Record<TerrainLook, readonly [body: string, detail: string]>> = {
  asteroid: ["#857a6e", "#3d352f"],
  station: ["#66788a", "#222d39"],
  ridge: ["#c08f5a", "#5b391e"],
  tower: ["#8994a3", "#39424f"],
  nebula: ["#5a2fb0", "#ff6fc8"],
  dust: ["#c0903f", "#ffe6b0"],
  smoke: ["#363b44", "#c4cad3"],
  wreckage: ["#7a3c10", "#aab6c2"],
  minefield: ["#7a3c10", "#ff5a48"],
};

const SIDE_COLOURS = new Map([
  ["friendly", "#86e3a0"],
  ["hostile", "#ff9a8d"],
]);

/** That of a side's zones and marks. */
export const sideColour = (side: string): string => SIDE_COLOURS.get(side) ?? "#8793a1";
