import { least } from "../../rules/core/numbers.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import type { Piece } from "../../rules/ship/schema.ts";
import { actionsAt } from "../../rules/ship/stations.ts";
import { ratingOf } from "../../rules/shipyard/rating.ts";
import { hasRoomFor, withoutPiece, withPiece } from "../../rules/shipyard/refit.ts";
import { heavySlotsOf, hullOf, kindOf, loadOf, type GearKind } from "../../rules/shipyard/slots.ts";
import { gaugeOf } from "../core/gauges.ts";
import { joined, say, signed, type Text } from "../core/text.ts";
import { bonusFigureText, traitText, weaponFigures } from "../ship/words.ts";
import { overloadOf } from "./overload.ts";

export interface Labelled {
  readonly name: string;
  readonly img: string;
}

export type Gear = Labelled & { readonly piece: Piece };
export type Design = Labelled & { readonly ship: Ship };

function figuresOf(ship: Ship, piece: Piece, isAboard: boolean): Text {
  const count = heavySlotsOf(piece);
  const weight = count > 0 ? say("shipyard.heavy", { count }) : say("shipyard.light");
  if (!("damage" in piece)) {
    const { figure, amount } = piece.bonus;
    const bonus = figure !== "none" && joined([bonusFigureText(figure), signed(amount)]);
    return joined([weight, bonus, (!bonus || piece.serves !== "nothing") && say(`serves.${piece.serves}`)], " · ");
  }
  const { turret, mount } = piece;
  // A weapon aboard has a field for its mount.
  const place = isAboard
    ? turret && say("piece.turret")
    : say(turret ? "piece.turretAt" : "piece.fixedAt", { arc: say(`arc.${mount}`) });
  return joined([weight, weaponFigures(ship, piece), traitText(piece), place], " · ");
}

const changeText = (change: number) => (change === 0 ? "0" : signed(change));

/** One kind of a ship's gear, beside what could be added. Each piece shows what removing or fitting it does to the rating. */
export function shipyardView(ship: Ship, kind: GearKind, aboard: readonly Gear[], catalogue: readonly Gear[]) {
  const [rating, { slots, used }] = [ratingOf(ship), loadOf(ship, kind)];
  const rowsOf = (gear: readonly Gear[], after: (piece: Piece) => Ship) =>
    gear
      .filter(({ piece }) => kindOf(piece) === kind)
      .map(({ name, img, piece }) => {
        const change = ratingOf(after(piece)) - rating;
        return {
          name,
          img,
          piece,
          figures: figuresOf(ship, piece, gear === aboard),
          change,
          changeText: changeText(change),
        };
      });
  return {
    rating: say("shipyard.rating", { rating }),
    size: say(`shipyard.size.${hullOf(ship).size}`),
    hint:
      kind === "weapons" &&
      !ship.squadron &&
      say("shipyard.budget", { energy: ship.energy.max, actions: actionsAt("gun") * ship.gunners }),
    warnings: [overloadOf(ship), rating === 0 && say("shipyard.harmless")].filter((warning) => !!warning),
    slots: (["light", "heavy"] as const).map((weight) =>
      gaugeOf(
        used[weight] > slots[weight] ? "over" : weight,
        used[weight],
        slots[weight],
        say(`shipyard.slots.${weight}`),
      ),
    ),
    aboard: rowsOf(aboard, ({ id }) => withoutPiece(ship, id)).map(({ piece, ...row }) => ({
      ...row,
      id: piece.id,
      label: say("sheet.remove", { name: row.name }),
    })),
    // The order stays as it is while pieces are fitted, so that a button never moves from under the pointer.
    catalogue: rowsOf(catalogue, (piece) => withPiece(ship, piece)).map(({ piece, ...row }) => ({
      ...row,
      id: piece.id,
      label: say("shipyard.fitNamed", { name: row.name }),
      warning: !hasRoomFor(ship, piece) && say("shipyard.noSlot"),
    })),
  };
}

/** Designs to choose among, the weakest first. */
export function designOptions(designs: readonly Design[]): { readonly value: string; readonly label: Text }[] {
  return designs
    .map(({ name, ship }) => ({ value: ship.id, name, rating: ratingOf(ship) }))
    .sort((one, other) => one.rating - other.rating)
    .map(({ value, ...params }) => ({ value, label: say("shipyard.option", params) }));
}

/** The design that would give a ship the closest fight. */
export function closestTo(ship: Ship, designs: readonly Design[]): Design | undefined {
  const rating = ratingOf(ship);
  return least(designs, (design) => Math.abs(ratingOf(design.ship) - rating));
}
