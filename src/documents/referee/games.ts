import type * as z from "zod";
import type { Subject } from "../../presentation/core/cards.ts";
import { subjectsMentioned, type Naming } from "../../presentation/core/mentions.ts";
import { changesBetween, isSame, type Change } from "../../rules/core/changes.ts";
import type { Dice } from "../../rules/core/dice.ts";
import { malformed, playAll } from "../../rules/core/protocol.ts";
import type { GameRules } from "../../rules/core/rule-set.ts";
import { documentAt } from "../foundry/untyped.ts";
import { Refused } from "../refusals.ts";
import { playerOf } from "../viewer.ts";
import { changesToUndo } from "./cards.ts";
import type { Games, Ruling } from "./core/host.ts";
import { recordedAt } from "./recorded.ts";

/** The documents that some commands involve, read as a rule set's state. */
export interface Reading<State, Event = unknown> {
  readonly state: State;
  /** A state as it would be stored, by document uuid. */
  readonly recordsOf: (state: State) => Readonly<Record<string, object>>;
  /** The changes that records cannot express: documents made or removed. */
  readonly otherChanges?: (next: State) => readonly Change[];
  readonly subjects: readonly Subject[];
  /** The subjects, where they depend on what happened. */
  readonly subjectsAfter?: (next: State, events: readonly Event[]) => readonly Subject[];
  /** The documents that the commands might change, whichever way the dice fall. */
  readonly mayChange: readonly string[];
}

/** How one rule set meets Foundry. It translates, and decides nothing. */
export interface Game<State, Command, Event extends object> extends Naming {
  readonly rules: Pick<GameRules<State, Command, Event>, "checkRights" | "decide" | "apply">;
  /** The rules' commands, with whatever Foundry adds to say where they are played. */
  readonly commandSchema: z.ZodType<Command>;
  /** `card` is the uuid of the card that the commands will get. */
  readonly read: (commands: readonly Command[], card: string) => Reading<State, Event>;
  /** Whether an event's dice must stay off the message, where anyone could see or hear them. */
  readonly isSecret: (event: Event, isHidden: (subject: string) => boolean) => boolean;
  /** As in Foundry, a pause stops what players do on the map, and lets the story's rolls go on. */
  readonly goesOnInPause?: true;
}

type Judge = (commands: readonly unknown[], sender: User.Implementation, card: string) => Ruling;

const COMPENDIUM_UUID = /"Compendium(\.[\w-]+){4,}"/;

const judges = new Map<string, Judge>();
const loaders = new Map<string, () => Promise<void>>();

/** Foundry's own generator, which its dice modules can replace. */
const foundryDice: Dice = (sides) => Math.min(sides, 1 + Math.floor(CONFIG.Dice.randomUniform() * sides));

/** With no GM, a player is their own referee. They are stopped before the roll, or only their misses would count. */
function requireOwnership(uuids: readonly string[]): void {
  if (uuids.some((uuid) => documentAt(uuid)?.canUserModify(game.user, "update") === false)) {
    throw new Refused("noReferee");
  }
}

function changesOf<State>({ state, recordsOf }: Pick<Reading<State>, "state" | "recordsOf">, next: State): Change[] {
  const before = recordsOf(state);
  return Object.entries(recordsOf(next)).flatMap(([uuid, after]) => {
    const document = documentAt(uuid);
    const changes = changesBetween(uuid, before[uuid], after);
    if (!document) return changes;
    // The rules see a token on its nearest square, but undo must put it back on its very pixel.
    return changes
      .map((change) => ({ ...change, before: recordedAt(document, change.path) }))
      .filter((change) => !isSame(change.before, change.after));
  });
}

export function registerGame<State, Command, Event extends object>(
  name: string,
  of: Game<State, Command, Event>,
): void {
  judges.set(name, (given, sender, card) => {
    if (game.paused && !sender.isGM && !of.goesOnInPause) throw new Refused("paused");
    if (COMPENDIUM_UUID.test(JSON.stringify(given))) throw new Refused("importFirst");
    const commands = given.map((command) => {
      const parsed = of.commandSchema.safeParse(command);
      if (!parsed.success) throw new Refused(malformed(parsed.error));
      return parsed.data;
    });
    const reading = of.read(commands, card);
    for (const command of commands) {
      const refusal = of.rules.checkRights(reading.state, command, playerOf(sender));
      if (refusal) throw new Refused(refusal);
    }
    requireOwnership(reading.mayChange);
    const { state, events, refusals } = playAll(of.rules, reading.state, commands, foundryDice);
    const known = reading.subjectsAfter?.(state, events) ?? reading.subjects;
    const hidden = new Set(known.filter((subject) => subject.hidden).map(({ id }) => id));
    const openEvents = events.filter((event) => !of.isSecret(event, (id) => hidden.has(id)));
    const changes = [...changesOf(reading, state), ...(reading.otherChanges?.(state) ?? [])];
    const subjects = subjectsMentioned(known, { commands: given, events, changes }, of);
    return { events, openEvents, refusals, subjects, changes };
  });
}

/** `load` registers the game, before its first command. */
export function registerLazyGame(name: string, load: () => Promise<void>): void {
  loaders.set(name, load);
}

export const games: Games = {
  async load(name) {
    const load = judges.has(name) ? undefined : loaders.get(name);
    await load?.();
    return load !== undefined;
  },
  judge(name, commands, sender, card) {
    const user = game.users.get(sender);
    if (!user) throw new Refused("notYours");
    const judge = judges.get(name);
    if (!judge) throw new Refused("malformed", { field: "game" });
    return judge(commands, user, card);
  },
  changesToUndo,
};
