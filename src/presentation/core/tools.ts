/** What the viewer can see in the scene. */
export interface SceneContents {
  readonly hasShips: boolean;
  readonly hasSquads: boolean;
  readonly hasMission: boolean;
  readonly hasUnits: boolean;
  /** A mass battle is under way. It needs no map, so it may belong to any scene. */
  readonly hasBattle: boolean;
}

interface Tool {
  readonly isGmOnly?: true;
  /** It marks the map, and so means nothing without one. */
  readonly needsMap?: true;
  fits(scene: SceneContents, isGm: boolean): boolean;
}

/** The GM may make anything of a scene that holds no game yet. */
const isBlank = (scene: SceneContents) => !scene.hasShips && !scene.hasSquads && !scene.hasMission && !scene.hasUnits;
const hasFight = (scene: SceneContents) => !isBlank(scene) || scene.hasBattle;

const TOOLS = {
  deimosMission: { fits: (scene, isGm) => scene.hasMission || (isGm && (scene.hasSquads || isBlank(scene))) },
  deimosDeck: { isGmOnly: true, needsMap: true, fits: (scene) => scene.hasMission },
  deimosExplore: { isGmOnly: true, needsMap: true, fits: (scene) => scene.hasMission },
  deimosDeckMaker: { isGmOnly: true, fits: (scene) => scene.hasMission || isBlank(scene) },
  deimosBattle: { fits: (scene, isGm) => scene.hasBattle || scene.hasUnits || (isGm && isBlank(scene)) },
  deimosGround: { isGmOnly: true, needsMap: true, fits: (scene) => scene.hasShips || isBlank(scene) },
  deimosObjectives: { isGmOnly: true, needsMap: true, fits: (scene) => scene.hasShips },
  deimosEncounter: { isGmOnly: true, needsMap: true, fits: (scene) => scene.hasShips },
  deimosCampaign: { fits: (scene, isGm) => scene.hasMission || (isGm && scene.hasShips) },
  deimosCrew: { isGmOnly: true, fits: () => true },
  deimosAutopilot: {
    isGmOnly: true,
    fits: (scene) => scene.hasShips || scene.hasMission || scene.hasUnits || scene.hasBattle,
  },
  deimosSimulator: { isGmOnly: true, fits: hasFight },
  deimosReplay: { isGmOnly: true, fits: hasFight },
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof TOOLS;

function toolsWhere(isGm: boolean, test: (tool: Tool) => boolean): string[] {
  return Object.entries<Tool>(TOOLS).flatMap(([name, tool]) => ((isGm || !tool.isGmOnly) && test(tool) ? name : []));
}

/** The tools that are worth a button beside this scene, in order. */
export function toolsFor(scene: SceneContents, isGm: boolean): string[] {
  return toolsWhere(isGm, (tool) => tool.fits(scene, isGm));
}

/** The boards that a user may open whatever is in view, in order. */
export function boardsFor(isGm: boolean): string[] {
  return toolsWhere(isGm, (tool) => !tool.needsMap);
}
