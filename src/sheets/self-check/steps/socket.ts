import { callForEchoes } from "../echo.ts";
import { comes, expectSame, expectSoon, othersOnline, Skipped } from "../expect.ts";

/** Nothing tells whether a second tab is open, so its answer is not waited for long. */
const SECOND_TAB_MS = 2000;

/** Every other user hears the socket, and the server names the true sender both ways. */
async function socket(): Promise<void> {
  if (othersOnline().length === 0) throw new Skipped("alone");
  const echoes = callForEchoes();
  const silent = () => othersOnline().filter(({ id }) => !echoes.some(({ user }) => user === id));
  await expectSoon("users who did not answer", () => silent().length, 0);
  for (const { user, caller, sender } of echoes) expectSame("sender", [caller, sender], [game.user.id, user]);
}

/** The election of a user's tab needs their other tabs to hear the socket. */
async function tabs(): Promise<void> {
  const echoes = callForEchoes();
  const own = () => echoes.find(({ user }) => user === game.user.id);
  if (!(await comes(own, SECOND_TAB_MS))) throw new Skipped("oneTab");
  expectSame("sender", [own()?.caller, own()?.sender], [game.user.id, game.user.id]);
}

export const SOCKET_STEPS = { socket, tabs };
