// What Foundry shows from a scene's data and MapTool would not: its edges, its zones, and walls that have no picture.
// They are drawn on the way out, and known by their ids on the way back.
import { bandText } from "../../presentation/terrain/patches.ts";
import { sideColour } from "../../presentation/terrain/colours.ts";
import type { ScenarioScene } from "../../rules/campaign/scenario.ts";
import type { Box } from "../../rules/core/geometry.ts";
import { createDrawing, createId, createLabel, type Drawing, type Label, type Layer } from "../format/index.ts";
import { boundsInPixels, pixelAt, type Frame } from "./frame.ts";

const MARK = "DE1305DE1305";

export const isGuide = ({ id }: { readonly id: string }): boolean => id.startsWith(MARK);

const idOf = (scene: ScenarioScene, what: string) => MARK + createId(`${what} ${scene.id}`).slice(MARK.length);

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
  function outline(what: string, index: number, box: Box, colour: string): Drawing {
    const fill = what === "edges" ? null : { colour: colour + WASH };
    return createDrawing({
      id: idOf(scene, `${what} ${index}`),
      name: `Deimos ${what}`,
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
        id: idOf(scene, `label ${index}`),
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
      id: idOf(scene, `wall ${index}`),
      name: "Deimos wall",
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
