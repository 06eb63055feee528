import type { Ship } from "../../rules/ship/battle.ts";
import { compartmentAt } from "../../rules/ship/compartments.ts";
import { bonusTo, usesAmmunition } from "../../rules/ship/performance.ts";
import type { Equipment, Piece, ShipData, Weapon } from "../../rules/ship/schema.ts";
import { stationsOf } from "../../rules/ship/stations.ts";
import { ARCS, BONUSES, CONDITIONS, GRADES, KINDS, LOOKS, SERVICES, STAGES } from "../../rules/ship/vocabulary.ts";
import { TRAITS, type Bonus } from "../../rules/ship/vocabulary.ts";
import { optionsOf, type FormField, type Option } from "../core/forms.ts";
import { joined, say, signed, type KeyUnder, type Text } from "../core/text.ts";
import { poolsView } from "./sheet.ts";
import { bonusFigureText, compartmentText, traitText, weaponFigures } from "./words.ts";

// The fields that edit a ship and its gear.

type Layout = Pick<ShipData, "compartments">;

export function compartmentOptions(ship: Layout): Option[] {
  return ship.compartments.map(({ id }) => ({ value: id, label: compartmentText(ship, id) }));
}

/** A field that picks a compartment. A blank or unknown one is shown as the ship's first. */
function placeField(ship: Layout, path: string, label: Text, compartment: string): FormField {
  return { path, label, options: compartmentOptions(ship), value: compartmentAt(ship, compartment) };
}

export function figureFields(ship: Ship) {
  const field = (path: string, label: Text): FormField => ({ path, label });
  const plain = (key: "kind" | "grounded" | "squadron" | "gunners" | "carried" | "divertsPower") =>
    field(key, say(`ship.${key}`));
  // The field holds the ship's own figure, so its label says what the equipment adds now.
  const withBonus = (figure: Bonus) => {
    const bonus = bonusTo(ship, figure);
    return joined([bonusFigureText(figure), bonus > 0 && `(${signed(bonus)})`]);
  };
  return {
    nature: [{ ...plain("kind"), options: optionsOf(KINDS, "kind") }, plain("grounded"), plain("squadron")],
    pools: poolsView(ship).map((gauge) => ({
      ...gauge,
      current: field(`${gauge.pool}.value`, say(`ship.${gauge.pool}`)),
      most: field(`${gauge.pool}.max`, say("ship.maximumOf", { name: gauge.label })),
    })),
    stages: STAGES.map((stage) => say(`speedName.${stage}`)),
    byStage: (["propulsion", "retro", "defence"] as const).map((figure) => ({
      label: withBonus(figure),
      cells: STAGES.map((speed) =>
        field(`${figure}.${speed}`, say("ship.atSpeed", { name: say(`ship.${figure}`), speed })),
      ),
    })),
    skills: (["piloting", "gunnery", "engineering", "command"] as const).map((skill): FormField => ({
      ...field(`skills.${skill}`, withBonus(skill)),
      ...(skill === "command" && { fullName: say("ship.commandHint") }),
    })),
    others: [
      plain("gunners"),
      ...(ship.squadron ? [plain("carried")] : [field("recharge", withBonus("recharge")), plain("divertsPower")]),
    ],
  };
}

export function stationFields(ship: Ship): FormField[] {
  return stationsOf(ship).map((station) =>
    placeField(ship, `stations.${station}`, say(`stationName.${station}`), ship.stations[station]),
  );
}

export function compartmentField(ship: Layout, { compartment }: Pick<Piece, "compartment">): FormField {
  return placeField(ship, "compartment", say("piece.compartment"), compartment);
}

/** As much of a weapon, or of a piece of equipment, as decides which fields it has. */
type Outline = Pick<Piece, "compartment"> & (Pick<Weapon, "trait"> | { readonly bonus: { readonly figure: string } });

/** `ship` is the one that it is aboard, if any. */
export function pieceFields(piece: Outline, ship: Layout | undefined): FormField[] {
  const field = (path: Exclude<KeyUnder<"piece">, "turretAt" | "fixedAt">, options?: readonly Option[]): FormField => ({
    path,
    label: say(`piece.${path}`),
    ...(options && { options }),
  });
  const bonuses = BONUSES.map((value) => ({ value, label: bonusFigureText(value) }));
  const figures =
    "trait" in piece
      ? [
          field("mount", optionsOf(ARCS, "arcName")),
          ...(["turret", "damage.dice", "damage.sides", "range", "energy"] as const).map((path) => field(path)),
          field("look", optionsOf(LOOKS, "look")),
          field("trait", optionsOf(TRAITS, "trait")),
          ...(usesAmmunition(piece) ? [field("ammunition.value"), field("ammunition.max")] : []),
        ]
      : [
          field("grade", optionsOf(GRADES, "grade")),
          field("serves", optionsOf(SERVICES, "serves")),
          field("bonus.figure", bonuses),
          ...(piece.bonus.figure === "none" ? [] : [field("bonus.amount")]),
        ];
  return [
    ...figures,
    field("condition", optionsOf(CONDITIONS, "condition")),
    field("wear", optionsOf(CONDITIONS, "condition")),
    ...(ship ? [compartmentField(ship, piece)] : []),
  ];
}

function equipmentFigures({ grade, serves, bonus: { figure, amount } }: Equipment) {
  const bonus = figure !== "none" && joined([bonusFigureText(figure), signed(amount)]);
  return [say(`grade.${grade}`), say(`serves.${serves}`), bonus];
}

/** A piece in one line, for a list of gear. */
export function pieceSummary(ship: Ship, piece: Piece): Text {
  if (!("damage" in piece)) return joined(equipmentFigures(piece), " · ");
  const mount = say(piece.turret ? "piece.turretAt" : "piece.fixedAt", { arc: piece.mount });
  return joined([mount, weaponFigures(ship, piece), traitText(piece)], " · ");
}
