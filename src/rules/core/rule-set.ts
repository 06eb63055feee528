import * as z from "zod";
import type { Dice } from "./dice.ts";
import { LIMITS, malformed, type Decision, type Limit, type Refusal, type RuleSet } from "./protocol.ts";

// The shape that every game shares: a table of rules, one for each kind of command, and one judge over them.

/** The shape of one kind of command. `override` lists the limits that the GM lifts for it. */
export function command<const Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) {
  return z.object({ type: z.literal(type), override: z.array(z.enum(LIMITS)).optional(), ...fields });
}

interface AnyCommand {
  readonly type: string;
  readonly override?: readonly Limit[] | undefined;
}

/** Someone at the table, as their host knows them. The ids are those of the game's state. */
export interface Player {
  readonly id: string;
  readonly isGm: boolean;
  readonly owns: (id: string) => boolean;
  /** False for what the GM has hidden from them. */
  readonly sees: (id: string) => boolean;
}

/** A command being resolved. `state` is always the present one: each step sees what the steps before it left. */
export interface Log<State, Event> {
  state: State;
  readonly dice: Dice;
  readonly events: Event[];
  readonly applyOne: (state: State, event: Event) => State;
}

export function record<State, Event>(log: Log<State, Event>, ...events: readonly NoInfer<Event>[]): void {
  for (const event of events) {
    log.events.push(event);
    log.state = log.applyOne(log.state, event);
  }
}

/** How one kind of command is judged and played. */
export interface Rule<State, Command, Event> {
  /** The GM may give any command. Unless it is theirs alone, this says whether a player may, or why not. */
  readonly givenBy: "gm" | ((state: State, command: Command, player: Player) => boolean | Refusal);
  readonly check: (state: State, command: Command) => readonly Refusal[];
  /** Runs only once no refusal stands. */
  readonly resolve: (log: Log<State, Event>, command: Command) => void;
}

type Rules<State, Command extends AnyCommand, Event> = {
  readonly [Type in Command["type"]]: Rule<State, Extract<Command, { readonly type: Type }>, Event>;
};

interface Definition<State, Command extends AnyCommand, Event> {
  /** Commands come from sockets and other people's programs, so they are parsed. */
  readonly schema: z.ZodType<Command>;
  readonly rules: Rules<State, Command, Event>;
  readonly applyOne: (state: State, event: Event) => State;
  /** The event that tells of a refusal that the GM set aside. */
  readonly overridden: (refusal: Refusal, command: Command) => Event;
  /** What follows every command, such as a test of whether the game is won. */
  readonly afterEach?: (log: Log<State, Event>, command: Command, before: State) => void;
  /** The code that refuses a player one of the GM's commands, for a game that was released with another. */
  readonly gmOnlyCode?: "notYours";
}

export type Played<State, Event> =
  | { readonly ok: true; readonly events: readonly Event[]; readonly state: State }
  | { readonly ok: false; readonly refusal: Refusal };

/** A game's rules, as hosts and other rule sets call them. `Given` is a command before its defaults are filled in. */
export interface GameRules<State, Command, Event, Given = Command> extends RuleSet<State, Given, Event> {
  readonly schema: z.ZodType<Command>;
  /** Why `decide` would refuse the command, or undefined if it would play it. Nothing is rolled. */
  readonly check: (state: State, command: Given) => Refusal | undefined;
  /** Why the command is not this player's to give, if it is not. */
  readonly checkRights: (state: State, command: Given, player: Player) => Refusal | undefined;
  /** As `check`, for a command that the system has built itself, and that therefore needs no parsing. */
  readonly checkOwn: (state: State, command: Command) => Refusal | undefined;
  /** As `decide`, for such a command, with the state that its events lead to. */
  readonly playOwn: (state: State, command: Command, dice: Dice) => Played<State, Event>;
  /** The rule for one command, for a larger game that holds this one. */
  readonly ruleFor: (command: Command) => Rule<State, Command, Event>;
}

/** The refusal that stands once the overridden ones are set aside. One that nobody can override comes first. */
function standingRefusal(refusals: readonly Refusal[], overridden: readonly Limit[] = []): Refusal | undefined {
  return (
    refusals.find(({ limit }) => limit === undefined) ??
    refusals.find(({ limit }) => limit !== undefined && !overridden.includes(limit))
  );
}

/** `check` is the first half of `decide`, so what is shown and what happens cannot differ. */
export function defineRules<State, Command extends AnyCommand, Event, Given = Command>(
  definition: Definition<State, Command, Event>,
): GameRules<State, Command, Event, Given> {
  const { schema, rules, applyOne, overridden, afterEach, gmOnlyCode = "gmOnly" } = definition;

  function ruleFor<Type extends Command["type"]>(given: Command & { readonly type: Type }) {
    const rule: Rules<State, Command, Event>[Type] = rules[given.type];
    // The table gives each type its own rule, which the compiler cannot follow through a union.
    return rule as Rule<State, Command, Event>;
  }

  function checkOwn(state: State, command: Command): Refusal | undefined {
    return standingRefusal(ruleFor(command).check(state, command), command.override);
  }

  function check(state: State, given: Given): Refusal | undefined {
    const parsed = schema.safeParse(given);
    return parsed.success ? checkOwn(state, parsed.data) : malformed(parsed.error);
  }

  function checkRights(state: State, given: Given, player: Player): Refusal | undefined {
    if (player.isGm) return undefined;
    const parsed = schema.safeParse(given);
    if (!parsed.success) return malformed(parsed.error);
    if (parsed.data.override?.length) return { code: "gmOnly" };
    const { givenBy } = ruleFor(parsed.data);
    if (givenBy === "gm") return { code: gmOnlyCode };
    const answer = givenBy(state, parsed.data, player);
    return answer === true ? undefined : answer || { code: "notYours" };
  }

  function playOwn(state: State, command: Command, dice: Dice): Played<State, Event> {
    const rule = ruleFor(command);
    const refusals = rule.check(state, command);
    const refusal = refusals.length > 0 && standingRefusal(refusals, command.override);
    if (refusal) return { ok: false, refusal };
    const log: Log<State, Event> = { state, dice, events: [], applyOne };
    for (const lifted of refusals) record(log, overridden(lifted, command));
    rule.resolve(log, command);
    afterEach?.(log, command, state);
    return { ok: true, events: log.events, state: log.state };
  }

  function decide(state: State, given: Given, dice: Dice): Decision<Event> {
    const parsed = schema.safeParse(given);
    if (!parsed.success) return { ok: false, refusal: malformed(parsed.error) };
    const played = playOwn(state, parsed.data, dice);
    return played.ok ? { ok: true, events: played.events } : played;
  }

  const apply = (state: State, events: readonly Event[]) => events.reduce(applyOne, state);
  return { schema, check, checkOwn, checkRights, ruleFor, playOwn, decide, apply };
}
