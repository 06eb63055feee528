import * as z from "zod";
import { outcomeSchema, requestSchema } from "./requests.ts";

const CHANNEL = "system.deimos";

const messageSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("request"), request: requestSchema }),
  z.object({ kind: z.literal("withdrawal"), id: z.string() }),
  z.object({ kind: z.literal("outcome"), id: z.string(), tab: z.string(), outcome: outcomeSchema }),
  z.object({ kind: z.literal("call"), name: z.string() }),
  z.object({ kind: z.literal("here"), name: z.string() }),
]);
export type Message = z.output<typeof messageSchema>;

/** Reaches every other open tab. */
export function broadcast(message: Message): void {
  game.socket.emit(CHANNEL, message);
}

/** The sender is the one that the server names: a message could claim to be from anyone. */
export function listen(handler: (message: Message, sender: User.Implementation) => void): void {
  game.socket.on(CHANNEL, (data: unknown, senderId: string) => {
    const message = messageSchema.safeParse(data).data;
    const sender = game.users.get(senderId);
    if (message && sender) handler(message, sender);
  });
}
