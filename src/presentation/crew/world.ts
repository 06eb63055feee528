import type { CrewData } from "../../rules/crew/schema.ts";
import type { Character, Story } from "../../rules/crew/story.ts";
import { joined, say, type Text } from "../core/text.ts";

/** The crew game as it stands, and what one viewer's host knows of it beyond the rules. */
export interface CrewWorld {
  readonly story: Story;
  /** The name of a character or a threat of the story. */
  readonly nameOf: (id: string) => string;
  /** Whether the viewer knows of a character. The GM's own stay out of the players' lists. */
  readonly isCompanion: (id: string) => boolean;
  /** The keys of what the viewer has ticked: see `ticks.ts`. */
  readonly ticked: ReadonlySet<string>;
  /** The threat whose token the viewer is targeting. It stands in for the one that they have ticked. */
  readonly targeted?: string | undefined;
}

/** The characters in play that the viewer knows of. */
export function companionsIn({ story, isCompanion }: CrewWorld): Character[] {
  return Object.values(story.characters).filter(({ id, dealt }) => dealt && isCompanion(id));
}

export const WOUND_LEVELS = [0, 1, 2, 3, 4, 5, 6] as const;

export function healthText({ wounds, fate }: Pick<CrewData, "wounds" | "fate">): Text {
  return fate === "alive" ? say(`wound.${WOUND_LEVELS[wounds] ?? 6}`) : say(`crew.${fate}`);
}

/** A character's row in a list of people. */
export function personOf({ nameOf }: CrewWorld, character: Character, remark?: Text | false) {
  const state = [healthText(character), say("crew.resourceCount", { count: character.resources }), remark];
  return { id: character.id, name: nameOf(character.id), state: joined(state, " · ") };
}
