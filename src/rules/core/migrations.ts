import { eachRecord, isRecord } from "./changes.ts";

export type Data = Readonly<Record<string, unknown>>;

/** What a migration can convert. `scene`, `token` and `combat` are the system's flags on those documents. */
export type StoredKind =
  | ("ship" | "crew" | "squad" | "mass")
  | ("weapon" | "equipment" | "threat" | "battle")
  | ("scene" | "token" | "combat")
  | ("card" | "houseRules" | "archive" | "scenario" | "replay");

/**
 * The step from the format before to this one. An unlinked token stores only what differs from its actor, with no
 * format number, so each function must be pure, leave a missing key missing, and change nothing the second time.
 * A value whose meaning changes therefore takes a new key.
 */
interface Migration {
  readonly format: number;
  readonly convert: Partial<Record<StoredKind, (data: Data) => Data>>;
}

/**
 * Converts a list's entries wherever a card holds the list. A card is undone only if its values are still the stored
 * ones, and Foundry fills a new field's default into a stored list.
 */
function inChanges(path: string, convert: (entry: Data) => Data) {
  const convertChange = (change: Data) =>
    change.path === path
      ? { ...change, before: eachRecord(change.before, convert), after: eachRecord(change.after, convert) }
      : change;
  return (card: Data) => ("changes" in card ? { ...card, changes: eachRecord(card.changes, convertChange) } : card);
}

const withSplitReport = (force: Data) =>
  isRecord(force.report) ? { ...force, report: { split: [], ...force.report } } : force;

/** Flags have no data model to fill them in, and a value can be undone only to one that was stored. */
function withMissionFields(flags: Data): Data {
  const added = { called: "", unseenWrecks: [], roster: { attacker: [], defender: [] }, openDoors: [] };
  return isRecord(flags.mission) ? { ...flags, mission: { ...added, ...flags.mission } } : flags;
}

/** A threat used to start revealed, which a scenario written by hand may rely on. */
const stillRevealed = (threat: Data) => (Object.keys(threat).length > 0 ? { revealed: true, ...threat } : threat);

/** A recorded ship now has a side, and a mass battle that has ended keeps its winner. */
function withReplayFields(replay: Data): Data {
  const steps = [replay.steps].flat().filter(isRecord);
  const ending = steps
    .flatMap(({ events }) => [events].flat().filter(isRecord))
    .findLast(({ type }) => type === "ended");
  function convert(state: unknown): unknown {
    if (!isRecord(state)) return eachRecord(state, (ship) => ({ side: "", ...ship }));
    const winner = state.phase === "over" && ending && { winner: ending.winner ?? "none" };
    // Its states are compared with each other, so all take the new number.
    return { ...winner, ...state, format: 2 };
  }
  const within = (holder: Data, ...keys: string[]) =>
    keys.reduce((before, key) => (key in before ? { ...before, [key]: convert(before[key]) } : before), holder);
  const converted = within(replay, "start", "end");
  return "steps" in replay
    ? { ...converted, steps: eachRecord(replay.steps, (step) => within(step, "amended")) }
    : converted;
}

/** In order, from format 2. A released one is never edited. */
export const MIGRATIONS: readonly Migration[] = [
  // Format 2 adds fields, and packs cards. Its number keeps the first release from dropping what it does not know.
  {
    format: 2,
    convert: {
      card: inChanges("system.forces", withSplitReport),
      scene: withMissionFields,
      threat: stillRevealed,
      replay: withReplayFields,
    },
  },
];
