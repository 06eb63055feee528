import { listOf, text, type Params } from "../../documents/text.ts";
import type { Scars } from "../../rules/campaign/ship-deck.ts";

export function say(key: string, params?: Params): string {
  return text(`campaign.${key}`, params);
}

/** What boarders will find aboard, a sentence for each kind of scar. */
export function scarsText(scars: Scars, roomName: (id: string) => string): string[] {
  const kinds = (["breaches", "fires", "shorts"] as const).filter((kind) => scars[kind].length > 0);
  return [
    ...kinds.map((kind) => say(`scars.${kind}`, { rooms: listOf(scars[kind].map(roomName)) })),
    ...(scars.power === "full" ? [] : [say(`scars.${scars.power}`)]),
  ];
}
