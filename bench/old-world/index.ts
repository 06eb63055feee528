import * as z from "zod";
import { contentSchema, packCard, unpackCard } from "../../src/documents/referee/packing.ts";
import { openTable } from "../../tests/browser/table.ts";
import { inTurns, type Benchmark, type Measure } from "../benchmark.ts";
import { systemTimeDuring } from "./profile.ts";

const CARDS = 5000;
/** Foundry draws this many of the latest messages as it starts. */
const DRAWN = 100;
const STARTS = 15;
const COMMANDS = 41;

const messagesSchema = z.array(z.looseObject({ system: z.looseObject({}) }));
type Messages = z.output<typeof messagesSchema>;

declare const previewTable: { dump(): object; restore(world: object): Promise<void> };

/** One round's cards, over and over. No two are packed alike, or a tab would unpack them once. */
function chatOf(round: Messages, length: number): Messages {
  return Array.from({ length: Math.ceil(length / round.length) }, () => round)
    .flat()
    .slice(0, length)
    .map((message, index) => {
      const [id, card] = [String(index).padStart(16, "0"), unpackCard(message.system)];
      const commands = contentSchema.parse(card).commands.map((command) => ({ ...command, copy: index }));
      return { ...message, _id: id, system: packCard({ ...card, commands, request: id, number: index + 1 }) };
    });
}

/** What a world's chat holds: some cards, then some plain messages. */
interface Chat {
  readonly cards: number;
  readonly plain?: number;
}

/** A GM's tab on a duel in its second round. */
async function openWorld({ cards, plain = 0 }: Chat) {
  const table = await openTable({ world: "duel", isSparing: true });
  const { page, reload } = await table.join("gm");
  const call = async (action: string, argument?: string): Promise<unknown> => {
    if (!(await page.evaluate("globalThis.duel"))) await page.addScriptTag({ path: "bench/old-world/page.js" });
    const result = await page.evaluate(`duel.${action}(${JSON.stringify(argument)})`);
    await table.settle();
    return result;
  };
  const round = messagesSchema.parse(await call("playRound"));
  const talk = Array.from({ length: plain }, (_, index) => ({
    _id: `talk${String(index).padStart(12, "0")}`,
    author: round[0]?.author,
    timestamp: Date.now(),
    content: "Good evening",
  }));
  const messages = [...chatOf(round, cards), ...talk];
  await page.evaluate(
    (json) => previewTable.restore({ ...previewTable.dump(), ...(JSON.parse(json) as object) }),
    JSON.stringify({ messages }),
  );
  await reload();
  if ((await page.evaluate("game.messages.size")) !== cards + plain)
    throw new Error(`The chat does not hold ${cards} cards`);
  return {
    close: table.close,
    timeStart: () => systemTimeDuring(page, reload),
    async timeCommand(sample: number): Promise<number> {
      await call("ready");
      return Number(await call("command", sample % 2 === 0 ? "Advance 1" : "Reverse 1"));
    },
  };
}

type World = Awaited<ReturnType<typeof openWorld>>;

type Timing = (world: World, sample: number) => Promise<number>;

async function compare(samples: number, one: Chat, other: Chat, time: Timing): Promise<Measure> {
  const old = await openWorld(one);
  try {
    const fresh = await openWorld(other);
    return await inTurns(samples, time.bind(null, old), time.bind(null, fresh)).finally(fresh.close);
  } finally {
    await old.close();
  }
}

const timeStart: Timing = (world) => world.timeStart();

export const oldWorldBenchmarks: readonly Benchmark[] = [
  {
    name: `Old world: the system's start with ${CARDS} cards against none, no card on screen`,
    target: { atMost: 1.2 },
    run: () => compare(STARTS, { cards: CARDS, plain: DRAWN }, { cards: 0, plain: DRAWN }, timeStart),
  },
  {
    name: `Old world: the system's start with ${CARDS} cards against ${DRAWN}, which both draw`,
    target: { atMost: 1.2 },
    run: () => compare(STARTS, { cards: CARDS }, { cards: DRAWN }, timeStart),
  },
  {
    name: `Old world: a command with ${CARDS} cards against none`,
    target: { atMost: 1.2 },
    run: () => compare(COMMANDS, { cards: CARDS }, { cards: 0 }, (world, sample) => world.timeCommand(sample)),
  },
];
