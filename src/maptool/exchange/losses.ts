/** What a conversion cannot carry over, in English. Foundry has its own words for the same codes. */
const LOSSES = {
  drawings: "drawings of rare shapes, and erasers that rub out only their own group",
  texture: "the texture of fog",
  fog: "what has been explored under the fog",
  initiative: "the order of initiative",
  isometric: "isometric grids, which become gridless",
  hexes: "the exact shape of stretched hexagons",
  terrain: "hills, pits, cover and one-way walls, which become plain walls",
  macros: "macros",
  fields: "settings that would not come back to MapTool as they are, by its own names for them",
  lightKinds: "tokens' kinds of light, which become one light of the token's own",
  blocking: "the exact form of walls and blocking areas, which become plain walls",
  drawingForms: "the exact form of drawings and labels: names, groups, templates, ends of lines and borders",
  sight: "how far tokens see in the dark",
  lights: "auras, darkness, and lights that the file does not define",
  lightShapes: "the shape of lights, which become circles",
  image: "images that are missing, or of an unknown kind",
  definitions: "the definitions of property types, states and bars",
  extras: "speech, kinds of light and sight, and whatever else only MapTool has",
  addOns: "add-ons",
  unreadable: "properties that cannot be read, each with the value used instead",
  misspelt: "properties that repeat one of Déimos's under another name, and are not read",
  damaged: "Déimos data that is damaged or from a newer version",
  art: "art that the scenario does not hold, for which an arrow stands in",
  doors: "doors, which MapTool shows as walls or gaps",
  secretDoors: "secret doors, which MapTool shows as walls or gaps",
  hiddenLabels: "hidden labels, which MapTool would show to everyone",
  tables: "tables, which only campaigns and their properties hold",
  scenes: "scenes after the first",
  tokens: "all but the first token",
  contents: "scenes and actors, which campaign properties do not hold",
  secrets: "the secrets in notes",
  battles: "mass battles in progress",
} as const;

export type LossCode = keyof typeof LOSSES;
export const LOSS_CODES: readonly string[] = Object.keys(LOSSES);

/** `subjects` are the names of the maps, tokens or definitions concerned. */
export interface Loss {
  readonly code: LossCode;
  readonly subjects: readonly string[];
}

export type Lose = (code: LossCode, subject: string) => void;

export function collectLosses(): { lose: Lose; losses: () => Loss[] } {
  const subjects = new Map<LossCode, Set<string>>();
  return {
    lose: (code, subject) => void subjects.set(code, (subjects.get(code) ?? new Set<string>()).add(subject)),
    losses: () => [...subjects].map(([code, names]) => ({ code, subjects: [...names] })),
  };
}

/** A subject that is one part of a map or token. */
export const partOf = (whole: string, part: string): string => (whole ? `${whole} · ${part}` : part);

/** Longer than anything typed into a property: only stored data is cut. */
const LONGEST_QUOTE = 200;

export const quoted = (text: string): string =>
  `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;

const subjectsText = ({ subjects }: Loss): string => subjects.join(", ");

const LONGEST_INLINE = 60;

/** For a terminal: one line if the subjects are few and short, and otherwise one more for each. */
export function lossLines(loss: Loss): [heading: string, ...subjects: string[]] {
  const [what, names] = [LOSSES[loss.code], subjectsText(loss)];
  if (names.length <= LONGEST_INLINE) return [`${what} (${names})`];
  return [`${what}:`, ...loss.subjects.map((subject) => `  ${subject}`)];
}
