import type { Card } from "../../documents/referee/cards.ts";
import type { Line } from "./lines.ts";

interface Typed {
  readonly type: string;
}

/** For each of a game's events, what a card says of it. `false` says nothing. */
export type Tellers<Event extends Typed, Telling> = {
  readonly [Type in Event["type"]]: (
    event: Extract<Event, { readonly type: Type }>,
    telling: Telling,
  ) => Line | readonly Line[] | false;
};

export function isToldBy<Event extends Typed, Telling>(
  tellers: Tellers<Event, Telling>,
  event: object,
): event is Event {
  return "type" in event && Object.hasOwn(tellers, String(event.type));
}

export function tell<Event extends Typed, Telling, Type extends Event["type"]>(
  tellers: Tellers<Event, Telling>,
  event: Extract<Event, { readonly type: Type }> & { readonly type: Type },
  telling: Telling,
): Line[] {
  const type: Type = event.type;
  return [tellers[type](event, telling) || []].flat();
}

/** The card with one event, for another game's narrator. It keeps its place, which is the slot of its buttons. */
export function cardWithOnly(card: Card, event: Card["events"][number], place: number): Card {
  return { ...card, events: card.events.map((_each, index) => (index === place ? event : {})) };
}
