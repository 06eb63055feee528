import { text } from "../../documents/text.ts";
import { range } from "../../rules/core/numbers.ts";
import type { Command } from "../../rules/crew/commands.ts";
import type { CrewData } from "../../rules/crew/schema.ts";
import { MOST_HARM, STORY_MOVES } from "../../rules/crew/vocabulary.ts";

// The GM's seven moves, for cards and for the GM's board.

export interface Move {
  readonly label: string;
  readonly command: Command;
}

/** Harm of each size, and draining a resource. `threatHarm` is the size that the threat at hand deals. */
export function costlyMoves(character: string, threatHarm?: number): Move[] {
  const harms = range(1, MOST_HARM).map((wounds): Move => ({
    label: text(wounds === threatHarm ? "move.threatHarm" : "move.harm", { wounds }),
    command: { type: "harm", character, wounds },
  }));
  return [...harms, { label: text("move.drain"), command: { type: "drain", character } }];
}

export function storyMoves(character?: string): Move[] {
  return STORY_MOVES.map((move) => ({ label: text(`move.${move}`), command: { type: "move", move, character } }));
}

/** The GM confirms a death or spares the dying, and can spare the dead too. */
export function fateMoves(character: string, fate: CrewData["fate"]): Move[] {
  return { alive: [], dying: [true, false], dead: [false] }[fate].map((dies) => ({
    label: text(dies ? "crew.confirmDeath" : "crew.spare"),
    command: { type: "settleFate", character, dies },
  }));
}
