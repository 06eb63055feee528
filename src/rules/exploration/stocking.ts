import type { Dice } from "../core/dice.ts";
import { record } from "../core/rule-set.ts";
import type { Room } from "../decks/plan.ts";
import { contentsIn, roomIn, type Expedition, type TableEntry } from "./expedition.ts";
import { refuse, refuseIf, type Log, type Rule } from "./refusals.ts";
import { contentsSchema, FEATURES, isPresent, type Contents, type FeatureKind } from "./schema.ts";

/** In how many rooms out of six each is found. Each grade of infestation adds one to the signs. */
const CHANCES = { description: 6, find: 3, hazard: 2, sign: 1 } as const;

function entriesFor({ tables }: Expedition, { purpose }: Room, kind: FeatureKind): TableEntry[] {
  return tables[kind].filter((entry) => (entry.purpose ?? purpose) === purpose);
}

/** No entry comes twice on a deck while the table has another. */
function draw(state: Expedition, dice: Dice, room: Room, kind: FeatureKind): TableEntry | undefined {
  const all = entriesFor(state, room, kind);
  const fresh = all.filter(({ text }) => !text || !state.rooms.some((contents) => contents[kind].text === text));
  const entries = fresh.length > 0 ? fresh : all;
  if (entries.length === 0) return undefined;
  let face = dice(entries.reduce((sum, { weight }) => sum + weight, 0));
  return entries.find(({ weight }) => (face -= weight) <= 0);
}

function withEntry(contents: Contents, kind: FeatureKind, entry: TableEntry | undefined): Contents {
  // A description's name is only its purpose, which the room's own name says.
  return entry
    ? contentsSchema.parse({ ...contents, [kind]: kind === "description" ? { text: entry.text || entry.name } : entry })
    : contents;
}

export function unstocked(state: Expedition): Room[] {
  return state.deck.plan?.rooms.filter(({ id }) => !contentsIn(state, id)) ?? [];
}

export function stockAll(log: Log): void {
  const infestation = log.state.deck.plan?.infestation ?? 0;
  for (const room of unstocked(log.state)) {
    let contents: Contents = contentsSchema.parse({ id: room.id });
    for (const kind of FEATURES) {
      const isSafe = kind === "hazard" && room.purpose === "airlock";
      const isThere = !isSafe && log.dice(6) <= CHANCES[kind] + (kind === "sign" ? infestation : 0);
      if (isThere) contents = withEntry(contents, kind, draw(log.state, log.dice, room, kind));
    }
    record(log, { type: "stocked", contents });
  }
}

export const write: Rule<"write"> = {
  givenBy: "gm",
  check: (state, { room }) => refuseIf(!roomIn(state, room), "noRoom"),
  resolve(log, { room: id, feature, edit }) {
    const before = contentsIn(log.state, id) ?? contentsSchema.parse({ id });
    const edited = contentsSchema.parse({ ...before, [feature]: { ...before[feature], ...edit } });
    // What is rubbed out is forgotten, so that what is written in its place can be revealed.
    const isErased = isPresent(before[feature]) && !isPresent(edited[feature]);
    record(log, { type: "stocked", contents: isErased ? contentsSchema.parse({ ...before, [feature]: {} }) : edited });
  },
};

export const redraw: Rule<"redraw"> = {
  givenBy: "gm",
  check(state, { room: id, feature }) {
    const room = roomIn(state, id);
    return room ? refuseIf(entriesFor(state, room, feature).length === 0, "noTable") : refuse("noRoom");
  },
  resolve(log, { room: id, feature }) {
    const [room, contents] = [roomIn(log.state, id), contentsIn(log.state, id) ?? contentsSchema.parse({ id })];
    const entry = room && draw(log.state, log.dice, room, feature);
    record(log, { type: "stocked", contents: withEntry(contents, feature, entry) });
  },
};
