import { MOST_GOODS, MOST_OF_A_KIND, type Good } from "../core/goods.ts";
import type { Refusal } from "../core/protocol.ts";
import { refuseIf } from "./refusals.ts";

const keyOf = (name: string) => name.trim().toLowerCase();

/** Case and the spaces around a name make no other kind of goods. */
export function goodNamed(goods: readonly Good[], name: string): Good | undefined {
  return goods.find((good) => keyOf(good.name) === keyOf(name));
}

export function checkRoomFor(goods: readonly Good[], { name, count }: Pick<Good, "name" | "count">): Refusal[] {
  const held = goodNamed(goods, name);
  return [
    ...refuseIf(!keyOf(name), "noName"),
    ...refuseIf(!held && goods.length >= MOST_GOODS, "tooManyKinds", { most: MOST_GOODS }),
    ...refuseIf((held?.count ?? 0) + count > MOST_OF_A_KIND, "tooMany", { most: MOST_OF_A_KIND }),
  ];
}

/** A negative count takes some away. A kind of which none is left leaves the list. */
export function withGoods(goods: readonly Good[], { name, count, text }: Good): Good[] {
  const held = goodNamed(goods, name);
  const all = held
    ? goods.map((good) => (good === held ? { ...held, count: held.count + count, text: held.text || text } : good))
    : [...goods, { name: name.trim(), count, text }];
  return all.filter((good) => good.count > 0);
}
