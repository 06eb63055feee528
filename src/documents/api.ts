import { chosenVisibility } from "./foundry/versions.ts";
import { submitOnce } from "./orders.ts";
import type { Offer, Outcome, Visibility } from "./referee/requests.ts";

// What `game.deimos` gives to macros and modules. It is a promise for good: see docs/api.md.

interface PlayOptions {
  readonly visibility?: Visibility;
  readonly from?: Offer;
}

/** Gives commands as this user, with their rights and no more. It shows no warning and asks nothing. */
export function play(game: string, commands: unknown, { visibility, from }: PlayOptions = {}): Promise<Outcome> {
  return submitOnce({
    kind: "play",
    game,
    commands: [commands].flat(),
    visibility: visibility ?? chosenVisibility(),
    ...(from && { from }),
  });
}

export function undo(card: string): Promise<Outcome> {
  return submitOnce({ kind: "undo", card });
}
