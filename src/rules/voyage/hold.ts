import { LONGEST_NAME } from "../core/goods.ts";
import type { Refusal } from "../core/protocol.ts";
import { record } from "../core/rule-set.ts";
import { HIGHEST_COUNT, type Piece } from "../ship/schema.ts";
import type { Service } from "../ship/vocabulary.ts";
import { holderIn } from "./apply.ts";
import { checkCount, checkHolder, checkShip, checkTyped, itsPeople, type Rule } from "./checks.ts";
import { checkRoomFor, goodNamed } from "./goods.ts";
import { refuse, refuseIf } from "./refusals.ts";
import type { Holder, Voyage } from "./state.ts";

function checkHas(held: number, count: number): Refusal[] {
  return [...checkCount(count), ...refuseIf(count > held, "tooFew", { count: held })];
}

function checkRecipient(voyage: Voyage, from: string, to: string, more: (holder: Holder) => Refusal[] = () => []) {
  return from === to ? [{ code: "nothingToDo" }] : checkHolder(voyage, to, more);
}

export const addGoods: Rule<"addGoods"> = {
  givenBy: itsPeople,
  check: (voyage, added) =>
    checkHolder(voyage, added.holder, ({ goods }) => [
      ...checkTyped(added.name, LONGEST_NAME),
      ...checkCount(added.count),
      ...checkRoomFor(goods, added),
    ]),
  resolve: (log, { holder, name, count }) =>
    record(log, { type: "goodsChanged", holder, name: name.trim(), by: count }),
};

export const useGoods: Rule<"useGoods"> = {
  givenBy: itsPeople,
  check: (voyage, { holder, name, count }) =>
    checkHolder(voyage, holder, ({ goods }) => checkHas(goodNamed(goods, name)?.count ?? 0, count)),
  resolve: (log, { holder, name, count }) => record(log, { type: "goodsChanged", holder, name, by: -count }),
};

export const handGoods: Rule<"handGoods"> = {
  givenBy: itsPeople,
  check: (voyage, given) => [
    ...useGoods.check(voyage, { ...given, type: "useGoods" }),
    ...checkRecipient(voyage, given.holder, given.to, ({ goods }) => checkRoomFor(goods, given)),
  ],
  resolve(log, { holder, to, name, count }) {
    const good = goodNamed(holderIn(log.state, holder).goods, name);
    if (good) record(log, { type: "goodsHanded", holder, to, good: { ...good, count } });
  },
};

/** Supplies pay for repairs, so they are the GM's to give. */
export const addSupplies: Rule<"addSupplies"> = {
  givenBy: "gm",
  check: (voyage, { holder, count }) =>
    checkShip(voyage, holder, ({ supplies }) => [
      ...checkCount(count),
      ...refuseIf(supplies + count > HIGHEST_COUNT, "tooMany", { most: HIGHEST_COUNT }),
    ]),
  resolve: (log, { holder, count }) => record(log, { type: "suppliesChanged", holder, by: count }),
};

export const useSupplies: Rule<"useSupplies"> = {
  givenBy: itsPeople,
  check: (voyage, { holder, count }) => checkShip(voyage, holder, ({ supplies }) => checkHas(supplies, count)),
  resolve: (log, { holder, count }) => record(log, { type: "suppliesChanged", holder, by: -count }),
};

function checkLoose(voyage: Voyage, { holder, gear: id }: { readonly holder: string; readonly gear: string }) {
  return checkHolder(voyage, holder, ({ gear, ship }) => {
    const piece = gear.find((each) => each.id === id);
    return piece ? refuseIf(ship && !piece.stowed, "stillFitted") : refuse("noGear");
  });
}

export const handGear: Rule<"handGear"> = {
  givenBy: itsPeople,
  check: (voyage, given) => [...checkLoose(voyage, given), ...checkRecipient(voyage, given.holder, given.to)],
  resolve: (log, { holder, to, gear }) => record(log, { type: "gearHanded", holder, to, gear }),
};

export const discardGear: Rule<"discardGear"> = {
  givenBy: itsPeople,
  check: checkLoose,
  resolve: (log, { holder, gear }) => record(log, { type: "gearDiscarded", holder, gear }),
};

/** A ship that lists no piece for one of these has it in full, so stowing the last would be a free repair. */
const ASSUMED_SERVICES: readonly Service[] = ["aim", "piloting", "recharge", "energy", "air"];

function isLastAndDamaged(piece: Piece, gear: readonly Piece[]): boolean {
  if (!("serves" in piece) || !ASSUMED_SERVICES.includes(piece.serves) || piece.condition === "working") return false;
  return !gear.some((other) => other !== piece && !other.stowed && "serves" in other && other.serves === piece.serves);
}

export const stow: Rule<"stow"> = {
  givenBy: itsPeople,
  check: (voyage, { holder, gear: id, stowed }) =>
    checkShip(voyage, holder, ({ isFighting }, { gear }) => {
      const piece = gear.find((each) => each.id === id);
      if (!piece) return refuse("noGear");
      if (piece.stowed === stowed) return [{ code: "nothingToDo" }];
      return [
        ...refuseIf(isFighting, "refitInFight"),
        ...refuseIf(stowed && isLastAndDamaged(piece, gear), "lastOfItsKind"),
      ];
    }),
  resolve: (log, { holder, gear, stowed }) => record(log, { type: "gearStowed", holder, gear, stowed }),
};
