import * as z from "zod";
import type { Shape } from "../core/fields.ts";
import { range } from "../core/numbers.ts";
import type { Refusal } from "../core/protocol.ts";
import { DEGREES_PER_FACING, placedAt, shifted, turned, type Placement } from "./geometry.ts";
import { refuseIf } from "./refusals.ts";
import type { Turn } from "./schema.ts";
import type { Cost } from "./vocabulary.ts";

// All that is particular to each manoeuvre (S6–S14). Commands, cards, the helm and the autopilot follow from it.

export const POINTS_PER_LEVEL = 5;
const STUNT_RETRO = 2;
export const TURNS = [-3, -2, -1, 1, 2, 3, 4];
const MOST_LEVELS_OFFERED = 3;

/** What a manoeuvre changes until the ship's next turn. Defence bonuses do not add up (S12). */
interface LastingEffect {
  readonly kind: keyof typeof MANOEUVRES;
  readonly defence?: number;
  readonly aim?: number;
  /** The field of the stored turn that notes it, where it has one of its own. */
  readonly field?: "spinning" | "weaving";
}

/** A row of buttons on the helm. An option with no `mark` bears the manoeuvre's name. */
interface Row<Given, Label> {
  readonly label?: Label;
  readonly options: readonly { readonly manoeuvre: Given; readonly mark?: string }[];
}

/** `Key` and `Label` are keys of the language files, which the compiler checks where they are said. */
interface Entry<Given, Key, Label> {
  /** Rolled against the stunts' difficulty, even where routine manoeuvres are not rolled (S13). */
  readonly isStunt?: boolean;
  readonly worksStopped?: boolean;
  /** `left` is what the ship has in each pool. */
  cost(manoeuvre: Given, left: Cost): Cost;
  placementAfter(manoeuvre: Given, from: Placement): Placement;
  /** What bars it, besides its cost and where it ends. */
  check?(manoeuvre: Given, turn: Turn): readonly Refusal[];
  /** What a failed roll flies instead: the first of these that ends on a free square (S14). */
  fallbacks?(manoeuvre: Given): Given[];
  /** The key of its name, and the parameters. */
  wording(manoeuvre: Given): readonly [key: Key, params: Readonly<Record<string, string | number>>];
  /** What the helm offers a ship that has these points for its whole turn. */
  rows(full: Cost): Row<Given, Label>[];
  /** What the autopilot weighs with these points left, if not every option of the rows. */
  shortlist?(left: Cost): Given[];
}

/** In two steps, so that the compiler knows the manoeuvre's shape while it reads the entry. */
function shaped<Schema extends z.ZodObject>(schema: Schema) {
  return <Key extends string, Label extends string = never>(entry: Entry<Shape<Schema>, Key, Label>) => ({
    schema,
    ...entry,
  });
}

const kind = <const Kind extends string>(name: Kind) => z.object({ kind: z.literal(name) });
const squares = z.int().min(-999).max(999);

/** One at least, so that a row never vanishes and can say why it is greyed. */
const upTo = (most: number) => range(1, Math.max(1, most));
const bothWays = (most: number) => range(-Math.max(1, most), Math.max(1, most)).filter((amount) => amount !== 0);
const sideOf = (amount: number) => (amount > 0 ? "starboard" : "port");
const sided = (amount: number) => (amount < 0 ? `‹${-amount}` : `${amount}›`);
const thirdsOf = (points: number) => [...new Set([0, 1, 2, 3].map((thirds) => Math.ceil((thirds * points) / 3)))];
const moveBy = (ahead: number, sideways: number) => ({ kind: "move", ahead, sideways }) as const;
const turnedBy = (at: Placement, steps: number) => placedAt(at, at.x, at.y, at.altitude, turned(at.facing, steps));

/** A share of an amount, rounded toward zero, and never the −0 that JSON would not keep. */
const part = (amount: number, share: number, outOf: number) => Math.trunc((amount * share) / outOf) || 0;

