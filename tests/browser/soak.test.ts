import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { expect, onTestFailed, test } from "vitest";
import { expectChain, expectHonestAnswers, expectPursesToAddUp, expectValid, tally } from "./soak-oracle.ts";
import { giveOrder } from "./soak-orders.ts";
import { soakTable, TROUBLES, USERS } from "./soak-table.ts";
import { cardsHeld, documentsHeld, furnish } from "./soak-world.ts";

const SEED = Number(process.env.SOAK_SEED ?? 1);
const ORDERS = Number(process.env.SOAK_ORDERS ?? 2000);

const atLeast = (least) => expect.toSatisfy((count) => count >= least, `at least ${least}`);

/** A run in which little was played, or little went wrong, would prove nothing. */
const FLOORS = {
  orders: atLeast(ORDERS),
  played: atLeast(1200),
  games: { ship: atLeast(150), crew: atLeast(400), boarding: atLeast(50), mass: atLeast(100), undo: atLeast(25) },
  referees: { gm: atLeast(400), assistant: atLeast(40), player: atLeast(10) },
  offers: atLeast(40),
  rolledBack: atLeast(15),
  overtaken: atLeast(2),
  doubled: atLeast(150),
  clicked: atLeast(3),
  cutOff: atLeast(1),
};

/** The seed fixes each order's choices, the dice and the troubles. How the five tabs interleave is the machine's. */
function scriptOf(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  const draw = () => uniformFloat64(generator);
  const troubles = TROUBLES.map((trouble) => ({ trouble, place: draw() })).sort(
    (one, other) => one.place - other.place,
  );
  let serial = 0;
  const nextStep = () => ({
    serial: serial++,
    draws: Array.from({ length: 16 }, draw),
    failsWrite: draw() < 0.05 ? Math.ceil(draw() * 4) : 0,
    endsTurn: draw() < 0.1,
  });
  return { length: ORDERS, nextStep, troubles: troubles.map(({ trouble }) => trouble) };
}

test("two GMs and three players give 2,000 orders through every trouble, and none is lost or played twice", async () => {
  onTestFailed(() => console.error(`To play the same script again, set SOAK_SEED=${SEED}`));
  const table = await soakTable(SEED);
  const read = async (user, reader) => JSON.parse(await table.pageOf(user).evaluate(reader));
  await table.join("gm");
  expect(await table.pageOf("gm").evaluate(furnish)).toMatchObject([{ done: true }, { done: true }]);
  for (const user of USERS.slice(1)) await table.join(user);
  await table.rest();
  const first = await read("gm", documentsHeld);
  const preparations = (await read("gm", cardsHeld)).length;

  await table.play(scriptOf(SEED), giveOrder);
  await table.rest();

  // A tab that has just opened holds the stored world and nothing else.
  await table.join("player1", "newcomer");
  const [last, allCards] = [await read("newcomer", documentsHeld), await read("newcomer", cardsHeld)];
  const { orders, seen } = table;
  const run = { first, last, orders, cards: allCards.slice(preparations), lateNotices: await table.lateNotices() };
  const counts = { orders: orders.length, ...tally(run), ...seen };
  console.info(`Soak test, seed ${SEED}: ${JSON.stringify(counts)}`);
  for (const user of USERS) {
    expect(await read(user, documentsHeld), user).toEqual(last);
    expect(await read(user, cardsHeld), user).toEqual(allCards);
  }
  expectValid(last);
  expectChain(run);
  expectHonestAnswers(run);
  expectPursesToAddUp(run);
  expect(counts).toMatchObject(FLOORS);
}, 3_000_000);
