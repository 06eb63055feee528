import { range } from "../../rules/core/numbers.ts";
import { bearingOf, centreOf, distanceBetween, turned } from "../../rules/ship/geometry.ts";
import { aimOf, coverOf, longRangeOf } from "../../rules/ship/weapons.ts";
import { shotAt } from "../../rules/ship/shots.ts";
import type { Weapon } from "../../rules/ship/schema.ts";
import type { Manning } from "../../rules/ship/stations.ts";
import { joined, percent, reasonOf, say, signed, type Text } from "../core/text.ts";
import { offer, pressedIf, type ShipView } from "./stations.ts";
import { shotsAt } from "./targets.ts";
import { ARROWS, weaponFigures } from "./words.ts";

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
  const { from, to } = coverOf(weapon);
  const arc = { from: 45 * turned(ship.placement.facing, from), width: 45 * (to - from) };
  if ("code" in target) return arc;
  const [here, there] = [centreOf(ship.placement), centreOf(target.placement)];
  const angle = Math.round((Math.atan2(there.x - here.x, here.y - there.y) * 180) / Math.PI);
  const distance = Math.min(distanceBetween(ship.placement, target.placement) / longRangeOf(weapon), SCOPE_RIM);
  return { ...arc, target: { angle, distance } };
}

/** The shot with its odds and the viewer's own modifiers, or why it cannot be fired. */
function shotView(view: ShipView, weapon: Weapon, manning: Manning) {
  const { battle, ship, target, nameOf } = view;
  if ("code" in target) return {};
  const command = { type: "fire", ship: ship.id, weapon: weapon.id, target: target.id, ...manning } as const;
  const fire = offer(view, command, say("helm.fire"), say("helm.fireWeapon", { weapon: nameOf(weapon.id) }));
  if (!fire) return {};
  // A gunner who waits is shown the shot that they will have. The status line says whose turn it is.
  if (fire.refusal?.code === "notYourTurn") {
    const shot = shotsAt(view, ship, target)[ship.weapons.indexOf(weapon)] ?? "weapon";
    if (typeof shot === "number") return { fire: { ...fire, label: joined([fire.label, percent(shot)], " · ") } };
    return { fire, reason: shot === "weapon" ? undefined : say(`map.noShot.${shot}`) };
  }
  if (fire.refusal) return { fire, reason: fire.refusal.limit === "turn" ? undefined : reasonOf(fire.refusal) };
  const { chance, attack } = shotAt(battle, ship, weapon, target, manning);
  const modifiers = attack.modifiers.map(({ source, of, value }) =>
    joined([say(`modifier.${source}`, of === undefined ? {} : { name: nameOf(of) }), signed(value)]),
  );
  return {
    fire: { ...fire, label: joined([fire.label, percent(chance)], " · ") },
    modifiers: joined(modifiers, " · "),
  };
}

function targetText({ ship, target, nameOf }: ShipView): Text {
  if ("code" in target) return reasonOf(target);
  return say("helm.target", { target: nameOf(target.id), count: distanceBetween(ship.placement, target.placement) });
}

export function gunsView(view: ShipView, manning: Manning) {
  const { ship } = view;
  return {
    target: targetText(view),
    weapons: ship.weapons.map((weapon) => ({
      id: weapon.id,
      name: view.nameOf(weapon.id),
      figures: weaponFigures(ship, weapon),
      scope: scopeOf(view, weapon),
      bearings: weapon.turret ? bearingChoices(view, weapon, manning) : [],
      ...shotView(view, weapon, manning),
    })),
  };
}