const MANOEUVRES = {
  // A negative `ahead` reverses, and a negative `sideways` slides to port.
  move: shaped(kind("move").extend({ ahead: squares, sideways: squares }))({
    cost: ({ ahead, sideways }) => ({
      propulsion: Math.max(0, ahead),
      retro: Math.max(0, -ahead) + Math.abs(sideways),
    }),
    placementAfter: ({ ahead, sideways }, from) => shifted(from, ahead, sideways),
    check: ({ ahead, sideways }) => refuseIf(ahead < 0 && sideways !== 0, "slideInReverse"),
    fallbacks(move) {
      const [ahead, sideways] = [part(move.ahead, 1, 2), part(move.sideways, 1, 2)];
      const length = Math.max(Math.abs(ahead), Math.abs(sideways));
      const steps = range(1, length).reverse();
      return steps.map((step) => moveBy(part(ahead, step, length), part(sideways, step, length)));
    },
    wording({ ahead, sideways }) {
      const params = { ahead: Math.abs(ahead), sideways: Math.abs(sideways), arc: sideOf(sideways) };
      const straight = ahead > 0 ? "manoeuvre.advance" : "manoeuvre.reverse";
      return [sideways === 0 ? straight : ahead === 0 ? "manoeuvre.slide" : "manoeuvre.mixed", params];
    },
    rows: ({ propulsion, retro }) => [
      { label: "helm.advance", options: upTo(propulsion).map((by) => ({ manoeuvre: moveBy(by, 0), mark: `${by}` })) },
      { label: "helm.slide", options: bothWays(retro).map((by) => ({ manoeuvre: moveBy(0, by), mark: sided(by) })) },
      { label: "helm.reverse", options: upTo(retro).map((by) => ({ manoeuvre: moveBy(-by, 0), mark: `${by}` })) },
    ],
    shortlist: ({ propulsion, retro }) => [
      ...thirdsOf(propulsion).flatMap((ahead) => [...new Set([0, retro, 0 - retro])].map((by) => moveBy(ahead, by))),
      ...[...new Set([Math.ceil(retro / 2), retro])].map((astern) => moveBy(0 - astern, 0)),
    ],
  }),

  turn: shaped(kind("turn").extend({ steps: z.int().min(-4).max(4) }))({
    worksStopped: true,
    cost: ({ steps }) => ({ propulsion: 0, retro: Math.abs(steps) }),
    placementAfter: ({ steps }, from) => turnedBy(from, steps),
    fallbacks: ({ steps }) => (Math.abs(steps) > 1 ? [{ kind: "turn", steps: part(steps, 1, 2) }] : []),
    wording: ({ steps }) => ["manoeuvre.turn", { degrees: DEGREES_PER_FACING * Math.abs(steps), arc: sideOf(steps) }],
    rows: () => [
      {
        label: "helm.turn",
        options: TURNS.map((steps) => ({
          manoeuvre: { kind: "turn", steps },
          mark: sided(DEGREES_PER_FACING * steps),
        })),
      },
    ],
    // The cheapest first, since the first of equals is kept.
    shortlist: () => [1, -1, 2, -2, 3, -3, 4].map((steps) => ({ kind: "turn", steps })),
  }),

  // `propulsion` is the share of the cost taken from that pool; by default, all that it can pay.
  climb: shaped(kind("climb").extend({ levels: z.int().min(-10).max(10), propulsion: z.int().min(0).optional() }))({
    cost(climb, left) {
      const points = POINTS_PER_LEVEL * Math.abs(climb.levels);
      const propulsion = Math.min(points, climb.propulsion ?? left.propulsion);
      return { propulsion, retro: points - propulsion };
    },
    placementAfter: ({ levels }, from) => placedAt(from, from.x, from.y, from.altitude + levels, from.facing),
    fallbacks: (climb) =>
      range(1, Math.abs(part(climb.levels, 1, 2)))
        .reverse()
        .map((levels) => ({ ...climb, levels: levels * Math.sign(climb.levels) })),
    wording: ({ levels }) => [levels > 0 ? "manoeuvre.climb" : "manoeuvre.dive", { count: Math.abs(levels) }],
    rows: ({ propulsion, retro }) => [
      {
        label: "helm.altitude",
        options: bothWays(Math.min(Math.floor((propulsion + retro) / POINTS_PER_LEVEL), MOST_LEVELS_OFFERED)).map(
          (levels) => ({ manoeuvre: { kind: "climb", levels }, mark: levels > 0 ? `▲${levels}` : `▼${-levels}` }),
        ),
      },
    ],
    shortlist: () => [1, -1].map((levels) => ({ kind: "climb", levels })),
  }),

  loop: shaped(kind("loop"))({
    isStunt: true,
    cost: () => ({ propulsion: 0, retro: STUNT_RETRO }),
    placementAfter: (_loop, from) => turnedBy(from, 4),
    wording: () => ["manoeuvre.loop", {}],
    rows: () => [{ options: [{ manoeuvre: { kind: "loop" } }] }],
  }),

  spin: shaped(kind("spin"))({
    isStunt: true,
    cost: () => ({ propulsion: 0, retro: STUNT_RETRO }),
    placementAfter: (_spin, from) => from,
    check: (_spin, turn) => refuseIf(turn.fired.length > 0, "spinAfterFiring"),
    wording: () => ["manoeuvre.spin", {}],
    rows: () => [{ options: [{ manoeuvre: { kind: "spin" } }] }],
    // A weave gives the autopilot the same Defence, and leaves its aim alone.
    shortlist: () => [],
  }),

  weave: shaped(kind("weave").extend({ ahead: squares.min(1) }))({
    isStunt: true,
    cost: ({ ahead }) => ({ propulsion: 2 * ahead, retro: STUNT_RETRO }),
    placementAfter: ({ ahead }, from) => shifted(from, ahead, 0),
    wording: ({ ahead }) => ["manoeuvre.weave", { ahead }],
    rows: ({ propulsion }) => [
      {
        label: "helm.weave",
        options: upTo(Math.floor(propulsion / 2)).map((by) => ({
          manoeuvre: { kind: "weave", ahead: by },
          mark: `${by}`,
        })),
      },
    ],
    shortlist: ({ propulsion }) =>
      thirdsOf(propulsion)
        .slice(1)
        .map((points) => ({ kind: "weave", ahead: Math.max(1, Math.floor(points / 2)) })),
  }),
};

