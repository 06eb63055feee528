import * as z from "zod";

// One tab cannot test the socket alone, so every tab answers the self-check, and says whom it took the call to be from.

const CHANNEL = "system.deimos";

const callSchema = z.object({ selfCheck: z.literal("call") });
const answerSchema = z.object({ selfCheck: z.literal("answer"), user: z.string(), caller: z.string() });

export interface Echo {
  /** Who says that they answered. */
  readonly user: string;
  /** Whom the server named as the sender of the call, and of the answer. */
  readonly caller: string;
  readonly sender: string;
}

let echoes: Echo[] = [];

export function answerEchoes(): void {
  game.socket.on(CHANNEL, (data: unknown, senderId: unknown) => {
    const [sender, answer] = [String(senderId), answerSchema.safeParse(data).data];
    if (answer) echoes.push({ user: answer.user, caller: answer.caller, sender });
    if (!callSchema.safeParse(data).success) return;
    game.socket.emit(CHANNEL, { selfCheck: "answer", user: game.user.id, caller: sender });
  });
}

/** The list fills as the answers come. */
export function callForEchoes(): readonly Echo[] {
  game.socket.emit(CHANNEL, { selfCheck: "call" });
  return (echoes = []);
}
