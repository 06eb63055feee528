// What Foundry shows from a scene's data and MapTool would not: its edges, its zones, and walls that have no picture.
// They are drawn on the way out, and known by their ids on the way back.
import { bandText } from "../../presentation/terrain/patches.ts";
import { sideColour } from "../../presentation/terrain/colours.ts";
import type { ScenarioScene } from "../../rules/campaign/scenario.ts";
import type { Box } from "../../rules/core/geometry.ts";
import { createDrawing, createId, createLabel } from "../format/index.ts";
import type { Drawing, GameMap, Label, Layer } from "../format/index.ts";
import { guideName, type Guide } from "./battlefield.ts";
import { boundsInPixels, pixelAt, type Frame } from "./frame.ts";

const MARK = "DE1305DE1305";

export const isGuide = ({ id }: { readonly id: string }): boolean => id.startsWith(MARK);

/** The same on every map, since MapTool renews a map's own id when it imports it. */
const idOf = (what: string) => MARK + createId(what).slice(MARK.length);

/** A map with only those of its guides that `other` has too. Guides come and go with the data that they show. */
export function withSharedGuides(map: GameMap, other: GameMap): GameMap {
  const ids = new Set([...Object.values(other.drawings).flat(), ...other.labels].map(({ id }) => id));
  const isShared = (one: Drawing | Label) => !isGuide(one) || ids.has(one.id);
  const on = (layer: Layer) => map.drawings[layer].filter(isShared);
  const drawings = { BACKGROUND: on("BACKGROUND"), OBJECT: on("OBJECT"), GM: on("GM"), TOKEN: on("TOKEN") };
  return { ...map, drawings, labels: map.labels.filter(isShared) };
}

export interface Guides {
  readonly drawings: readonly (readonly [Layer, Drawing])[];
  readonly labels: readonly Label[];
}

/** In squares. */
const [OUTLINE, WALL, LABEL_INSET] = [0.05, 0.12, 0.4];
const [EDGE_COLOUR, DOOR_COLOUR, PLATE] = ["#8793a1", "#ffb454", "#08111c"];
const WASH = "26";

/** A zone's label reads the same in English and French. Only the GM sees where reinforcements enter. */
export function battlefieldGuides(scene: ScenarioScene, frame: Frame): Guides {
  function outline(what: Guide, index: number, box: Box, colour: string): Drawing {
    const fill = what === "edges" ? null : { colour: colour + WASH };
    return createDrawing({
      id: idOf(`${what} ${index}`),
      name: guideName(what),
      figure: { kind: "rectangle", ...boundsInPixels(frame, box) },
      pen: { stroke: { colour }, fill, thickness: OUTLINE * frame.grid.size, squareCap: true },
    });
  }
  const { sides = [], reinforcements = [] } = scene.objectives ?? {};
  const goals = sides.flatMap(({ side, name, objective }) =>
    objective && "zone" in objective ? { zone: objective.zone, name: name || side, colour: sideColour(side) } : [],
  );
  return {
    drawings: [
      ["OBJECT", outline("edges", 0, { x: 0, y: 0, width: scene.width, height: scene.height }, EDGE_COLOUR)],
      ...goals.map(({ zone, colour }, index) => ["OBJECT", outline("zone", index, zone, colour)] as const),
      ...reinforcements.map(({ zone }, index) => ["GM", outline("entry", index, zone, EDGE_COLOUR)] as const),
    ],
    // Two sides may want the same zone, so each label has a line of its own.
    labels: goals.map(({ zone, name, colour }, index) =>
      createLabel({
        id: idOf(`label ${index}`),
        text: `Zone · ${name} · ${bandText(zone)}`,
        ...pixelAt(frame, { x: zone.x + zone.width / 2, y: zone.y + LABEL_INSET * (2 * index + 1) }),
        colour,
        backgroundColour: PLATE,
      }),
    ),
  };
}

const isDark = (colour: string) =>
  [1, 3, 5].reduce((sum, at) => sum + Number.parseInt(colour.slice(at, at + 2), 16), 0) < 3 * 128;

/** MapTool draws no walls in play. A secret door looks like a wall, and a wall that only stops sight is left unseen. */
export function wallGuides(scene: ScenarioScene, frame: Frame): Guides {
  const wallColour = isDark(scene.colour) ? "#dfe9f2" : "#17222f";
  const drawings = scene.walls.flatMap(({ from, to, door, secret, stopsMoves, stopsSight }, index) => {
    const isDoor = door !== "none" && (!secret || door === "open");
    const isThin = door === "open" || !stopsSight;
    const drawing = createDrawing({
      id: idOf(`wall ${index}`),
      name: guideName("wall"),
      figure: { kind: "line", points: [pixelAt(frame, from), pixelAt(frame, to)] },
      pen: {
        stroke: { colour: isDoor ? DOOR_COLOUR : wallColour },
        thickness: (isThin ? OUTLINE : WALL) * frame.grid.size,
      },
    });
    return stopsMoves ? [["OBJECT", drawing] as const] : [];
  });
  return { drawings, labels: [] };
}
