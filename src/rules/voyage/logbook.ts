import * as z from "zod";
import { SIDES } from "../boarding/vocabulary.ts";
import type { Shape } from "../core/fields.ts";
import { MILESTONE_SIZES, OUTCOMES } from "../crew/vocabulary.ts";
import type { Ship } from "../ship/battle.ts";
import type { Result } from "../ship/battlefield.ts";
import { isWreck } from "../ship/performance.ts";
import { hasLeft, sideKeyOf } from "../ship/standing.ts";
import { TROUBLES } from "./troubles.ts";

// A ship's log keeps facts and no sentences, so that each reader has it in their own language.

export const MOST_ENTRIES = 200;
export const LONGEST_NOTE = 500;
const MOST_FOES = 8;

const foeSchema = z.object({
  name: z.string(),
  fate: z.enum(["fighting", "wrecked", "fled", "surrendered"]),
  hidden: z.boolean(),
});
type Foe = Shape<typeof foeSchema>;

export const deedSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("note"), author: z.string(), text: z.string() }),
  z.object({ kind: z.literal("milestone"), size: z.enum(MILESTONE_SIZES) }),
  z.object({ kind: z.literal("boarding"), place: z.string(), result: z.enum(["draw", ...SIDES]) }),
  z.object({
    kind: z.literal("fight"),
    place: z.string(),
    rounds: z.int(),
    result: z.enum(["won", "lost", "draw", "ended"]),
    foes: z.array(foeSchema),
  }),
  z.object({
    kind: z.literal("jump"),
    name: z.string(),
    outcome: z.enum(OUTCOMES),
    trouble: z.enum([...TROUBLES.cost, ...TROUBLES.miss]).optional(),
  }),
]);
export type Deed = Shape<typeof deedSchema>;

const entrySchema = z.object({
  /** That of the card that wrote it, or of a fight that ended with none. */
  id: z.string(),
  /** In milliseconds since 1970. */
  time: z.int().min(0).max(8e15),
  /** The users to whom its card was whispered. Empty for everyone. */
  audience: z.array(z.string()),
  deed: deedSchema,
});
export type Entry = Shape<typeof entrySchema>;

/** The entries of a stored log, the oldest first. One that cannot be read costs no other. */
export function entriesIn(stored: unknown): Entry[] {
  return Array.isArray(stored) ? stored.flatMap((entry: unknown) => entrySchema.safeParse(entry).data ?? []) : [];
}

export function withEntry(entries: readonly Entry[], entry: Entry): readonly Entry[] {
  return entries.some(({ id }) => id === entry.id) ? entries : [...entries, entry].slice(-MOST_ENTRIES);
}

/** A ship of a fight, as the table knew it. */
export interface Fighter {
  readonly ship: Ship;
  readonly name: string;
  readonly hidden: boolean;
}

function fateOf(ship: Ship): Foe["fate"] {
  const { standing } = ship.turn;
  if (isWreck(ship)) return "wrecked";
  if (hasLeft(standing)) return "fled";
  return standing === "surrendered" ? standing : "fighting";
}

/** With no objectives to decide it, a fight goes to whoever is left. A hidden foe must not show in that. */
function resultFor(own: Ship, foes: readonly Foe[], decided: Result | undefined) {
  if (decided) return decided.winner === null ? "draw" : decided.winner === sideKeyOf(own) ? "won" : "lost";
  const [fate, seen] = [fateOf(own), foes.filter(({ hidden }) => !hidden)];
  if (fate === "wrecked" || fate === "surrendered") return "lost";
  return seen.length > 0 && seen.every((foe) => foe.fate !== "fighting") ? "won" : "ended";
}

interface EndedFight {
  readonly place: string;
  readonly rounds: number;
  readonly fighters: readonly Fighter[];
  readonly decided?: Result | undefined;
}

export function fightDeed(own: Ship, { place, rounds, fighters, decided }: EndedFight): Deed {
  const foes = fighters
    .filter(({ ship }) => sideKeyOf(ship) !== sideKeyOf(own) && ship.turn.standing !== "waiting")
    .map(({ ship, name, hidden }) => ({ name, hidden, fate: fateOf(ship) }));
  return { kind: "fight", place, rounds, result: resultFor(own, foes, decided), foes: foes.slice(0, MOST_FOES) };
}
