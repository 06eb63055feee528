import type { CommandOf } from "./commands.ts";
import type { Event } from "./events.ts";
import { outcomeUnder } from "./outcomes.ts";
import { refuse, type CrewRefusal } from "./refusals.ts";
import { checkAble, type Rule } from "./rule.ts";
import type { Contest } from "./schema.ts";
import { entryOf, type Story } from "./story.ts";
import { checkThreat, rewardsOf } from "./threats.ts";

type Entry = Contest["rolls"][number];

export const openContest: Rule<CommandOf<"openContest">> = {
  check: (story, { contest, characters, threat }) => [
    ...(entryOf(story.contests, contest) ? refuse("contestExists") : []),
    ...(new Set(characters).size < 2 ? refuse("tooFewEntrants") : []),
    ...characters.flatMap((id) => checkAble(story, id)),
    ...checkThreat(story, threat),
  ],
  resolve(_story, { contest: id, kind, characters, threat = null }) {
    const contest = { kind, threat, round: 1, waiting: [...new Set(characters)], rolls: [], verdict: null };
    return [{ type: "contestChanged", id, contest, opened: true }];
  },
};

export function checkAwaited(story: Story, id: string, character: string): CrewRefusal[] {
  const contest = entryOf(story.contests, id);
  if (!contest) return refuse("noContest");
  return contest.waiting.includes(character) ? [] : refuse("notAwaited");
}

/** Leaves out someone who will not roll, even one who has been deleted or has died since. */
export const withdraw: Rule<CommandOf<"withdraw">> = {
  check: (story, { contest, character }) => checkAwaited(story, contest, character),
  resolve: (story, { contest, character }) => answer(story, contest, character),
};

function lowestBy(entries: readonly Entry[], measure: (entry: Entry) => number): Entry[] {
  const lowest = Math.min(...entries.map(measure));
  return entries.filter((entry) => measure(entry) === lowest);
}

/** C8 and C9, once nobody is awaited. If all of a round's rivals withdrew, it stays without a verdict. */
function settled(story: Story, contest: Contest): Contest {
  const entries = contest.rolls.filter(({ round }) => round === contest.round);
  const highest = lowestBy(entries, ({ score }) => -score.total);
  const woundsOf = ({ character }: Entry) => entryOf(story.characters, character)?.wounds ?? Infinity;
  const leaders = contest.kind === "rivalry" ? lowestBy(highest, woundsOf) : highest.slice(0, 1);
  const [leader, ...tied] = leaders;
  if (!leader) return contest;
  if (tied.length > 0)
    return { ...contest, round: contest.round + 1, waiting: leaders.map(({ character }) => character) };

  const misses = contest.rolls.filter(({ score }) => outcomeUnder(story.rules, score.total) === "miss");
  const verdict = {
    best: leader.character,
    outcome: outcomeUnder(story.rules, leader.score.total),
    missed: [...new Set(misses.map(({ character }) => character))],
    byWounds: contest.kind === "rivalry" && highest.length > 1,
  };
  return { ...contest, verdict };
}

/** Takes one entrant's roll, or their leaving, and settles the contest after the last. */
export function answer(story: Story, id: string, character: string, roll?: Pick<Entry, "approach" | "score">): Event[] {
  const before = entryOf(story.contests, id);
  if (!before) return [];
  const waiting = before.waiting.filter((other) => other !== character);
  const rolls = [...before.rolls, ...(roll ? [{ character, round: before.round, ...roll }] : [])];
  const contest = waiting.length > 0 ? { ...before, waiting, rolls } : settled(story, { ...before, waiting, rolls });
  const { verdict, threat } = contest;
  const rewards = verdict ? rewardsOf(story, verdict.best, verdict.outcome, threat) : [];
  // The best roller may have been deleted while the others were rolling.
  const kept = rewards.filter((event) => event.type !== "styleEarned" || entryOf(story.characters, event.character));
  return [{ type: "contestChanged", id, contest, opened: false }, ...kept];
}