/** Each is named on cards by the key `modifier.<kind>`. */
const LASTING_EFFECTS = [
  { kind: "spin", defence: 20, aim: -20, field: "spinning" },
  { kind: "weave", defence: 20, field: "weaving" },
] as const satisfies readonly LastingEffect[];

type AnyEntry = (typeof MANOEUVRES)[keyof typeof MANOEUVRES];
export type Manoeuvre = Shape<AnyEntry["schema"]>;
type Key = ReturnType<AnyEntry["wording"]>[0];
type Label = NonNullable<ReturnType<AnyEntry["rows"]>[number]["label"]>;

const ENTRIES: readonly (Entry<Manoeuvre, Key, Label> & Pick<AnyEntry, "schema">)[] = Object.values(MANOEUVRES);

export const manoeuvreSchema = z.discriminatedUnion("kind", [
  MANOEUVRES.move.schema,
  ...ENTRIES.filter((entry) => entry !== MANOEUVRES.move).map(({ schema }) => schema),
]);

export function entryOf({ kind }: Pick<Manoeuvre, "kind">): Entry<Manoeuvre, Key, Label> {
  return MANOEUVRES[kind];
}

export function costOf(manoeuvre: Manoeuvre, left: Cost): Cost {
  return entryOf(manoeuvre).cost(manoeuvre, left);
}

export function placementAfter(from: Placement, manoeuvre: Manoeuvre): Placement {
  return entryOf(manoeuvre).placementAfter(manoeuvre, from);
}

export function manoeuvreRows(full: Cost): (Row<Manoeuvre, Label> & { readonly isStunt: boolean })[] {
  return ENTRIES.flatMap((entry) => entry.rows(full).map((row) => ({ ...row, isStunt: entry.isStunt ?? false })));
}

/** A spread of what the points allow: every square in reach would cost the autopilot far more, and gain little. */
export function shortlistOf(left: Cost): Manoeuvre[] {
  return ENTRIES.flatMap(
    (entry) =>
      entry.shortlist?.(left) ?? entry.rows(left).flatMap(({ options }) => options.map(({ manoeuvre }) => manoeuvre)),
  );
}

export type LastingKind = (typeof LASTING_EFFECTS)[number]["kind"];
const EFFECTS: readonly (LastingEffect & { readonly kind: LastingKind })[] = LASTING_EFFECTS;

/** The lasting effects of what the ship has flown this turn. */
export function effectsOn(turn: Turn) {
  return EFFECTS.filter(({ kind, field }) => (field ? turn[field] : turn.lasting.includes(kind)));
}

/** The fields of the turn that change once a manoeuvre has been flown. */
export function noteEffect(turn: Turn, manoeuvre: Manoeuvre): Partial<Turn> | undefined {
  const effect = EFFECTS.find(({ kind }) => kind === manoeuvre.kind);
  return effect && (effect.field ? { [effect.field]: true } : { lasting: [...turn.lasting, manoeuvre.kind] });
}
