import { range } from "../../rules/core/numbers.ts";
import { isFighting } from "../../rules/ship/battle.ts";
import { bearingOf, centreOf, DEGREES_PER_FACING, distanceBetween, turned } from "../../rules/ship/geometry.ts";
import { aimOf, coverOf, longRangeOf } from "../../rules/ship/weapons.ts";
import { shotAt } from "../../rules/ship/shots.ts";
import type { Weapon } from "../../rules/ship/schema.ts";
import type { Manning, ShipModifier } from "../../rules/ship/stations.ts";
import { joined, percent, reasonOf, say, signed, type Text } from "../core/text.ts";
import { shotCommand } from "./called-shot.ts";
import { calledShotView } from "./scanned.ts";
import { offer, pressedIf, targetText, type ShipView } from "./stations.ts";
import { shotsAt } from "./targets.ts";
import { isFiredInVolley } from "./volley.ts";
import { ARROWS, traitText, weaponFigures } from "./words.ts";

/** A turret's seven bearings, each drawn as it points on the map. */
function bearingChoices(view: ShipView, weapon: Weapon, { by }: Manning) {
  const { ship } = view;
  return range(-3, 3).flatMap((traverse) => {
    const bearing = turned(bearingOf(weapon.mount), traverse);
    const arrow = ARROWS.charAt(turned(ship.placement.facing, bearing));
    const command = { type: "reaim", ship: ship.id, weapon: weapon.id, bearing, by } as const;
    return pressedIf(bearing === aimOf(weapon), offer(view, command, arrow, say("helm.reaim", { bearing })));
  });
}

/** How far out a target is drawn that is beyond a weapon's reach. */
const SCOPE_RIM = 1.2;

/**
 * A weapon's arc and its target, as they lie on the map. Angles are degrees clockwise from the top, and the target's
 * distance is a share of the weapon's long range.
 */
function scopeOf({ ship, target }: ShipView, weapon: Weapon) {
  // A mine is left astern, wherever its layer is mounted.
  if (weapon.trait === "mine") return { from: DEGREES_PER_FACING * turned(ship.placement.facing, 4) - 15, width: 30 };
  const { from, to } = coverOf(weapon);
  const arc = {
    from: DEGREES_PER_FACING * turned(ship.placement.facing, from),
    width: DEGREES_PER_FACING * (to - from),
  };
  if ("code" in target) return arc;
  const [here, there] = [centreOf(ship.placement), centreOf(target.placement)];
  const angle = Math.round((Math.atan2(there.x - here.x, here.y - there.y) * 180) / Math.PI);
  const distance = Math.min(distanceBetween(ship.placement, target.placement) / longRangeOf(weapon), SCOPE_RIM);
  return { ...arc, target: { angle, distance } };
}

function modifierText({ nameOf }: ShipView, { source, of, value }: ShipModifier): Text {
  // The GM's own words are no id.
  const name = source === "gm" ? of || say("situation.modifier") : of && nameOf(of);
  return joined([say(`modifier.${source}`, name === undefined ? {} : { name }), signed(value)]);
}

function mineView(view: ShipView, { id }: Weapon, { by }: Manning) {
  const name = say("helm.layMineNamed", { weapon: view.nameOf(id) });
  const fire = offer(view, { type: "layMine", ship: view.ship.id, weapon: id, by }, say("helm.layMine"), name);
  return { fire, reason: fire?.refusal && fire.refusal.limit !== "turn" ? reasonOf(fire.refusal) : undefined };
}

/** What sets a weapon apart, and what that does in a line (T14). */
function traitView({ battle, ship }: ShipView, weapon: Weapon) {
  const { id, trait } = weapon;
  const { fired, intercepted, overcharged } = ship.turn;
  if (trait === "none" && overcharged !== id) return undefined;
  const isSpent = trait === "pointDefence" && isFighting(battle, ship) && [...fired, ...intercepted].includes(id);
  return {
    label: joined([traitText(weapon), overcharged === id && say("helm.overcharged")], " · "),
    hint: trait === "none" ? undefined : say(isSpent ? "helm.interceptSpent" : `traitHint.${trait}`),
  };
}

/** The shot with its odds and the viewer's own modifiers, or why it cannot be fired. */
function shotView(view: ShipView, weapon: Weapon, manning: Manning) {
  const { battle, ship, target, nameOf } = view;
  if ("code" in target) return {};
  const command = shotCommand(view, weapon, target, manning);
  const fire = offer(view, command, say("helm.fire"), say("helm.fireWeapon", { weapon: nameOf(weapon.id) }));
  if (!fire) return {};
  // A gunner who waits is shown the shot that they will have. The status line says whose turn it is.
  if (fire.refusal?.code === "notYourTurn") {
    const shot = shotsAt(view, ship, target)[ship.weapons.indexOf(weapon)] ?? "weapon";
    if (typeof shot === "number") return { fire: { ...fire, label: joined([fire.label, percent(shot)], " · ") } };
    return { fire, reason: shot === "weapon" ? undefined : say(`map.noShot.${shot}`) };
  }
  if (fire.refusal) return { fire, reason: fire.refusal.limit === "turn" ? undefined : reasonOf(fire.refusal) };
  const { chance, attack } = shotAt(battle, ship, weapon, target, command);
  const modifiers = attack.modifiers.map((modifier) => modifierText(view, modifier));
  return {
    fire: { ...fire, label: joined([fire.label, percent(chance)], " · ") },
    modifiers: joined(modifiers, " · "),
  };
}

export function gunsView(view: ShipView, manning: Manning) {
  const { ship } = view;
  return {
    target: targetText(view),
    calledShot: calledShotView(view),
    weapons: ship.weapons.map((weapon) => ({
      id: weapon.id,
      name: view.nameOf(weapon.id),
      figures: weaponFigures(ship, weapon),
      trait: traitView(view, weapon),
      /** Whether firing it is the usual thing to do, and so is pointed out. */
      isUsual: isFiredInVolley(weapon),
      scope: scopeOf(view, weapon),
      bearings: weapon.turret && weapon.trait !== "mine" ? bearingChoices(view, weapon, manning) : [],
      ...(weapon.trait === "mine" ? mineView : shotView)(view, weapon, manning),
    })),
  };
}
