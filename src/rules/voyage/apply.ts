import { crewRules } from "../crew/rules.ts";
import { entryOf } from "../crew/story.ts";
import { withGoods } from "./goods.ts";
import type { Event, Holder, Voyage } from "./state.ts";

/** Only for a holder that a check has already found. */
export function holderIn({ holders }: Voyage, id: string): Holder {
  const holder = entryOf(holders, id);
  if (!holder) throw new Error(`"${id}" is not in the voyage`);
  return holder;
}

function changed(voyage: Voyage, id: string, change: (holder: Holder) => Partial<Holder>): Voyage {
  const holder = holderIn(voyage, id);
  return { ...voyage, holders: { ...voyage.holders, [id]: { ...holder, ...change(holder) } } };
}

export function applyOne(voyage: Voyage, event: Event): Voyage {
  if (!("holder" in event)) return { ...voyage, story: crewRules.apply(voyage.story, [event]) };
  const own = (change: (holder: Holder) => Partial<Holder>) => changed(voyage, event.holder, change);
  const without = (piece: string) => own(({ gear }) => ({ gear: gear.filter(({ id }) => id !== piece) }));
  switch (event.type) {
    case "goodsChanged":
      return own(({ goods }) => ({ goods: withGoods(goods, { name: event.name, count: event.by, text: "" }) }));
    case "goodsHanded": {
      const { good } = event;
      const given = own(({ goods }) => ({ goods: withGoods(goods, { ...good, count: -good.count }) }));
      return changed(given, event.to, ({ goods }) => ({ goods: withGoods(goods, good) }));
    }
    case "suppliesChanged":
      return own(({ ship }) => (ship ? { ship: { ...ship, supplies: ship.supplies + event.by } } : {}));
    case "gearHanded": {
      const moved = holderIn(voyage, event.holder).gear.filter(({ id }) => id === event.gear);
      return changed(without(event.gear), event.to, ({ gear, ship }) => ({
        gear: [...gear, ...moved.map((piece) => ({ ...piece, stowed: !!ship, compartment: "" }))],
      }));
    }
    case "gearDiscarded":
      return without(event.gear);
    case "gearStowed":
      return own(({ gear }) => ({
        gear: gear.map((piece) => (piece.id === event.gear ? { ...piece, stowed: event.stowed } : piece)),
      }));
    case "noted":
    case "jumped":
    case "troubleDrawn":
      return voyage;
  }
}
