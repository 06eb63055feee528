import { refusalOf, type Refusal } from "../core/protocol.ts";

export const PROBLEMS = [
  ...["noSquads", "emptySquad", "overPoints", "noHq", "secondHq", "elite", "heavy", "fast", "giant", "vehicle"],
  ...["stratagems", "repeated", "overwatch", "marksmen", "recruits", "tooWeak"],
  ...["saveOfOne", "tooManyLost", "tooHurt", "recruitSize", "recruitKind"],
  ...["noWalls", "noLights", "lightPoints", "rooms", "specialRooms", "noSensors", "entries", "entryOutside"],
  ...["noRoute", "noArtefact", "generators", "noExtraction", "extractionSize"],
] as const;
export type Problem = (typeof PROBLEMS)[number];

export function problemIf(holds: boolean, problem: Problem, params?: Refusal["params"]): Refusal[] {
  return holds ? [refusalOf(`boarding.problem.${problem}`, "creation", params)] : [];
}
